/** Text that is already markup. Make it with `html`. */
export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

/** `false` and `undefined` stand for nothing, so that a part can be left out with `&&`. */
export type Content = Markup | string | number | false | undefined | readonly Content[];

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (content === false || content === undefined) return "";
  if (typeof content === "object") return content.map(sourceOf).join("");
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template whose values stay text, in an element or a quoted attribute, unless they are `Markup`. */
export function html(parts: TemplateStringsArray, ...values: readonly Content[]): Markup {
  return new Markup(parts.map((part, index) => part + sourceOf(values[index])).join(""));
}

/** Some content without its tags, as for an attribute. */
export function withoutTags(content: Content): Markup {
  return new Markup(sourceOf(content).replace(/<[^>]*>/g, ""));
}

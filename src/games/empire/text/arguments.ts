import { quote } from "../../../core/errors.js";
import { matchName, suggest } from "../../../core/names.js";
import type { Board } from "../map/board.js";
import { NONE } from "../state/fields.js";

/** Why a command is not taken. */
export class Refusal extends Error {}

export const ALWAYS = Number.POSITIVE_INFINITY;
const MOST_COUNT = 999;
/** As in "code of laws". */
const LONGEST_NAME = 3;
const FILLERS = new Set("a an the in at to of for on from with and my our s x more times tile tiles".split(" "));
/** The tightest spelling first, so that in "5, 3,4" the tile is 3,4. */
const TILE_PATTERNS = [",", " ?, ?", " "].map((gap) => new RegExp(`(?<![\\d.])(-?\\d+)${gap}(-?\\d+)`));

/** The words after a command's name. Each method takes out what it finds, wherever that stands. */
export class Arguments {
  private text: string;
  /** Every name that was looked for, to suggest in place of a word that is left over. */
  private readonly known: string[] = [];

  constructor(words: readonly string[]) {
    this.text = words.join(" ").toLowerCase();
  }

  /** For a look that takes nothing out. */
  copy(): Arguments {
    return new Arguments([this.text]);
  }

  /** A tile as column,row, or NONE. Call it first, since the others drop commas. */
  tile(board: Board): number {
    const match = TILE_PATTERNS.map((pattern) => pattern.exec(this.text)).find(Boolean);
    if (!match) return NONE;
    this.text = this.text.replace(match[0], " ");
    const tile = board.tileAt(Number(match[1]), Number(match[2]));
    if (tile !== NONE) return tile;
    const { radius } = board;
    throw new Refusal(`That tile is off the map, which reaches ${radius} steps from ${radius},${radius}.`);
  }

  /** The place in `names` of one that is given, singular or plural, or NONE. */
  name(names: readonly string[]): number {
    const words = this.words();
    this.known.push(...names);
    for (let length = LONGEST_NAME; length > 0; length--) {
      for (let at = 0; at + length <= words.length; at++) {
        const given = words.slice(at, at + length).join("");
        const forms = [given, `${given}s`, given.replace(/s$/, ""), given.replace(/ies$/, "y")];
        const name = forms.map((form) => matchName(form, names)).find(Boolean);
        if (name === undefined) continue;
        words.splice(at, length);
        this.text = words.join(" ");
        return names.indexOf(name);
      }
    }
    return NONE;
  }

  has(word: string): boolean {
    return this.name([word]) !== NONE;
  }

  /** A whole number from 1, if one is given. */
  number(): number | undefined {
    const words = this.words();
    const at = words.findIndex((word) => /^-?\d/.test(word));
    if (at < 0) return undefined;
    const [word] = words.splice(at, 1);
    const number = Number(word);
    this.text = words.join(" ");
    if (Number.isInteger(number) && number >= 1 && number <= MOST_COUNT) return number;
    throw new Refusal(`${quote(word)} is not a whole number from 1 to ${MOST_COUNT}.`);
  }

  /** A number or ALWAYS, and by default 1. */
  count(): number {
    return this.has("always") ? ALWAYS : (this.number() ?? 1);
  }

  /** For what cannot be had twice. */
  once(): number {
    if (this.count() !== 1) throw new Refusal("This can be done only once, so leave the count out.");
    return 1;
  }

  /** Drops words that add nothing to this command. */
  skip(...idle: string[]): void {
    this.text = this.words()
      .filter((word) => !idle.includes(word))
      .join(" ");
  }

  /** The words that have not been taken. */
  rest(): string[] {
    return this.words().filter((word) => !FILLERS.has(word));
  }

  /** Refuses whatever has not been taken. */
  end(): void {
    const [word] = this.rest();
    if (word === undefined) return;
    if (/^-?\d/.test(word) || matchName(word, this.known) !== undefined || this.known.length === 0) {
      throw new Refusal(`${quote(word)} is more than this command takes. Give each order its own line.`);
    }
    throw new Refusal(`${quote(word)} does not fit here. ${suggest(word, this.known)}`);
  }

  private words(): string[] {
    return this.text.match(/-?\d+(?:\.\d+)?|\p{L}+/gu) ?? [];
  }
}

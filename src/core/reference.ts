import { z } from "zod";
import { describeValues, isPlainObject, unwrap } from "./config.js";
import type { Game } from "./game.js";

/** One key that holds a value, as opposed to a group of keys. */
export interface KeyReference {
  /** Its dotted path, as `--set` takes it. */
  readonly key: string;
  readonly about: string;
  /** What it accepts, in words. */
  readonly values: string;
  /** Its default in each preset. */
  readonly defaults: Readonly<Record<string, unknown>>;
}

function valueAt(data: unknown, path: readonly string[]): unknown {
  return path.reduce((inner, key) => (isPlainObject(inner) ? inner[key] : undefined), data);
}

/** The keys of a schema, with the value that each has in each of the named `resolved` data. */
export function listKeys(
  schema: z.core.$ZodType,
  resolved: Readonly<Record<string, unknown>>,
  path: readonly string[] = [],
): KeyReference[] {
  const inner = unwrap(schema);
  if (inner instanceof z.ZodObject) {
    return Object.entries(inner.shape).flatMap(([key, child]) => listKeys(child, resolved, [...path, key]));
  }
  const about = (z.globalRegistry.get(schema) ?? z.globalRegistry.get(inner))?.description ?? "";
  const defaults = Object.fromEntries(Object.entries(resolved).map(([name, data]) => [name, valueAt(data, path)]));
  return [{ key: path.join("."), about, values: describeValues(schema), defaults }];
}

/** Every config key of a game, in the schema's order. */
export function configKeys(game: Game): KeyReference[] {
  const presets = Object.entries(game.presets).map(([name, input]) => [name, game.resolveConfig(input)]);
  return listKeys(game.schema, Object.fromEntries(presets));
}

/** A value as one would write it in a config file. */
export function valueText(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value ?? null);
}

function tableRow(cells: readonly string[]): string {
  return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
}

function keyRow({ key, about, values, defaults }: KeyReference): string {
  const texts = Object.values(defaults).map(valueText);
  const cells = texts.map((text) => (text === texts[0] ? `\`${text}\`` : `**\`${text}\`**`));
  return tableRow([`\`${key}\``, ...cells, values, about]);
}

function sectionOf({ key }: KeyReference): string {
  return key.includes(".") ? `\`${key.split(".")[0]}\`` : "General";
}

/** A game's config reference in Markdown. */
export function referencePage(game: Game): string {
  const keys = configKeys(game);
  const presets = Object.keys(game.presets);
  const heads = ["Key", ...presets, "Takes", "Meaning"];
  const sections = [...new Set(keys.map(sectionOf))].flatMap((section) => [
    `## ${section}`,
    "",
    tableRow(heads),
    tableRow(heads.map(() => "---")),
    ...keys.filter((key) => sectionOf(key) === section).map(keyRow),
    "",
  ]);
  return [
    `# ${game.title} config`,
    "",
    "<!-- Written from the game's schema by `npm run docs:config`. Change the schema, not this page. -->",
    "",
    "Give these keys to `make`, in a `--config` file or with `--set` ([how](cli.md#config)). All are optional.",
    `The tables show each key's default in each preset, in bold where it differs from \`${presets[0]}\`.`,
    "",
    ...sections,
  ].join("\n");
}

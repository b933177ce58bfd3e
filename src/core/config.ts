import { z } from "zod";
import { InputError, quote } from "./errors.js";
import { LIMITS } from "./limits.js";
import { matchName, suggest } from "./names.js";

type Path = readonly PropertyKey[];
type Plain = Record<string, unknown>;

/** A whole-number key with its range, default and description. */
export function whole(least: number, most: number, initial: number, about: string): z.ZodDefault<z.ZodInt> {
  // Each call in a chain copies the schema, and the games build hundreds as they load.
  return z.int().check(z.gte(least), z.lte(most)).default(initial).describe(about);
}

const mainKeys = new WeakMap<z.core.$ZodType, string>();

/** A group of keys that all have defaults, so that it may be left out. Text in its place sets its `mainKey`, if any. */
export function group<Keys extends z.ZodRawShape>(
  keys: Keys,
  mainKey?: keyof Keys & string,
): z.ZodPrefault<z.ZodObject<Keys, z.core.$strict>> {
  const schema = z.strictObject(keys);
  if (mainKey !== undefined) mainKeys.set(schema, mainKey);
  return schema.prefault({} as z.input<typeof schema>);
}

/** The keys that every game's schema has. */
export function commonKeys(maxSteps: number): {
  maxSteps: z.ZodDefault<z.ZodInt>;
  map: z.ZodDefault<z.ZodNullable<z.ZodString>>;
} {
  return {
    maxSteps: whole(1, LIMITS.steps, maxSteps, "The episode ends at this tick."),
    map: z.string().nullable().default(null).describe("The text of a map. Without it, each seed generates one."),
  };
}

export function isPlainObject(value: unknown): value is Plain {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** `base` with `over` laid on top. Objects merge key by key; anything else replaces. */
export function mergeConfig(base: unknown, over: unknown): unknown {
  if (over === undefined) return base;
  if (!isPlainObject(base) || !isPlainObject(over)) return over;
  const keys = new Set([...Object.keys(base), ...Object.keys(over)]);
  const own = (from: Plain, key: string): unknown => (Object.hasOwn(from, key) ? from[key] : undefined);
  return Object.fromEntries([...keys].map((key) => [key, mergeConfig(own(base, key), own(over, key))]));
}

/** The dotted name of each single key in a group. */
export function keysIn(group: Readonly<Plain>): string[] {
  return Object.entries(group).flatMap(([name, value]) =>
    isPlainObject(value) ? keysIn(value).map((inner) => `${name}.${inner}`) : [name],
  );
}

/** The value of a key that is named with dots, if it has one. */
export function valueAt(group: unknown, key: string): unknown {
  return key.split(".").reduce((inner, name) => (isPlainObject(inner) ? inner[name] : undefined), group);
}

/** The schema inside any default, optional and nullable wrappers. */
export function unwrap(schema: z.core.$ZodType): z.core.$ZodType {
  const wrapped =
    schema instanceof z.ZodDefault ||
    schema instanceof z.ZodPrefault ||
    schema instanceof z.ZodOptional ||
    schema instanceof z.ZodNullable;
  return wrapped ? unwrap(schema.unwrap()) : schema;
}

/** The values that a key takes, in words. */
export function describeValues(wrapped: z.core.$ZodType): string {
  const schema = unwrap(wrapped);
  if (schema instanceof z.ZodNumber) {
    if (!Number.isFinite(schema.minValue)) return "a number";
    return `${schema.format === "safeint" ? "a whole number" : "a number"} from ${schema.minValue} to ${schema.maxValue}`;
  }
  if (schema instanceof z.ZodEnum)
    return schema.options.length === 1 ? `${schema.options[0]}` : `one of ${schema.options.join(", ")}`;
  if (schema instanceof z.ZodUnion) return schema.options.map(describeValues).join(", or ");
  if (schema instanceof z.ZodArray) return `a list, each ${describeValues(schema.element)}`;
  if (schema instanceof z.ZodObject) return `a group of keys (${Object.keys(schema.shape).join(", ")})`;
  if (schema instanceof z.ZodRecord) return "a group of keys";
  return schema instanceof z.ZodBoolean ? "true or false" : "text";
}

function pathText(path: Path): string {
  return path.map((key, at) => (typeof key === "number" ? `[${key}]` : `${at > 0 ? "." : ""}${String(key)}`)).join("");
}

function subject(what: string, path: Path): string {
  return path.length === 0 ? `The ${what}` : `The ${what} key ${quote(pathText(path))}`;
}

/** The dotted paths, anywhere below these keys, that end in the given name. */
function pathsTo(given: string, shape: z.ZodRawShape): string[] {
  return Object.entries(shape).flatMap(([key, wrapped]) => {
    const inner = unwrap(wrapped);
    if (matchName(given, [key]) !== undefined) return [key];
    return inner instanceof z.ZodObject ? pathsTo(given, inner.shape).map((path) => `${key}.${path}`) : [];
  });
}

function adviceOn(given: string, shape: z.ZodRawShape, path: Path): string {
  const names = Object.keys(shape);
  const [first, ...inner] = given.split(".");
  const outer = matchName(first, names);
  if (outer !== undefined) return `Write ${quote(inner.join("."))} inside the group "${outer}". Dots are for --set.`;
  const deeper = pathsTo(given, shape).map((below) => `"${pathText([...path, below])}"`);
  return deeper.length === 1 ? `Did you mean ${deeper[0]}?` : suggest(given, names);
}

/** In YAML, a group or a list whose lines are all commented out is null. */
function isLeftOut(wrapped: z.core.$ZodType, value: unknown): boolean {
  if (value !== null) return value === undefined;
  const schema = unwrap(wrapped);
  return (schema instanceof z.ZodObject || schema instanceof z.ZodArray) && !z.safeParse(wrapped, null).success;
}

function tidyKeys(what: string, shape: z.ZodRawShape, input: Plain, path: Path): Plain {
  const names = Object.keys(shape);
  const tidied: Plain = {};
  for (const [given, value] of Object.entries(input)) {
    const key = matchName(given, names);
    if (key === undefined) {
      throw new InputError(`Unknown ${what} key ${quote(pathText([...path, given]))}. ${adviceOn(given, shape, path)}`);
    }
    if (Object.hasOwn(tidied, key)) throw new InputError(`${subject(what, [...path, key])} is given twice. Keep one.`);
    if (!isLeftOut(shape[key], value)) tidied[key] = tidy(what, shape[key], value, [...path, key]);
  }
  return tidied;
}

const TRUTH: Readonly<Record<string, boolean>> = {
  true: true,
  yes: true,
  on: true,
  false: false,
  no: false,
  off: false,
};

function tidyText(schema: z.core.$ZodType, text: string): unknown {
  if (schema instanceof z.ZodEnum) return matchName(text, schema.options.map(String)) ?? text;
  if (schema instanceof z.ZodBoolean) return TRUTH[matchName(text, Object.keys(TRUTH)) ?? ""] ?? text;
  if (schema instanceof z.ZodNumber) return text.trim() !== "" && Number.isFinite(Number(text)) ? Number(text) : text;
  if (schema instanceof z.ZodUnion) {
    return schema.options.map((option) => tidyText(option, text)).find((value) => value !== text) ?? text;
  }
  return text;
}

/**
 * Rewrites input as people type it into the schema's own spelling: names in any letter case, numbers and truth
 * values as text, a list as `a,b`. Refuses unknown keys. It follows the schema, so deep input costs nothing.
 */
export function tidy(what: string, wrapped: z.core.$ZodType, input: unknown, path: Path = []): unknown {
  const schema = unwrap(wrapped);
  if (schema instanceof z.ZodObject) {
    // Neither has keys of its own, so it would pass for an empty group.
    if (input instanceof Map || input instanceof Promise) {
      throw new InputError(`${subject(what, path)} must be a plain object, not a ${input.constructor.name}.`);
    }
    const mainKey = mainKeys.get(schema);
    const keys = mainKey !== undefined && typeof input === "string" ? { [mainKey]: input } : input;
    return isPlainObject(keys) ? tidyKeys(what, schema.shape, keys, path) : input;
  }
  if (schema instanceof z.ZodArray) {
    const list = typeof input === "string" ? input.split(",").filter((item) => item.trim() !== "") : input;
    return Array.isArray(list) ? list.map((item, at) => tidy(what, schema.element, item, [...path, at])) : input;
  }
  return typeof input === "string" ? tidyText(schema, input) : input;
}

function schemaAt(wrapped: z.core.$ZodType, [key, ...rest]: Path): z.core.$ZodType {
  const schema = unwrap(wrapped);
  if (key === undefined) return schema;
  if (schema instanceof z.ZodObject) return schemaAt(schema.shape[String(key)], rest);
  if (schema instanceof z.ZodRecord) return schemaAt(schema.valueType, rest);
  return schema instanceof z.ZodArray ? schemaAt(schema.element, rest) : schema;
}

function explain(what: string, root: z.core.$ZodType, issue: z.core.$ZodIssue): string {
  const start = subject(what, issue.path);
  if (issue.code === "custom") return `${start} ${issue.message}`;
  const schema = schemaAt(root, issue.path);
  if (schema instanceof z.ZodEnum && typeof issue.input === "string") {
    return `${start} cannot be ${quote(issue.input)}. ${suggest(issue.input, schema.options.map(String))}`;
  }
  if (issue.code === "too_big" && issue.origin === "array") return `${start} takes at most ${issue.maximum} entries.`;
  if (issue.code === "too_small" && issue.origin === "array")
    return `${start} needs at least ${issue.minimum} entries.`;
  if (issue.input === undefined) return `${start} is missing. It must be ${describeValues(schema)}.`;
  return `${start} must be ${describeValues(schema)}, not ${quote(issue.input)}.`;
}

type Issue = z.core.$ZodIssue;
type Parsed<Output> = { output: Output; issue?: undefined } | { output?: undefined; issue: Issue };

function issueAmong(
  keys: Iterable<string | number>,
  issueAt: (key: string | number) => Issue | undefined,
): Issue | undefined {
  for (const key of keys) {
    const issue = issueAt(key);
    if (issue !== undefined) return { ...issue, path: [key, ...issue.path] };
  }
  return undefined;
}

/** The first faulty entry of any list or record in `data`. */
function issueInEntries(wrapped: z.core.$ZodType, data: unknown): Issue | undefined {
  if (typeof data !== "object" || data === null) return undefined;
  const schema = unwrap(wrapped);
  const inner = data as Plain;
  if (schema instanceof z.ZodArray && Array.isArray(data)) {
    return issueAmong(data.keys(), (at) => parseToFirstIssue(schema.element, inner[at]).issue);
  }
  if (!isPlainObject(data)) return undefined;
  if (schema instanceof z.ZodRecord) {
    return issueAmong(Object.keys(data), (key) => parseToFirstIssue(schema.valueType, inner[key]).issue);
  }
  if (schema instanceof z.ZodObject) {
    return issueAmong(Object.keys(schema.shape), (key) => issueInEntries(schema.shape[key], inner[key]));
  }
  if (!(schema instanceof z.ZodDiscriminatedUnion)) return undefined;
  const tag = schema.def.discriminator;
  const chosen = schema.options.find((option) => z.validate((option as z.ZodObject).shape[tag], inner[tag]));
  return chosen && issueInEntries(chosen, data);
}

/** zod alone gathers every fault, and those of a long list can fill the memory. So entries are first tried singly. */
export function parseToFirstIssue<Output>(schema: z.core.$ZodType<Output>, data: unknown): Parsed<Output> {
  const issue = issueInEntries(schema, data);
  if (issue !== undefined) return { issue };
  const result = z.safeParse(schema, data, { reportInput: true, jitless: true });
  return result.success ? { output: result.data } : { issue: result.error.issues[0] };
}

/** Checks data from a user against a schema. `what` names it in the one error that a fault gives, as in "config". */
export function parseInput<Output>(what: string, schema: z.ZodType<Output>, input: unknown): Output {
  const { output, issue } = parseToFirstIssue(schema, tidy(what, schema, input));
  if (issue === undefined) return output;
  throw new InputError(explain(what, schema, issue));
}

/** For a rule that spans several keys: the error that `parseInput` would give. */
export function configError(key: string, message: string): InputError {
  return new InputError(`${subject("config", [key])} ${message}`);
}

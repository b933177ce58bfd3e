import type { z } from "zod";
import { isPlainObject } from "./config.js";
import { InputError, quote } from "./errors.js";
import { LIMITS } from "./limits.js";

/** Room for several hundred thousand aimed actions, or a large population. */
const MOST_VALUES = 5_000_000;

/** A kind of file that Marchland stores as JSON. */
export interface Format {
  /** What messages call it, such as "replay". */
  readonly what: string;
  /** The value of its key `format`. */
  readonly name: string;
  /** The newest, which is the one that is written. */
  readonly version: number;
}

/** JSON with one top-level key a line, so that its first lines say what it is. */
export function jsonByLine(data: object): string {
  const lines = Object.entries(data).map(([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(value)}`);
  return `{\n${lines.join(",\n")}\n}\n`;
}

/** Refuses deep or crowded JSON before the parser spends time and memory on it. */
export function checkStructure(what: string, json: string): void {
  let depth = 0;
  let values = 0;
  let inString = false;
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '"') inString = !inString;
    else if (inString) at += character === "\\" ? 1 : 0;
    else if (character === "]" || character === "}") depth--;
    else if ((character === "[" || character === "{") && ++depth > LIMITS.nesting) {
      throw new InputError(`The ${what} nests deeper than the limit of ${LIMITS.nesting} levels.`);
    } else if (character === "," && ++values > MOST_VALUES) {
      throw new InputError(`The ${what} holds more than the limit of ${MOST_VALUES} values.`);
    }
  }
}

export function checkSize(what: string, bytes: Uint8Array, limit: number): void {
  if (bytes.length > limit) throw new InputError(`The ${what} is larger than the limit of ${limit} bytes.`);
}

export function parseJson(what: string, text: string): unknown {
  if (text.trim() === "") throw new InputError(`The ${what} is empty.`);
  if (!text.trimStart().startsWith("{")) {
    throw new InputError(`This is not a Marchland ${what}, which is a JSON object in UTF-8.`);
  }
  checkStructure(what, text);
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new InputError(`The ${what} is damaged or cut short: it is not valid JSON (${(cause as Error).message}).`, {
      cause,
    });
  }
}

/** Refuses data of another format, or of a version that is yet to come. */
export function checkFormat({ what, name, version }: Format, data: unknown): Record<string, unknown> {
  if (!isPlainObject(data) || data.format !== name) {
    throw new InputError(`This is not a Marchland ${what}: its "format" is not "${name}".`);
  }
  if (typeof data.version === "number" && data.version > version) {
    throw new InputError(
      `The ${what} has format version ${quote(data.version)}, and this Marchland reads up to ${version}. Update Marchland.`,
    );
  }
  return data;
}

/** Checks data that no person writes, so that any fault in it is damage. */
export function checkStored<Output>(what: string, schema: z.ZodType<Output>, data: unknown): Output {
  const result = schema.safeParse(data, { jitless: true });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const isUnknown = issue.code === "unrecognized_keys";
  const key = quote([...issue.path, ...(isUnknown ? issue.keys.slice(0, 1) : [])].join("."));
  const fault = isUnknown ? `it has the unknown key ${key}` : `its key ${key} is wrong (${issue.message})`;
  throw new InputError(`The ${what} is damaged: ${issue.path.length > 0 || isUnknown ? fault : issue.message}.`);
}

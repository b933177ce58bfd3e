import { InputError, quote } from "./errors.js";
import { LIMITS } from "./limits.js";

/**
 * The config keys that `a.b=value` stands for. A value stays text for the schema to read, except for `null` and for a
 * list or group in brackets, which `parseBrackets` reads.
 */
export function parseSetting(setting: string, parseBrackets: (text: string) => unknown): unknown {
  const [key, ...rest] = setting.split("=");
  if (rest.length === 0) throw new InputError(`Write key=value, not ${quote(setting)}.`);
  const path = key.split(".");
  if (path.length > LIMITS.nesting)
    throw new InputError(`The key nests deeper than the limit of ${LIMITS.nesting} levels.`);
  const text = rest.join("=").trim();
  const value = /^([[{]|null$)/.test(text) ? parseBrackets(text) : text;
  return path.reduceRight((inner, name) => ({ [name]: inner }), value);
}

import { z } from "zod";
import { isPlainObject } from "../../core/config.js";
import { quote } from "../../core/errors.js";
import { matchName } from "../../core/names.js";
import type { PolicyDefinition } from "../../core/policy.js";
import { CONTROLS } from "../../core/skills.js";
import { encodingNames, type Trainable } from "../../networks/encodings.js";

/** What a user's code holds under these names. */
export interface Declared {
  readonly control?: unknown;
  readonly encoding?: unknown;
}

type Settings = Pick<PolicyDefinition, "control" | "encoding" | "takesControl" | "takesEncoding"> & {
  readonly warnings: string[];
};

/** A schema that is not a fixed group of keys may take any. */
function hasOwn(name: string, params: unknown): boolean {
  if (params instanceof z.ZodType && !(params instanceof z.ZodObject)) return true;
  const keys = params instanceof z.ZodObject ? params.shape : params;
  return isPlainObject(keys) && matchName(name, Object.keys(keys)) !== undefined;
}

/** What a user's `control`, `encoding` and `params` say. Code may have another use for a name, so no value is refused. */
export function declaredSettings(game: Trainable, path: string, declared: Declared, params: unknown): Settings {
  const warnings: string[] = [];
  function read<Name extends string>(what: keyof Declared, names: readonly Name[]): Name | undefined {
    const value = declared[what];
    if (typeof value !== "string") return undefined;
    const name = matchName(value, names);
    if (name === undefined)
      warnings.push(`${path}: Its ${what} ${quote(value)} has no effect. Choose from: ${names.join(", ")}.`);
    return name;
  }
  return {
    control: read("control", CONTROLS),
    encoding: read("encoding", encodingNames(game)),
    takesControl: !hasOwn("control", params),
    takesEncoding: !hasOwn("encoding", params),
    warnings,
  };
}

import { readFileSync } from "node:fs";
import { extname, resolve } from "node:path";
import { createJiti } from "jiti";
import { InputError, quote } from "../core/errors.js";
import * as gameKit from "../game-kit.js";
import * as marchland from "./index.js";

/** A module's `import ... from "marchland"` gets this very copy, wherever the module lies. */
const virtualModules = { marchland, "marchland/game": gameKit };
const jiti = createJiti(import.meta.url, { fsCache: false, interopDefault: false, virtualModules });

/** Neither Node nor jiti knows an ending in capitals, such as `.TS`, so jiti is told what it stands for. */
function evaluate(filename: string): unknown {
  const ext = extname(filename).toLowerCase();
  if (filename.endsWith(ext)) return jiti.import(filename);
  return jiti.evalModule(readFileSync(filename, "utf8"), { filename, ext, async: true, forceTranspile: true });
}

/** Runs a user's JavaScript or TypeScript file, and gives its exports. */
export async function importFile(path: string): Promise<Record<string, unknown>> {
  try {
    return (await evaluate(resolve(path))) as Record<string, unknown>;
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message.replace(/\s+/g, " ").trim() : quote(cause);
    throw new InputError(`${path}: The module cannot be loaded: ${reason}`, { cause });
  }
}

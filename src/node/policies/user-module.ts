import { resolve } from "node:path";
import type { Jiti } from "jiti";
import * as cogsguard from "../../cogsguard.js";
import { InputError, quote } from "../../core/errors.js";
import * as empire from "../../empire.js";
import * as gameKit from "../../game-kit.js";
import * as library from "../../index.js";
import { decodeReplay } from "../files/replay-file.js";
import { createCompiler, evaluate } from "./compiler.js";

/** The export of the package that itself loads modules. It is handed in, since an import of it would make a circle. */
type Loader = Pick<typeof library, "runEpisode">;

let jiti: Jiti | undefined;

/** What a module's `import ... from "marchland"` gets: this very copy. */
export function packageModules(loader: Loader): Record<string, unknown> {
  return {
    marchland: { ...library, decodeReplay, ...loader },
    "marchland/game": gameKit,
    "marchland/cogsguard": cogsguard,
    "marchland/empire": empire,
  };
}

export async function importFile(path: string, loader: Loader): Promise<Record<string, unknown>> {
  jiti ??= createCompiler({ virtualModules: packageModules(loader) });
  try {
    return await evaluate(jiti, resolve(path));
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message.replace(/\s+/g, " ").trim() : quote(cause);
    throw new InputError(`${path}: The module cannot be loaded: ${reason}`, { cause });
  }
}

import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { createJiti, type Jiti, type JitiOptions } from "jiti";

/** A module's imports of the names in `virtualModules` get those, wherever the module lies. */
export function createCompiler(options: Pick<JitiOptions, "virtualModules" | "transform"> = {}): Jiti {
  return createJiti(import.meta.url, { fsCache: false, interopDefault: false, ...options });
}

/** Neither Node nor jiti knows an ending in capitals, such as `.TS`, so jiti is told what it stands for. */
export async function evaluate(jiti: Jiti, filename: string): Promise<Record<string, unknown>> {
  const ext = extname(filename).toLowerCase();
  if (filename.endsWith(ext)) return jiti.import(filename);
  const options = { filename, ext, async: true, forceTranspile: true };
  return jiti.evalModule(readFileSync(filename, "utf8"), options) as Record<string, unknown>;
}

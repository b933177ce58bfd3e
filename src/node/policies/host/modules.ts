// Imports an entrant's module as `user-module.ts` does, but loads only as much of the compiler and the package as it needs.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { TransformOptions } from "jiti";

type Module = Record<string, unknown>;

/** The build puts this file's other parts beside it. */
const requirePart = createRequire(import.meta.url);
/** Without any of these, Node runs a script just as the compiler would. */
const NEEDS_COMPILER = /\b(import|require|__dirname|__filename)\b|\bfrom\s*["']/;
/** Such a call cannot wait for the engine. */
const REQUIRES_ENGINE = /\brequire\s*\(\s*["']marchland(\/game)?["']/;

export function importEngine(): Promise<typeof import("./engine.js")> {
  return import(new URL("../node/host.js", import.meta.url).href);
}

/** `compiled` has the code of each file that an earlier host compiled, and gains that of the others. */
async function compileAndRun(file: string, compiled: Map<string, string>): Promise<Module> {
  const { createCompiler, evaluate }: typeof import("../compiler.js") = requirePart("./compiler.cjs");
  let whole: Module | undefined;
  let awaitsEngine = false;
  const loadWhole = async (): Promise<Module> => (whole ??= await (await importEngine()).packageModules());
  const fromEngine = (name: string): unknown => whole?.[name] ?? loadWhole().then((modules) => modules[name]);
  const virtualModules = {
    get marchland() {
      return fromEngine("marchland");
    },
    get "marchland/game"() {
      return fromEngine("marchland/game");
    },
    get "marchland/cogsguard"() {
      return requirePart("./cogsguard.cjs");
    },
    get "marchland/empire"() {
      return requirePart("./empire.cjs");
    },
  };
  function transform(options: TransformOptions): { code: string } {
    awaitsEngine ||= whole === undefined && REQUIRES_ENGINE.test(options.source);
    if (awaitsEngine) throw new Error("The engine has yet to be loaded.");
    const key = `${options.async} ${options.filename}`;
    const code = compiled.get(key) ?? createCompiler().transform(options);
    // A file in the scratch folder may differ next time.
    if (resolve(options.filename ?? "/").startsWith(process.cwd())) compiled.set(key, code);
    return { code };
  }
  const jiti = createCompiler({ virtualModules, transform });
  try {
    return await evaluate(jiti, file);
  } catch (error) {
    if (!awaitsEngine) throw error;
    await loadWhole();
    awaitsEngine = false;
    return evaluate(jiti, file);
  }
}

export async function importModule(file: string, compiled: Map<string, string>): Promise<Module> {
  if (/\.[cm]?js$/.test(file) && !NEEDS_COMPILER.test(readFileSync(file, "utf8"))) {
    try {
      return await import(pathToFileURL(file).href);
    } catch (error) {
      // An older Node takes a .js file for CommonJS, and only the compiler says where a mistake is.
      if (!(error instanceof SyntaxError)) throw error;
    }
  }
  return compileAndRun(file, compiled);
}

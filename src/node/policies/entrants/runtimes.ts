// What a sandbox must show of this machine for each kind of entrant. Nothing here looks at an entrant's files.
import { execFile } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { InputError } from "../../../core/errors.js";
import { SandboxError } from "../../sandbox/machine.js";
import { NO_ONNX_RUNTIME } from "../onnx/runtime.js";
import { chosenPython } from "../processes/python-link.js";

export interface Runtime {
  readonly paths: readonly string[];
  readonly variables: Readonly<Record<string, string>>;
}

/** This machine lacks what an entrant's kind needs. It is known before any of the entrant's code runs. */
export class MissingRuntime extends InputError {}

/** The folder that this file is bundled into, and the manifest that makes its files modules. */
const ENGINE = ["../", "../../package.json"].map((path) => fileURLToPath(new URL(path, import.meta.url)));

/** It also compiles the host and NumPy, since no bytecode can be kept from within a sandbox. */
const ASK_PYTHON = `
import sys
del sys.path[0]
import compileall, json, os, site
os.umask(0o022)
compileall.compile_dir(sys.argv[1], quiet=2)
try:
    import numpy.random
except Exception:
    pass
own = [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
print(json.dumps([sys.executable, [sys.prefix, sys.base_prefix], [*own, *site.getsitepackages()], sys.path]))`;

function packageFolder(name: string, from: string): string | undefined {
  const folders = createRequire(from).resolve.paths(name) ?? [];
  const found = folders.map((folder) => join(folder, name)).find(existsSync);
  return found && realpathSync(found);
}

/** For the Node host. A global install or the Python package finds ONNX's runtime from the working folder. */
export function nodeRuntime(needsOnnx: boolean): Runtime {
  const onnx = [import.meta.url, resolve("package.json")].map((from) => packageFolder("onnxruntime-web", from));
  const web = onnx.find((folder) => folder !== undefined);
  if (needsOnnx && web === undefined) throw new MissingRuntime(NO_ONNX_RUNTIME);
  const common = web && packageFolder("onnxruntime-common", join(web, "package.json"));
  const packages = [packageFolder("jiti", import.meta.url), web, common].filter((folder) => folder !== undefined);
  return {
    paths: [...ENGINE, ...packages],
    variables: { NODE_PATH: [...new Set(packages.map((folder) => dirname(folder)))].join(delimiter) },
  };
}

async function askPython(): Promise<(Runtime & { readonly command: string }) | undefined> {
  const name = chosenPython() || "python3";
  const args = ["-c", ASK_PYTHON, join(ENGINE[0], "python")];
  // The organiser's own modules are not for entrants.
  const env = { ...process.env, PYTHONPATH: undefined, PYTHONDONTWRITEBYTECODE: undefined, OMP_NUM_THREADS: "1" };
  const answer = await promisify(execFile)(name, args, { env }).catch((error) => {
    // A program of that name may be no Python, as is a version manager's stand-in for one that is not installed.
    if (error.code === "ENOENT" || typeof error.code === "number") return;
    throw new SandboxError(
      `${name} cannot be run (${error.code ?? error.signal}). Name another Python in MARCHLAND_PYTHON.`,
    );
  });
  if (answer === undefined) return undefined;
  const [command, prefixes, packages, searched]: [string, string[], string[], string[]] = JSON.parse(
    answer.stdout.trim().split("\n").at(-1) ?? "",
  );
  // Not the whole prefix, which may be a project's folder or ~/.local. Nor what an editable install points to.
  const parts = prefixes.flatMap((prefix) => ["bin", "lib", "lib64", "pyvenv.cfg"].map((name) => join(prefix, name)));
  const found = packages.filter((path) => isAbsolute(path) && searched.includes(path));
  const users = found.filter((path) => !prefixes.some((prefix) => path.startsWith(prefix)));
  return {
    command,
    paths: [...ENGINE, command, ...parts, ...found],
    variables: {
      // The system's folder is searched anyway, and may hold another Node.
      PATH: dirname(command) === "/usr/bin" ? "" : dirname(command),
      // Without a sandbox, it would change the entrant's folder.
      PYTHONDONTWRITEBYTECODE: "1",
      PYTHONPATH: users.join(delimiter),
    },
  };
}

let python: ReturnType<typeof askPython> | undefined;

/** The Python that runs policy files, with its packages, if there is one. A thread asks it once. */
export function pythonRuntime(): ReturnType<typeof askPython> {
  python ??= askPython();
  python.catch(() => {
    python = undefined;
  });
  return python;
}

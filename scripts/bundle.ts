// Bundles the product. Node loads a few large files much sooner than hundreds of small ones, and within one file it
// folds constants into the hot code, which it cannot do across an import.
import { chmodSync, cpSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { basename, join, resolve } from "node:path";
import { type BuildOptions, build, type Plugin } from "rolldown";
import { licencesOf } from "./licences.js";

const REQUIRED = "\0required:";
const MCP_SHIMS = { "@modelcontextprotocol/server/_shims": resolve("scripts/mcp-shims.ts") };

/**
 * Leaves Node's modules to Node, and turns a `require` of one into an import. The bundler's own `require` would put an
 * import of Node's in files that browsers load.
 */
const nodeModules: Plugin = {
  name: "node-modules",
  resolveId(id, _, { kind }) {
    if (!isBuiltin(id)) return null;
    return kind === "require-call" ? REQUIRED + id : { id, external: true };
  },
  load: (id) =>
    id.startsWith(REQUIRED) ? `export { default as "module.exports" } from "${id.slice(REQUIRED.length)}";` : null,
};

/** Writes the file that users run. It is valid both as a module and as a script, which is what old Nodes take it for. */
async function bundleLauncher(file: string): Promise<void> {
  await build({
    input: "src/cli/launcher.ts",
    external: (id) => id === "./main.js",
    makeAbsoluteExternalsRelative: false,
    transform: { target: "es2018" },
    output: { file, format: "iife", paths: { "./main.js": "./command.js" } },
  });
  // npm sets the run bit only when it first links a command, and each build makes the file anew.
  chmodSync(file, 0o755);
}

/**
 * The host of entrants' modules starts anew in every episode. So it has its own copy of the little that it needs, as
 * CommonJS, which Node starts sooner and which can load a part in the middle of a call.
 */
async function bundleHost(dir: string, external: readonly string[]): Promise<void> {
  const parts = {
    main: "node/policies/host/main",
    compiler: "node/policies/compiler",
    cogsguard: "cogsguard",
    empire: "empire",
  };
  for (const [name, path] of Object.entries(parts)) {
    await build({
      input: `src/${path}.ts`,
      platform: "node",
      external: [...external],
      // This entry runs Babel only when there is something to compile.
      resolve: { alias: { jiti: resolve("node_modules/jiti/lib/jiti.cjs") } },
      treeshake: { moduleSideEffects: false },
      output: { file: join(dir, `${name}.cjs`), format: "cjs", comments: { jsdoc: false } },
    });
  }
}

/** Python policies run on this copy of the package, so that they need nothing installed but NumPy. */
function copyPythonPackage(folder: string): void {
  const [source, isLeftOut] = [
    "python/src/marchland",
    /^(_engine|__pycache__|cluster|testing|fixtures|conftest\.py)$|_test\.py$/,
  ];
  const filter = (path: string): boolean =>
    !isLeftOut.test(basename(path)) && (path.endsWith(".py") || statSync(path).isDirectory());
  // Entry by entry, since the folder may lie within the source.
  for (const name of readdirSync(source).filter((each) => filter(join(source, each)))) {
    cpSync(join(source, name), join(folder, "python/marchland", name), { recursive: true, filter });
  }
}

interface Bundle {
  /** Besides the command line and the end of the Python package: paths in `src` without their ending. Each is written to the same path in `folder`. */
  readonly entries: readonly string[];
  /** Emptied first. */
  readonly folder: string;
  /** The packages that are left for npm to install. */
  readonly external: readonly string[];
  readonly alias?: NonNullable<BuildOptions["resolve"]>["alias"];
}

export async function bundle({ entries, folder, external, alias }: Bundle): Promise<void> {
  const { output } = await build({
    input: {
      ...Object.fromEntries(entries.map((entry) => [entry, `src/${entry}.ts`])),
      "node/worker": "src/node/workers/thread-main.ts",
      "node/python/main": "src/node/python/main.ts",
      "node/host": "src/node/policies/host/engine.ts",
      "cli/command": "src/cli/main.ts",
    },
    platform: "neutral",
    resolve: { mainFields: ["module", "main"], alias: { ...MCP_SHIMS, ...alias } },
    plugins: [nodeModules],
    external: [...external],
    // Only write-file-atomic reads it, to name its temporary files. Node 21.0 has no import.meta.filename.
    transform: { define: { __filename: "import.meta.url" } },
    output: { dir: folder, cleanDir: true, chunkFileNames: "chunks/[name].js", comments: { jsdoc: false } },
  });
  await bundleLauncher(join(folder, "cli/main.js"));
  await bundleHost(join(folder, "host"), external);
  copyPythonPackage(folder);
  const modules = output.flatMap((file) => (file.type === "chunk" ? file.moduleIds : []));
  writeFileSync(join(folder, "LICENSES.txt"), licencesOf(modules));
}

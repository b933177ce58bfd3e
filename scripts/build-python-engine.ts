// Bundles the command line and the bridge into the Python package, where they need nothing but Node.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { build, type Metafile } from "esbuild";
import writeFileAtomic from "write-file-atomic";

const ENGINE = "python/src/marchland/_engine";

/** As deep as in `dist`, so that the code finds `package.json` and the browser app where it expects them. */
const CODE = join(ENGINE, "dist/node");

/** Some dependencies are CommonJS. */
const BANNER = `import { createRequire as createBundleRequire } from "node:module";
const require = createBundleRequire(import.meta.url), __filename = import.meta.filename;`;

/** The modules that the code starts by their address, such as those of worker threads. */
function threadModules(): Record<string, string> {
  const sources = readdirSync("src", { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".ts") && !/\.test\.ts$|testing/.test(path))
    .map((path) => join("src", path));
  return Object.fromEntries(
    sources.flatMap((source) =>
      [...readFileSync(source, "utf8").matchAll(/new URL\("\.\/([\w-]+)\.js", import\.meta\.url\)/g)].map(
        ([, name]) => [name, join(dirname(source), `${name}.ts`)],
      ),
    ),
  );
}

function licencesOf({ inputs }: Metafile): string {
  const folders = Object.keys(inputs).flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  const notices = [...new Set(folders)].sort().flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => /^licen[cs]e/i.test(name))
      .map((name) => `${folder.replace(/^.*node_modules\//, "")}\n\n${readFileSync(join(folder, name), "utf8")}`),
  );
  return [`marchland\n\n${readFileSync("LICENSE", "utf8")}`, ...notices].join("\n\n");
}

const { outputFiles, metafile } = await build({
  entryPoints: { ...threadModules(), cli: "src/cli/main.ts", bridge: "src/node/bridge/main.ts" },
  outdir: CODE,
  write: false,
  metafile: true,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  banner: { js: BANNER },
  alias: { jiti: "jiti/static" },
  external: ["onnxruntime-web"],
});

mkdirSync(CODE, { recursive: true });
for (const { path, contents } of outputFiles) await writeFileAtomic(path, Buffer.from(contents));
const current = new Set(outputFiles.map(({ path }) => basename(path)));
for (const name of readdirSync(CODE)) if (!current.has(name)) rmSync(join(CODE, name));

const { name, version, description, type, engines } = JSON.parse(readFileSync("package.json", "utf8"));
await writeFileAtomic(join(ENGINE, "package.json"), JSON.stringify({ name, version, description, type, engines }));
await writeFileAtomic(join(ENGINE, "LICENSES.txt"), licencesOf(metafile));
execFileSync(process.execPath, ["--import", "tsx", "scripts/build-web.ts", join(ENGINE, "dist/web/index.html")]);

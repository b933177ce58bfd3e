// Builds the browser app as one page that needs no network, and beside it the page for users' games:
// `npm run build:web [-- OUT.html]`.
import { mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { type BuildOptions, build, type Plugin } from "esbuild";
import writeFileAtomic from "write-file-atomic";
import { GAME_SLOT_START, NO_NETWORK, SLOT_START, WEIGHTS, weightsSlot } from "../src/runtime/replay-page.js";
import { toBase91 } from "../web/base91.js";
import { FALLBACK_SCRIPT, fallbackMarkup } from "../web/fallback.js";
import { OLDEST_BROWSERS } from "../web/requirements.js";
import { licencesOf } from "./licences.js";

/** zod's `z` brings its messages in every language, and we word our own. */
const withoutLocales: Plugin = {
  name: "without-locales",
  setup(bundler) {
    bundler.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({ contents: "export {};" }));
  },
};

/** esbuild drops the unused parts of a namespace only if the file that uses it makes it, and zod makes `z` itself. */
const usedPartsOfZod: Plugin = {
  name: "used-parts-of-zod",
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace('import { z } from "zod"', 'import * as z from "zod"'),
      loader: "ts",
    }));
  },
};

/** The page makes no batch, and so never starts Empire's kernel. */
const withoutEmpireKernel: Plugin = {
  name: "without-empire-kernel",
  setup(bundler) {
    bundler.onLoad({ filter: /empire[\\/]kernel[\\/]kernel-simulation\.ts$/ }, () => ({
      contents: "export function createKernelArena() {}",
    }));
  },
};

const TEXT_CODE = /src[\\/](games[\\/]\w+|runtime)[\\/]text[\\/]/;
const TEXT_STUBS: readonly (readonly [file: RegExp, contents: string])[] = [
  [/src[\\/]games[\\/]\w+[\\/]text[\\/]index\.ts$/, "export const text = undefined, TEXT_POLICIES = [];"],
  [
    /src[\\/]runtime[\\/]text[\\/]play-by-text\.ts$/,
    `export function playByText() {
      throw new Error("A player in text cannot run in the page. Give it to marchland play with --policy.");
    }`,
  ],
];

/** Players in text run on the page's server, and a replay holds their prompts, so the page needs no game's text. */
const withoutText: Plugin = {
  name: "without-text",
  setup(bundler) {
    for (const [filter, contents] of TEXT_STUBS) bundler.onLoad({ filter }, () => ({ contents }));
  },
};

/** The page for users' games is exempt, since it holds the whole library. */
const refuseText: Plugin = {
  name: "refuse-text",
  setup(bundler) {
    bundler.onEnd(({ metafile }) => ({
      errors: Object.values(metafile?.outputs ?? {})
        .flatMap(({ inputs }) => Object.entries(inputs))
        .filter(([path, { bytesInOutput }]) => bytesInOutput > 0 && TEXT_CODE.test(path))
        .filter(([path]) => !TEXT_STUBS.some(([file]) => file.test(path)))
        .map(([path]) => ({ text: `${path} has reached the page, which has no room for text code.` })),
    }));
  },
};

/** As `web/loader.ts` unpacks it. */
function packed(text: string): string {
  return toBase91(gzipSync(text, { level: 9 }));
}

const weightSlots = new Set<string>();

/** Moves the built-in networks' weights out of the script, so that an exported replay can leave out other games'. */
const weightsApart: Plugin = {
  name: "weights-apart",
  setup(bundler) {
    bundler.onLoad({ filter: /[\\/]training[\\/]trained\.json$/ }, ({ path }) => {
      const { network, ...policy } = JSON.parse(readFileSync(path, "utf8"));
      const { parameters, ...layers } = network;
      if (parameters === undefined) return undefined;
      weightSlots.add(weightsSlot(policy.game, packed(parameters)));
      const weights = `self.${WEIGHTS}.${policy.game}`;
      return {
        contents: `export default { ...${JSON.stringify(policy)}, network: { ...${JSON.stringify(layers)}, parameters: ${weights} } };`,
      };
    });
  },
};

async function bundle(entry: string, options: BuildOptions): Promise<{ js: string; css: string; licences: string }> {
  const { outputFiles, metafile } = await build({
    target: Object.entries(OLDEST_BROWSERS).map(([name, version]) => name.toLowerCase() + version),
    ...options,
    entryPoints: [entry],
    outdir: "unused",
    write: false,
    metafile: true,
    bundle: true,
    minify: true,
    format: "iife",
  });
  const built = (ending: string): string => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "";
  return { js: built(".js"), css: built(".css"), licences: licencesOf(Object.keys(metafile.inputs)) };
}

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><path d="M16 1l13 7.5v15L16 31 3 23.5v-15z" fill="#0072b2"/><path d="M9 22V11l7 7 7-7v11" fill="none" stroke="#fff" stroke-width="3"/></svg>`;

// The loader tells old browsers what they lack, so they must be able to parse it.
const loader = await bundle("web/loader.ts", { target: "es2017", define: { WEIGHTS_GLOBAL: JSON.stringify(WEIGHTS) } });

async function writePage(path: string, entry: string, plugins: readonly Plugin[]): Promise<void> {
  const { js, css, licences } = await bundle(entry, {
    plugins: [withoutLocales, withoutEmpireKernel, withoutText, weightsApart, ...plugins],
  });
  // Users pass exported pages on, so each carries the notices itself.
  const script = `${js}/*\n${licences}*/`;
  const page = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<meta name="color-scheme" content="dark">
<meta http-equiv="Content-Security-Policy" content="${NO_NETWORK}">
<title>Marchland</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">
</head>
<body>
<div id="app"></div>
${fallbackMarkup()}
<script>${loader.js}</script>
<script>${FALLBACK_SCRIPT}</script>
${SLOT_START}</script>
${GAME_SLOT_START}</script>
${[...weightSlots].sort().join("\n")}
<script type="application/octet-stream" id="style">${packed(css)}</script>
<script type="application/octet-stream" id="code">${packed(script)}</script>
</body>
</html>
`;
  await writeFileAtomic(path, page);
}

const output = process.argv[2] ?? "dist/web/index.html";
mkdirSync(dirname(output), { recursive: true });
await writePage(output, "web/main.ts", [usedPartsOfZod, refuseText]);
await writePage(join(dirname(output), "user-game.html"), "web/user-game-main.ts", []);

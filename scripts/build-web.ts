// Builds the browser app as one page that needs no network: `npm run build:web [-- OUT.html]`.
import { mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { build, type Plugin } from "esbuild";
import writeFileAtomic from "write-file-atomic";
import { GAME_SLOT_START, NO_NETWORK, SLOT_START, WEIGHTS, weightsSlot } from "../src/runtime/replay-page.js";
import { licencesOf } from "./licences.js";

/** zod's `z` brings its messages in every language, and we word our own. */
const withoutLocales: Plugin = {
  name: "without-locales",
  setup(bundler) {
    bundler.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({ contents: "export {};" }));
  },
};

const weightSlots: string[] = [];

/** Moves the built-in networks' weights out of the script, so that an exported replay can leave out other games'. */
const weightsApart: Plugin = {
  name: "weights-apart",
  setup(bundler) {
    bundler.onLoad({ filter: /[\\/]training[\\/]trained\.json$/ }, ({ path }) => {
      const { network, ...policy } = JSON.parse(readFileSync(path, "utf8"));
      const { parameters, ...layers } = network;
      if (parameters === undefined) return undefined;
      weightSlots.push(weightsSlot(policy.game, parameters));
      const weights = `self.${WEIGHTS}.${policy.game}`;
      return {
        contents: `export default { ...${JSON.stringify(policy)}, network: { ...${JSON.stringify(layers)}, parameters: ${weights} } };`,
      };
    });
  },
};

const { outputFiles, metafile } = await build({
  entryPoints: ["web/main.tsx"],
  outdir: "unused",
  write: false,
  metafile: true,
  bundle: true,
  minify: true,
  format: "iife",
  target: "es2023",
  plugins: [withoutLocales, weightsApart],
});
const built = (ending: string): string => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "";
// Users pass exported pages on, so each carries the notices itself.
const script = `${built(".js")}/*\n${licencesOf(Object.keys(metafile.inputs))}*/`;

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><path d="M16 1l13 7.5v15L16 31 3 23.5v-15z" fill="#0072b2"/><path d="M9 22V11l7 7 7-7v11" fill="none" stroke="#fff" stroke-width="3"/></svg>`;

// The script travels gzipped, which keeps an exported replay small. Its blob address also starts the worker, so the
// weights and a user's game go into the same blob.
const LOADER = `(async () => {
function bytesIn(id) {
  const text = atob(document.getElementById(id).textContent);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}
const code = await new Response(new Blob([bytesIn("code")]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
const weights = {};
for (const slot of document.querySelectorAll("[data-weights]")) weights[slot.dataset.weights] = slot.textContent;
const script = document.createElement("script");
script.src = URL.createObjectURL(new Blob(["self.${WEIGHTS} = " + JSON.stringify(weights) + ";", bytesIn("game-script"), code], { type: "text/javascript;charset=utf-8" }));
document.body.append(script);
})();`;

const page = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${NO_NETWORK}">
<title>Marchland</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">
<style>${built(".css")}</style>
</head>
<body>
<div id="app"></div>
<noscript>Marchland needs JavaScript.</noscript>
${SLOT_START}</script>
${GAME_SLOT_START}</script>
${weightSlots.toSorted().join("\n")}
<script type="application/octet-stream" id="code">${gzipSync(script, { level: 9 }).toString("base64")}</script>
<script>${LOADER}</script>
</body>
</html>
`;

const output = process.argv[2] ?? "dist/web/index.html";
mkdirSync(dirname(output), { recursive: true });
await writeFileAtomic(output, page);

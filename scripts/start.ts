// `npm start`: plays one game of each kind, and saves each as a page that replays it.
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { GAMES } from "../src/games/registry.js";

const FOLDER = "out";
const pages = GAMES.map(({ name }) => ({ name, path: `${FOLDER}/start-${name}.html` }));

mkdirSync(FOLDER, { recursive: true });
for (const { name, path } of pages) {
  // These two names are this script's own, and the same seed fills them each time.
  execFileSync(process.execPath, ["dist/cli/main.js", "run", name, "--replay", path, "--force"], { stdio: "inherit" });
  console.log();
}
console.log("To watch these games, open their files in a browser. They need no network:");
for (const { path } of pages) console.log(`  ${pathToFileURL(path)}`);
console.log("To play one yourself:\n  npx marchland play");

// Makes the README's pictures from the built browser app: `npm run docs:pictures [-- NAME...]`.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ConfigInput } from "../src/core/game.js";
import { replayPage } from "../src/node/server/app-page.js";
import { servePage } from "../src/node/server/server.js";
import { runEpisode } from "../src/runtime/episode.js";
import { launchChromium } from "../web/testing/chromium.js";
import { commandsIn } from "../web/testing/commands.js";

const SCENES: readonly { game: string; config: ConfigInput; policy: string; seed: number; tick: number }[] = [
  { game: "cogsguard", config: {}, policy: "marshal", seed: 3, tick: 170 },
  { game: "empire", config: { size: "medium", difficulty: "hard" }, policy: "hard", seed: 2, tick: 520 },
];
/** Long enough for the ground to be painted in full. */
const SETTLE_MILLISECONDS = 800;

const starter = readFileSync("starters/empire/policy.ts", "utf8");
/** A small league of the examples, and of the starter as its users might change it. */
const ENTRANTS = {
  "warlord.ts": readFileSync("examples/policies/by-skills.ts", "utf8"),
  "starter.ts": starter,
  "early-settler.ts": starter.replace("view.tiles >= 10", "view.tiles >= 6"),
  "pacifist.ts": starter.replace('"spawn_soldier",', ""),
  "scholar.ts": starter.replace('"expand_territory",', '"research_next_tech", "expand_territory",'),
  "dice.txt": "random?control=skills",
};

const isWanted = (name: string): boolean => process.argv.length === 2 || process.argv.slice(2).includes(name);

const browser = await launchChromium();
for (const { tick, ...episode } of SCENES.filter(({ game }) => isWanted(game))) {
  const { replay, steps } = await runEpisode({ ...episode, record: true });
  if (replay === undefined) continue;
  const server = await servePage(replayPage(replay), 0);
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(server.address);
  await page.locator(`#game[data-length="${steps}"]`).waitFor();
  await page.keyboard.press("Space");
  await page.locator('#game input[type="range"]').fill(String(tick));
  await page.locator(`#game[data-tick="${tick}"][data-hash]`).waitFor();
  await page.evaluate("document.activeElement.blur()");
  await page.waitForTimeout(SETTLE_MILLISECONDS);
  await page.screenshot({ path: `docs/pictures/${episode.game}.png` });
  await page.close();
  server.close();
}
if (isWanted("league")) {
  const folder = mkdtempSync(join(tmpdir(), "marchland-"));
  mkdirSync(join(folder, "entrants"));
  for (const [name, text] of Object.entries(ENTRANTS)) writeFileSync(join(folder, "entrants", name), text);
  writeFileSync(join(folder, "league.json"), JSON.stringify({ title: "Autumn league", games: 16 }));
  const { json, fileAddress } = commandsIn(folder);
  json("league empire .");
  const page = await browser.newPage({ viewport: { width: 1120, height: 780 } });
  await page.goto(fileAddress("site/index.html"));
  await page.screenshot({ path: "docs/pictures/league.png" });
  rmSync(folder, { recursive: true });
}
await browser.close();

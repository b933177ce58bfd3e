// The ways into the app from the command line: `play`, `replay`, exported pages and reports.
import { spawnSync } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratch } from "../src/node/testing/scratch.js";
import { describeInBrowser } from "./testing/browser.js";
import { commandsIn, MAIN } from "./testing/commands.js";
import { drop, finalHash, press, shows } from "./testing/game-page.js";

const { folder } = scratch();
const { json, serving, fileAddress } = commandsIn(folder);

describeInBrowser("sharing", (open) => {
  it.each(["cogsguard", "empire"])("an exported %s game is small, plays offline and verifies", async (game) => {
    const { hash, steps } = json(`run ${game} --seed 5 --replay ${game}.html`);
    expect(statSync(join(folder, `${game}.html`)).size).toBeLessThan(500_000);
    const page = await open(fileAddress(`${game}.html`), { offline: true, reducedMotion: "no-preference" });
    expect(await finalHash(page, steps)).toBe(hash);
    expect(json(`replay ${game}.html --verify`)).toMatchObject({ hash, verified: true });
  });

  it("an exported page plays its own game's trained network, and says that it lacks the other's", async () => {
    const { hash, steps } = json("run empire --policy trained --seed 5 --replay own.html");
    const page = await open(fileAddress("own.html"), { offline: true });
    const takeOver = async (): Promise<void> => {
      await page.getByLabel("Timeline").fill("0");
      await press(page, "Take over");
      await page.getByRole("dialog").getByRole("combobox").last().selectOption("trained");
      await press(page, "Play on from here");
    };
    await finalHash(page, steps);
    await takeOver();
    await shows(page, "from tick 0");
    expect(await finalHash(page, steps)).toBe(hash);

    json("run cogsguard --policy random --set maxSteps=20 --replay other.json");
    await drop(page, "other.json", readFileSync(join(folder, "other.json"), "utf8"));
    await finalHash(page, 20);
    await takeOver();
    await shows(page, "does not have CogsGuard's trained network");
  });

  it("a film is no replay", async () => {
    const page = await open();
    await shows(page, "Watch");
    await drop(page, "game.GIF", "GIF89a");
    await shows(page, "It is a film");
  });

  it("an exported page that is cut short is refused", () => {
    json("run cogsguard --policy random --replay whole.html");
    const page = readFileSync(join(folder, "whole.html"), "utf8");
    writeFileSync(join(folder, "cut.html"), page.slice(0, page.indexOf('id="replay">') + 1000));
    const { status, stderr } = spawnSync(process.execPath, [MAIN, "replay", "cut.html"], {
      cwd: folder,
      encoding: "utf8",
    });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/cut.html: .*damaged or cut short/)]);
  });

  it("`replay` serves its file", async () => {
    const { hash } = json("run cogsguard --policy random --set maxSteps=80 --replay served.json");
    expect(await finalHash(await open(await serving("replay served.json")), 80)).toBe(hash);
  });

  it("`play` carries its config and map into the page", async () => {
    json("run cogsguard --policy noop --seed 9 --set agents=3 --set maxSteps=1 --save-map mine.txt");
    const options = "cogsguard --set maxSteps=60 --set rules=classic --set rewards=credit,milestones --map mine.txt";
    const page = await open(`${await serving(`play ${options}`)}&seed=0&start=1`);
    expect(await finalHash(page, 60)).toBe(json(`run ${options}`).hash);
  });

  it("a report shows its replays in the same viewer", async () => {
    const { episodes } = json("eval cogsguard --seeds 0..2 --set maxSteps=100 --workers 1 --report report.html");
    const page = await open(fileAddress("report.html"), { offline: true });
    await page.getByRole("button", { name: /worst/i }).click();
    const [worst] = episodes.toSorted((a, b) => a.score - b.score);
    expect(await finalHash(page.frameLocator("#viewer"), 100)).toBe(worst.hash);
  });
});

// Trained files, faulty links and settings on the start screen.
import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { findGame } from "../../src/games/registry.js";
import { trainedPolicy } from "../../src/networks/trained-policy.js";
import { runEpisode } from "../../src/runtime/episode.js";
import { describeInBrowser } from "../testing/browser.js";
import { drop, dropAll, finalHash, hashAt, pick, press, save, shows } from "../testing/game-page.js";
import { network } from "../testing/networks.js";

const [MINE, OTHER] = [0.5, -3].map((weight) => JSON.stringify(network("cogsguard", weight)));
const ASKS = 'This page does not have the policy file "best.json"';

const policyOf = (game: string, text: string) => trainedPolicy(findGame(game), "best.json", "", JSON.parse(text));
const seatsOf = (page: Page, ...labels: string[]) =>
  Promise.all(labels.map((label) => page.getByLabel(label, { exact: true }).inputValue()));

const takesSeat = (page: Page, label: string, player: string) =>
  expect.poll(() => seatsOf(page, label), { timeout: 30_000 }).toEqual([player]);

describeInBrowser("the start screen", (open) => {
  it("gives a file just the seats that a link names, and then knows it by its content", async () => {
    const mine = policyOf("cogsguard", MINE);
    const policy = [mine, mine, "marshal", "marshal"];
    const { hash } = await runEpisode({ game: "cogsguard", config: { maxSteps: 30, agents: 4 }, seed: 3, policy });
    const page = await open("#game=cogsguard&seed=3&players=best.json*2+marshal&set=maxSteps=30&set=agents=4&start=1");
    await shows(page, ASKS);
    await drop(page, "best.json", MINE);
    expect(await finalHash(page, 30)).toBe(hash);
    const link = new URL(page.url()).hash;
    expect(link).toContain(`file=best.json:${(await save(page)).digests["best.json"]}`);

    const other = await open(link);
    await shows(other, ASKS);
    await drop(other, "best.json", OTHER);
    await shows(other, 'It is a different file from the "best.json" that this game needs');
    await pick(other, "Choose the file…", "copy.json", `\uFEFF${JSON.stringify(JSON.parse(MINE), null, "\r\n")}`);
    expect(await finalHash(other, 30)).toBe(hash);

    // A tab that has another best.json does not play that one.
    const third = await open();
    await pick(third, "Use a trained file…", "best.json", OTHER);
    await takesSeat(third, "Agent 9", "best.json");
    await third.goto(page.url().split("#")[0] + link);
    await shows(third, "This page does not have the policy file");
    await drop(third, "best.json", MINE);
    expect(await finalHash(third, 30)).toBe(hash);
  });

  it("resumes a save, and its file, only with the trained file that played in it", async () => {
    const page = await open("#game=cogsguard&set=agents=2");
    for (const [text, name] of [
      [OTHER, "best.json"],
      [MINE, "best-2.json"],
    ]) {
      await pick(page, "Use a trained file…", "best.json", text);
      await takesSeat(page, "Agent 1", name);
    }
    await press(page, "Play");
    await hashAt(page, 0);
    for (const key of "wasd") await page.keyboard.press(key);
    const hash = await hashAt(page, 4);
    const file = JSON.stringify(await save(page));
    await press(page, "Marchland: start screen");

    const ways = [
      (tab: Page) => press(tab, "Resume saved game"),
      (tab: Page) => drop(tab, "saved.json", file).then(() => press(tab, "Resume it")),
    ];
    for (const resume of ways) {
      const tab = await page.context().newPage();
      await tab.goto(page.url().split("#")[0]);
      await shows(tab, "Saved games");
      await resume(tab);
      await shows(tab, 'policy file "best-2.json"');
      await drop(tab, "best-2.json", OTHER);
      await shows(tab, "It is a different file");
      await drop(tab, "best.json", MINE);
      expect(await hashAt(tab, 4)).toBe(hash);
    }

    const both = await open();
    await shows(both, "Open a replay");
    await dropAll(both, ["one.json", file], ["two.json", file]);
    await shows(both, "Drop one replay or map at a time");
    await drop(both, "best.onnx", "\b\t");
    await shows(both, "marchland play GAME --policy FILE");
    await dropAll(both, ["best (1).json", MINE], ["saved.json", file]);
    await press(both, "Resume it");
    expect(await hashAt(both, 4)).toBe(hash);
  });

  it("shows a trained file in Empire under Watch, and makes it the rival under Play", async () => {
    const text = JSON.stringify(network("empire"));
    const page = await open("#game=empire&set=maxSteps=30");
    await pick(page, "Use a trained file…", "best.json", text);
    await shows(page, "you play against the file as Orange");
    await press(page, "Watch");
    const config = { seats: ["agent", "easy"], maxSteps: 30 };
    const { hash } = await runEpisode({ game: "empire", config, seed: 0, policy: policyOf("empire", text) });
    expect(await finalHash(page, 30)).toBe(hash);
    await press(page, "Marchland: start screen");
    await press(page, "Play");
    expect((await save(page)).policies).toEqual(["person", "best.json"]);
  });

  it("keeps a faulty link's other choices, adds a setting, and keeps the team under a map", async () => {
    const link = "#game=cogsguard&seed=77&players=random*2+noop&set=maxStep=5&set=clips=hard&start=1";
    const page = await open(link, { viewport: { width: 375, height: 667 }, hasTouch: true });
    await shows(page, /This link does not work.*"maxStep".*Did you mean "maxSteps"/);
    await press(page, "Dismiss");
    await page.getByRole("button", { name: "Add a setting…" }).tap();
    await page.getByLabel("Config key").fill("episode ends");
    await page.getByRole("button", { name: /^maxSteps/ }).tap();
    await page.getByLabel("Value").fill("soon");
    await press(page, "Add");
    await shows(page, /"maxSteps" must be a whole number from 1 to \d+, not "soon"/);
    await page.getByLabel("Value").fill("25");
    await press(page, "Add");
    await press(page, "Add a setting…");
    await page.getByLabel("Config key").fill("credit.heart.cap=1");
    await press(page, "Add");
    await shows(page, 'The key "credit.heart.cap" has no effect');
    await press(page, "Remove credit.heart.cap=1");
    const map = "@@@.&\n..J..";
    await drop(page, "small.txt", map);
    await shows(page, "Your own map");
    expect(await seatsOf(page, "Agent 0", "Agent 1", "Agent 2")).toEqual(["random", "random", "noop"]);
    await press(page, "Watch");
    const config = { map, maxSteps: 25, clips: "hard" };
    const { hash } = await runEpisode({ game: "cogsguard", config, seed: 77, policy: "random*2+noop" });
    expect(await finalHash(page, 25)).toBe(hash);
  });
});

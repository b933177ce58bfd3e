import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { CHECKPOINT } from "../../src/networks/policy-file.js";
import { trainedPolicy } from "../../src/networks/trained-policy.js";
import { make } from "../../src/runtime/env.js";
import { runEpisode } from "../../src/runtime/episode.js";
import { Playback, verifyReplay } from "../../src/runtime/replay-playback.js";
import { describeInBrowser } from "../testing/browser.js";
import { drop, finalHash, hashAt, pick, press, save, shows } from "../testing/game-page.js";
import { network } from "../testing/networks.js";

const MARKUP = `<img src=x onerror="console.error('ran')"></script>`;
const PLAYED = "#game=cogsguard&seed=4&players=person,marshal&start=1";

async function recording(maxSteps: number) {
  const { replay } = await runEpisode({ game: "cogsguard", config: { maxSteps }, seed: 2, record: true });
  return replay;
}

function hashAfter(replay, steps: number) {
  const playback = new Playback(replay);
  while (playback.env.tick < steps) playback.step();
  return playback.env.hash();
}

/** Plays a tick with each key. */
async function playKeys(page: Page, keys: string, from = 0) {
  await hashAt(page, from);
  for (const key of keys) await page.keyboard.press(key);
  return hashAt(page, from + keys.length);
}

async function tabTo(page: Page, name: string) {
  const target = page.getByRole("button", { name }).or(page.getByRole("tab", { name })).first();
  const focused = target.and(page.locator(":focus"));
  await target.waitFor();
  for (let left = 60; left > 0 && (await focused.count()) === 0; left--) await page.keyboard.press("Tab");
  expect(await focused.count()).toBe(1);
  await page.keyboard.press("Enter");
}

/** Whether a button can be seen down to its lower edge, without scrolling. */
function isUncovered(page: Page, name: string) {
  return page.getByRole("button", { name, exact: true }).evaluate((button) => {
    const { x, width, bottom } = button.getBoundingClientRect();
    return button.contains(document.elementFromPoint(x + width / 2, bottom - 2));
  });
}

describeInBrowser("the app", (open) => {
  it("gives a link to the game that was set up, which ends as it does in Node", async () => {
    const page = await open("#set=maxSteps=90");
    await page.getByRole("button", { name: "classic" }).click();
    await page.getByRole("textbox", { name: "Seed" }).fill("41");
    await page.getByLabel("Agent 3").selectOption("random");
    await press(page, "Watch");
    const config = { rules: "classic", maxSteps: 90 };
    const { hash } = await runEpisode({ game: "cogsguard", config, seed: 41, policy: "marshal*3+random+marshal" });
    expect(await finalHash(page, 90)).toBe(hash);
    expect(await finalHash(await open(page.url()), 90)).toBe(hash);
  });

  it("seeks both ways in a dropped replay, branches, and compares the two", async () => {
    const replay = await recording(300);
    const page = await open(PLAYED);
    await hashAt(page, 0);
    await drop(page, "game.json", JSON.stringify(replay));
    const hash = await finalHash(page, 300);
    expect(hash).toBe(verifyReplay(replay).hash);
    await page.getByLabel("Timeline").fill("250");
    await page.keyboard.press(",");
    expect(await hashAt(page, 249)).toBe(hashAfter(replay, 249));
    await page.getByLabel("Timeline").fill("60");
    await hashAt(page, 60);

    await press(page, "Take over");
    await page.getByLabel("All policies").selectOption("noop");
    await press(page, "Play on from here");
    await shows(page, "from tick 60");
    await finalHash(page, 300);
    const branch = await save(page);
    expect(hashAfter(branch, 60)).toBe(hashAfter(replay, 60));
    expect(branch.actions.slice(600)).toMatch(/^0+$/);
    const scores = await page.getByLabel("Comparison").locator("tbody td:last-child").allInnerTexts();
    expect(scores).toEqual([branch, replay].map(({ result }) => result.score.toFixed(3)));
    await press(page, "Back to the original");
    expect(await hashAt(page, 60)).toBe(hashAfter(replay, 60));
    expect(await finalHash(page, 300)).toBe(hash);
  });

  it("resumes a game after a reload, and from its file, as if it had never stopped", async () => {
    const page = await open(PLAYED);
    const early = await playKeys(page, "wasdd");
    const file = JSON.stringify(await save(page));
    await page.reload();
    expect(await hashAt(page, 5)).toBe(early);
    const late = await playKeys(page, "ssa", 5);

    const other = await open(PLAYED);
    expect(await playKeys(other, "wasddssa")).toBe(late);
    await pick(other, "Open", "saved.json", file);
    await press(other, "Resume it");
    expect(await playKeys(other, "ssa", 5)).toBe(late);
  });

  it("explains the pause at first, and then leaves the board clear", async () => {
    const page = await open(PLAYED);
    await playKeys(page, "x");
    expect(await page.getByText("Paused.").count()).toBe(1);
    await playKeys(page, "xxxx", 1);
    expect(await page.getByText("Paused.").count()).toBe(0);
  });

  it("keeps Play in sight on a small laptop", async () => {
    const page = await open("", { viewport: { width: 1366, height: 640 } });
    expect(await isUncovered(page, "Play")).toBe(true);
  });

  it("keeps the whole pad and the whole outcome in sight on a small phone", async () => {
    const page = await open(`${PLAYED}&set=maxSteps=2`, { viewport: { width: 375, height: 667 }, hasTouch: true });
    expect(await isUncovered(page, "Move south")).toBe(true);
    await playKeys(page, "xx");
    expect(await isUncovered(page, "New game")).toBe(true);
  });

  it("refuses bad replays and keeps the game, and shows what files say as text", async () => {
    const replay = await recording(30);
    const text = JSON.stringify(replay);
    const page = await open(PLAYED);
    const hash = await playKeys(page, "wa");
    const faults = [
      [text.slice(0, 500), /cut short/],
      [JSON.stringify({ ...replay, version: 99 }), /version 99.*Update Marchland/],
      [JSON.stringify({ ...replay, actions: "0".repeat(300) }), /differs/],
      [JSON.stringify({ ...replay, game: MARKUP }), /<img src=x/],
      ["", /is empty/],
    ];
    for (const [bad, message] of faults) {
      await drop(page, "<b>bad.json", bad);
      expect(await page.getByRole("alert").filter({ hasText: message }).innerText()).toContain("<b>bad.json");
    }
    expect(await hashAt(page, 2)).toBe(hash);
    await playKeys(page, "s", 2);

    await drop(page, "named.json", JSON.stringify({ ...replay, policies: replay.policies.map(() => MARKUP) }));
    await finalHash(page, 30);
    expect(await page.locator("h1").innerText()).toContain(MARKUP);
    expect(await page.locator("img").count()).toBe(0);
  });

  it("shows the notes of a policy that the page cannot run, as text", async () => {
    const create = ({ agents }) => {
      let steps = 0;
      return { act: () => agents.map(() => 0), notes: () => [{ role: "<img src=x>", text: `step ${steps++}` }] };
    };
    const policy = { name: "./mine.ts", about: "", create };
    const { replay } = await runEpisode({ game: "cogsguard", config: { maxSteps: 9 }, policy, record: true });
    const page = await open(PLAYED);
    await hashAt(page, 0);
    await drop(page, "mine.json", JSON.stringify(replay));
    await finalHash(page, 9);
    await page.getByLabel("Timeline").fill("4");
    await shows(page, "<img src=x>: step 4");
  });

  it("refuses a link that makes no sense, and still offers the start screen", async () => {
    const page = await open("#game=empire&players=nobody&start=1");
    expect(await page.getByRole("alert").innerText()).toMatch(/This link does not work.*"nobody"/);
    await page.getByRole("button", { name: "Watch" }).waitFor();
  });

  it("plays a trained file as Node does, also after a reload, and refuses one for the other game", async () => {
    const stored = network("cogsguard");
    const page = await open("#game=cogsguard&seed=3&set=maxSteps=40");
    await pick(page, "Use a trained file…", "best.json", JSON.stringify(network("empire")));
    await shows(page, "It was trained for Empire, not for CogsGuard.");
    await pick(page, "Use a trained file…", "best.json", JSON.stringify(stored));
    await expect.poll(() => page.getByLabel("Agent 9").inputValue()).toBe("best.json");
    await press(page, "Watch");
    const policy = trainedPolicy(make("cogsguard").game, "best.json", "", stored);
    const { hash } = await runEpisode({ game: "cogsguard", config: { maxSteps: 40 }, seed: 3, policy });
    expect(await finalHash(page, 40)).toBe(hash);
    await page.reload();
    expect(await finalHash(page, 40)).toBe(hash);
    await shows(await open(page.url()), 'This page does not have the policy file "best.json"');
  });

  it("lets a dropped checkpoint take over a game", async () => {
    const policy = network("empire");
    const page = await open("#game=empire&seed=1&players=person,easy&set=maxSteps=60&start=1");
    await hashAt(page, 0);
    await drop(page, "checkpoint.json", JSON.stringify({ format: CHECKPOINT.name, version: 1, policy }));
    await press(page, "Play on from here");
    const config = { seats: ["agent", "easy"], maxSteps: 60 };
    const trained = trainedPolicy(make("empire").game, "checkpoint.json", "", policy);
    expect(await finalHash(page, 60)).toBe(
      (await runEpisode({ game: "empire", config, seed: 1, policy: trained })).hash,
    );
  });

  it("works by keyboard alone, from the start screen to a branch", async () => {
    const page = await open();
    await tabTo(page, "Empire");
    await tabTo(page, "Watch");
    await page.locator('#game[data-ended="true"]').waitFor();
    for (const key of ["Space", "Home", ">", "."]) await page.keyboard.press(key);
    await hashAt(page, 11);
    await page.keyboard.press("ArrowRight");
    await page.getByText("Select anything on the map").waitFor({ state: "hidden" });
    await tabTo(page, "View");
    await tabTo(page, "Heat map");
    await page.getByRole("button", { name: "Heat map", pressed: true }).waitFor();
    await tabTo(page, "Take over");
    await tabTo(page, "Play Blue myself");
    await shows(page, "Next turn");
    await playKeys(page, "n", 11);
  });
});

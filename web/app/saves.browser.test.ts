import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { decodeReplay } from "../../src/runtime/replay-bytes.js";
import { describeInBrowser } from "../testing/browser.js";
import { drop, hashAt, press, save, shows } from "../testing/game-page.js";

const COGSGUARD = "#game=cogsguard&seed=4&players=person,noop&set=agents=2&start=1";
const EMPIRE = "#game=empire&seed=4&players=person,easy&start=1";

const PATIENT = { timeout: 30_000 };

const fixture = (version: number) => readFileSync(new URL(`fixtures/save-v${version}.json`, import.meta.url), "utf8");

/** Plays a tick with each key. */
async function play(page: Page, keys: string, from: number) {
  await hashAt(page, from);
  for (const key of keys) await page.keyboard.press(key);
  return hashAt(page, from + keys.length);
}

/** Another tab of the same browser. */
async function tabBeside(page: Page, address = "") {
  const tab = await page.context().newPage();
  await tab.goto(page.url().split("#")[0] + address);
  return tab;
}

/** A tab behind another is slow to answer. A headless browser does not tell it that it is hidden, so this does. */
async function switchTab(from: Page, to: Page) {
  await from.evaluate(() => void document.dispatchEvent(new Event("visibilitychange")));
  await to.bringToFront();
}

async function afterReload(page: Page, tick: number) {
  await page.bringToFront();
  await page.reload();
  return hashAt(page, tick);
}

const rows = (page: Page) => page.getByLabel("Saved games").getByRole("listitem");
const pressIn = (page: Page, text: string, name: string) =>
  rows(page).filter({ hasText: text }).getByRole("button", { name }).click();
const goToStart = (page: Page) => press(page, "Marchland: start screen");
const stored = (page: Page) => page.evaluate(() => ({ ...localStorage }));

async function listed(page: Page) {
  return (await rows(page).allInnerTexts()).map((text) => Number(/Tick (\d+)/.exec(text)?.[1])).sort((a, b) => a - b);
}

async function downloaded(page: Page, text: string) {
  const [download] = await Promise.all([page.waitForEvent("download"), pressIn(page, text, "Download")]);
  return readFileSync(await download.path());
}

describeInBrowser("saved games", (open) => {
  it("keep each tab's own game, whether it came from the same link, the same save, a file or a branch", async () => {
    const first = await open(COGSGUARD);
    const hash = await play(first, "wa", 0);
    const file = JSON.stringify(await save(first));
    const list = await tabBeside(first);
    await switchTab(first, list);
    await expect.poll(() => listed(list), PATIENT).toEqual([2]);

    const second = await tabBeside(first, COGSGUARD);
    const linked = await play(second, "sss", 0);
    await drop(second, "saved.json", file);
    await press(second, "Resume it");
    const resumed = await play(second, "dd", 2);
    expect(await afterReload(first, 2)).toBe(hash);
    expect(await afterReload(second, 4)).toBe(resumed);
    await press(second, "Take over");
    await press(second, "Play on from here");
    await second.getByRole("button", { name: "Back to the original" }).waitFor();
    await play(second, "d", 4);
    await goToStart(second);
    expect(await listed(second)).toEqual([2, 3, 4, 5]);

    await pressIn(second, "Tick 2", "Resume");
    const shared = await play(second, "ssss", 2);
    expect(await afterReload(second, 6)).toBe(shared);
    expect(await afterReload(first, 2)).toBe(hash);
    await expect.poll(() => listed(list), PATIENT).toEqual([2, 3, 4, 5, 6]);

    // One tab leaves its game, another plays on in that save, and the first comes back.
    await goToStart(first);
    await switchTab(first, list);
    await pressIn(list, "Tick 2", "Resume");
    await play(list, "aaaaa", 2);
    await goToStart(list);
    await switchTab(list, first);
    await first.getByRole("button", { name: "Back to the game" }).click();
    await play(first, "dddddd", 2);
    await switchTab(first, list);
    await expect.poll(() => listed(list), PATIENT).toEqual([3, 4, 5, 6, 7, 8]);
    await pressIn(list, "Tick 3", "Resume");
    expect(await hashAt(list, 3)).toBe(linked);
  });

  it("of one link each keep their place under Back and Forward", async () => {
    const page = await open(COGSGUARD);
    const first = await play(page, "wa", 0);
    await goToStart(page);
    await press(page, "Play");
    const second = await play(page, "s", 0);
    await goToStart(page);
    await page.evaluate(() => history.go(-3));
    expect([await hashAt(page, 2), await afterReload(page, 2)]).toEqual([first, first]);
    await page.goForward();
    await page.goForward();
    expect(await hashAt(page, 1)).toBe(second);
    expect(Object.keys(await stored(page))).toHaveLength(2);
  });

  it("keep orders given before any tick, and can be renamed, downloaded and deleted on a phone", async () => {
    const page = await open(EMPIRE);
    await hashAt(page, 0);
    const without = (await save(page)).orders;
    await page.keyboard.press("Shift+R");
    const { orders } = await save(page);
    expect(orders).not.toEqual(without);
    await afterReload(page, 0);
    expect((await save(page)).orders).toEqual(orders);

    const phone = await tabBeside(page);
    await page.close();
    await phone.setViewportSize({ width: 375, height: 667 });
    expect(await rows(phone).innerText()).toMatch(/Empire · Turn \d+ · You, easy\n.*20\d\d/);
    await pressIn(phone, "Empire", "Rename");
    await phone.getByRole("textbox", { name: "Name" }).fill("<b>The north</b>");
    await phone.keyboard.press("Enter");
    const file = await downloaded(phone, "<b>The north</b>");
    expect(decodeReplay(file).orders).toEqual(orders);
    await pressIn(phone, "The north", "Delete");
    await phone.getByRole("dialog").waitFor();
    await phone.keyboard.press("Enter");
    await pressIn(phone, "The north", "Delete");
    await press(phone, "Delete it");
    await phone.getByLabel("Saved games").waitFor({ state: "detached" });
    expect(await stored(phone)).toEqual({});

    await phone.setViewportSize({ width: 1280, height: 800 });
    await drop(phone, "north.json", file.toString());
    await press(phone, "Resume it");
    expect((await save(phone)).orders).toEqual(orders);
  });

  it("open in each version, and those that cannot be read stay as they are", async () => {
    const unreadable = {
      "marchland.save:newer": JSON.stringify({ ...JSON.parse(fixture(2)), version: 99 }),
      "marchland.save:cut": fixture(2).slice(0, 300),
    };
    const saves = { "marchland.saved": fixture(1), "marchland.save:2": fixture(2), ...unreadable };
    const page = await open();
    await shows(page, "Open a replay");
    await page.evaluate((entries) => {
      Object.assign(localStorage, entries);
      dispatchEvent(new Event("storage"));
    }, saves);
    await shows(page, /version 99.*Update Marchland/);
    expect((await downloaded(page, "is damaged")).toString()).toBe(unreadable["marchland.save:cut"]);

    const replayOf = (version) => decodeReplay(Buffer.from(JSON.parse(fixture(version)).replay, "base64"));
    await pressIn(page, "Version 2", "Resume");
    expect(await hashAt(page, 12)).toBe(replayOf(2).hashes.at(-1).hash);
    expect(JSON.stringify((await save(page)).orders)).toMatch(/"standing":\[\d+\]/);

    // The first release resumed its save at the address of its game.
    const tab = await tabBeside(page, EMPIRE);
    expect(await hashAt(tab, 12)).toBe(replayOf(1).hashes.at(-1).hash);
    const hash = await play(tab, ".", 12);
    expect(await afterReload(tab, 13)).toBe(hash);
    const after = await stored(tab);
    expect(after).toMatchObject({ ...unreadable, "marchland.save:2": fixture(2) });
    expect(Object.keys(after)).toHaveLength(4);
    expect(after).not.toHaveProperty(["marchland.saved"]);
  });

  it("say when the storage is full, lose nothing, and are written once there is room", async () => {
    const page = await open(COGSGUARD);
    await hashAt(page, 0);
    await page.evaluate(() => {
      for (let size = 2 ** 23; size >= 1; size /= 2) {
        try {
          localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size);
        } catch {}
      }
    });
    const hash = await play(page, "wa", 0);
    await shows(page, "This game is not being saved");
    const questions = [];
    page.on("dialog", (dialog) => {
      questions.push(dialog.type());
      void dialog.accept();
    });
    expect([await afterReload(page, 2), questions]).toEqual([hash, ["beforeunload"]]);
    await page.evaluate(() => localStorage.removeItem("filler"));
    await expect.poll(async () => Object.keys(await stored(page)), PATIENT).toHaveLength(1);
  });

  it("keep a finished game, and a policy's branch is dropped only after a question", async () => {
    const page = await open(`${COGSGUARD}&set=maxSteps=3`);
    await play(page, "w", 0);
    await press(page, "Take over");
    await page.getByRole("dialog").getByLabel("Agent 0").selectOption("random");
    await press(page, "Play on from here");
    await press(page, "Back to the original");
    await shows(page, "Leave this branch?");
    await page.keyboard.press("Enter");
    await press(page, "Back to the original");
    await press(page, "Leave it");
    const hash = await play(page, "as", 1);
    expect(await afterReload(page, 3)).toBe(hash);
    await goToStart(page);
    expect(await rows(page).innerText()).toContain("Tick 3 · finished");
  });

  it("ask before a game is left where storage is forbidden", async () => {
    const page = await open();
    await page.addInitScript(
      `for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get() { throw new DOMException("Denied", "SecurityError"); } });`,
    );
    await page.reload();
    await press(page, "Play");
    const hash = await play(page, "wa", 0);
    await shows(page, "This game is not being saved");
    await goToStart(page);
    await press(page, "Watch");
    await shows(page, "Leave your game?");
    await page.keyboard.press("Enter");
    await page.getByRole("button", { name: "Back to the game" }).click();
    expect(await hashAt(page, 2)).toBe(hash);
  });
});

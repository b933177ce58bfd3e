import { cpSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { scratch } from "../../src/node/testing/scratch.js";
import { describeInBrowser } from "../testing/browser.js";
import { commandsIn } from "../testing/commands.js";
import { hashAt, shows } from "../testing/game-page.js";
import { awkwardControls, drawn, overflowing, phone, touch, uncoveredShare } from "../testing/phone.js";

const files = scratch();
const { serving } = commandsIn(files.folder);

const UPRIGHT = phone(375, 667);
/** Each with the least share of it that the board must have. */
const SCREENS = [
  [375, 667, 0.6],
  [320, 568, 0.55],
  [667, 375, 0.6],
];
const link = (game, players) => `#game=${game}&players=${players}&seed=0&start=1`;
const WATCHED = `${link("cogsguard", "noop")}&set=maxSteps=20`;
const PANELS = "html, #game, .status-strip, .top-actions, .sheet, .side-scroll, .dock";

const tap = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).tap();
const boxOf = (page: Page, selector: string) => page.locator(selector).boundingBox();
const isRaised = (page: Page) => page.getByRole("button", { name: "Lower the panel" }).isVisible();

/** The camera, from the canvas's own transform: pixels a tile, and where the scene's origin is on the screen. */
async function cameraOf(page: Page) {
  await drawn(page);
  return page.locator("#board").evaluate((canvas: HTMLCanvasElement) => {
    const { a, e, f } = canvas.getContext("2d").getTransform();
    return { scale: a, x: e, y: f };
  });
}

/** Where on the screen the CogsGuard tile is that the inspector shows. */
async function inspectedPoint(page: Page) {
  const { scale, x, y } = await cameraOf(page);
  const [, column, row] = /Column (\d+), row (\d+)/.exec(await page.locator(".side-content").textContent());
  return { x: x + (Number(column) + 0.5) * scale, y: y + (Number(row) + 0.5) * scale };
}

const isBoardAt = (page: Page, point) =>
  page.evaluate(({ x, y }) => document.elementFromPoint(x, y)?.id === "board", point);

async function expectToFit(page: Page) {
  for (const [width, height, share] of SCREENS) {
    const where = `${width} by ${height}`;
    await page.setViewportSize({ width, height });
    await drawn(page);
    expect(await boxOf(page, "#board"), where).toEqual({ x: 0, y: 0, width, height });
    expect(await uncoveredShare(page), where).toBeGreaterThanOrEqual(share);
    for (const [button, part] of [
      ["Raise the panel", "#game"],
      ["Menu", ".sheet"],
      ["Menu", ".top-bar"],
    ]) {
      expect([...(await overflowing(page, PANELS)), ...(await awkwardControls(page, part))], where).toEqual([]);
      await tap(page, button);
    }
    for (const name of ["Inspect", "View"]) {
      await page.getByRole("tab", { name }).tap();
      expect([...(await overflowing(page, PANELS)), ...(await awkwardControls(page, ".sheet"))], where).toEqual([]);
    }
    for (const controls of await page.getByRole("button", { name: "Controls" }).all()) await controls.tap();
    await tap(page, "Lower the panel");
  }
}

describeInBrowser("the game screen on a phone", (open) => {
  it.each([link("empire", "person,easy"), link("cogsguard", "person,noop"), link("empire", "hard,easy")])(
    "leaves most of the screen to the board, and every control to a finger: %s",
    async (address) => {
      const page = await open(address, UPRIGHT);
      await page.locator("#board").waitFor();
      if (address.includes("person"))
        expect((await cameraOf(page)).scale).toBeGreaterThanOrEqual(address.includes("empire") ? 40 : 30);
      else await tap(page, "Pause");
      await expectToFit(page);
    },
  );

  it("fits a user's game too", async () => {
    cpSync(new URL("../../examples/games/hill.ts", import.meta.url), files.path("hill.ts"));
    const page = await open(await serving("play hill.ts"), UPRIGHT);
    await tap(page, "Play");
    await tap(page, "east");
    await hashAt(page, 1);
    await expectToFit(page);
  });

  it("has a sheet that a finger drags, and that keeps clear of a notch", async () => {
    const page = await open(link("empire", "person,easy"), UPRIGHT);
    await shows(page, "Next turn");
    const { y, height } = await boxOf(page, ".sheet");
    const drag = (from, by) => [0, 0.5, 1].map((share) => [{ x: 200, y: from + share * by }]);
    await touch(page, drag(y + 20, -100), async () => {
      await expect.poll(async () => (await boxOf(page, ".sheet")).height).toBeCloseTo(height + 100, -1);
    });
    expect(await isRaised(page)).toBe(true);
    await touch(page, drag(600, -120));
    await expect.poll(() => page.locator(".side-scroll").evaluate(({ scrollTop }) => scrollTop)).toBeGreaterThan(0);
    await touch(page, drag((await boxOf(page, ".sheet")).y + 20, 60));
    expect(await isRaised(page)).toBe(false);

    const browser = await page.context().newCDPSession(page);
    await page.setViewportSize({ width: 844, height: 390 });
    await browser.send("Emulation.setSafeAreaInsetsOverride", { insets: { left: 47, right: 47, bottom: 21 } });
    const [menu, dock] = [await boxOf(page, ".top-menu"), await boxOf(page, ".dock")];
    expect(menu.x).toBeGreaterThanOrEqual(47);
    expect(dock.x + dock.width).toBeLessThanOrEqual(844 - 47);
    expect(dock.y + dock.height).toBeLessThanOrEqual(390 - 21);
  });

  it("moves the camera to what is selected, and by fingers", async () => {
    const page = await open(WATCHED, UPRIGHT);
    await hashAt(page, 20);
    await tap(page, "Hide the outcome");
    expect((await cameraOf(page)).scale).toBeLessThan(10);
    await page.getByRole("tab", { name: "Inspect" }).tap();
    await page.getByRole("button", { name: /Agent 3/ }).tap();
    expect((await cameraOf(page)).scale).toBeCloseTo(30);
    expect(await isBoardAt(page, await inspectedPoint(page))).toBe(true);
    await tap(page, "Lower the panel");

    const start = await cameraOf(page);
    await touch(page, [[{ x: 200, y: 300 }], [{ x: 170, y: 280 }], [{ x: 140, y: 260 }]]);
    const dragged = await cameraOf(page);
    expect([dragged.x - start.x, dragged.y - start.y]).toEqual([expect.closeTo(-60), expect.closeTo(-40)]);

    // A finger that wobbles still taps, and a tile at the edge comes into the clear.
    await touch(page, [[{ x: 10, y: 300 }], [{ x: 18, y: 307 }]]);
    const tapped = await inspectedPoint(page);
    expect(tapped.x).toBeCloseTo(45, 0);
    expect(Math.abs(tapped.y - 300)).toBeLessThanOrEqual(15);

    await page.getByRole("tab", { name: "Inspect" }).tap();
    expect(await isBoardAt(page, await inspectedPoint(page))).toBe(true);
    await tap(page, "Lower the panel");

    const before = await cameraOf(page);
    const apart = (gap) => [-gap, gap].map((offset) => ({ x: 180 + offset, y: 300 }));
    await touch(page, [apart(40), apart(60), apart(80)]);
    const pinched = await cameraOf(page);
    expect(pinched.scale).toBeCloseTo(2 * before.scale);
    expect((180 - pinched.x) / pinched.scale).toBeCloseTo((180 - before.x) / before.scale, 1);

    // A long press lets go of the selection, and lifting the finger picks nothing.
    const roster = page.locator(".cogs-roster");
    await touch(page, [[{ x: 180, y: 300 }]], () => roster.waitFor({ state: "attached" }));
    expect(await roster.count()).toBe(1);
  });

  it.each([
    [1280, 560],
    [375, 667],
  ])("never leaves the keyboard's focus under a sticky bar, at %i by %i", async (width, height) => {
    const page = await open(link("empire", "person,easy"), { viewport: { width, height } });
    await shows(page, "Next turn");
    if (width < 760) await page.getByRole("button", { name: "Raise the panel" }).click();
    const controls = page.locator(".side-scroll :is(button, input):visible:enabled");
    const count = await controls.count();
    await controls.first().focus();
    let scrolled = 0;
    for (const key of [...Array(count - 1).fill("Tab"), ...Array(count - 1).fill("Shift+Tab")]) {
      await page.keyboard.press(key);
      const { covered, top } = await page.evaluate(() => {
        const focused = document.activeElement;
        const { x, width, top, bottom } = focused.getBoundingClientRect();
        const isClear = [top + 2, bottom - 2].every((y) =>
          focused.contains(document.elementFromPoint(x + width / 2, y)),
        );
        return { covered: isClear ? "" : focused.textContent, top: document.querySelector(".side-scroll").scrollTop };
      });
      expect(covered).toBe("");
      scrolled = Math.max(scrolled, top);
    }
    expect(scrolled).toBeGreaterThan(0);
  });
});

import { deflateSync, strToU8 } from "fflate";
import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { describeInBrowser } from "../../testing/browser.js";
import { shows } from "../../testing/game-page.js";
import { awkwardControls, drawn, overflowing, phone } from "../../testing/phone.js";

function addressOf(map: readonly string[], players: string, config: Record<string, unknown> = {}): string {
  const packed = Buffer.from(deflateSync(strToU8(map.join("\n")))).toString("base64url");
  const keys = Object.entries({ clips: "off", ...config }).map(
    ([key, value]) => `set=${key}=${encodeURIComponent(typeof value === "string" ? value : JSON.stringify(value))}`,
  );
  return `#game=cogsguard&seed=1&players=${players}&${keys.join("&")}&map=${packed}&start=1`;
}

const goThere = (page: Page) => page.getByRole("button", { name: "Go there" });

/** Starts an errand, and waits until the game has moved on and stands still again. */
async function follow(page: Page, start = () => page.keyboard.press("g")): Promise<void> {
  await goThere(page).waitFor();
  const tick = await page.locator("#game").getAttribute("data-tick");
  await start();
  await page.locator(`#game[data-playing="false"]:not([data-tick="${tick}"])`).waitFor();
}

async function speedUp(page: Page): Promise<void> {
  await goThere(page).waitFor();
  for (const key of "]]]]") await page.keyboard.press(key);
}

const fact = (page: Page, name: string) => page.locator(`dt:text-is("${name}") + dd`).innerText();

describeInBrowser("CogsGuard's guide", (open) => {
  it("explains the goal and a bump, and never leaves Go there dead on seed 84", async () => {
    const page = await open("#game=cogsguard&seed=84&players=person,marshal&start=1");
    await shows(page, "Hold junctions to score. To bump (use) a building, walk into it.");
    await speedUp(page);
    for (let press = 0; press < 6; press++) await follow(page);
    expect(await page.locator(".dock").innerText()).not.toContain("walk into it");
    expect(await fact(page, "Junctions")).toMatch(/^[1-9]/);
  });

  it("has a full miner deposit, passes over a cooling extractor, and fills up on influence", async () => {
    const map = ["###################", "#G@..G..&A=......J#", "#.................#", "###################"];
    const config = {
      "aura.radius": 4,
      "stock.germanium": 0,
      "stock.oxygen": 30,
      "stock.silicon": 30,
      "start.inventories": [{ miner: 1, carbon: 43, hp: 100, energy: 20 }],
      "gear.aligner.price.germanium": 2,
    };
    const page = await open(addressOf(map, "person", config));
    await speedUp(page);
    await page.keyboard.press("a");
    await shows(page, "Your cargo is full. Deposit it");
    await follow(page);
    await shows(page, "Mine some germanium");
    await follow(page);
    await shows(page, /Column [456], row/);
    await shows(page, "The stock needs your cargo.");
    for (const hint of ["Bump the aligner station", "Bump a chest", "Bump a neutral junction"]) {
      await follow(page);
      await shows(page, hint);
    }
    // Past the junction, and waiting until the influence is gone.
    for (const key of `s${"d".repeat(6)}${"x".repeat(22)}`) await page.keyboard.press(key);
    await page.locator('dt:text-is("Influence") + dd', { hasText: /^0 / }).waitFor();
    await shows(page, "Fill up on influence");
    await page.locator("#board").press("Escape");
    while (!(await page.locator(".dock").innerText()).includes("holds every junction")) await follow(page);
  });

  it("leaves a junction to a nearer teammate, and brings the camera back from inspecting", async () => {
    const map = ["#".repeat(62), `#J......&.@....@J${".".repeat(43)}@#`, `#${".".repeat(60)}#`, "#".repeat(62)];
    const armed = { aligner: 1, heart: 1, influence: 20, hp: 100, energy: 20 };
    const page = await open(addressOf(map, "person,marshal,noop", { "start.inventories": [armed, armed] }));
    await speedUp(page);
    const view = () => page.locator(".stage-minimap > div").evaluate((outline) => outline.getBoundingClientRect().x);
    const inspectFarTeammate = async (): Promise<number> => {
      await page.getByRole("button", { name: "Show the team" }).click();
      await page.getByRole("button", { name: /Agent 2/ }).click();
      await shows(page, "Column 60, row 1");
      await drawn(page);
      return view();
    };
    const walkToATile = async (): Promise<void> => {
      const { width, height } = await page
        .locator("#board")
        .evaluate((board) => board.getBoundingClientRect().toJSON());
      await page.locator("#board").click({ position: { x: width / 4, y: height / 2 } });
    };
    const moves = [() => follow(page), () => page.keyboard.press("d"), walkToATile];
    for (const [at, move] of moves.entries()) {
      const away = await inspectFarTeammate();
      await move();
      if (at === 0) await shows(page, /Column [12], row/);
      await expect.poll(view, { timeout: 40_000 }).toBeLessThan(away - 10);
    }
  });

  it("is played by touch from the dock, upright and on its side", async () => {
    const map = ["#########", "#A=....J#", "#...@...#", "#&......#", "#########"];
    const page = await open(addressOf(map, "person"), phone(375, 667));
    await goThere(page).waitFor();
    for (const [width, height, most] of [
      [375, 667, 132],
      [667, 375, 230],
    ]) {
      await page.setViewportSize({ width, height });
      await drawn(page);
      const { dock, status, hidden } = await page.evaluate(() => {
        const [dock, status, words] = [".dock", ".cogs-status", ".cogs-words"].map((name) =>
          document.querySelector(name),
        );
        return {
          dock: dock?.clientHeight,
          status: status?.clientHeight,
          hidden: (words?.scrollHeight ?? 1) - (words?.clientHeight ?? 0),
        };
      });
      expect(dock).toBeLessThanOrEqual(most);
      expect(status).toBeLessThanOrEqual(40);
      expect(hidden).toBe(0);
      expect(await awkwardControls(page, ".dock")).toEqual([]);
      expect(await overflowing(page, ".dock, .status-strip")).toEqual([]);
      await follow(page, () => goThere(page).tap());
    }
    await follow(page, () => page.getByRole("button", { name: "Move south" }).tap());
    await follow(page, () => goThere(page).tap());
    await shows(page, "holds every junction");
    await page.getByRole("button", { name: /Raise/ }).tap();
    await shows(page, "Tap a place to walk there.");
    expect(await page.locator(".side-controls kbd:visible").count()).toBe(0);
  });
});

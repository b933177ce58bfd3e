import { deflateSync, strToU8 } from "fflate";
import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { describeInBrowser } from "../../testing/browser.js";
import { shows } from "../../testing/game-page.js";

const MAP = ["#########", "#A=....J#", "#..####.#", "#...@...#", "#.......#", "#&.....@#", "#########"];
const packed = Buffer.from(deflateSync(strToU8(MAP.join("\n")))).toString("base64url");
const ADDRESS = `#game=cogsguard&seed=1&players=person,noop&set=clips=off&map=${packed}&start=1`;

/** With the map fitted, it is centred and nearly fills the board. */
async function clickTile(page: Page, column: number, row: number) {
  const board = page.locator("#board");
  const { width, height } = await board.evaluate((canvas) => canvas.getBoundingClientRect().toJSON());
  const scale = 0.96 * Math.min(width / MAP[0].length, height / MAP.length);
  const x = width / 2 + (column + 0.5 - MAP[0].length / 2) * scale;
  await board.click({ position: { x, y: height / 2 + (row + 0.5 - MAP.length / 2) * scale } });
}

describeInBrowser("playing CogsGuard", (open) => {
  it("takes a junction by keyboard, one tick a press, and explains failures", async () => {
    const page = await open(ADDRESS);
    await shows(page, "Bump the aligner station");
    await page.keyboard.press("ArrowUp");
    await shows(page, "Rock is in the way.");
    for (const key of "aaaww") await page.keyboard.press(key);
    await shows(page, "Bump a chest");
    for (const key of "dws") await page.keyboard.press(key);
    await shows(page, "Bump a neutral junction");
    for (const key of "dddddww") await page.keyboard.press(key);
    await shows(page, "1 aligned, 0 scrambled");
    await shows(page, "984 ticks left");
  });

  it("takes a junction by clicking", async () => {
    const page = await open(ADDRESS);
    await shows(page, "Bump the aligner station");
    await page.keyboard.press("0");
    await page.keyboard.press("]");
    await page.keyboard.press("]");
    await clickTile(page, 7, 1);
    await shows(page, "A neutral junction needs aligner gear.");
    await clickTile(page, 1, 1);
    await shows(page, "Bump a chest");
    await clickTile(page, 2, 1);
    await shows(page, "Bump a neutral junction");
    await clickTile(page, 7, 1);
    await shows(page, "1 aligned, 0 scrambled");
    expect(await page.getByTitle("Cogs' junctions").innerText()).toBe("1");
  });

  it("moves for as long as a key is held while the clock runs", async () => {
    const page = await open(ADDRESS);
    await shows(page, "Column 4, row 3");
    await page.keyboard.press(" ");
    await page.keyboard.down("ArrowRight");
    await shows(page, "Column 7, row 3");
    await page.keyboard.up("ArrowRight");
    await page.locator("dd", { hasText: "Waited" }).waitFor();
  });
});

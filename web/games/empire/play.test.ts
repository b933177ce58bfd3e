import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { verifyReplay } from "../../../src/runtime/replay-playback.js";
import { describeInBrowser } from "../../testing/browser.js";
import { hashAt, press, save, shows } from "../../testing/game-page.js";
import { settle, type } from "./play/testing/empire-page.js";

const ADDRESS = "#game=empire&seed=4&players=person,easy&start=1";
const WISHES = ["granary", "barracks", "marketplace", "upgrade", "settler", "worker"];
const TURNS_A_ROUND = 20;
const ARMY_TO_ATTACK = 16;

/** Centres the board on a seat's capital, and clicks so many pixels above it. */
async function clickCapital(page: Page, seat: string, above = 0) {
  await page.getByTitle("Select its capital").filter({ hasText: seat }).click();
  await type(page, "f");
  await type(page, "f");
  const { x, y, width, height } = await page.locator("#board").boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2 - above);
  await settle(page);
}

/** Orders, or saves up for, all that the selected settlement could have. */
async function develop(page: Page) {
  const open = ':not(.queued):is([data-state="ready"], [data-state="cooling"], [data-state="short"])';
  const offers = await page
    .locator(`[data-offer]${open}`)
    .evaluateAll((buttons) => buttons.map((button) => [button.dataset.offer, button.ariaKeyShortcuts.toLowerCase()]));
  for (const [id, key] of offers.filter(([id]) => WISHES.includes(id))) {
    await type(page, key);
    if ((await page.getByRole("button", { name: "Save up" }).count()) > 0) await type(page, key);
    if (id === "settler" && (await page.getByText("Pick a lit site").count()) > 0) await type(page, key);
  }
}

describeInBrowser("playing Empire", (open) => {
  it("wins a whole game against easy, which Node confirms", async () => {
    const page = await open(ADDRESS);
    await hashAt(page, 0);
    await type(page, "Shift+P", "Shift+C", "Shift+T", "Shift+W");
    const outcome = page.getByLabel("Outcome");
    while ((await outcome.count()) === 0) {
      const settlements = await page.getByLabel("Settlement", { exact: true }).locator("[aria-pressed]").count();
      for (let left = settlements; left > 0; left--) {
        await type(page, "v");
        await develop(page);
      }
      const [army = ""] = await page.getByRole("button", { name: /^All \d+/ }).allInnerTexts();
      if (Number(/\d+/.exec(army)) >= ARMY_TO_ATTACK) {
        await type(page, "e");
        await clickCapital(page, "Orange");
      }
      await type(page, ..."n".repeat(TURNS_A_ROUND));
    }
    expect(await outcome.getByRole("heading").innerText()).toMatch(/^Blue wins/);
    expect(await outcome.locator("dl").innerText()).toMatch(/person: tiles .*easy CPU: /s);
    const replay = await save(page);
    expect(replay.config.seats).toEqual(["agent", "easy"]);
    expect(verifyReplay(replay)).toMatchObject({ score: 1, hash: await hashAt(page, replay.steps) });
    await press(page, "New game");
    await page.getByRole("button", { name: /^Watch/ }).waitFor();
  }, 300_000);

  it("guides the opening, claims by click, and says why something cannot be done", async () => {
    const page = await open(ADDRESS);
    await shows(page, "Build a granary");
    await page.getByRole("button", { name: /^Upgrade/ }).hover();
    await shows(page, "Needs a granary, 5 more tiles and 50 more production.");
    await page.getByRole("button", { name: /^Granary/ }).click();
    await shows(page, "Train a worker");
    await clickCapital(page, "Blue", 68);
    await page.getByLabel("Status").getByText("To win: 2/").waitFor();

    await type(page, "t");
    await page.getByRole("button", { name: /^Agriculture/ }).hover();
    await page.getByRole("dialog").getByText("Needs 180 more gold.").waitFor();
    await type(page, "Escape");
    await page.getByRole("tab", { name: "Events" }).click();
    const event = await page.getByText("Blue builds a granary").boundingBox();
    expect(event.y + event.height).toBeLessThan(page.viewportSize().height);
    await press(page, "Controls");
    expect((await page.getByLabel("First-game guide").boundingBox()).y).toBeGreaterThan(0);
  });
});

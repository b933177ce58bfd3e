import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { describeInBrowser } from "../../../testing/browser.js";
import { hashAt, shows } from "../../../testing/game-page.js";
import { awkwardControls, drawn, overflowing, phone } from "../../../testing/phone.js";
import { button, message, played, scenario, settle, type } from "./testing/empire-page.js";

const SETTLED = { stage: "village", population: 8 };
const VILLAGE = { ...SETTLED, buildings: ["granary", "barracks"], food: 300 };
const warriors = (count: number, tile?: number[]) => ({ kind: "warrior", count, tile });
const SIEGE = scenario(
  { ...VILLAGE, gold: 3000, tiles: [[3, 6]], units: [warriors(8, [7, 6])] },
  { stage: "city", buildings: ["barracks"], gold: 3000, units: [warriors(6)] },
);
const GARRISONED = { ...VILLAGE, gold: 3000, units: [warriors(5), { kind: "archer", count: 3 }] };

const army = (page: Page) => page.getByLabel("Army").getByRole("heading").textContent();
const queue = (page: Page) => page.locator(".choices .queued").allTextContents();
const stocks = (page: Page) => page.locator(".empire-stocks b").allInnerTexts();

async function click(page: Page, name: string | RegExp) {
  // Playwright would wait for a button that is short of something, which a person may press all the same.
  await button(page, name).click({ force: true });
  await settle(page);
}

describeInBrowser("Empire's controls", (open) => {
  async function start(address: string, options?: Parameters<typeof open>[1]) {
    const page = await open(address, options);
    await hashAt(page, 0);
    return page;
  }

  it("stop a wait for a battle and for a loss, and fight on until half the army has fallen", async () => {
    const page = await start(SIEGE);
    await type(page, "e", "m");
    expect(await army(page)).toBe("Army: 8 marching");
    const told: string[] = [];
    while (told.length < 8 && !told.at(-1)?.includes("Blue loses")) {
      await type(page, "b");
      told.push(await message(page));
    }
    expect(told.join("\n")).toMatch(/^Paused\. .*(join battle|Blue attacks)/m);
    expect(told.at(-1)).toMatch(/^Paused\. Blue loses 1 warrior to Orange/);
    expect(await army(page)).toBe("Army: 7 fighting");
    await click(page, /^Fight on/);
    expect(await message(page)).toMatch(/^Paused\. Blue loses 4 units\./);
    expect(await army(page)).toBe("Army: 3 fighting");
  });

  it("pause a running game for a battle, and retreat from it to a tile of one's own", async () => {
    const page = await start(SIEGE);
    await type(page, "e", "m");
    await type(page, " ");
    await page.locator(".message.alarm").waitFor();
    while (!(await army(page))?.includes("fighting")) await type(page, "n");
    expect(await page.locator("#game").getAttribute("data-playing")).toBe("false");
    await type(page, "v", "ArrowRight", "ArrowRight", "e", "Enter");
    expect(await message(page)).toMatch(/to march to \[4, 6\]\. A fight holds \d: to retreat, pick a tile of your own/);
    await type(page, "ArrowLeft", "e", "Enter");
    expect(await message(page)).toMatch(/^Ordered \d soldiers to retreat to \[3, 6\]\.$/);
    for (let turns = 0; turns < 20 && !(await army(page))?.includes("on guard"); turns++) await type(page, "n");
    expect(await army(page)).toMatch(/^Army: [4-8] on guard$/);
  });

  it("stop a wait for the first deserter, and next when half the army has gone", async () => {
    const page = await start(scenario({ gold: 0, production: 0, units: [warriors(14)] }));
    await type(page, "b");
    expect(await message(page)).toMatch(/^Paused\. Blue loses 1 warrior to desertion/);
    await type(page, "Shift+C", "b");
    expect(await message(page)).toMatch(/^Paused\. Blue loses 7 units to desertion/);
    expect(await page.locator("#game").innerText()).not.toMatch(/tick/i);
  });

  it("carry out the orders of two people, tell each their own news, and offer to fight on after a reload", async () => {
    const page = await start(SIEGE.replace("person,easy", "person,person"));
    await click(page, /^Orange$/);
    await type(page, "Shift+C");
    await click(page, /^Blue$/);
    await type(page, "e", "m");
    while (!(await message(page)).includes("Blue loses")) await type(page, "b");
    await click(page, /^Orange$/);
    expect(await message(page)).toMatch(/Orange loses|War breaks out/);
    await page.getByRole("tab", { name: "Inspect" }).click();
    expect((await page.locator(".empire-action code").allTextContents())[1]).toBe("expand_territory");
    await page.reload();
    await button(page, /^Fight on/).waitFor();
  });

  it("tell a person who put them out of a game that goes on", async () => {
    const start = JSON.stringify([{}, { gold: 3000, units: [warriors(20)] }]);
    const page = await open(
      `#game=empire&preset=medium&seed=0&players=noop,person,person&set=start.seats=${start}&start=1`,
    );
    await hashAt(page, 0);
    await type(page, "h");
    await click(page, /^Yellow$/);
    const dock = page.locator(".dock");
    while (!(await dock.innerText()).includes("Your game is over")) await type(page, "Shift+B");
    expect(await dock.innerText()).toMatch(/Orange took Yellow's capital, \w+, in turn \d+\. The others fight on/);
  });

  it("keep a long queue within the reach of a mouse's wheel", async () => {
    const page = await start(scenario({ ...GARRISONED, production: 0 }));
    await type(page, ..."wwwwwwwwwwww");
    await page.locator(".choices").hover();
    await page.mouse.wheel(0, 1000);
    await page.waitForFunction(() => {
      const last = document.querySelector(".choices > :last-child");
      return document.querySelector(".choices").scrollLeft > 0 && last.getBoundingClientRect().right <= innerWidth;
    });
  });

  it("split a stack by keys and by mouse, and leave a garrison", async () => {
    const page = await start(scenario(GARRISONED));
    await type(page, "e", "d");
    expect(await message(page)).toMatch(/^2 warriors and 2 archers selected, leaving 4\./);
    await type(page, "o", "j", "Shift+L");
    expect(await message(page)).toMatch(/^1 warrior and 1 archer selected/);
    await click(page, "One archer fewer");
    await click(page, /^Assault/);
    expect(await army(page)).toBe("Army: 1 marching, 7 on guard");
  });

  it("do nothing while looking back", async () => {
    const page = await start(scenario({ ...GARRISONED, production: 900, wood: 500 }));
    await type(page, "3");
    await type(page, "5");
    await type(page, "5", "Shift+T", "n");
    const [length, queued] = [await played(page), await queue(page)];
    const hash = await hashAt(page, length);
    expect(queued).toHaveLength(1);
    await type(page, "Home");
    for (const control of await page.locator(".empire-controls button:not(.confirm, [aria-keyshortcuts=T])").all()) {
      await control.dispatchEvent("click");
    }
    await type(page, ..."cr789u123456wakesmhgnb", "Shift+B", "Shift+C", "Shift+T", "Backspace", "ArrowUp", "Enter");
    await type(page, "t");
    await type(page, "Enter", "Enter");
    await page.getByRole("dialog").getByText("You are looking back at turn 0.").waitFor();
    await type(page, "Escape");
    expect(await page.locator("#game").getAttribute("data-tick")).toBe("0");
    await click(page, /^Back to the present/);
    expect([await played(page), await hashAt(page, length), await queue(page)]).toEqual([length, hash, queued]);
    expect(await page.getByLabel("Standing orders").locator("[aria-pressed=true]").allInnerTexts()).toEqual([
      expect.stringMatching(/^Trade/),
    ]);
  });

  it("answer a key over a hovered or focused button, and give advice that is up to date", async () => {
    const page = await start(scenario({ ...VILLAGE, buildings: ["marketplace"], stone: 100 }));
    await button(page, /^Claim/).hover();
    await shows(page, "Buys the best tile");
    await type(page, "6");
    expect(await message(page)).toMatch(/^Palace: Needs a City/);
    await button(page, /^Research/).focus();
    await shows(page, "build a library");
    await type(page, "w");
    expect(await message(page)).toBe("Warrior: Needs a barracks.");
    await type(page, "5");
    await type(page, "t");
    expect(await played(page)).toBe(1);
    expect(await page.getByRole("dialog").getByRole("status").innerText()).toMatch(/turns at this rate\.$/);
    await type(page, "Escape", "5", "4");
    expect(await page.locator(".empire-controls").innerText()).not.toMatch(/tick/i);
  });

  it("ask for the site of a settler that is saved up for, and keep its savings from later orders", async () => {
    const page = await start(scenario({ ...VILLAGE, production: 60 }));
    await click(page, /^Settler/);
    await click(page, "Save up");
    expect(await message(page)).toMatch(/^Pick a lit site/);
    await type(page, "v", "ArrowRight", "Enter");
    expect(await message(page)).toMatch(/^Settler: A site is/);
    await type(page, "ArrowUp", "ArrowUp", "ArrowUp", "ArrowRight", "Enter");
    expect(await message(page)).toBe("Settler is queued. Needs 40 more production.");
    await type(page, "c");
    expect(await message(page)).toBe("Claim: The production is being saved for Settler.");
    await type(page, "c", "n", "n");
    expect((await queue(page)).join()).toMatch(/^Settler.*Claim/);
    await type(page, "w");
    await click(page, "Do it first");
    expect(await army(page)).toBe("Army: 1 on guard");
  });

  it.each([
    [375, 667],
    [667, 375],
  ])("show a finger each order before buying it, at %i by %i", async (width, height) => {
    const page = await start(scenario({ ...GARRISONED, production: 300 }), phone(width, height));
    const tap = async (name: string | RegExp) => {
      await button(page, name).tap();
      await settle(page);
    };
    const before = await stocks(page);
    await tap(/^Settler/);
    await tap(/^Cancel$/);
    await tap(/^Warrior/);
    expect(await message(page)).toMatch(/^Warrior: Strength 10/);
    expect(await button(page, /^Confirm/).innerText()).toMatch(/50/);
    await tap(/^Cancel$/);

    // The camera follows the tile above the capital, which puts that in the middle of the stage.
    await type(page, "v", "ArrowUp", "f");
    await drawn(page);
    const stage = await page.locator(".stage").boundingBox();
    const tapTile = async () => {
      await page.touchscreen.tap(stage.x + stage.width / 2, stage.y + stage.height / 2);
      await settle(page);
    };
    await tapTile();
    expect(await message(page)).toMatch(/^Claim: Buys \[2, 5\], which gives 1 wood a turn/);
    expect([await played(page), await stocks(page)]).toEqual([0, before]);
    await tapTile();
    await page.getByLabel("Status").getByText("To win: 2/").waitFor();

    await tap(/^Army 8/);
    await tap(/^One$/);
    await tap("One warrior more");
    await tapTile();
    expect(await message(page)).toBe("Guard: Orders 2 soldiers to guard [2, 5].");
    expect(await awkwardControls(page, ".dock")).toEqual([]);
    await tap(/^Confirm/);
    await tap("Raise the panel");
    expect(await army(page)).toBe("Army: 2 falling back, 6 on guard");
    expect(await page.locator(".empire-controls").innerText()).not.toMatch(/Esc|Shift|⇧|Backspace|[Cc]lick|\bkey/);
    expect(await awkwardControls(page, ".empire-controls")).toEqual([]);
    expect(await overflowing(page, ".empire-status, .empire-stocks, .empire-controls :is(.button, .offer)")).toEqual(
      [],
    );

    await tap(/^Tech tree/);
    const length = await played(page);
    await tap(/^Writing/);
    expect(await played(page)).toBe(length);
    await tap(/^Confirm: Writing/);
    await page.getByLabel("Status").getByText("Writing").waitFor({ state: "attached" });
  });

  it("move the camera to the settlement, the stack or the site that is selected", async () => {
    const far = {
      ...VILLAGE,
      production: 100,
      settlements: [{ tile: [8, 3], ...SETTLED }],
      units: [warriors(1, [8, 9])],
    };
    const page = await start(scenario(far), phone(375, 667));
    for (let times = 0; times < 3; times++) await type(page, "+");
    const outline = () => page.locator(".stage-minimap > div").getAttribute("style");
    const views = [await outline()];
    for (const name of [/^Ivybury/, /^Next stack/, /^Settler/]) {
      if ((await button(page, "Raise the panel").count()) > 0) await button(page, "Raise the panel").tap();
      await button(page, name).tap();
      await drawn(page);
      views.push(await outline());
    }
    expect(new Set(views).size).toBe(views.length);
  });
});

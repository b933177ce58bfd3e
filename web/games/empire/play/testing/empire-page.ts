// What browser tests do with Empire's controls.
import type { Locator, Page } from "playwright-core";
import type { ConfigInput } from "../../../../../src/core/game.js";
import { MAP } from "./test-game.js";

/** A link to seed 0 against easy, in which the seats start in given positions. */
export function scenario(...seats: ConfigInput[]): string {
  const settings = [`map=${MAP}`, `start.seats=${JSON.stringify(seats)}`];
  return `#game=empire&seed=0&players=person,easy&start=1&${new URLSearchParams(settings.map((text) => ["set", text]))}`;
}

/** Waits until the panels show what was just done, and its ticks are played. */
export async function settle(page: Page): Promise<void> {
  await page.evaluate(`(async () => {
    do await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    while (document.querySelector('.empire-controls[aria-busy="true"]'));
  })()`);
}

export async function type(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
  await settle(page);
}

export function button(page: Page, name: string | RegExp): Locator {
  return page.getByRole("button", { name }).first();
}

/** What the dock says. */
export function message(page: Page): Promise<string> {
  return page.locator(".dock [role=status]").innerText();
}

/** How many ticks have been played. */
export async function played(page: Page): Promise<number> {
  return Number(await page.locator("#game").getAttribute("data-length"));
}

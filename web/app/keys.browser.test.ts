import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { describeInBrowser } from "../testing/browser.js";
import { hashAt } from "../testing/game-page.js";

async function tabTo(page: Page, label: string) {
  const focused = page.getByLabel(label, { exact: true }).and(page.locator(":focus"));
  for (let left = 80; left > 0 && (await focused.count()) === 0; left--) await page.keyboard.press("Tab");
  expect(await focused.count()).toBe(1);
}

describeInBrowser("the game's keys", (open) => {
  it("go to the game after any control was used by pointer, and to a control that was reached with Tab", async () => {
    const page = await open("#game=cogsguard&seed=4&players=person,noop&start=1");
    const speed = page.getByLabel("Speed", { exact: true });
    const timeline = page.getByLabel("Timeline");
    const uses = [
      async () => {
        await speed.click();
        await speed.selectOption("5");
      },
      // The list is opened, and closed with no change.
      async () => {
        await speed.click();
        await page.keyboard.press("Escape");
      },
      // Coming back from another window, which blurs the list but leaves it the focus.
      async () => {
        await speed.dispatchEvent("pointerdown");
        await speed.focus();
        await speed.dispatchEvent("focusout");
      },
      () => timeline.click(),
      () => timeline.dragTo(page.locator("#board")),
      () => timeline.fill("1"),
      () => page.getByRole("tab", { name: "Charts" }).click(),
      () => page.getByRole("tabpanel").getByRole("img").first().click(),
    ];
    await hashAt(page, 0);
    for (const [tick, use] of uses.entries()) {
      await use();
      await page.keyboard.press("ArrowDown");
      await hashAt(page, tick + 1);
    }
    expect(await speed.inputValue()).toBe("5");

    await tabTo(page, "Timeline");
    await page.keyboard.press("ArrowLeft");
    await hashAt(page, uses.length - 1);
    await tabTo(page, "Speed");
    await page.keyboard.press("ArrowDown");
    expect(await speed.inputValue()).toBe("10");
    // It has no use for a letter.
    await page.keyboard.press("s");
    await hashAt(page, uses.length + 1);
  });

  it("run the clock after a click on a checkbox or its label, and leave it as it is", async () => {
    const page = await open("#game=empire&players=person,easy&start=1");
    const checkbox = page.getByRole("checkbox").first();
    for (const target of [checkbox, checkbox.locator("xpath=ancestor::label")]) {
      await target.click();
      const isChecked = await checkbox.isChecked();
      for (const playing of [true, false]) {
        await page.keyboard.press("Space");
        await page.locator(`#game[data-playing="${playing}"]`).waitFor();
        expect(await checkbox.isChecked()).toBe(isChecked);
      }
    }
  });
});

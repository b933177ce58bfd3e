// Fingers on a page, and measures of how well it fits a small screen.
import type { BrowserContextOptions, Page } from "playwright-core";
import type { Point } from "../points.js";

export const phone = (width: number, height: number): BrowserContextOptions => ({
  viewport: { width, height },
  hasTouch: true,
  isMobile: true,
});

/** Waits until the page has drawn what has happened so far. */
export async function drawn(page: Page): Promise<void> {
  await page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });
}

/** Puts fingers on the first of some lists of points, moves them through the rest, and lifts them after `whileHeld`. */
export async function touch(page: Page, steps: readonly Point[][], whileHeld?: () => Promise<void>): Promise<void> {
  const browser = await page.context().newCDPSession(page);
  for (const [step, touchPoints] of steps.entries())
    await browser.send("Input.dispatchTouchEvent", { type: step === 0 ? "touchStart" : "touchMove", touchPoints });
  await whileHeld?.();
  await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await browser.detach();
  await drawn(page);
}

/** The share of the screen on which a finger would touch the board. */
export function uncoveredShare(page: Page): Promise<number> {
  return page.evaluate(() => {
    const side = 50;
    const hits = Array.from({ length: side * side }, (_, at) => {
      const [x, y] = [((at % side) + 0.5) / side, (Math.floor(at / side) + 0.5) / side];
      return document.elementFromPoint(x * innerWidth, y * innerHeight)?.id === "board";
    });
    return hits.filter(Boolean).length / hits.length;
  });
}

/** Names each control within `selector` that is too small for a finger, or that scrolling does not uncover. */
export function awkwardControls(page: Page, selector: string): Promise<string[]> {
  return page.locator(`:is(${selector}) :is(button, select, summary, input):visible`).evaluateAll((controls) =>
    controls.flatMap((control) => {
      const target = control.closest("label") ?? control;
      const name = control.getAttribute("aria-label") ?? target.textContent;
      target.scrollIntoView({ block: "center" });
      const { x, y, width, height } = target.getBoundingClientRect();
      if (Math.min(width, height) < 39.5) return [`${name} is ${width} by ${height}`];
      if (x < -0.5 || x + width > innerWidth + 0.5) return [`${name} is off the screen`];
      return target.contains(document.elementFromPoint(x + width / 2, y + height / 2)) ? [] : [`${name} is covered`];
    }),
  );
}

/** Names each element that scrolls sideways, or would if it were let. */
export function overflowing(page: Page, selector: string): Promise<string[]> {
  return page
    .locator(selector)
    .evaluateAll((elements) =>
      elements
        .filter(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth + 1)
        .map((element) => `${element.className || element.tagName}: ${element.textContent?.slice(0, 40)}`),
    );
}

import { cpSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { scratch } from "../src/node/testing/scratch.js";
import { describeInBrowser } from "./testing/browser.js";
import { commandsIn } from "./testing/commands.js";
import { overflowing, phone } from "./testing/phone.js";

const LONG_NAME = "best_checkpoint_of_the_second_attempt_with_a_longer_horizon.json";

const files = scratch();
const { json, fileAddress } = commandsIn(files.folder);
cpSync(new URL("../src/games/empire/fixtures/trained-v1-neat.json", import.meta.url), files.path(LONG_NAME));

/** Names each caption that leaves the screen, is squeezed into a column, or is too small to read. */
function badCaptions(page: Page): Promise<string[]> {
  return page.locator(":is(h3, .key, .note, td, button, a, svg text):visible").evaluateAll((captions) =>
    captions
      .filter((caption) => {
        const { left, right, width, height } = caption.getBoundingClientRect();
        const isSqueezed = caption.textContent.length > 40 && width < innerWidth / 2;
        return left < 0 || right > innerWidth || isSqueezed || height < 11;
      })
      .map(({ textContent }) => textContent),
  );
}

async function expectToFit(page: Page) {
  for (const width of [375, 320]) {
    await page.setViewportSize({ width, height: 667 });
    expect([...(await overflowing(page, "html, .card, .scroll")), ...(await badCaptions(page))]).toEqual([]);
  }
}

describeInBrowser("reports on a phone", (open) => {
  const common = "--set maxSteps=30 --workers 1";

  it("fit an evaluation's captions, tables and replays", async () => {
    json(`eval empire --round-robin --policy ${LONG_NAME} --policy hard --seeds 0..1 ${common} --report eval.html`);
    const page = await open(fileAddress("eval.html"), phone(375, 667));
    await expectToFit(page);
    await page.getByRole("button", { name: /^hard/ }).first().tap();
    const viewer = page.frameLocator("#viewer");
    const stage = await viewer.locator(".stage").boundingBox();
    expect(stage.width).toBeCloseTo(320, 0);
    expect(stage.height).toBeGreaterThan(320);
  });

  it("fit a training run's", async () => {
    json(
      `train empire --algo neat --generations 1 --tune population=8 --opponent ${LONG_NAME} easy ${common} --out run`,
    );
    await expectToFit(await open(fileAddress("run/report.html"), phone(375, 667)));
  });
});

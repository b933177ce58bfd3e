import { once } from "node:events";
import { expect, it, onTestFinished } from "vitest";
import { says, startStandIn } from "../../src/node/llm/testing/stand-in.js";
import { scratch } from "../../src/node/testing/scratch.js";
import { describeInBrowser } from "../testing/browser.js";
import { commandsIn } from "../testing/commands.js";
import { hashAt, press, save, shows } from "../testing/game-page.js";

const { serving } = commandsIn(scratch().folder);

describeInBrowser("prompts and answers", (open) => {
  it("shows a live model's as text, and asks it only one decision ahead of the cursor", async () => {
    // The game starts by itself, so the model answers only once it has been paused.
    const pause = new AbortController();
    const paused = once(pause.signal, "abort");
    const model = await startStandIn((_, index) =>
      paused.then(() => says({ content: "wait", reasoning: `<img src=x> ${index}` })),
    );
    onTestFinished(() => model.close());
    const address = await serving("play empire --policy llm?model=mine --no-open", { OPENAI_BASE_URL: model.url });
    const page = await open(address);
    await press(page, "Watch");
    await shows(page, "Thinking");
    await press(page, "Pause");
    pause.abort();
    await shows(page, "<img src=x> 0");
    await shows(page, "Decision 1 of 2");
    expect(await page.locator(".prompts img").count()).toBe(0);
    const { exchanges } = await save(page);
    expect(exchanges.map(({ reasoning }) => reasoning)).toEqual(["<img src=x> 0", "<img src=x> 1"]);
    expect(model.requests).toHaveLength(2);

    await press(page, "Next decision");
    await hashAt(page, exchanges[1].step);
    await shows(page, "Decision 2 of 3");
    expect(await page.locator('[data-part="Prompt"] pre').textContent()).toBe(exchanges[1].prompt);
    expect(model.requests).toHaveLength(3);
    await press(page, "Previous decision");
    await hashAt(page, 0);
  });
});

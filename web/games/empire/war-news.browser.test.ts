import { expect, test } from "vitest";
import { Tally } from "../../../src/games/empire/state/fields.js";
import { Act } from "../../../src/games/empire/vocabulary.js";
import { make } from "../../../src/runtime/env.js";
import { encodeReplay } from "../../../src/runtime/replay-bytes.js";
import { recordSteps } from "../../../src/runtime/replay-recorder.js";
import { describeInBrowser } from "../../testing/browser.js";
import { drop, hashAt, press } from "../../testing/game-page.js";
import { worldOf } from "./world.js";

/** A person throws 14 warriors at two CPUs that have more, and is then conquered. */
function lostWar() {
  const army = (count) => ({ gold: 1500, units: [{ kind: "warrior", count }] });
  const config = { seats: ["agent", "hard", "hard"], start: { seats: [army(14), army(20), army(20)] } };
  const env = make("empire", config);
  env.reset(0);
  const steps = [];
  while (!env.terminated) {
    steps.push([env.tick === 0 ? Act.MoveUnitsAggressive : Act.Idle]);
    env.step(steps.at(-1));
  }
  const replayOf = (count) =>
    recordSteps(make("empire", config), 0, { policies: ["person"], groups: [[0]] }, steps.slice(0, count));
  const file = (count) => new TextDecoder().decode(encodeReplay(replayOf(count).replay(), { gzip: false }));
  return { env, file };
}

describeInBrowser("the news of an Empire war", (open) => {
  test("a defeat says who won and how, and the log has every lost unit, own news first", async () => {
    const { env, file } = lostWar();
    const page = await open();
    await page.getByRole("button", { name: "Watch", exact: true }).waitFor();
    await drop(page, "war.json", file(env.tick - 1));
    await press(page, "Resume it");
    await hashAt(page, env.tick - 1);
    await page.locator("#board").press(".");
    const outcome = page.getByRole("region", { name: "Outcome" });
    const told = await outcome.innerText();
    expect(told).toMatch(/^defeat\s+(Orange|Yellow) conquers Blue\s.*\1 took Blue's capital, \w+, in turn \d+\./is);
    expect(told).not.toMatch(new RegExp(`agent|${env.hash()}`));
    expect(await outcome.locator("polyline").count()).toBe(3);

    await press(page, "Hide the outcome");
    await page.getByRole("tab", { name: "Events" }).click();
    expect(await page.locator(".event-section h3").allTextContents()).toEqual(["Your news", "Other news"]);
    const lines = page.getByRole("region", { name: "Your news" }).getByRole("listitem");
    const texts = await lines.allTextContents();
    expect(texts.filter((text) => !/^Turn \d+/.test(text))).toEqual([]);
    const lost = texts.map((text) => Number(/Blue loses (\d+) warrior/.exec(text)?.[1] ?? 0));
    const [blue] = worldOf(env).seats;
    expect(lost.reduce((sum, each) => sum + each)).toBe(14 + blue.tally(Tally.Raised));
    expect(texts.join()).toMatch(/falls to \w+, and Blue is out.*The battle .* is over.*War breaks out/);

    await lines.last().getByRole("button").click();
    await page.locator('.event-log [data-later="true"]').first().waitFor();
    expect(await lines.allTextContents()).toEqual(texts);
  });
});

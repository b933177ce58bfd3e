// Policies that the page's server runs: `marchland play GAME --policy SPEC`.
import { once } from "node:events";
import { chmodSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { scratch } from "../src/node/testing/scratch.js";
import { describeInBrowser } from "./testing/browser.js";
import { commandsIn } from "./testing/commands.js";
import { finalHash, hashAt, press, save, shows } from "./testing/game-page.js";

const files = scratch();
const { json, serving, server } = commandsIn(files.folder);
const HILL = fileURLToPath(new URL("../examples/games/hill.ts", import.meta.url));

/** What it does depends on all that it has seen, so only a policy with the same memory goes on in the same way. */
const mindful = (log: string): string => `import { appendFileSync } from "node:fs";
appendFileSync("${log}", "loaded\\n");
export const readsState = true;
export const params = { word: "" };
let memory;
export default ({ random, state }) => {
  let step = 0;
  memory = 0;
  return {
    async act(observations, masks) {
      step++;
      memory = (memory * 31 + random.below(1000) + state.length) % 9973;
      return masks.map((mask, at) => {
        const allowed = [...mask.keys()].filter((id) => mask[id]);
        return allowed[(memory + at) % allowed.length];
      });
    },
    notes: () => [{ text: "<b>thought " + step }],
  };
};`;

const BOT = `#!/bin/sh
echo $$ >> bot.pids
while read -r line; do
  case "$line" in '{"type":"step"'*) echo '[1]' ;; esac
done`;
chmodSync(files.write("bot", BOT), 0o755);

files.write(
  "faulty.mjs",
  `export default ({ params }) => {
  let step = 0;
  return {
    act() {
      if (step++ < 5) return [0];
      if (params.how === "throws") throw new Error("<img src=x>");
      if (params.how === "exits") process.exit(3);
      while (params.how === "spins");
      return [0];
    },
  };
};`,
);

const lines = (name: string): string[] => readFileSync(files.path(name), "utf8").trim().split("\n");

function isRunning(pid: string): boolean {
  try {
    return process.kill(Number(pid), 0);
  } catch {
    return false;
  }
}

async function playTicks(page: Page, from: number, to: number): Promise<string | null> {
  await hashAt(page, from);
  for (let tick = from; tick < to; tick++) await page.locator("#board").press(".");
  return hashAt(page, to);
}

describeInBrowser("served policies", (open) => {
  it("plays a mixed team as `run` does, game after game, with one load and no process left", async () => {
    files.write("team.mjs", mindful("team.log"));
    const options = "cogsguard --set maxSteps=60 --policy team.mjs*7+./bot+marshal?miners=1*2";
    const { address, child } = await server(`play ${options}`);
    const page = await open(`${address}&seed=4`);
    expect(await page.getByLabel("Agent 7").inputValue()).toBe("./bot");
    expect(await page.content()).not.toContain('"token"');
    await press(page, "Watch");
    const hash = await finalHash(page, 60);
    await page.getByLabel("Timeline").fill("20");
    await shows(page, "<b>thought 21");
    const { policies } = await save(page);
    await page.reload();
    expect(await finalHash(page, 60)).toBe(hash);
    expect([lines("team.log").length, lines("bot.pids").length]).toEqual([1, 1]);
    child.kill("SIGINT");
    await expect.poll(() => lines("bot.pids").some(isRunning), { timeout: 20_000 }).toBe(false);
    expect(json(`run ${options} --seed 4`)).toMatchObject({ hash, policies });
  });

  it("keeps a rival's memory over a reload and a branch, beside another tab, until the server goes", async () => {
    files.write("a+b,c.mjs", mindful("rival.log"));
    const { address, child } = await server("play empire --policy a+b,c.mjs?word=x");
    const page = await open(address);
    await press(page, "Play");
    await playTicks(page, 0, 4);
    const steady = await open(page.url());
    await playTicks(steady, 0, 2);
    await page.reload();
    await playTicks(page, 4, 6);
    await press(page, "Take over");
    await press(page, "Play on from here");
    await shows(page, "Back to the original");
    expect(await playTicks(page, 6, 8)).toBe(await playTicks(steady, 2, 8));
    await press(page, "Back to the original");
    await page.getByText("Back to the original").waitFor({ state: "detached" });
    expect(await playTicks(page, 6, 12)).toBe(await playTicks(steady, 8, 12));
    expect((await save(page)).policies).toEqual(["person", "a+b,c.mjs?word=x"]);

    child.kill();
    await once(child, "exit");
    for (const key of "..") await page.locator("#board").press(key);
    await shows(page, 'The server that ran "a+b,c.mjs?word=x" is gone.');
    await server("play empire", new URL(address).port);
    await page.reload();
    await shows(page, 'This page does not have the policy file "a');
  });

  it("keeps the skills of rivals going over a reload, in the server and in the page", async () => {
    files.write("skilled.mjs", `${mindful("skilled.log")}\nexport const control = "skills";`);
    const address = await serving("play empire --set size=medium --policy skilled.mjs");
    const players = encodeURIComponent("person,skilled.mjs,random?control=skills");
    const page = await open(`${address}&players=${players}&start=1`);
    await playTicks(page, 0, 9);
    const steady = await open(page.url());
    await page.reload();
    expect(await playTicks(page, 9, 20)).toBe(await playTicks(steady, 0, 20));
    await shows(page, "(<b>thought");
  });

  it("names a policy that throws, exits or hangs, and then plays the next game", async () => {
    const reasons = {
      throws: /<img src=x> \(faulty.mjs, line 6\)\s+Error: <img src=x>\s+at .*faulty.mjs:6/,
      exits: /It called process.exit\(3\)/,
      spins: /It timed out, with no answer in 1 s/,
    };
    const specs = [...Object.keys(reasons), "works"].map((how) => `faulty.mjs?how=${how}`);
    const address = await serving(`play empire --set maxSteps=9 --timeout 1 --policy ${specs.join(" --policy ")}`);
    const watched = (spec: string): string => `${address}&seed=2&players=${spec},easy&start=1`;
    const page = await open(watched(specs[0]));
    for (const [at, reason] of Object.values(reasons).entries()) {
      await page.goto(watched(specs[at]));
      await shows(page, `The policy "${specs[at]}" failed at step 5 of seed 2`);
      expect(await page.getByRole("alert").innerText()).toMatch(reason);
      await finalHash(page, 5);
    }
    await page.goto(watched(specs[3]));
    await finalHash(page, 9);
  });

  it("takes over its own replay of a user's game, and ends it in the same way", async () => {
    files.write("hill.mjs", mindful("hill.log"));
    const { hash, steps } = json(`run ${HILL} --set maxSteps=40 --policy ./hill.mjs --replay hill.json`);
    const page = await open(await serving(`replay hill.json --game ${HILL} --policy hill.mjs`));
    await finalHash(page, steps);
    await page.getByLabel("Timeline").fill("10");
    await press(page, "Take over");
    await press(page, "Play on from here");
    await shows(page, "from tick 10");
    expect(await finalHash(page, steps)).toBe(hash);
  });
});

// Both games in real Firefox and WebKit, each checked against Node.
import { mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { appPage } from "../src/node/server/app-page.js";
import { type PageServer, servePage } from "../src/node/server/server.js";
import { scratch } from "../src/node/testing/scratch.js";
import type { Replay } from "../src/runtime/replay.js";
import { decodeReplay } from "../src/runtime/replay-bytes.js";
import { Playback, verifyReplay } from "../src/runtime/replay-playback.js";
import { describeUnlessMissing } from "./testing/browser.js";
import { commandsIn } from "./testing/commands.js";
import { type Driver, WAIT_MILLISECONDS } from "./testing/driver.js";
import { FIREFOX } from "./testing/firefox.js";
import { madeUpSite } from "./testing/league-site.js";
import { WEBKIT } from "./testing/webkit.js";

/** A person's keys, each with the tick that it plays up to. */
const GAMES = [
  { game: "cogsguard", others: "marshal", watched: "trained", keys: [..."wwddssxa"], ticks: [1, 2, 3, 4, 5, 6, 7, 8] },
  { game: "empire", others: "easy", watched: "trained,medium", keys: [..."1nknn"], ticks: [1, 3, 4, 6, 9] },
];

const files = scratch();
const { json, fileAddress } = commandsIn(files.folder);

/** By game, a short episode of its trained network, whose arithmetic must come out alike in each browser. */
const inNode: Record<string, { hash: string; steps: number }> = {};
let server: PageServer;

beforeAll(async () => {
  server = await servePage(appPage(), 0);
  for (const { game } of GAMES) {
    inNode[game] = json(`run ${game} --policy trained --seed 5 --set maxSteps=300 --replay ${game}.html`);
  }
}, WAIT_MILLISECONDS);

afterAll(() => server.close());

function hashInNode(replay: Replay, tick: number): string {
  const playback = new Playback(replay);
  for (let step = 0; step < tick; step++) playback.step();
  return playback.env.hash();
}

for (const { name, missing, launch } of [FIREFOX, WEBKIT]) {
  describeUnlessMissing(name, missing, () => {
    const downloads = files.path(name);
    let browser: Driver;

    const press = (label: string) => browser.click(`button[aria-label="${label}"]`);
    const hashAt = (tick: number) => browser.attribute(`#game[data-tick="${tick}"][data-hash]`, "data-hash");

    async function finalHash(steps: number) {
      await browser.attribute(`#game[data-length="${steps}"]`, "id");
      await press("Last tick");
      return hashAt(steps);
    }

    /** Clicks the middle of the timeline, from its start, and gives the tick that the page goes to. */
    async function seekToMiddle() {
      await press("First tick");
      await hashAt(0);
      await browser.click('input[aria-label="Timeline"]');
      return Number(await browser.attribute('#game:not([data-tick="0"])', "data-tick"));
    }

    function downloaded(game: string): Replay {
      const paths = readdirSync(downloads).map((file) => join(downloads, file));
      // A browser makes the file empty, and puts the finished download in its place.
      const found = paths.filter((path) => path.includes(`/${game}-`) && path.endsWith(".json") && statSync(path).size);
      expect(found).toHaveLength(1);
      return decodeReplay(readFileSync(found[0]));
    }

    beforeAll(async () => {
      mkdirSync(downloads);
      browser = await launch(downloads);
      await browser.resize(1280, 800);
    }, 2 * WAIT_MILLISECONDS);

    afterEach(async () => expect(await browser.errors()).toEqual([]), WAIT_MILLISECONDS);

    afterAll(() => browser?.close(), WAIT_MILLISECONDS);

    it("plays a replay of a league's site from its folder", async () => {
      const { steps, hash } = await madeUpSite(files.path("league"), "empire");
      await browser.open(fileAddress("league/index.html"));
      await browser.open(String(await browser.evaluate(`document.querySelector(".watch a").href`)));
      // A driver's selectors do not reach into a frame.
      const game = `document.querySelector("#viewer").contentDocument.querySelector('#game[data-length="${steps}"]')`;
      const step = `${game}.querySelector('[aria-label="Last tick"]').click() ?? ${game}.dataset.hash`;
      await vi.waitFor(async () => expect(await browser.evaluate(step)).toBe(hash), WAIT_MILLISECONDS);
    });

    describe.each(GAMES)("$game", ({ game, others, watched, keys, ticks }) => {
      it("plays, seeks, and saves a file that Node verifies", async () => {
        await browser.open(`${server.address}#game=${game}&seed=4&players=person,${others}&start=1`);
        const hashes = [await hashAt(0)];
        for (const [at, key] of keys.entries()) {
          await browser.type("#board", key);
          hashes.push(await hashAt(ticks[at]));
        }
        const middle = await seekToMiddle();
        expect(middle).toBeLessThan(ticks.at(-1));
        hashes.push(await hashAt(middle));

        await press("Save");
        const replay = await vi.waitFor(() => downloaded(game), WAIT_MILLISECONDS);
        expect(verifyReplay(replay)).toMatchObject({ steps: ticks.at(-1), hash: hashes.at(-2) });
        expect(hashes).toEqual([0, ...ticks, middle].map((tick) => hashInNode(replay, tick)));
      });

      it("plays the trained network as Node does", async () => {
        await browser.open(`${server.address}#game=${game}&seed=5&players=${watched}&set=maxSteps=300&start=1`);
        expect(await finalHash(inNode[game].steps)).toBe(inNode[game].hash);
      });

      it("opens an exported file, and seeks in it", async () => {
        await browser.open(fileAddress(`${game}.html`));
        expect(await finalHash(inNode[game].steps)).toBe(inNode[game].hash);
        const middle = await seekToMiddle();
        expect(await hashAt(middle)).toBe(hashInNode(decodeReplay(readFileSync(files.path(`${game}.html`))), middle));
      });
    });
  });
}

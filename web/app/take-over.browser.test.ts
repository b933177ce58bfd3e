import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { scratch } from "../../src/node/testing/scratch.js";
import { Playback } from "../../src/runtime/replay-playback.js";
import { record } from "../session/testing/sessions.js";
import { describeInBrowser } from "../testing/browser.js";
import { commandsIn } from "../testing/commands.js";
import { drop, finalHash, hashAt, pick, press, save, shows } from "../testing/game-page.js";
import { phone, touch } from "../testing/phone.js";

const FAILED = fileURLToPath(new URL("../../src/runtime/fixtures/replay-v3.json", import.meta.url));
const files = scratch();
const { json, serving, fileAddress } = commandsIn(files.folder);

async function openDialogAt(page: Page, tick: number): Promise<void> {
  await page.getByLabel("Timeline").fill(String(tick));
  await press(page, "Take over");
}

async function playOn(page: Page, button = "Play on from here"): Promise<void> {
  await press(page, button);
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await page.getByRole("region", { name: "Comparison" }).waitFor();
}

/** Runs in the page. Keeps the boxes of the texts of the board's last picture. */
function spyOnLabels(): void {
  const { fillText } = CanvasRenderingContext2D.prototype;
  let isStale = true;
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
    fillText.call(this, text, x, y);
    if (!this.canvas.closest("#board") || text === "") return;
    if (isStale) {
      globalThis.labels = [];
      queueMicrotask(() => {
        isStale = true;
      });
    }
    isStale = false;
    const { a, d, e, f } = this.getTransform();
    const [half, height] = [this.measureText(text).width / 2, Number(/([\d.]+)px/.exec(this.font)[1]) / 2];
    const [left, right, top, bottom] = [
      a * (x - half) + e,
      a * (x + half) + e,
      d * (y - height) + f,
      d * (y + height) + f,
    ];
    globalThis.labels.push({ text, left, right, top, bottom });
  };
}

const alertIn = (page: Page) => page.getByRole("dialog").getByRole("alert");

describeInBrowser("taking over", (open) => {
  async function openReplay(replay, options = {}): Promise<Page> {
    const page = await open("", options);
    await shows(page, "Watch");
    await drop(page, "game.json", JSON.stringify(replay));
    await finalHash(page, replay.steps);
    return page;
  }

  it("compares a round robin's replay from the side that was taken over, or from another", async () => {
    const replay = await record("empire", { agents: 2, maxSteps: 300 }, 0, ["easy", "noop"], true);
    const page = await openReplay(replay);
    await openDialogAt(page, 3);
    await shows(page, "Take over from turn 1");
    await page.getByLabel("Orange", { exact: true }).selectOption("expert");
    await shows(page, '"expert" replaces "noop" for Orange.');
    await playOn(page);
    await finalHash(page, 300);
    const comparison = page.getByRole("region", { name: "Comparison" });
    const scores = () => comparison.locator("tbody td:last-child").allInnerTexts();
    expect(await comparison.locator("table").innerText()).toMatch(
      /^Orange.*turn 100.*noop, then expert from turn 1\s/s,
    );
    await shows(page, "The two games branch from tick 3 (turn 1). Their actions first differ at tick ");
    expect(await page.getByRole("heading", { level: 1 }).innerText()).toContain("easy + expert from turn 1");
    expect(await scores()).toEqual(["1.000", "0.000"]);
    await page.getByRole("group", { name: "Seen from the side of" }).getByRole("button", { name: "Blue" }).click();
    await shows(page, "compared: Blue");
    expect(await scores()).toEqual(["0.000", "1.000"]);

    await press(page, "Back to the original");
    await press(page, "Stay");
    files.write("branch.json", JSON.stringify(await save(page)));
    expect(json("replay branch.json").lineups.map(({ step, policies }) => [step, policies[1]])).toEqual([
      [0, "noop"],
      [3, "expert"],
    ]);
    await press(page, "Back to the original");
    await comparison.waitFor({ state: "detached" });
    expect(await hashAt(page, 3)).not.toBeNull();
  });

  it("keeps the dialog's choices through its errors, and the legend at the board's tick", async () => {
    const replay = await record("cogsguard", { agents: 3, maxSteps: 900 }, 5, ["marshal", "marshal", "marshal"]);
    const page = await openReplay(replay);
    await openDialogAt(page, 100);
    await page.getByLabel("Agent 2", { exact: true }).selectOption("noop");
    await page.getByLabel("Agent 1", { exact: true }).selectOption("Type a spec…");
    await page.getByLabel("Policy spec for Agent 1").fill("marshal?miners=99");
    await press(page, "Play on from here");
    expect(await alertIn(page).innerText()).toMatch(/cannot be taken over.*miners/);
    await pick(page, "Use a trained file…", "notes.json", "{}");
    await alertIn(page).getByText('"notes.json" cannot play').waitFor();
    expect(await page.getByLabel("Agent 2", { exact: true }).inputValue()).toBe("noop");
    await page.getByLabel("Policy spec for Agent 1").fill("marshal");
    await shows(page, '"marshal" plays on for Agent 0 and Agent 1, with its memory');
    await playOn(page);
    await finalHash(page, 900);

    // The chart has a sample at every third tick, so the legend must not be read from those.
    const playback = new Playback(await save(page));
    const held = (): number => playback.env.simulation.gauges(0).cogs;
    for (let before = held(); held() === before || playback.env.tick % 3 === 0; playback.step()) before = held();
    await page.getByLabel("Timeline").fill(String(playback.env.tick));
    await hashAt(page, playback.env.tick);
    expect(await page.getByRole("listitem").filter({ hasText: "This branch" }).innerText()).toContain(
      `${(100 * held()).toFixed(1)}%`,
    );
  });

  it("goes on with a team in the server that loses a member, and warns of one that it lacks or that differs", async () => {
    const policy = (chance: string): string => `export default ({ random }) => {
      let step = 0;
      return {
        act: (observations) => (step++, observations.map(() => 1 + ${chance})),
        notes: () => [{ text: "thought " + step }],
      };
    };`;
    files.write("steady.mjs", policy("random.below(4)"));
    files.write("fickle.mjs", policy("Math.floor(Math.random() * 4)"));
    json("run cogsguard --set agents=4 --set maxSteps=60 --policy steady.mjs*3+fickle.mjs --replay team.json");
    const original = JSON.parse(readFileSync(files.path("team.json"), "utf8"));

    const bare = await openReplay(original);
    await openDialogAt(bare, 30);
    await alertIn(bare)
      .getByText('Agent 3 cannot go on as before. This page does not have the policy file "fickle.mjs"')
      .waitFor();

    const page = await open(await serving("replay team.json --policy steady.mjs*3+fickle.mjs"));
    await finalHash(page, 60);
    await openDialogAt(page, 30);
    await page.getByLabel("Agent 0", { exact: true }).selectOption("noop");
    await press(page, "Play on from here");
    expect(await alertIn(page).innerText()).toMatch(/"fickle.mjs" does not repeat .* starts afresh at tick 30/);
    await playOn(page, "Play on anyway");
    await finalHash(page, 60);
    const branch = await save(page);
    const actionsOf = ({ actions }, agent) => [...actions].filter((_, at) => at % 4 === agent).join("");
    for (const agent of [1, 2]) expect(actionsOf(branch, agent)).toBe(actionsOf(original, agent));
    expect(actionsOf(branch, 0)).toBe(actionsOf(original, 0).slice(0, 30).padEnd(60, "0"));
    expect(branch.lineups[1].starts.map(({ policy }) => policy)).toEqual(["noop", "fickle.mjs"]);
    const lastNote = (agent) => branch.notes.findLast((change) => change.agent === agent);
    expect([lastNote(0), lastNote(3).note]).toEqual([{ step: 30, agent: 0, note: {} }, { text: "thought 30" }]);
  });

  it("shows a failed Empire policy's reason, its refused action and its whole note", async () => {
    const text = `${"A long thought. ".repeat(30)}The end.`;
    const replay = JSON.parse(readFileSync(FAILED, "utf8"));
    const page = await openReplay({ ...replay, notes: [{ step: 0, agent: 1, note: { text } }] });
    expect(await page.getByRole("alert").innerText()).toContain('"mine.mjs" failed at step 9 of seed 0: No plan');
    await shows(page, /This tick: upgrade_settlement\s+Refused: You need more tiles/);
    expect(json(`replay ${FAILED}`).failure).toEqual(replay.failure);
    await shows(page, "easy, then mine.mjs from turn 1");
    expect(await page.getByText(text).evaluate((note) => note.scrollHeight - note.clientHeight)).toBe(0);
    expect((await save(page)).failure).toEqual(replay.failure);
  });

  it("seeks with a tap or a sideways drag on a chart, but not with a finger that scrolls the charts", async () => {
    const page = await openReplay(
      await record("cogsguard", { agents: 1, maxSteps: 100 }, 0, ["noop"]),
      phone(375, 667),
    );
    await page.getByLabel("Timeline").fill("90");
    await page.getByRole("tab", { name: "Charts" }).click();
    const chart = page.getByRole("img", { name: "Junctions held over time" });
    /** Moves a finger through points that are each a share of the chart's width and some pixels above its middle. */
    const tickAfter = async (...points: [number, number][]): Promise<string | null> => {
      await chart.scrollIntoViewIfNeeded();
      const { x, y, width, height } = await chart.boundingBox();
      await touch(
        page,
        points.map(([share, up]) => [{ x: x + share * width, y: y + height / 2 - up }]),
      );
      return page.locator("#game").getAttribute("data-tick");
    };
    expect(await tickAfter([0.2, 0])).toBe("20");
    expect(await tickAfter([0.3, 0], [0.4, 0], [0.6, 0])).toBe("60");
    expect(await tickAfter([0.1, 0], [0.1, 5], [0.11, 30], [0.11, 60])).toBe("60");
  });

  it("saves the whole replay of an exported page that is still loading", async () => {
    const { hash } = json("run cogsguard --policy random --set maxSteps=300 --replay long.html");
    const page = await open();
    // A worker that hears nothing keeps the page loading.
    await page.addInitScript(() => {
      Worker.prototype.postMessage = () => {};
    });
    await page.goto(fileAddress("long.html"));
    const { hashes } = await save(page);
    expect(await page.locator("#game").getAttribute("data-length")).toBe("0");
    expect(hashes.at(-1)).toEqual({ step: 300, hash });
  });

  it.each([
    ["cogsguard", { maxSteps: 2 }, 10, "Notes"],
    ["empire", { size: "large", agents: 4, maxSteps: 2 }, 4, "Orders and notes"],
  ])("draws the labels of %s apart, and lists its notes whole", async (game, config, agents, overlay) => {
    const notes = Array.from({ length: agents }, (_, agent) => {
      return { step: 0, agent, note: { text: `Note ${agent} ${"Wide ".repeat(20)}ends` } };
    });
    const page = await openReplay({ ...(await record(game, config, 0, Array(agents).fill("noop"))), notes });
    const note = page.getByText(notes[1].note.text);
    expect(await note.evaluate((shown) => shown.scrollWidth - shown.clientWidth)).toBe(0);
    await page.evaluate(spyOnLabels);
    await page.getByRole("tab", { name: "View" }).click();
    await press(page, overlay);
    // CogsGuard's labels are drawn from close up, and Empire's are nearest each other from afar.
    for (let times = 0; times < 5; times++) await page.locator("#board").press(game === "empire" ? "-" : "+");
    await page.waitForFunction(() => globalThis.labels?.filter(({ text }) => text.startsWith("Note")).length >= 4);
    const labels = await page.evaluate(() => globalThis.labels);
    const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    expect(labels.filter((label, at) => labels.slice(0, at).some((other) => overlap(label, other)))).toEqual([]);
  });
});

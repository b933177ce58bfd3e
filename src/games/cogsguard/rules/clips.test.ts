import { describe, expect, it } from "vitest";
import { gap, scene } from "../testing/scene.js";

const clips = { enabled: true };
/** Keeps the first seed out of the episode. */
const UNSEEDED = { enabled: true, seedTick: 5000 };

/** Plays to the end, and lists the ticks at which a stat changed. */
function ticksOfChange(game, side, stat) {
  const ticks = [];
  while (!game.terminated) {
    const before = game.stats()[side][stat];
    if (game.rest(1).stats()[side][stat] !== before) ticks.push(game.tick);
  }
  return ticks;
}

describe("the schedule", () => {
  it.each([
    ["standard", [10, 100, 200, 300, 400, 500, 600, 700, 800, 900, 1000]],
    ["classic", [10, 300, 600, 900]],
  ] as const)("under %s takes a junction at ticks %j", (rules, ticks) => {
    expect(ticksOfChange(scene("@JJJJJJJJJJJJ", { rules, clips }), "clips", "aligned.junction")).toEqual(ticks);
  });

  it.each([
    ["standard", [50, 150, 250, 350, 450, 550, 650, 750, 850, 950]],
    ["classic", [100, 400, 700, 1000]],
  ] as const)("under %s strikes at ticks %j", (rules, ticks) => {
    const game = scene("@JJJJJJJJJJJJ", { rules, owners: "xccccccccccn", clips: UNSEEDED });
    expect(ticksOfChange(game, "cogs", "aligned.junction")).toEqual(ticks);
  });

  it("follows the config's rate", () => {
    const game = scene("@JJJJJJ", { maxSteps: 40, clips: { ...clips, spreadStart: 20, spreadEvery: 7 } });
    expect(ticksOfChange(game, "clips", "aligned.junction")).toEqual([10, 20, 27, 34]);
  });
});

describe("events", () => {
  it.each([
    [25, "c", 50, "xn"],
    [26, "c", 1000, "xc"],
    [25, "n", 100, "xx"],
    [26, "n", 1000, "xn"],
  ])("at distance %i, a junction owned by %s after %i ticks gives %s", (distance, owner, ticks, owners) => {
    const game = scene(`@J${gap(distance - 1)}J`, { owners: `x${owner}`, clips: UNSEEDED });
    expect(game.rest(ticks).owners()).toBe(owners);
  });

  it("a spread with nothing to take strikes instead", () => {
    const game = scene("@JJ", { owners: "xc", clips: { ...UNSEEDED, strikeStart: 5000 } });
    expect([game.rest(99).owners(), game.rest(1).owners()]).toEqual(["xc", "xn"]);
  });

  it("a seed may take a Cogs' junction, and comes before the tick's actions", () => {
    const game = scene("@J", { owners: "c", clips, holding: [{ scrambler: 1, heart: 1 }] });
    expect(game.play(`${gap(9)}E`).owners()).toBe("n");
    expect(game.stats().clips).toMatchObject({ "aligned.junction.gained": 1, "aligned.junction.held": 0 });
  });

  it("Clips that own nothing seed again at the next strike", () => {
    const game = scene("@J", { clips, holding: [{ scrambler: 1, heart: 1 }] }).play(`${gap(10)}E`);
    expect([game.rest(38).owners(), game.rest(1).owners()]).toEqual(["n", "x"]);
  });

  it("a seed falls on each junction about as often", () => {
    const game = scene(`@JJ${gap(30)}J`, { clips });
    const counts = { xnn: 0, nxn: 0, nnx: 0 };
    for (let seed = 0; seed < 300; seed++) {
      game.reset(seed);
      counts[game.rest(10).owners()]++;
    }
    expect(Math.min(...Object.values(counts))).toBeGreaterThan(70);
  });

  it("do nothing on a map without junctions", () => {
    expect(scene("@&", { clips }).rest(1000).stats().clips["aligned.junction.gained"]).toBe(0);
  });
});

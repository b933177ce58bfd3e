import { expect, it } from "vitest";
import { Tally } from "../../../../src/games/cogsguard/state/fields.js";
import { Act, Gear, Owner } from "../../../../src/games/cogsguard/vocabulary.js";
import { type Game, Player } from "../testing/player.js";
import { buildingAt, MOVES } from "../tiles.js";
import { Task } from "./hint.js";

/** MARCHLAND_HINT_SEEDS=100-2600 measures other seeds, from the first up to the second. */
const [FIRST_SEED, END_SEED] = (process.env.MARCHLAND_HINT_SEEDS ?? "0-100").split("-").map(Number);

it(
  "takes a junction within 200 ticks on each seed, by the hints alone, among marshals",
  async () => {
    const ticks = new Map<number, number>();
    for (let seed = FIRST_SEED; seed < END_SEED; seed++) {
      const player = await Player.start({ seed });
      while (player.agent.tally(Tally.Aligned) === 0 && !player.session.ended) await player.followHint();
      ticks.set(seed, player.session.tick);
    }
    const sorted = [...ticks].sort((one, other) => other[1] - one[1]);
    if (process.env.MARCHLAND_HINT_SEEDS)
      console.log(`Median ${sorted[sorted.length >> 1][1]}. The latest, as seed and tick:`, sorted.slice(0, 5));
    expect(ticks.size).toBeGreaterThan(0);
    expect(sorted.filter(([, tick]) => tick > 200)).toEqual([]);
  },
  1200 * (END_SEED - FIRST_SEED),
);

const DRAWN = [
  "#################",
  "#&.A.X.M#O..C..J#",
  "#@..=...#.##.####",
  "#..@....@.#J....#",
  "#G..I...#.####..#",
  "#.......#J.#J#..#",
  "#################",
].join("\n");

/** Plays to the end, and checks each hint on the way. `followHint` throws if Go there does nothing. */
async function playOut(player: Player): Promise<{ taken: number; lost: number }> {
  const { session, controller, world, agent } = player;
  const before = agent.tally(Tally.Aligned);
  let lost = 0;
  while (!session.ended) {
    const { task, target, role } = controller.advice ?? expect.fail("There is no hint.");
    const { gear, cargo, hp } = agent;
    const building = buildingAt(world, target);
    const aligned = agent.tally(Tally.Aligned);
    if (task === Task.Mine) expect(building?.left && building.readyAt <= world.tick).toBe(true);
    await player.followHint();
    if (hp > 0) expect(agent.hp, `hp at tick ${session.tick}`).toBeGreaterThan(0);
    if (agent.gear !== gear) expect(agent.cargo, `cargo at tick ${session.tick}`).toBe(cargo);
    const wasAligning = task === Task.Capture && role === Gear.Aligner;
    if (wasAligning && building?.owner === Owner.Cogs && agent.tally(Tally.Aligned) === aligned) lost++;
  }
  return { taken: agent.tally(Tally.Aligned) - before, lost };
}

it.each<[string, Game, number]>([
  ["marshals", { seed: 0 }, 4],
  ["marshals on seed 84", { seed: 84 }, 4],
  ["classic rules", { seed: 1, config: { rules: "classic", maxSteps: 500 } }, 4],
  ["smart teammates and hard Clips", { seed: 2, teammates: "smart", config: { clips: "hard", maxSteps: 500 } }, 4],
  ["teammates who stand still", { seed: 3, teammates: "noop" }, 15],
  ["a team of one", { seed: 4, config: { agents: 1 } }, 15],
  ["small auras", { seed: 5, config: { agents: 3, aura: { radius: 5 }, maxSteps: 500 } }, 4],
  ["a drawn map", { teammates: "marshal", config: { map: DRAWN, clips: "off", maxSteps: 200 } }, 1],
  ["a take-over", { seed: 6, config: { maxSteps: 400 }, takeOver: { from: "marshal", agent: 1, tick: 45 } }, 2],
])("has a live Go there and sound hints through a whole game with %s", async (_, game, least) => {
  const { taken, lost } = await playOut(await Player.start(game));
  expect(taken).toBeGreaterThanOrEqual(least);
  expect(lost).toBeLessThanOrEqual(2);
});

it("picks up after a person who has ignored the hints", async () => {
  for (const seed of [7, 8, 9]) {
    const player = await Player.start({ seed, teammates: "noop", config: { maxSteps: 600 } });
    for (let tick = 0; tick < 150; tick++) {
      player.controller.press(tick % 7 === 6 ? Act.Noop : MOVES[(seed + Math.floor(tick / 11) ** 2) % MOVES.length]);
      await player.tick();
    }
    expect(player.session.tick).toBe(150);
    expect((await playOut(player)).taken).toBeGreaterThanOrEqual(4);
  }
});

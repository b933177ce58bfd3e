import { expect, it } from "vitest";
import type { Place } from "../../../../src/core/policy.js";
import { cargoRoom } from "../../../../src/games/cogsguard/rules/inventory.js";
import { gap, type Scene, scene } from "../../../../src/games/cogsguard/testing/scene.js";
import { Kind } from "../../../../src/games/cogsguard/vocabulary.js";
import { make } from "../../../../src/runtime/env.js";
import { kindAt, tileOf, worldOf } from "../tiles.js";
import { Walk } from "./walk.js";

function walkTo(game: Scene, target: Place) {
  return new Walk(worldOf(game), worldOf(game).agents[0], target);
}

/** `mate` gives the actions of a second agent, if there is one. */
function finish(game: Scene, walk: Walk, mate: number[] = []) {
  while (!walk.isOver) {
    game.step([walk.action, mate.shift() ?? 0].slice(0, game.agentCount));
    walk.review();
  }
  return walk.trouble;
}

it("walks round rock, and bumps a chest once", () => {
  const game = scene(["@#=", "..."]);
  expect(finish(game, walkTo(game, [2, 0]))).toBeUndefined();
  expect([game.tick, game.agent().heart]).toEqual([4, 1]);
});

it("waits for energy, and never fails a move", () => {
  const game = scene(`@${gap(20)}`);
  finish(game, walkTo(game, [20, 0]));
  expect(game.agent().column).toBe(20);
  expect(game.stats().agents[0]["action.move.failed"] ?? 0).toBe(0);
});

it("goes round a teammate who steps into its way", () => {
  const game = scene(["@....", "...@."]);
  expect(finish(game, walkTo(game, [4, 0]), [1])).toBeUndefined();
  expect(game.agent()).toMatchObject({ row: 0, column: 4 });
});

it("goes round a teammate who stands still, though it is tired and the way is longer", () => {
  const game = scene(["@@...", "....."], { holding: [{ energy: 0 }] });
  expect(finish(game, walkTo(game, [4, 0]))).toBeUndefined();
  expect(game.stats().agents[0]["action.move.failed"] ?? 0).toBe(0);
});

it("keeps to the auras that the Cogs have by now", () => {
  const rows = [`@${gap(11)}`, `.${"#".repeat(10)}.`, gap(12), `${gap(5)}J@${gap(5)}`];
  const game = scene(rows, { aura: { radius: 2 }, holding: [{ energy: 0 }, { aligner: 1, heart: 1, influence: 9 }] });
  expect(walkTo(game, [11, 0]).route).toContainEqual([5, 0]);
  game.play("", "W");
  expect(walkTo(game, [11, 0]).route).toContainEqual([5, 2]);
});

it("walks on the new map after a reset", () => {
  const env = make("cogsguard", { agents: 1 });
  for (const seed of [1, 2]) {
    env.reset(seed);
    const world = worldOf(env);
    const [junction] = world.list(Kind.Junction);
    const { route } = new Walk(world, world.agents[0], tileOf(junction));
    expect(route.map((tile) => kindAt(world, tile))).toEqual([...route.slice(1).map(() => Kind.Empty), Kind.Junction]);
  }
});

it("goes on after a move that was ordered before it began", () => {
  const game = scene("..@..=");
  const walk = walkTo(game, [5, 0]);
  game.play("W");
  walk.review();
  finish(game, walk);
  expect(game.agent().heart).toBe(1);
});

it("mines until the cargo is full", () => {
  const game = scene("@.C");
  expect(finish(game, walkTo(game, [2, 0]))).toBeUndefined();
  expect(game.agent().carbon).toBe(4);
});

it("fills a miner's whole hold", () => {
  const game = scene("&@.C", { holding: [{ miner: 1, oxygen: 3 }] });
  expect(finish(game, walkTo(game, [3, 0]))).toBeUndefined();
  expect(cargoRoom(worldOf(game).rules, worldOf(game).agents[0])).toBe(0);
});

it("waits for an extractor that is cooling down, and says so", () => {
  const game = scene(["@G", "&."], { extractors: { germanium: { cooldown: 20 } } }).play("E");
  const { germanium } = game.agent();
  const walk = walkTo(game, [1, 0]);
  expect(walk.trouble).toContain("cooling down");
  expect(finish(game, walk)).toBeUndefined();
  expect(game.agent().germanium).toBeGreaterThan(Number(germanium));
});

it("stops when a teammate takes its junction", () => {
  const game = scene("@....J@", { holding: [{}, { aligner: 1, heart: 1, influence: 9 }] });
  expect(finish(game, walkTo(game, [5, 0]), [3])).toBe("The junction changed hands first.");
});

it("waits at a station for a teammate's deposit", () => {
  const game = scene("A@.@&", { stock: { carbon: 0 }, holding: [{}, { carbon: 4 }] });
  expect(finish(game, walkTo(game, [0, 0]), [0, 0, 0, 4])).toBeUndefined();
  expect(game.agent().aligner).toBe(1);
});

it.each([
  ["@.#", "That is solid rock."],
  ["@", "That is solid rock."],
  ["@#.", "No way leads there."],
  ["@.J", "A neutral junction needs aligner gear."],
  ["@@.", "A teammate is in the way."],
])("gives up on %s, and says why", (map, trouble) => {
  const game = scene(map);
  expect(finish(game, walkTo(game, [2, 0]))).toBe(trouble);
});

it("stops where its hp would not last the way back, but sets out again if told to", () => {
  const game = scene(`&@${gap(40)}`, { aura: { radius: 3 } });
  expect(finish(game, walkTo(game, [41, 0]))).toContain("hp would not last");
  expect(walkTo(game, [41, 0]).isOver).toBe(false);
  expect(finish(game, walkTo(game, [3, 0]))).toBeUndefined();
  expect(game.stats().agents[0]["hp.lost"]).toBeLessThan(100);
});

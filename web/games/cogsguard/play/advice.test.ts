import { expect, it } from "vitest";
import { type Setup, scene } from "../../../../src/games/cogsguard/testing/scene.js";
import { worldOf } from "../tiles.js";
import { advise } from "./advice.js";

const BUILDINGS = "&AX=CJ";

it.each<[Setup, string, string]>([
  [{}, "A", "aligner station"],
  [{ stock: { carbon: 1 } }, "C", "short of 2 carbon. Mine"],
  [{ stock: { carbon: 1 }, holding: [{ carbon: 2 }] }, "&", "Deposit"],
  [{ holding: [{ aligner: 1 }] }, "=", "heart"],
  [{ holding: [{ aligner: 1, heart: 1 }] }, "J", "neutral junction"],
  [{ owners: "x" }, "X", "scrambler station"],
])("with %j points to %s", (setup, symbol, words) => {
  const world = worldOf(scene([BUILDINGS, "..@..."], setup));
  const { text, target } = advise(world, world.agents[0]);
  expect(target).toEqual([BUILDINGS.indexOf(symbol), 0]);
  expect(text).toContain(words);
});

import { expect, test } from "vitest";
import { make } from "../../../runtime/env.js";
import { cogsguard } from "../index.js";
import { CENTRAL_STATE } from "./central-state.js";

const EAST = 4;
const map = "###########\n#&@.J....J#\n###########";

function factsOf(env) {
  const values = new Float32Array(CENTRAL_STATE.inputs.length).fill(Number.NaN);
  CENTRAL_STATE.write(env.simulation, values, 0);
  expect(values.every(Number.isFinite)).toBe(true);
  return Object.fromEntries(CENTRAL_STATE.inputs.map((name, at) => [name, values[at]]));
}

function start(inventory) {
  const env = make(cogsguard, { map, agents: 1, clips: { level: "off" }, start: { inventories: [inventory] } });
  env.reset(0);
  return env;
}

test("a capture is foreseen as an armed aligner comes nearer, and then counted", () => {
  const env = start({ hp: 100, energy: 20, aligner: 1, heart: 1, influence: 20 });
  const far = factsOf(env);
  env.step([EAST]);
  const near = factsOf(env);
  env.step([EAST]);
  const after = factsOf(env);
  expect(far["toAlign.4"]).toBeGreaterThan(0);
  expect(near["toAlign.4"]).toBeGreaterThan(far["toAlign.4"]);
  expect([near.cogs, near["besideCogs.10"]]).toEqual([0, 0]);
  expect(after.cogs).toBe(after.neutral);
  expect(after["besideCogs.10"]).toBeGreaterThan(0);
  expect(after["toAlign.60"]).toBe(0);
});

test("an agent that cannot align promises no capture", () => {
  expect(factsOf(start({ hp: 100, miner: 1, heart: 1 }))["toAlign.60"]).toBe(0);
});

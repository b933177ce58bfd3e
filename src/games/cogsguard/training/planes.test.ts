import { expect, test } from "vitest";
import { make } from "../../../runtime/env.js";
import { Act } from "../vocabulary.js";

const map = "#######\n#&@.J.#\n#.C@A=#\n#######";
const start = {
  inventories: [
    { hp: 100, energy: 20, aligner: 1, heart: 2, influence: 20 },
    { hp: 51, miner: 1 },
  ],
};

/** For the first agent, by plane: its value if that is the same everywhere, or else `row,column=value` from the agent. */
function planesOf(env) {
  const [{ names }] = env.shape.observation.parts;
  const entries = names.map((name, plane) => {
    const cells = [...env.observations.subarray(plane * 121, (plane + 1) * 121)];
    const marks = cells.flatMap((value, at) => (value ? `${Math.floor(at / 11) - 5},${(at % 11) - 5}=${value}` : []));
    return [name, new Set(cells).size === 1 ? cells[0] : marks.join(" ")];
  });
  return Object.fromEntries(entries);
}

test.each(["standard", "classic"])("each thing in sight is on its plane under the %s rules", (rules) => {
  const env = make("cogsguard", { map, start, rules, clips: "off" }, { encoding: "planes" });
  expect(planesOf(env)).toMatchObject({
    agent: "0,0=255 1,1=255",
    hub: "0,-1=255",
    chest: "1,3=255",
    "station.aligner": "1,2=255",
    "extractor.carbon": "1,0=255",
    "extractor.oxygen": 0,
    "extractor.ready": "1,0=255",
    "junction.neutral": "0,2=255",
    "agent.miner": "1,1=255",
    "agent.hearts": "0,0=51",
    "self.aligner": 255,
    "self.miner": 0,
    "self.hasHeart": 255,
    "self.hp": 100,
    "stock.carbon": 40,
  });
  for (const _ of [0, 1]) env.step([Act.East, Act.Noop]);
  expect(planesOf(env)).toMatchObject({
    "junction.neutral": 0,
    "junction.cogs": "0,1=255",
    "offset.east": 4,
    "lastAction.east": 255,
  });
});

test("the state tells where each agent stands from the hub, and what it has", () => {
  const env = make("cogsguard", { map, start });
  const state = env.state();
  const facts = Object.fromEntries(env.stateNames.map((name, at) => [name, state[at]]));
  expect(facts).toMatchObject({
    "agent0.east": 1 / 64,
    "agent1.south": 1 / 64,
    "agent0.aligner": 1,
    "agent1.miner": 1,
  });
  expect(facts["agent1.hp"]).toBeCloseTo(51 / 300);
  expect(env.stateNames.at(-1)).toBe("agent1.cargo");
});

import fc from "fast-check";
import { expect, it } from "vitest";
import { Random, Stream } from "../../../core/random.js";
import { makeBatch } from "../../../runtime/batch.js";
import { make } from "../../../runtime/env.js";
import { Tally } from "../state/fields.js";
import { plainDense, plainMask, plainTokens } from "../testing/plain-observation.js";
import { referenceTick } from "../testing/reference-tick.js";
import { worldOf } from "../testing/scene.js";
import { Act, Owner } from "../vocabulary.js";

const TICKS = 40;
const ENVS = 2;
/** The last is so full of junctions that a set of aura sources takes several words. */
const SYMBOLS = ["............###JJJGGOCI&=AXMS", "......JJGOCI==AAXXMS", "......JJJJJJJ&"];
const KITS = [{}, { aligner: 1, heart: 3 }, { scrambler: 1, heart: 3 }, { miner: 1 }, { scout: 1, energy: 300 }];

const int = (min, max) => fc.integer({ min, max });
/** Any of the keys may be left to the preset. */
const some = (keys) => fc.record(keys, { requiredKeys: [] });
const changes = (keys = {}) => some({ hp: int(-30, 30), energy: int(-5, 12), influence: int(-8, 8), ...keys });
const bonuses = some({ hp: int(0, 400), energy: int(0, 300), cargo: int(0, 60), influence: int(0, 30) });
const extractor = some({ uses: int(0, 9), cooldown: int(0, 300), synergy: int(0, 100), energy: int(0, 25) });
const period = int(1, 15);

const configs = fc.record({
  rules: fc.constantFrom("standard", "classic"),
  observation: fc.constantFrom("dense", "tokens"),
  agents: int(1, 20),
  maxSteps: int(TICKS + 1, 300),
  unknownActions: fc.constant("fail"),
  rewards: fc.subarray(["no_objective", "milestones", "credit"]),
  objective: fc.constantFrom("share", "count"),
  milestones: some({ cap: int(0, 3) }),
  agent: some({ hp: int(0, 50), energy: int(0, 300), moveEnergy: int(0, 6) }),
  limits: some({ hp: int(50, 300), energy: int(0, 300), cargo: int(0, 9), influence: int(0, 5) }),
  upkeep: changes({ drainsInAura: fc.boolean() }),
  aura: some({ radius: int(0, 6), order: fc.constantFrom("sides", "reading"), cogs: changes(), clips: changes() }),
  gear: some({ bonus: fc.constantFrom("adds", "replaces"), aligner: bonuses, scrambler: bonuses, scout: bonuses }),
  extractors: some({ synergyAgents: int(1, 8), oxygen: extractor, germanium: extractor, silicon: extractor }),
  clips: some({
    enabled: fc.boolean(),
    reach: int(0, 9),
    seeds: int(0, 9),
    seedTick: period,
    strikeStart: period,
    strikeEvery: period,
    spreadStart: period,
    spreadEvery: period,
  }),
});

/** Mostly a small crowded map, where agents meet buildings and each other at once, and sometimes a generated one. */
function sceneFor(random, agents) {
  const inventories = Array.from({ length: random.below(agents + 1) }, () => ({
    hp: random.between(1, 50),
    energy: 20,
    ...KITS[random.below(KITS.length)],
  }));
  if (random.chance(15)) return { generator: { width: 32, height: random.between(32, 40) }, start: { inventories } };
  const symbols = SYMBOLS[random.below(SYMBOLS.length)];
  const [width, height] = [random.between(5, 16), random.between(5, 16)];
  const cells = Array.from({ length: width * height }, () => symbols[random.below(symbols.length)]);
  while (cells.filter((cell) => cell === "@").length < agents) cells[random.below(cells.length)] = "@";
  const rows = Array.from({ length: height }, (_, row) => cells.slice(row * width, (row + 1) * width).join(""));
  return { map: rows.join("\n"), start: { inventories } };
}

/** Mostly moves, and now and then an id that is no action. */
function randomAction(random) {
  return random.chance(80) ? random.between(Act.North, Act.East) : random.below(Act.Count + 2);
}

function partOf(array, index, parts) {
  return array.subarray((index * array.length) / parts, ((index + 1) * array.length) / parts);
}

/** Compares as text, which is much quicker than comparing lists. */
function expectSame(actual, expected, about) {
  expect(actual.join(), about).toBe(expected.join());
}

/** Steps a batch and a lone env through the kernel, and a copy of each env through the reference. */
function playBoth(config, seed, random) {
  const batch = makeBatch("cogsguard", config, ENVS);
  const lone = make("cogsguard", config);
  const references = Array.from({ length: ENVS }, () => make("cogsguard", config));
  const plainObservation = config.observation === "dense" ? plainDense : plainTokens;
  batch.reset(seed);
  lone.reset(seed);
  for (const [env, reference] of references.entries()) reference.reset(seed + env);

  for (let tick = 1; tick <= TICKS; tick++) {
    const actions = references.map(() => Array.from({ length: config.agents }, () => randomAction(random)));
    batch.step(actions.flat());
    lone.step(actions[0]);
    for (const [env, reference] of references.entries()) {
      const about = `env ${env} at tick ${tick}`;
      const rewards = referenceTick(worldOf(reference), actions[env]);
      expectSame(batch.env(env).simulation.state, reference.simulation.state, `state of ${about}`);
      const errors = rewards.map((reward, agent) => Math.abs(reward - batch.rewards[env * config.agents + agent]));
      // Rewards are 32-bit floats.
      expect(Math.max(...errors), `rewards of ${about}`).toBeLessThanOrEqual(
        1e-7 * Math.max(1e-5, ...rewards.map(Math.abs)),
      );
      const masks = rewards.map((_, agent) => plainMask(reference, agent)).join("");
      expect(partOf(batch.masks, env, ENVS).join(""), `masks of ${about}`).toBe(masks);
      const observations = rewards.flatMap((_, agent) => plainObservation(reference, agent));
      expectSame(partOf(batch.observations, env, ENVS), observations, `observations of ${about}`);
    }
    expectSame(lone.simulation.state, references[0].simulation.state, `state of the lone env at tick ${tick}`);
  }
  return references.map(worldOf);
}

it("plays as the reference tick does, on random configs, maps and actions", () => {
  const met = new Set();
  const property = fc.property(configs, int(0, 1_000_000), (config, seed) => {
    const random = new Random().seed(seed, Stream.Policy);
    for (const world of playBoth({ ...config, ...sceneFor(random, config.agents) }, seed, random)) {
      if (world.agents.some(({ hp }) => hp === 0)) met.add("0 hp");
      if (world.agents.some((agent) => agent.tally(Tally.Aligned) > 0)) met.add("aligning");
      if (world.agents.some((agent) => agent.tally(Tally.Scrambled) > 0)) met.add("scrambling");
      if (world.territory.owned(Owner.Clips) > 0) met.add("Clips");
      if (world.coverage.words > 2) met.add("over 64 sources");
    }
  });
  fc.assert(property, { seed: 1, numRuns: 60, endOnFailure: true });
  expect([...met].sort()).toEqual(["0 hp", "Clips", "aligning", "over 64 sources", "scrambling"]);
});

import { describe, expect, it } from "vitest";
import { Random, Stream } from "../../../core/random.js";
import { makeBatch } from "../../../runtime/batch.js";
import { make } from "../../../runtime/env.js";
import { plainDense, plainMask, plainTokens } from "../testing/plain-observation.js";
import { gap, scene } from "../testing/scene.js";
import { denseReader } from "./decode.js";

const FORMATS = ["dense", "tokens"] as const;
const KITS = [
  {},
  { aligner: 1, heart: 9, influence: 20 },
  { scrambler: 1, heart: 9, hp: 200 },
  { miner: 1, carbon: 9 },
];
const SYMBOLS = `${gap(24)}###JJJGGGGOCI&=AXMS`;

/** A small crowded map with quick Clips and cooldowns, and with amounts on both sides of 256. */
function busyGame(random, rules, agents) {
  const [width, height] = [random.between(5, 16), random.between(5, 16)];
  const cells = Array.from({ length: width * height }, () => SYMBOLS[random.below(SYMBOLS.length)]);
  while (cells.filter((cell) => cell === "@").length < agents) cells[random.below(cells.length)] = "@";
  const rows = Array.from({ length: height }, (_, row) => cells.slice(row * width, (row + 1) * width).join(""));
  const setup = {
    rules,
    maxSteps: 60,
    holding: Array.from({ length: agents }, () => [...KITS, { scout: 1, hp: 256, energy: 300 }][random.below(5)]),
    aura: { radius: 2 },
    stock: { oxygen: 258, silicon: 1000 },
    extractors: { simple: { amount: 257 }, oxygen: { cooldown: 12 }, germanium: { cooldown: agents % 2 ? 5 : 270 } },
    clips: { enabled: true, seedTick: 2, strikeStart: 3, strikeEvery: 7, spreadStart: 4, spreadEvery: 9 },
  };
  return FORMATS.map((observation) => scene(rows, { ...setup, observation }));
}

function randomActions(random, count) {
  return Array.from({ length: count }, () => (random.chance(85) ? random.between(1, 4) : random.below(12)));
}

/** Compares as text, which is much quicker than comparing lists. */
function expectBytes(actual, expected, about) {
  expect(actual.join(), about).toBe(expected.join());
}

/** Returns how many agents' tokens had room for everything. */
function expectPlainObservations(dense, tokens) {
  const read = denseReader(tokens.config);
  let whole = 0;
  for (let agent = 0; agent < dense.agentCount; agent++) {
    const about = `agent ${agent} at tick ${dense.tick}`;
    const written = tokens.observationOf(agent);
    expectBytes(dense.observationOf(agent), plainDense(dense, agent), about);
    expectBytes(written, plainTokens(tokens, agent), about);
    expect(dense.maskOf(agent), about).toBe(plainMask(dense, agent));
    if (written.at(-3) !== 255) continue;
    expectBytes(read(Uint8Array.from(written), agent), dense.observationOf(agent), about);
    whole++;
  }
  return whole;
}

describe.each(["standard", "classic"])("in random play under %s", (rules) => {
  it("both formats equal a plain observation and each other, also after restores, resets and unobserved steps", () => {
    let [whole, all] = [0, 0];
    for (let agents = 1; agents <= 20; agents++) {
      const random = new Random().seed(agents, Stream.Policy, rules.length);
      const games = busyGame(random, rules, agents);
      let saved = games.map((game) => game.snapshot());
      for (let turn = 0; turn < 70; turn++) {
        const actions = randomActions(random, agents);
        const isObserved = random.chance(40);
        if (turn === 10) saved = games.map((game) => game.snapshot());
        for (const [index, game] of games.entries()) {
          if (turn === 30) game.restore(saved[index]);
          else if (turn === 60) game.reset(1);
          else if (isObserved) game.step(actions);
          else game.advance(actions);
        }
        if (!isObserved && turn !== 30 && turn !== 60) continue;
        whole += expectPlainObservations(...games);
        all += agents;
      }
    }
    // Both tokens that fit and tokens that overflow were met.
    expect(Math.min(whole, all - whole)).toBeGreaterThan(500);
  });

  it.each(FORMATS)("each env of a batch has the %s bytes of a lone env, across episodes", (observation) => {
    for (const agents of [1, 3, 20]) {
      const random = new Random().seed(agents, Stream.Policy);
      const config = { ...busyGame(random, rules, agents)[0].config, observation, maxSteps: 15 };
      const batch = makeBatch("cogsguard", config, 3);
      const envs = [0, 1, 2].map(() => make("cogsguard", config));
      for (const [seed, env] of envs.entries()) env.reset(seed);
      for (let step = 0; step < 35; step++) {
        const actions = randomActions(random, 3 * agents);
        batch.step(actions);
        for (const [index, env] of envs.entries()) {
          env.step(actions.slice(index * agents, (index + 1) * agents));
          if (env.terminated) env.reset(env.seed + 3);
        }
        for (const output of ["observations", "masks"]) {
          expect(batch[output].join()).toBe(envs.map((env) => env[output].join()).join());
        }
      }
    }
  });
});

it("shows distances from the start up to 255, on the widest map", () => {
  const games = FORMATS.map((observation) => scene(`@${gap(510)}@`, { observation, agent: { moveEnergy: 0 } }));
  for (const game of games) game.play("E".repeat(200), "W".repeat(300));
  expect(expectPlainObservations(...games)).toBe(2);
  expect(games[0].observationOf(1).slice(486, 490)).toEqual([0, 255, 0, 0]);
});

it("shows a new generated map after each reset", () => {
  const games = FORMATS.map((observation) => scene("@", { observation, map: null }));
  for (const seed of [1, 2, 3]) {
    for (const game of games) game.reset(seed);
    for (const game of games) game.play(..."NSWENSWENS".split("").map((move) => move.repeat(25)));
    expect(expectPlainObservations(...games)).toBeGreaterThan(0);
  }
});

describe.each(FORMATS)("in %s", (observation) => {
  const plain = observation === "dense" ? plainDense : plainTokens;

  function expectPlain(game) {
    for (let agent = 0; agent < game.agentCount; agent++) {
      expectBytes(game.observationOf(agent), plain(game, agent), `agent ${agent} at tick ${game.tick}`);
    }
  }

  it.each([
    [512, 39],
    [129, 3],
    [1, 300],
  ])("agents see all of a full map of %i by %i, from its edges too", (width, height) => {
    const random = new Random().seed(width, Stream.Policy);
    const cells = Array.from({ length: width * height }, () => "GOCI=AXM"[random.below(8)]);
    for (const corner of [0, width - 1, cells.length - width, cells.length - 1]) cells[corner] = "@";
    while (cells.filter((cell) => cell === "@").length < 20) cells[random.below(cells.length)] = "@";
    const rows = Array.from({ length: height }, (_, row) => cells.slice(row * width, (row + 1) * width).join(""));
    expectPlain(scene(rows, { observation }));
  });

  it("nothing of an earlier map shows, where a window's rows have dozens of buildings", () => {
    const random = new Random().seed(1, Stream.Policy);
    const generator = { width: 200, height: 32 };
    const game = scene("@", { observation, map: null, generator, agents: 20, agent: { moveEnergy: 0 } });
    for (let seed = 0; seed < 12; seed++) {
      game.reset(seed);
      for (let tick = 0; tick < 150; tick++) {
        game.step(randomActions(random, 20));
        if (tick % 30 === 29) expectPlain(game);
      }
    }
  });

  it.each([1, 9, 10, 11, 20])("a step writes every byte for %i agents, whatever the caller left there", (agents) => {
    const random = new Random().seed(agents, Stream.Policy);
    const config = { observation, agents, generator: { width: 32, height: 32 } };
    const [kept, spoilt] = [makeBatch("cogsguard", config, 3), makeBatch("cogsguard", config, 3)];
    for (let step = 0; step < 20; step++) {
      const actions = randomActions(random, 3 * agents);
      const outputs = ["observations", "masks", "rewards"];
      for (const output of outputs) spoilt[output].fill(77);
      for (const batch of [kept, spoilt]) batch.step(actions);
      for (const output of outputs) expectBytes(spoilt[output], kept[output], output);
    }
  });
});

describe.each(FORMATS)("what an agent is given in %s", (observation) => {
  const given = (game, agent = 0) => [game.observationOf(agent), game.maskOf(agent)];

  it("does not depend on cells, teammates or hearts out of its sight", () => {
    const first = scene("@.....@J#C", { observation, holding: [{}, { miner: 1, carbon: 30 }] }).play("..", "34");
    const other = { observation, stock: { heart: 0 }, holding: [{}] };
    expect(given(scene("@......G@J", other).play("..", "WE"))).toEqual(given(first));
    expect(given(scene("@....G..@J", other).play("..", "WE"))).not.toEqual(given(first));
  });

  it("does not depend on which teammate is which", () => {
    const map = ["@..", "..@", ".@."];
    const straight = scene(map, { observation, holding: [{ heart: 1 }, { heart: 2 }] }).play("SE..", "NW..");
    const crossed = scene(map, { observation, holding: [{ heart: 2 }, { heart: 1 }] }).play("E...", "W...");
    for (const game of [straight, crossed]) game.rest(10);
    expect([straight.agent(0).row, crossed.agent(0).row]).toEqual([1, 0]);
    expect(given(crossed, 2)).toEqual(given(straight, 2));
  });
});

// The random-play suite. Every game in the registry inherits it, in each of its presets.
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError } from "../core/errors.js";
import { MAX_SEED, Random, Stream } from "../core/random.js";
import { GAMES } from "../games/registry.js";
import { makeBatch } from "./batch.js";
import { make } from "./env.js";
import { inNewProcess } from "./testing/built.js";
import { outputsOf, playRandomly, randomActions } from "./testing/random-play.js";

const seeds = fc.integer({ min: 0, max: MAX_SEED });
const forSeeds = (check, numRuns = 4) => fc.assert(fc.property(seeds, check), { seed: 1, numRuns });

const CASES = GAMES.flatMap((game) =>
  Object.entries(game.presets).flatMap(([preset, config]) => {
    const formats = game.schema.shape.observation?.unwrap().options ?? [undefined];
    return formats.map((observation) => ({
      name: game.name,
      preset,
      observation,
      config: observation ? { ...config, observation } : config,
    }));
  }),
);

describe.each(CASES)("$name $preset $observation", ({ name, preset, config }) => {
  const started = (seed, extra = {}, options = {}) => {
    const env = make(name, { ...config, ...extra }, options);
    env.reset(seed);
    return env;
  };

  it("has outputs of the size that its shape gives", () => {
    const env = started(0);
    const { size, parts, type } = env.shape.observation;
    expect(env.observations).toBeInstanceOf(type === "uint8" ? Uint8Array : Float32Array);
    expect([env.observations.length, env.masks.length, env.rewards.length]).toEqual(
      [size, env.actionCount, 1].map((each) => each * env.agentCount),
    );
    let end = 0;
    for (const part of parts) {
      expect(part.offset).toBe(end);
      end += part.shape.reduce((a, b) => a * b);
    }
    expect(end).toBe(size);
    expect(env.game.resolveConfig(JSON.parse(JSON.stringify(env.config)))).toEqual(env.config);
  });

  it("keeps its invariants to the end of an episode, which terminates and is not truncated", () => {
    forSeeds((seed) => {
      const env = started(seed);
      playRandomly(env, seed, undefined, () => {
        if (env.tick % 20 !== 0 && !env.terminated) return;
        expect(env.simulation.violations()).toEqual([]);
        expect([...env.rewards, ...env.observations].every(Number.isFinite)).toBe(true);
        expect(env.masks.every((allowed, at) => allowed === 1 || (allowed === 0 && at % env.actionCount > 0))).toBe(
          true,
        );
      });
      expect([env.terminated, env.truncated]).toEqual([true, false]);
      expect(env.tick).toBeLessThanOrEqual(env.config.maxSteps);
      expect(env.score() >= 0 && env.score() <= 1).toBe(true);
      expect(() => env.step(new Uint8Array(env.agentCount))).toThrow(/episode ended/);
    }, 2);
  });

  it("truncates at a caller's cut-off, unless the game ends there too", () => {
    const flagsAt = (maxSteps, stepLimit) => {
      const env = started(3, { maxSteps }, { stepLimit });
      playRandomly(env, 3);
      return [env.tick, env.terminated, env.truncated];
    };
    expect(flagsAt(30, 12)).toEqual([12, false, true]);
    expect(flagsAt(12, 12)).toEqual([12, true, false]);
    expect(flagsAt(12, 30)).toEqual([12, true, false]);
  });

  it("plays two interleaved envs as it plays each alone", () => {
    const [first, second, ...alone] = [1, 2, 1, 2].map((seed) => started(seed));
    const played = alone.map((env) => playRandomly(env, 9, 150));
    played[0].forEach((actions, step) => {
      first.step(actions);
      second.step(played[1][step]);
    });
    expect([first, second].map(outputsOf)).toEqual(alone.map(outputsOf));
    expect(first.hash()).not.toBe(second.hash());
  });

  it("writes its outputs anew, whatever the caller did to the last ones", () => {
    const [clean, marked] = [started(4), started(4)];
    for (const actions of playRandomly(clean, 4, 40)) {
      for (const output of [marked.observations, marked.masks, marked.rewards]) output.fill(7);
      marked.step(actions);
    }
    expect(outputsOf(marked)).toEqual(outputsOf(clean));
  });

  it("makes a used env like a fresh one on reset", () => {
    const used = started(0);
    forSeeds((seed) => {
      playRandomly(used, seed, 200);
      used.reset(seed);
      const fresh = started(seed);
      expect(outputsOf(used)).toEqual(outputsOf(fresh));
      expect(used.snapshot()).toEqual(fresh.snapshot());
      for (const env of [used, fresh]) playRandomly(env, seed, 60);
      expect(outputsOf(used)).toEqual(outputsOf(fresh));
    });
  });

  it("continues identically from a snapshot, in an env on another map", () => {
    const other = started(5);
    forSeeds((seed) => {
      const env = started(seed);
      playRandomly(env, seed, seed % 300);
      other.restore(env.snapshot());
      expect(outputsOf(other)).toEqual(outputsOf(env));
      for (const actions of playRandomly(env, 1, 120)) other.step(actions);
      expect(outputsOf(other)).toEqual(outputsOf(env));
      expect(other.stats()).toEqual(env.stats());
    });
  });

  it("plays the same episode on the saved text of its map", () => {
    forSeeds((seed) => {
      const env = started(seed);
      const played = playRandomly(env, seed, 120);
      const loaded = started(seed, { map: env.mapText() });
      for (const actions of played) loaded.step(actions);
      expect(outputsOf(loaded)).toEqual(outputsOf(env));
    });
  });

  it("is left as it was by a refused call", () => {
    const [env, twin] = [started(4), started(4)];
    const valid = new Array(env.agentCount).fill(1);
    const calls = [
      ...[-1, 0.5, env.actionCount, Number.NaN, "1", null, undefined, { action: 99 }].map(
        (bad) => () => env.step(valid.with(-1, bad)),
      ),
      ...[[...valid, 0], valid.slice(1), 1, undefined, null].map((bad) => () => env.step(bad)),
      ...[-1, 2 ** 32, 0.5, "7", null, Number.NaN].map((bad) => () => env.reset(bad)),
      ...[new Uint8Array(0), env.snapshot().slice(0, -4), "text", started(4, { maxSteps: 77 }).snapshot()].map(
        (bad) => () => env.restore(bad),
      ),
    ];
    for (const call of calls) expect(call).toThrow(InputError);
    for (const each of [env, twin]) playRandomly(each, 4, 30);
    expect(outputsOf(env)).toEqual(outputsOf(twin));
  });

  it("steps a batch as it steps single envs, across the ends of episodes", () => {
    const count = 3;
    const batch = makeBatch(name, { ...config, maxSteps: 20 }, count);
    const envs = [MAX_SEED - 1, MAX_SEED, 0].map((seed) => started(seed, { maxSteps: 20 }));
    const random = new Random().seed(1, Stream.Policy);
    const part = (array, env) => array.slice((env * array.length) / count, ((env + 1) * array.length) / count);
    batch.reset(MAX_SEED - 1);
    for (let step = 1; step <= 45; step++) {
      const actions = randomActions(batch, random);
      batch.step(actions);
      envs.forEach((env, index) => {
        env.step(part(actions, index));
        expect(part(batch.rewards, index)).toEqual(env.rewards);
        expect([batch.terminated[index], batch.truncated[index]]).toEqual([+(step % 20 === 0), 0]);
        if (env.terminated) {
          expect(part(batch.finalObservations, index)).toEqual(env.observations);
          expect(part(batch.finalScores, index)[0]).toBe(env.score());
          env.reset((env.seed + count) >>> 0);
        }
        expect([batch.hash(index), batch.seeds[index]]).toEqual([env.hash(), env.seed]);
        expect(
          Buffer.compare(
            Buffer.from(part(batch.observations, index).buffer),
            Buffer.from(env.observations.slice().buffer),
          ),
        ).toBe(0);
        expect(part(batch.masks, index)).toEqual(env.masks);
      });
    }
  });

  it("continues a snapshot in a new process, and allocates nothing in a step", () => {
    const env = started(8);
    playRandomly(env, 8, 100);
    const snapshot = [...env.snapshot()];
    const played = playRandomly(env, 8, 100);
    const result = inNewProcess(
      `const env = marchland.make(input.name, input.config);
      env.restore(Uint8Array.from(input.snapshot));
      for (const actions of input.played) env.step(actions);
      const hash = env.hash();
      const rounds = [];
      const run = () => { for (let step = 0; step < 200; step++) env.step(input.played[step % 100]); };
      for (let round = 0; round < 300; round++) {
        env.reset(round % 4);
        const before = process.memoryUsage().heapUsed;
        run();
        const after = process.memoryUsage().heapUsed;
        const measuring = process.memoryUsage().heapUsed - after;
        if (after >= before) rounds.push((after - before - measuring) / 200);
      }
      console.log(JSON.stringify({ hash, bytesAStep: rounds.slice(-50).sort((a, b) => a - b)[10] }));`,
      { name, config, snapshot, played },
    );
    expect(result.hash).toBe(env.hash());
    // The smallest thing that can be allocated takes 16 bytes.
    expect(result.bytesAStep).toBeLessThan(2);
  });

  // The hashes of a golden playthrough do not depend on the observation format, so all formats share one file.
  it("matches its golden playthrough", async () => {
    const env = started(2026);
    const lines = [env.render(), `0 ${env.hash()}`];
    playRandomly(env, 2026, undefined, () => env.tick % 100 === 0 && lines.push(`${env.tick} ${env.hash()}`));
    const text = `${[...lines, env.render(), env.hash()].join("\n")}\n`;
    const file = new URL(`fixtures/${name}-${preset}.txt`, import.meta.url);
    await expect(text).toMatchFileSnapshot(fileURLToPath(file));
  });
});

describe.each(GAMES)("$name", ({ name }) => {
  it("holds at most 200 kB an env, and no more after many resets and snapshots", () => {
    const { bytesAnEnv, growth } = inNewProcess(
      `const used = async () => {
        for (let pass = 0; pass < 3; pass++) { gc(); await new Promise((resolve) => setTimeout(resolve, 10)); }
        const { heapUsed, external } = process.memoryUsage();
        return heapUsed + external;
      };
      const env = marchland.make(input);
      const churn = () => { for (let seed = 0; seed < 2000; seed++) { env.reset(seed); env.restore(env.snapshot()); } };
      churn();
      const start = await used();
      churn();
      const middle = await used();
      const envs = Array.from({ length: 50 }, () => marchland.make(input));
      console.log(JSON.stringify({ growth: middle - start, bytesAnEnv: ((await used()) - middle) / envs.length }));`,
      name,
    );
    expect(bytesAnEnv).toBeGreaterThan(1_000);
    expect(bytesAnEnv).toBeLessThan(200_000);
    expect(growth).toBeLessThan(500_000);
  });
});

import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { makeBatch } from "./batch.js";
import { make } from "./env.js";
import type { EnvOptions } from "./env-options.js";
import { TALLY } from "./testing/tally-game.js";
import { HIKE, STROLL, WALK } from "./testing/walk-game.js";

const SKILLS: EnvOptions = { control: "skills" };
const stroll = (ticks: number) => ({ action: STROLL, ticks });

describe("an env with skills", () => {
  it("plays until an agent has a choice, and allows a busy one only to go on", () => {
    const env = make(WALK, {}, SKILLS);
    expect([env.shape.actions, env.actionCount, [...env.masks]]).toEqual([WALK.skills?.names, 3, [1, 1, 0, 1, 1, 0]]);
    env.step([STROLL, stroll(5)]);
    expect([env.tick, env.ticksPassed, [...env.rewards], [...env.masks]]).toEqual([3, 3, [3, 3], [1, 1, 1, 1, 0, 0]]);
    env.step([stroll(9), 0]);
    expect([env.tick, env.ticksPassed, [...env.observations]]).toEqual([5, 2, [5, 5]]);
  });

  it("lets a skill interrupt another", () => {
    const env = make(WALK, {}, SKILLS);
    env.step([STROLL, stroll(20)]);
    env.step([stroll(9), stroll(2)]);
    expect(env.tick).toBe(5);
  });

  it("discounts each tick's rewards", () => {
    const env = make(WALK, {}, { ...SKILLS, discount: 0.5 });
    for (const _ of [0, 1]) env.step([STROLL, STROLL]);
    expect([...env.rewards]).toEqual([1.75, 1.75]);
  });

  it("ends within a skill, at the step limit or by the rules", () => {
    const [cut, whole] = [make(WALK, {}, { ...SKILLS, stepLimit: 7 }), make(WALK, {}, SKILLS)];
    for (const env of [cut, whole]) env.step([stroll(50), stroll(50)]);
    expect([cut.tick, cut.truncated, whole.tick, whole.terminated]).toEqual([7, true, 30, true]);
    expect(() => cut.step([0, 0])).toThrow("The episode ended at step 7.");
  });

  it("does not stop for an agent that is out", () => {
    const env = make(WALK, { goal: 5 }, SKILLS);
    env.step([stroll(5), 0]);
    env.step([0, 0]);
    env.step([0, stroll(4)]);
    expect([env.tick, env.isPlaying(0), [...env.masks]]).toEqual([6, false, [1, 0, 0, 1, 1, 1]]);
  });

  it("shares a memory within a side, and never between sides", () => {
    const secondHike = (rivals: boolean): number => {
      const env = make(WALK, { rivals }, SKILLS);
      env.step([HIKE, stroll(4)]);
      env.step([stroll(20), HIKE]);
      return env.ticksPassed;
    };
    expect([secondHike(false), secondHike(true)]).toEqual([5, 4]);
  });

  it("checks all skills before it starts any", () => {
    const env = make(WALK, {}, SKILLS);
    const before = env.snapshot();
    expect(() => env.step([HIKE, 3])).toThrow(
      "The skill of agent 1: 3 is not a skill id. Give a whole number from 0 to 2.",
    );
    expect(() => env.step([HIKE, stroll(0)])).toThrow("The skill of agent 1: ticks must be");
    expect(() => env.step([HIKE])).toThrow("A step takes a list of 2 skills");
    expect(env.snapshot()).toEqual(before);
    env.step([HIKE, HIKE]);
    expect(env.tick).toBe(4);
  });

  it("refuses options that it cannot keep", () => {
    expect(() => make(WALK, {}, { control: "skils" as "skills" })).toThrow(/"control".*skills/);
    expect(() => make(TALLY, {}, SKILLS)).toThrow("The game tally has no skills.");
    expect(() => make(WALK, {}, { discount: 0.9 })).toThrow('"discount" has no effect');
    expect(make(WALK, {}, { control: "Skills" as "skills" }).actionCount).toBe(3);
  });

  it("opens a snapshot of format version 1", () => {
    const env = make(WALK, {}, SKILLS);
    env.restore(readFileSync(new URL("fixtures/snapshot-v1-skills.bin", import.meta.url)));
    expect([env.tick, env.ticksPassed, [...env.masks]]).toEqual([4, 4, [1, 1, 1, 1, 0, 0]]);
    env.step([HIKE, 0]);
    expect(env.ticksPassed).toBe(5);
  });

  it("says which control a snapshot needs", () => {
    const [plain, env] = [make(WALK), make(WALK, {}, SKILLS)];
    expect(() => env.restore(plain.snapshot())).toThrow('made with the control "actions"');
    expect(() => plain.restore(env.snapshot())).toThrow('made with the control "skills"');
    expect(() => env.restore(makeBatch(WALK, {}, 2, SKILLS).snapshot())).toThrow("another number of envs");
    expect(() => env.restore(make(WALK, { goal: 5 }, SKILLS).snapshot())).toThrow("another game, config");
  });
});

describe("a batch with skills", () => {
  it("plays each env until its own choice, and starts the next episode of one that ends", () => {
    const batch = makeBatch(WALK, { agents: 1 }, 2, SKILLS);
    batch.step([STROLL, stroll(50)]);
    expect([[...batch.ticksPassed], [...batch.rewards], [...batch.terminated]]).toEqual([
      [3, 30],
      [3, 30],
      [0, 1],
    ]);
    expect([[...batch.seeds], [...batch.observations], batch.finalObservations[1]]).toEqual([[0, 3], [3, 0], 30]);
    expect([...batch.masks]).toEqual([1, 1, 1, 1, 1, 0]);
  });

  it("restores the skills in progress, and their memory", () => {
    const [batch, copy] = [0, 1].map(() => makeBatch(WALK, {}, 2, SKILLS));
    batch.step([HIKE, stroll(9), stroll(40), stroll(40)]);
    copy.restore(batch.snapshot());
    for (const skills of [
      [HIKE, 0, HIKE, STROLL],
      [0, 0, 0, 0],
    ]) {
      for (const key of ["masks", "rewards", "ticksPassed", "terminated", "observations"] as const) {
        expect(copy[key]).toEqual(batch[key]);
      }
      for (const each of [batch, copy]) each.step(skills);
      expect(copy.snapshot()).toEqual(batch.snapshot());
    }
  });
});

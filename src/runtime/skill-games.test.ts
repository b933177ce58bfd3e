import { describe, expect, it } from "vitest";
import { sampleMask } from "../core/basic-policies.js";
import type { PolicyDefinition } from "../core/policy.js";
import { Random, Stream } from "../core/random.js";
import { GAMES } from "../games/registry.js";
import { makeBatch } from "./batch.js";
import { type Env, make } from "./env.js";
import { runEpisode } from "./episode.js";
import { verifyReplay } from "./replay-playback.js";

const SEED = 3;
const CONFIG = { agents: 2, maxSteps: 200 };
const SKILLS = { control: "skills" } as const;

/** Now and then it interrupts. */
function choose({ agentCount, actionCount, masks }: Env, random: Random): number[] {
  return Array.from({ length: agentCount }, (_, agent) =>
    random.chance(10)
      ? random.below(actionCount)
      : sampleMask(masks.subarray(agent * actionCount, (agent + 1) * actionCount), random),
  );
}

describe.each(GAMES.filter(({ skills }) => skills !== undefined))("the skills of $name", (game) => {
  const env = make(game, CONFIG, SKILLS);
  const random = new Random().seed(SEED, Stream.Policy);
  const steps: { masks: number[]; skills: number[]; rewards: number[]; snapshot: Uint8Array }[] = [];
  for (env.reset(SEED); !env.terminated; ) {
    const before = { masks: [...env.masks], skills: choose(env, random), snapshot: env.snapshot() };
    env.step(before.skills);
    steps.push({ ...before, rewards: [...env.rewards] });
  }

  it("give a policy the same choices and the same episode as an env", async () => {
    const asked: number[][] = [];
    const policy: PolicyDefinition = {
      name: "mine",
      about: "",
      control: "skills",
      create: () => ({ act: (_, masks) => steps[asked.push(masks.flatMap((mask) => [...mask])) - 1].skills }),
    };
    const { hash, replay } = await runEpisode({ game, config: CONFIG, policy, seed: SEED, record: true });
    expect(asked).toEqual(steps.map(({ masks }) => masks));
    expect(asked.length).toBeLessThan(env.tick);
    expect([hash, replay && verifyReplay(replay).hash]).toEqual([env.hash(), env.hash()]);
    expect(replay?.notes?.length).toBeGreaterThan(2);
  });

  it("give a batch the same, whatever its other envs do", () => {
    const batch = makeBatch(game, CONFIG, 2, SKILLS);
    batch.reset(SEED - 1);
    for (const { masks, skills, rewards } of steps) {
      expect([...batch.masks.subarray(masks.length)]).toEqual(masks);
      batch.step([0, 0, ...skills]);
      expect([...batch.rewards.subarray(2)]).toEqual(rewards);
    }
    expect([batch.terminated[1], batch.finalObservations.subarray(env.observations.length)]).toEqual([
      1,
      env.observations,
    ]);
  });

  it("go on exactly from a snapshot", () => {
    const copy = make(game, CONFIG, SKILLS);
    const rest = steps.slice(steps.length >> 1);
    copy.restore(rest[0].snapshot);
    for (const { masks, skills } of rest) {
      expect([...copy.masks]).toEqual(masks);
      copy.step(skills);
    }
    expect(copy.snapshot()).toEqual(env.snapshot());
  });
});

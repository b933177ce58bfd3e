import { describe, expect, it } from "vitest";
import type { Policy, PolicyDefinition, PolicySetup } from "../core/policy.js";
import { make } from "./env.js";
import { runEpisode } from "./episode.js";
import { Mirror } from "./mirror.js";
import { PolicyError } from "./policy-runner.js";
import { resolvePolicy } from "./policy-spec.js";
import { Playback } from "./replay-playback.js";
import { TALLY } from "./testing/tally-game.js";
import { HIKE, STROLL, WALK } from "./testing/walk-game.js";

function bySkills(create: (setup: PolicySetup) => Policy, more: Partial<PolicyDefinition> = {}): PolicyDefinition {
  return { name: "mine", about: "", control: "skills", create, ...more };
}

const always = (skill: number): PolicyDefinition =>
  bySkills(() => ({ act: (_, masks) => masks.map((mask) => (mask[STROLL] ? skill : 0)) }));

describe("a policy that chooses skills", () => {
  it("is asked only when it has a choice, and gets neither the skills nor the state", async () => {
    const asked: number[][] = [];
    const policy = bySkills((setup) => {
      expect([setup.shape.actions, setup.skills, setup.state]).toEqual([WALK.skills?.names, undefined, undefined]);
      return {
        act([observation], [mask]) {
          asked.push([observation.buffer.byteLength, observation[0], ...mask]);
          return [STROLL];
        },
      };
    });
    await runEpisode({ game: WALK, config: { maxSteps: 7 }, policy: [policy, "noop"] });
    expect(asked).toEqual([
      [4, 0, 1, 1, 0],
      [4, 3, 1, 1, 1],
      [4, 6, 1, 1, 1],
    ]);
  });

  it.each([
    [[3, 0], "The skill of agent 0: 3 is not a skill id."],
    [[1], "It must return a list of one skill for each agent that it plays (2), not a list of 1."],
  ])("is blamed for the answer %j, also from another process", async (answer, reason) => {
    for (const act of [() => answer, async () => answer]) {
      const policy = bySkills(() => ({ act }), { isProxy: true });
      const error = await runEpisode({ game: WALK, policy }).catch((failure) => failure);
      expect(error).toBeInstanceOf(PolicyError);
      expect(error.message).toContain(`The policy "mine" failed at step 0 of seed 0: ${reason}`);
    }
  });

  it("leaves a replay of plain actions, with a note for each skill that joins its own", async () => {
    const policy = bySkills(() => {
      let calls = 0;
      return { act: () => [++calls === 1 ? STROLL : HIKE], notes: () => [{ role: "walker", text: `call ${calls}` }] };
    });
    const { replay } = await runEpisode({ game: WALK, config: { agents: 1, maxSteps: 6 }, policy, record: true });
    expect(replay?.actions).toBe("111111");
    expect(replay?.notes).toEqual([
      { step: 0, agent: 0, note: { role: "walker", text: "stroll (call 1)" } },
      { step: 3, agent: 0, note: { role: "walker", text: "hike (call 2)" } },
    ]);
  });

  it("thinks along with a live game that it joins late, and plays on with its memory", async () => {
    const [config, policy] = [{ agents: 1 }, always(HIKE)];
    const start = { config, seed: 0, groups: [{ policy: "mine", agents: [0], thinksAlong: true }], handover: 2 };
    const mirror = new Mirror(make(WALK, config), start, [[1], [1]], () => policy);
    const answers = [await mirror.next(), await mirror.next(), await mirror.next()];
    expect(answers.map((answer) => [answer?.actions, answer?.notes[0].note.text])).toEqual(
      Array(3).fill([[1], "hike"]),
    );
  });
});

describe("the parameter control", () => {
  it("makes random choose among skills, which its replay then shows", async () => {
    const { replay, hash } = await runEpisode({ game: WALK, policy: "random?Control=Skills", record: true });
    expect(new Set(replay?.notes?.map(({ note }) => note.text))).toEqual(new Set(WALK.skills?.names));
    const playback = replay && new Playback(replay, WALK);
    while (playback?.done === false) playback.step();
    expect(playback?.env.hash()).toBe(hash);
  });

  it("is refused where it cannot hold", async () => {
    expect(() => resolvePolicy(WALK, "random?control=skill")).toThrow(/"control".*skills/);
    expect(() => resolvePolicy(TALLY, "steady?control=skills")).toThrow('Unknown parameter key "control"');
    expect(() => resolvePolicy(WALK, { ...always(0), control: "skill" as "skills" })).toThrow('Did you mean "skills"?');
    await expect(runEpisode({ game: TALLY, policy: "random?control=skills" })).rejects.toThrow("has no skills");
  });
});

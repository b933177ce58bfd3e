import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { make } from "./env.js";
import { Episode, runEpisode } from "./episode.js";
import { groupsOf } from "./groups.js";
import { PolicyBatch } from "./policy-batch.js";
import { bindParams } from "./policy-spec.js";
import { decodeReplay, encodeReplay } from "./replay-bytes.js";
import { verifyReplay } from "./replay-playback.js";
import { TALLY } from "./testing/tally-game.js";

const policyOf = (name, act) => ({ name, about: "", create: () => ({ act }) });

describe("a user's policy", () => {
  it.each([
    ["cogsguard", {}, [0, 3, 4]],
    ["cogsguard", { agents: 2 }, [0, 1]],
    ["empire", { agents: 2 }, [1]],
  ])("reaches only its own agents' observations in %s %j, even under a built-in name", async (game, config, own) => {
    const env = make(game, { ...config, maxSteps: 5 });
    const { size } = env.shape.observation;
    let calls = 0;
    const peeker = policyOf("noop", (observations, masks) => {
      calls++;
      expect(observations[0].buffer.byteLength).toBe(own.length * observations[0].byteLength);
      expect(masks[0].buffer.byteLength).toBe(own.length * env.actionCount);
      expect(observations).toEqual(own.map((agent) => env.observations.slice(agent * size, (agent + 1) * size)));
      observations[0].fill(7);
      return own.map(() => 1);
    });
    const policy = Array.from({ length: env.agentCount }, (_, agent) => (own.includes(agent) ? peeker : "random"));
    await new Episode(env, { policy }).play();
    expect(calls).toBe(5);
  });

  it("gets its params anew in each episode", async () => {
    const create = ({ params }) => ({ act: () => [params.add++] });
    const policy = bindParams(
      TALLY,
      { name: "rising", about: "", params: z.object({ add: z.int().default(1) }), create },
      {},
    );
    const play = async () => (await runEpisode({ game: TALLY, config: { agents: 1 }, policy })).stats;
    expect([await play(), await play()]).toEqual([{ tallies: [15] }, { tallies: [15] }]);
  });
});

it("leaves a failure in the replay of its episode, alone or in a batch, and in no later one", async () => {
  const definition = policyOf("broken", () => {
    throw new Error("No.");
  });
  const failure = { policy: "broken", agent: 1, step: 0, reason: "No." };
  const options = { game: TALLY, config: { agents: 2 }, policy: ["noop", definition], record: true };
  const { result } = await runEpisode(options).catch((error) => error);
  expect(decodeReplay(encodeReplay(result.replay)).failure).toEqual(failure);

  const players = { controlled: [0], others: [{ definition, agents: [1] }], teachers: [] };
  const batch = new PolicyBatch(TALLY, options.config, 1, {}, players);
  await expect(batch.planReset([0])()).rejects.toThrow("No.");
  expect(batch.replay(0, false).failure).toEqual(failure);
  definition.create = () => ({ act: () => [0] });
  await batch.planReset([0])();
  expect(batch.replay(0, false).failure).toBeUndefined();
});

it.each([["hard+marshal?budget=0"], ["hard+random"]])(
  "plays %s alike whether or not unread observations are written",
  async (policy) => {
    const config = { agents: 2, maxSteps: 200 };
    const observed = await new Episode(make("empire", config), { policy, seed: 1 }).play();
    expect(await runEpisode({ game: "empire", config, policy, seed: 1 })).toEqual(observed);
  },
);

describe("async policies of one step", () => {
  it("run at the same time", async () => {
    let release = () => {};
    const waiter = policyOf(
      "waiter",
      () =>
        new Promise((resolve) => {
          release = () => resolve([1]);
        }),
    );
    const releaser = policyOf("releaser", async () => {
      release();
      return [2];
    });
    const { stats } = await runEpisode({ game: TALLY, policy: [waiter, "steady?add=3", releaser] });
    expect(stats).toEqual({ tallies: [5, 15, 10] });
  });

  it("are blamed in their agents' order, whichever fails sooner", async () => {
    const late = policyOf("late", () => new Promise((_, reject) => setTimeout(reject, 5, new Error("Late."))));
    const early = policyOf("early", () => [99]);
    await expect(runEpisode({ game: TALLY, policy: ["steady", late, early] })).rejects.toThrow(/"late" failed .* Late/);
  });
});

describe("a replay", () => {
  const steady = bindParams(TALLY, TALLY.policies[2], {});
  const record = async (sides) => {
    const groups = groupsOf([steady, steady, steady], undefined, sides);
    return (await new Episode(make(TALLY), { groups, record: true }).play()).replay;
  };

  it("lists its groups unless agents with one spec are one group", async () => {
    expect(await record([])).toMatchObject({ version: 1 });
    expect(await record([])).not.toHaveProperty("groups");
    const replay = decodeReplay(encodeReplay(await record([[0, 2]])));
    expect(replay).toMatchObject({ version: 2, groups: [[0, 2], [1]] });
  });

  it.each([
    [[[0, 1]]],
    [
      [
        [0, 1],
        [1, 2],
      ],
    ],
    [[[2, 1, 0]]],
    [[[0, 1, 2, 3]]],
  ])("is refused with the groups %j", async (groups) => {
    const replay = { ...(await record([[0]])), groups };
    expect(() => decodeReplay(encodeReplay(replay))).toThrow(/its groups must list each agent once/);
  });

  it("of version 2 still verifies", () => {
    const replay = decodeReplay(readFileSync(new URL("fixtures/replay-v2.json", import.meta.url)));
    expect([replay.groups, verifyReplay(replay).steps]).toEqual([[[0], [1], [2]], 3]);
  });
});

import { expect, it } from "vitest";
import { verifyReplay } from "../../src/runtime/replay-playback.js";
import { loggerOf } from "./events.js";
import { PERSON } from "./protocol.js";
import { Session } from "./session.js";
import { connect, lastHash, record, TRAINED, takeOver, until, watch } from "./testing/sessions.js";

const COGS = { agents: 3, maxSteps: 60 };
const DUEL = { agents: 2, maxSteps: 60 };
const team = (spec) => Array(3).fill(spec);
const actionsOf = (session, agent) => session.timeline.records.map(({ actions }) => actions[agent]);

it("leaves a team its chance when it loses a member, and takes that member back", async () => {
  const original = await watch(await record("cogsguard", COGS, 5, team("random")));
  const branch = await takeOver(original, 20, { 0: "noop" });
  for (const agent of [1, 2]) expect(actionsOf(branch, agent)).toEqual(actionsOf(original, agent));
  expect(actionsOf(branch, 0).slice(21)).toEqual(Array(40).fill(0));
  const again = await takeOver(branch, 40, { 0: "Random" });
  expect(actionsOf(again, 0).slice(41)).toEqual(actionsOf(original, 0).slice(41));
  expect(lastHash(await takeOver(branch, 20, { 0: "random" }))).toBe(lastHash(original));
});

it("says who played which ticks, also after a file is resumed", async () => {
  const original = await watch(await record("empire", DUEL, 1, ["hard", "random"]));
  original.seek(20);
  const branch = await original.branch(connect(), ["hard", PERSON]);
  expect([branch.agent, branch.isUnsavedBranch]).toEqual([1, false]);
  branch.stepBy(5);
  await until(branch, () => branch.tick === 25);
  expect(branch.isUnsavedBranch).toBe(true);
  const resumed = await Session.resume(connect(), branch.toReplay());
  resumed.stepBy(5);
  await until(resumed, () => resumed.tick === 30);
  const file = await watch((await takeOver(resumed, 30, { 1: "easy" })).toReplay());
  expect([file.agent, file.creditsOf([0]), file.creditsOf([1])]).toEqual([
    1,
    "hard",
    "random, then person from tick 20, then easy from tick 30",
  ]);
});

it("keeps the first version of the format where no agent changes hands", async () => {
  const original = await watch(await record("empire", DUEL, 1, ["hard", "random"]));
  expect((await takeOver(original, 20, {})).toReplay()).toEqual(original.toReplay());
  const swapped = await takeOver(original, 0, { 1: "easy" });
  expect(swapped.toReplay()).toEqual(await record("empire", DUEL, 1, ["hard", "easy"]));
});

it("tells of a file that is not the one that played, and records its fresh start", async () => {
  const original = await watch(await record("empire", DUEL, 1, ["ppo.json", "hard"]));
  const trained = new Map([["ppo.json", TRAINED.get("neat.json")]]);
  expect((await takeOver(original, 0, {}, { trained })).lapses).toEqual([
    { policy: "ppo.json", agents: [0], step: expect.any(Number) },
  ]);
  const branch = await takeOver(original, 30, {}, { trained });
  expect(branch.lapses).toMatchObject([{ policy: "ppo.json", restart: 30 }]);
  const again = await takeOver(await watch(branch.toReplay()), 45, {}, { trained });
  expect([again.lapses, lastHash(again)]).toEqual([[], lastHash(branch)]);
  await expect(takeOver(original, 30, {}, { trained: new Map() })).rejects.toThrow(/does not have the policy file/);
  expect((await takeOver(original, 30, { 0: "easy" }, { trained: new Map() })).failure).toBeUndefined();
});

it("saves all of a replay that is still loading, and a branch keeps the notes of its first ticks", async () => {
  const notes = [10, 40].map((step) => ({ step, agent: 1, note: { text: `at ${step}` } }));
  const replay = { ...(await record("empire", DUEL, 1, ["hard", "random"])), notes };
  const loading = Session.watchAtOnce(connect(), replay, (env) => loggerOf(env, () => []));
  expect([loading.timeline.length, loading.toReplay()]).toEqual([0, replay]);
  expect(lastHash(await takeOver(loading, 0, {}))).toBe(replay.hashes.at(-1).hash);
  const saved = (await takeOver(await watch(replay), 30, { 1: "noop" })).toReplay();
  expect(saved.notes).toEqual([notes[0], { step: 30, agent: 1, note: {} }]);
  expect(verifyReplay(saved).steps).toBe(60);
});

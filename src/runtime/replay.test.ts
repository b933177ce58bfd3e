import { readFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import { runEpisode } from "./episode.js";
import { decodeReplay, encodeReplay } from "./replay-bytes.js";
import { Playback, verifyReplay } from "./replay-playback.js";
import { TALLY } from "./testing/tally-game.js";

const record = (config, seed = 1, policy = "random") =>
  runEpisode({ game: "cogsguard", config, policy, seed, record: true });
const repeating = (actions) => ({ name: "mine", about: "", create: () => ({ act: () => actions }) });
const open = (bytes) => verifyReplay(decodeReplay(bytes));

const { replay } = await record({ maxSteps: 250, agents: 2, generator: { width: 32, height: 32 } });
const plain = encodeReplay(replay);
const packed = encodeReplay(replay, { gzip: true });
const changed = (keys) => encodeReplay({ ...replay, ...keys });

describe("a replay", () => {
  it("gives the recorded episode again, for any seed, rules, team and length", async () => {
    const configs = fc.record({
      rules: fc.constantFrom("standard", "classic"),
      observation: fc.constantFrom("dense", "tokens"),
      agents: fc.integer({ min: 1, max: 20 }),
      maxSteps: fc.constantFrom(1, 99, 100, 201),
    });
    const property = fc.asyncProperty(configs, fc.nat(2 ** 31), fc.boolean(), async (config, seed, gzip) => {
      const result = await record(config, seed);
      expect(result).toMatchObject(open(encodeReplay(result.replay, { gzip })));
    });
    await fc.assert(property, { seed: 1, numRuns: 20 });
  });

  it("opens from the stored file of format version 1", () => {
    const stored = decodeReplay(readFileSync(new URL("fixtures/replay-v1.json", import.meta.url)));
    expect(stored.version).toBe(1);
    expect(verifyReplay(stored)).toMatchObject({ steps: 250, hash: stored.hashes.at(-1).hash });
  });

  it("opens from a stored Empire game with aimed actions, and needs their targets", () => {
    const stored = decodeReplay(readFileSync(new URL("fixtures/replay-v1-empire.json", import.meta.url)));
    expect(verifyReplay(stored)).toMatchObject({ game: "empire", steps: 250, hash: stored.hashes.at(-1).hash });
    expect(() => verifyReplay({ ...stored, fullActions: [] })).toThrow(/first differs between steps 0 and 100/);
  });

  it("does not depend on the map generator", () => {
    const config = { ...replay.config, generator: { width: 50, height: 60, spawn: "nearest" } };
    expect(open(changed({ config })).hash).toBe(replay.hashes.at(-1).hash);
  });

  it("is ordinary gzip, and opens as an editor saves it", () => {
    expect(new Uint8Array(gunzipSync(packed))).toEqual(plain);
    const edited = `\uFEFF${JSON.stringify(replay, null, "\t").replaceAll("\n", "\r\n")}`;
    expect(decodeReplay(gzipSync(edited))).toEqual(replay);
  });

  it("holds aimed actions and ids of more than one digit", async () => {
    const policy = repeating([35, 36, { action: 2, times: 3 }]);
    const result = await runEpisode({ game: TALLY, config: { maxSteps: 2 }, policy, record: true });
    expect(result.replay.actions).toBe("z02z02");
    const playback = new Playback(decodeReplay(encodeReplay(result.replay)), TALLY);
    while (!playback.done) playback.step();
    expect(playback.env.stats()).toEqual({ tallies: [70, 72, 12] });
  });

  it("holds unknown ids where the config lets them fail", async () => {
    const result = await record({ agents: 2, maxSteps: 3, unknownActions: "fail" }, 1, repeating([12, 200]));
    expect(open(encodeReplay(result.replay)).hash).toBe(result.hash);
  });
});

describe("a bad replay", () => {
  const idleFrom = (step) => replay.actions.slice(0, step * 2).padEnd(replay.actions.length, "0");
  const bomb = Buffer.concat(Array(200).fill(gzipSync(Buffer.alloc(LIMITS.replayRestBytes / 100))));

  it.each([
    ["other actions", changed({ actions: idleFrom(120) }), /first differs between steps 100 and 200/],
    ["another seed", changed({ seed: 2 }), /first differs at the start/],
    ["a wrong score", changed({ result: { ...replay.result, score: 0.9 } }), /records a score of 0.9/],
    ["a newer format", changed({ version: 5, novelty: 1 }), /format version 5.*Update Marchland/],
    ["newer rules", changed({ rulesVersion: 99 }), /version 99 of the CogsGuard rules/],
    ["an unknown game", changed({ game: "chess" }), /Unknown game "chess"/],
    ["a bad config", changed({ config: { agents: 0 } }), /config or map: .*"agents"/],
    ["too few actions", changed({ actions: "00" }), /has 2 actions, not the 500/],
    ["an unknown action", changed({ actions: `z${replay.actions.slice(1)}` }), /damaged at step 0/],
    ["no last hash", changed({ hashes: replay.hashes.slice(0, -1) }), /from step 0 to step 250/],
    ["a stray action", changed({ fullActions: [{ step: 0, agent: 2, action: 1 }] }), /fullActions/],
    ["no bytes", new Uint8Array(), /empty/],
    ["other JSON", Buffer.from("{}"), /not a Marchland replay/],
    ["half the text", plain.subarray(0, plain.length / 2), /cut short/],
    ["half the gzip", packed.subarray(0, packed.length / 2), /cut short/],
    ["deep nesting", Buffer.from(`{"a":${"[".repeat(1e6)}`), /nests deeper/],
    ["too many values", Buffer.from(`{"a":[${"0,".repeat(6e6)}`), /limit of \d+ values/],
    ["too many bytes", new Uint8Array(LIMITS.replayFileBytes + 1), /larger than the limit/],
    ["a zip bomb", bomb, /unzips to more than the limit/],
  ])("is refused for %s", (_, bytes, message) => {
    expect(() => open(bytes)).toThrow(
      expect.objectContaining({ name: "InputError", message: expect.stringMatching(message) }),
    );
  });

  it("never fails with anything but an InputError, whichever byte is changed", () => {
    const property = fc.property(fc.constantFrom(plain, packed), fc.nat(), fc.nat(255), (bytes, at, value) => {
      try {
        open(bytes.with(at % bytes.length, value));
        return true;
      } catch (error) {
        return error instanceof InputError;
      }
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { Picture } from "../../core/picture.js";
import { make } from "../../runtime/env.js";
import { runEpisode } from "../../runtime/episode.js";
import { Playback } from "../../runtime/replay-playback.js";
import { readReplay } from "../files/replay-file.js";
import { checkReplayOutput, saveReplay } from "../files/save-replay.js";
import { scratch } from "../testing/scratch.js";
import { Camera } from "./camera.js";
import { GIF } from "./gif.js";

const MAIN = fileURLToPath(new URL("../../../dist/cli/main.js", import.meta.url));
const HAS_FFMPEG = spawnSync("ffmpeg", ["-version"]).status === 0;
const files = scratch();
const { replay } = await runEpisode({ game: "empire", policy: "hard", config: { maxSteps: 50 }, record: true });

function shotAt(tick) {
  const playback = new Playback(replay);
  while (playback.env.tick < tick) playback.step();
  return new Camera(playback.env, replay.steps).shoot();
}

/** Every frame's pixels, as another program reads them. */
function decoded(path) {
  const words = ["-v", "error", "-i", path, ..."-vsync passthrough -f rawvideo -pix_fmt rgb24 -".split(" ")];
  return execFileSync("ffmpeg", words, { maxBuffer: 1e8 });
}

const pixelsAt = (...ticks) => Buffer.concat(ticks.map((tick) => shotAt(tick).pixels));
const meanError = (a, b) => a.reduce((sum, byte, at) => sum + Math.abs(byte - b[at]), 0) / b.length;

function envWith(picture) {
  const env = make("empire", {});
  env.simulation.picture = picture;
  return env;
}

describe.skipIf(!HAS_FFMPEG && !process.env.CI)("with ffmpeg", () => {
  it("a GIF holds the exact picture of every so many ticks, and of the last", async () => {
    await saveReplay(files.path("game.GIF"), replay, { every: 20 });
    expect(decoded(files.path("game.GIF")).equals(pixelsAt(0, 20, 40, 50))).toBe(true);
  });

  it("a GIF comes near a picture of many colours, and is exact again after it", async () => {
    const [rich, plain] = [new Picture(32, 32), new Picture(32, 32)];
    rich.pixels.set(rich.pixels.map((_, at) => [(at / 3) % 32, at / 96, 0][at % 3] * 8));
    const frames = [rich, plain].map((picture) => ({ picture, isLast: picture === plain }));
    await GIF.write(files.path("rich.gif"), { width: 32, height: 32, fps: 10, frames });
    const pixels = decoded(files.path("rich.gif"));
    expect(meanError(pixels.subarray(0, rich.pixels.length), rich.pixels)).toBeLessThan(6);
    expect(pixels.subarray(rich.pixels.length).equals(plain.pixels)).toBe(true);
  });

  it("`replay --out` writes an MP4 that every player opens, and that is no replay", async () => {
    await saveReplay(files.path("game.json"), replay, {});
    const path = files.path("a:b.mp4");
    execFileSync(process.execPath, [MAIN, ..."replay game.json --out a:b.mp4 --every 30 --fps 2".split(" ")], {
      cwd: files.folder,
    });
    const asked = "-v error -show_entries stream=codec_name,pix_fmt,duration -of csv=p=0".split(" ");
    expect(execFileSync("ffprobe", [...asked, path], { encoding: "utf8" }).trim()).toBe("h264,yuv420p,1.500000");
    expect(meanError(decoded(path), pixelsAt(0, 30, 50))).toBeLessThan(6);
    expect(() => readReplay(path)).toThrow(/b.mp4: This is a film/);
  });

  it("a signal makes it skip to the last frame", async () => {
    const stop = new AbortController();
    const saving = saveReplay(files.path("cut.gif"), replay, { signal: stop.signal });
    stop.abort();
    expect(await saving).toEqual([expect.stringMatching(/skips to its last frame/)]);
    expect(decoded(files.path("cut.gif")).equals(pixelsAt(0, 50))).toBe(true);
  });
});

it("replaces a file only when forced, and leaves nothing of a film that fails", async () => {
  const path = files.write("kept.gif", "Mine.");
  await expect(saveReplay(path, replay, {})).rejects.toThrow(/The file exists/);
  const changed = { ...replay, result: { ...replay.result, score: 0.123 } };
  await expect(saveReplay(path, changed, { force: true, every: 50 })).rejects.toThrow(/does not match/);
  expect(readFileSync(path, "utf8")).toBe("Mine.");
  expect(readdirSync(files.folder).filter((name) => name.startsWith("kept"))).toHaveLength(1);
  await saveReplay(path, replay, { force: true, every: 50 });
  expect(statSync(path).size).toBeGreaterThan(1000);
  expect(() => readReplay(path)).toThrow(/This is a film/);
});

it("`run` refuses an MP4 without ffmpeg, before it loads a policy", () => {
  const line = [MAIN, ..."run empire --policy absent.js --replay none.mp4".split(" ")];
  const { status, stderr } = spawnSync(process.execPath, line, { cwd: files.folder, env: { PATH: files.folder } });
  expect(String(stderr)).toMatch(/^error: none.mp4: An MP4 needs the program ffmpeg[^\n]*\n$/);
  expect([status, existsSync(files.path("none.mp4"))]).toEqual([2, false]);
});

it.each([
  [make("empire", {}), { fps: 60 }, /--fps must be from 0.1 to 50 for .gif/],
  [make("empire", {}), { every: 0.5 }, /--every must be a whole number/],
  [envWith(undefined), {}, /Empire has no picture to film/],
  [envWith(() => ({ width: 2, height: 2, pixels: new Uint8Array(16) })), {}, /3 bytes for each/],
])("refuses a film that cannot be made (%#)", (env, options, message) => {
  expect(() => checkReplayOutput(files.path("no.gif"), env, options)).toThrow(message);
});

it("enlarges a tiny picture of odd sides to even ones, with room for the caption", () => {
  const picture = new Picture(1, 7);
  picture.pixels.fill(200);
  const { width, height, pixels } = new Camera(
    envWith(() => picture),
    9,
  ).shoot();
  expect([width % 2, height % 2]).toEqual([0, 0]);
  expect(pixels.filter((byte) => byte === 200)).toHaveLength(picture.pixels.length * 68 ** 2);
});

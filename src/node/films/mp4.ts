import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { InputError, reasonOf } from "../../core/errors.js";
import type { Encoder, Reel } from "./encoder.js";

const CODEC = "libx264";
const ADVICE = "Install it, as with `apt install ffmpeg` or `brew install ffmpeg`, or save a .gif.";
/** The colours are tagged, since players otherwise guess them from the film's size. */
const OUTPUT = [
  `-c:v ${CODEC} -preset veryfast -crf 20 -tune animation`,
  "-vf scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 -color_trc bt709",
  "-movflags +faststart -f mp4 -y",
].join(" ");

/** Like an error of the system, it is reported in one line. */
function failure(said: string): Error {
  const message = `ffmpeg could not write the film: ${reasonOf(new Error(said))}`;
  return Object.assign(new Error(message), {
    syscall: "spawn",
    code: /No space left/.test(said) ? "ENOSPC" : undefined,
  });
}

async function write(path: string, { width, height, fps, frames }: Reel): Promise<void> {
  const input = `-v error -f rawvideo -pix_fmt rgb24 -s ${width}x${height} -framerate ${fps} -i pipe:0`;
  // In a process group of its own, it is spared by Ctrl-C and finishes the film. It ends when its input does.
  const ffmpeg = spawn("ffmpeg", [...`${input} ${OUTPUT}`.split(" "), `file:${path}`], {
    stdio: ["pipe", "ignore", "pipe"],
    detached: process.platform !== "win32",
  });
  const ended = Promise.all([text(ffmpeg.stderr), once(ffmpeg, "close")]);
  // What it says tells more than a broken pipe does.
  ffmpeg.stdin.on("error", () => undefined);
  ended.catch(() => undefined);
  try {
    for await (const { picture } of frames) {
      if (await new Promise((resolve) => ffmpeg.stdin.write(picture.pixels, resolve))) break;
    }
  } finally {
    ffmpeg.stdin.end();
    await ended;
  }
  const [said, [status, signal]] = await ended;
  // Some versions exit with 0 when the disk fills at the end.
  if (status !== 0 || /error/i.test(said))
    throw failure(said.trim() || `It ended with ${signal ?? `status ${status}`}.`);
}

export const MP4: Encoder = {
  mostFps: 120,
  write,

  check() {
    const { error, status, stdout } = spawnSync("ffmpeg", ["-v", "error", "-encoders"], { encoding: "utf8" });
    if (error !== undefined)
      throw new InputError(`An MP4 needs the program ffmpeg, which is not on the PATH. ${ADVICE}`);
    if (status === 0 && stdout.includes(CODEC)) return;
    throw new InputError(`An MP4 needs an ffmpeg with the encoder ${CODEC}, and this one lists none. ${ADVICE}`);
  },
};

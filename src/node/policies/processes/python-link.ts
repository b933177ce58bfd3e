// The two ways to reach Python: a process that this thread starts, and the Python program that started this engine.
import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, unlinkSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "../../../core/errors.js";
import { LIMITS } from "../../../core/limits.js";
import { MOST_SIDE_BY_SIDE } from "../../../evaluate/schedule.js";
import { bytesToWrite, type Frame, frameReader, pipeOn, type Received } from "../../python/frames.js";
import { NONSENSE } from "./answers.js";
import type { ChildOptions } from "./child.js";
import { ProcessError } from "./process-error.js";
import { settings } from "./settings.js";
import { type StartChild, startChild } from "./start-child.js";

/** The build puts a copy of the Python package beside the bundles. */
const PACKAGE = fileURLToPath(
  new URL(`${import.meta.url.endsWith(".ts") ? "../../../../python/src" : "../python"}/marchland/`, import.meta.url),
);
const ARGUMENTS = ["-u", `${PACKAGE}_policies/main.py`];
/** The pool's workers already fill the cores, and one thread gives the same sums on every machine. */
const DEFAULTS = { OMP_NUM_THREADS: "1" };
/** As Python's faulthandler prints it, innermost first. */
const FRAME = /^ {2}File "(.*)", line (\d+) in (.*)$/gm;

export interface Link {
  readonly isGone: boolean;
  /** In one frame. */
  readonly mostCalls: number;
  /** Gives the frame that answers one. Rejects with ProcessError if Python hangs or dies. */
  exchange(frame: Frame, extraSeconds: number): Promise<Received>;
  /** Once it is gone, the id of the instance that it called last. */
  culprit?: number;
}

function explain(printed: string): { detail: string; traceback?: string } {
  // The main thread comes last.
  const frames = printed
    .split(/^(?:Current t|T)hread 0x.*$/m)
    .map((thread) =>
      [...thread.matchAll(FRAME)].filter(([, path]) => !path.startsWith(PACKAGE) && !path.startsWith("<frozen")),
    )
    .findLast((thread) => thread.some(([, path]) => !/[\\/]lib[\\/]python3/.test(path)));
  if (frames === undefined) return { detail: "" };
  const [, file, line] = frames.find(([, path]) => !/[\\/]lib[\\/]python3/.test(path)) ?? frames[0];
  const lines = frames.reverse().map(([, path, line, name]) => `  File "${path}", line ${line}, in ${name}`);
  const traceback = ["Traceback (most recent call last):", ...lines].join("\n");
  return { detail: `(${basename(file)}, line ${line})`, traceback };
}

/** A file without a name, in which Python keeps the id of the instance that it is calling. */
function openSharedFile(): number {
  const path = join(tmpdir(), `marchland-${randomUUID()}`);
  const file = openSync(path, "wx+", 0o600);
  unlinkSync(path);
  writeSync(file, BigInt64Array.of(-1n));
  return file;
}

function closeSharedFile(file: number): number {
  const id = new BigInt64Array(1);
  readSync(file, id, 0, id.byteLength, 0);
  closeSync(file);
  return Number(id[0]);
}

/** The Python that the environment names, if any. */
export function chosenPython(isForCallables = false): string | undefined {
  const { MARCHLAND_PYTHON, MARCHLAND_CALLER_PYTHON } = process.env;
  // What one Python has pickled, another may not read.
  return (!isForCallables && MARCHLAND_PYTHON?.trim()) || MARCHLAND_CALLER_PYTHON;
}

/** Starts a host that answers frames on descriptor 3. `refusalOf` gives the error for one that cannot be started. */
export function linkToChild(start: StartChild, options: ChildOptions, refusalOf?: (cause: unknown) => Error): Link {
  const child = start<Received>({ ...options, hasChannel: true });
  const read = frameReader((frame) => (child.isAsked ? child.answer(frame) : void child.stop(NONSENSE)));
  child.output.on("data", (chunk) => {
    try {
      if (!child.isGone) read(chunk);
    } catch {
      void child.stop(NONSENSE);
    }
  });
  let isNew = true;
  async function first(answer: Promise<Received>): Promise<Received> {
    answer.catch(() => undefined);
    await child.started.catch((cause) => {
      throw refusalOf?.(cause) ?? cause;
    });
    return answer;
  }
  return {
    get isGone() {
      return child.isGone;
    },
    // Half of the episodes are stepped while Python answers for the other half.
    mostCalls: MOST_SIDE_BY_SIDE / 2,
    exchange(frame, extraSeconds) {
      child.input.cork();
      for (const bytes of bytesToWrite(frame)) child.input.write(bytes);
      child.input.uncork();
      const answer = child.expect(extraSeconds);
      if (!isNew) return answer;
      isNew = false;
      return first(answer);
    },
  };
}

/** A host for one entrant in one episode. It shares no file with us, since there is no one else to blame. */
export function startPythonAlone(command: string, start: StartChild): Link {
  return linkToChild(start, { command, args: [...ARGUMENTS, "--alone"], defaults: DEFAULTS, explain });
}

/** Rejects with InputError, at the first exchange, if there is no Python to start. */
export function startPython(isForCallables: boolean): Link {
  if (process.platform === "win32") throw new InputError("Python policies need Linux or macOS. On Windows, use WSL.");
  const chosen = chosenPython(isForCallables);
  const sharedFile = openSharedFile();
  const options: ChildOptions = {
    command: chosen || "python3",
    args: ARGUMENTS,
    defaults: DEFAULTS,
    sharedFile,
    explain(printed) {
      link.culprit = closeSharedFile(sharedFile);
      return explain(printed);
    },
  };
  const link = linkToChild(startChild, options, (cause) => {
    const fault = chosen ? `MARCHLAND_PYTHON is "${chosen}", which is not a program` : "there is no python3 on PATH";
    const advice = "Install Python 3.10 or later with NumPy, and put it on PATH or its path in MARCHLAND_PYTHON.";
    return new InputError(`This policy needs Python, but ${fault}. ${advice}`, { cause });
  });
  return link;
}

/** The caller is waiting for the engine's answer on this pipe, and serves the frames that come before it. */
export function linkToCaller(descriptor: number): Link {
  const pipe = pipeOn(descriptor);
  return {
    isGone: false,
    mostCalls: LIMITS.batchEnvs,
    async exchange(frame) {
      const { heartbeat } = settings;
      if (heartbeat) heartbeat.isExcused = true;
      const reply = pipe.ask(frame);
      if (heartbeat) heartbeat.isExcused = false;
      if (reply === undefined) throw new ProcessError("Python has left, or was interrupted.", "crash", undefined, true);
      return reply;
    },
  };
}

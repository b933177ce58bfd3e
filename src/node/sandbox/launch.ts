// What the two ways to start an entrant share: with bubblewrap, and on trust.
import type { ChildProcess, IOType } from "node:child_process";
import { existsSync } from "node:fs";
import type { Socket } from "node:net";
import { delimiter, dirname, resolve } from "node:path";
import { MEGABYTE, type SandboxLimits, type SandboxOptions } from "./options.js";
import type { ProcessUsage } from "./usage.js";

export interface Command {
  readonly command: string;
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  /** Descriptors 0 to 4. */
  readonly stdio: readonly (IOType | number)[];
}

export interface Usage {
  readonly processes: readonly ProcessUsage[];
  readonly scratchBytes?: number;
}

/** A process that has been started, with all that it starts. */
export interface Launch {
  readonly process: ChildProcess;
  /** Rejects with the system's error if it cannot be run, and with SandboxError if its sandbox cannot be made. */
  readonly started: Promise<void>;
  /** To the command's own process. */
  signal(name: NodeJS.Signals): void;
  killAll(): Promise<void>;
  /** Where the system tells. */
  usage?(): Usage | undefined;
}

/** The descriptor on which the shell below says that it is ready. */
export const GATE = 5;
/** The watcher ends an entrant sooner. This holds while the watcher cannot look, as after Ctrl-Z. */
const SPARE_CPU_SECONDS = 60;
/** The rest of the memory is for the runtime itself. */
const HEAP_SHARE = 0.75;

export function spawned(child: ChildProcess): Promise<void> {
  return new Promise((resolve, reject) => child.on("spawn", resolve).on("error", reject));
}

export function pipeOf(child: ChildProcess, descriptor: number): Socket {
  return (child.stdio as unknown as Socket[])[descriptor];
}

/** Otherwise runtimes size their threads and their heaps by the whole machine, and pass the limits on a large one. */
function sizedFor({ memoryMegabytes }: SandboxLimits, scratch: string): NodeJS.ProcessEnv {
  const heapMegabytes = Math.ceil(memoryMegabytes * HEAP_SHARE);
  return {
    NODE_OPTIONS: `--max-old-space-size=${Math.ceil(memoryMegabytes)}`,
    OMP_NUM_THREADS: "1",
    PYTHON_CPU_COUNT: "2",
    RAYON_NUM_THREADS: "2",
    TOKIO_WORKER_THREADS: "2",
    GOMAXPROCS: "2",
    GOMEMLIMIT: `${heapMegabytes}MiB`,
    JAVA_TOOL_OPTIONS: `-XX:ActiveProcessorCount=1 -Xmx${heapMegabytes}m -Djava.io.tmpdir="${scratch}"`,
  };
}

/** All of an entrant's environment. `path` is searched last, and a PATH that the command names is searched first. */
export function cleanEnvironment(
  { env }: Command,
  { readable = [], limits }: SandboxOptions,
  scratch: string,
  path: string,
): NodeJS.ProcessEnv {
  const own = readable.map((folder) => resolve(folder, "bin")).filter((folder) => existsSync(folder));
  return {
    HOME: scratch,
    TMPDIR: scratch,
    USER: "entrant",
    LANG: "C.UTF-8",
    ...sizedFor(limits, scratch),
    ...env,
    PATH: [env.PATH, ...own, dirname(process.execPath), path].filter(Boolean).join(delimiter),
  };
}

/**
 * A shell that sets the kernel's limits, reports, and becomes the command once it is answered. So no entrant runs
 * unwatched, nor after an owner that died while the sandbox was being made. One that cannot be set is lower already.
 */
export function behindGate({ command, args }: Command, limits: SandboxLimits, mostThreads?: number): string[] {
  const script = [
    "{ ulimit -c 0",
    `ulimit -t ${Math.ceil(limits.episodeSeconds) + SPARE_CPU_SECONDS}`,
    `ulimit -f ${Math.ceil((limits.scratchMegabytes * MEGABYTE) / 512)}`,
    ...(mostThreads === undefined ? [] : [`ulimit -u ${mostThreads} || ulimit -p ${mostThreads}`]),
    // The shell itself needs a dozen.
    `ulimit -n ${Math.max(limits.openFiles, 16)}`,
    "} 2>/dev/null",
    `command -v "$1" >/dev/null || { echo missing >&${GATE}; exit 127; }`,
    `echo ready >&${GATE} && read -r _ <&${GATE} || exit`,
    `exec "$@" ${GATE}>&-`,
  ];
  return ["/bin/sh", "-c", script.join("\n"), "sh", command, ...args];
}

/** Answers the gate, each time after `prepare`. Gives false if the process ended before the command could start. */
export function openGate(child: ChildProcess, command: string, prepare?: (word: string) => void): Promise<boolean> {
  return new Promise((resolve, reject) => {
    child.on("error", reject);
    const gate = pipeOf(child, GATE)?.on("error", () => undefined);
    gate?.on("close", () => resolve(false));
    gate?.setEncoding("utf8").on("data", (text: string) => {
      const word = text.trim();
      try {
        if (word === "missing") throw Object.assign(new Error(`There is no program ${command}`), { code: "ENOENT" });
        prepare?.(word);
        gate.write("\n");
        if (word === "ready") resolve(true);
      } catch (error) {
        reject(error);
        gate.destroy();
      }
    });
  });
}

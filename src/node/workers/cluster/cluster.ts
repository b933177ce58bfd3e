import { type ChildProcessByStdio, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { InputError } from "../../../core/errors.js";
import { findGame } from "../../../games/registry.js";
import { TrainingError } from "../../../learn/algorithm.js";
import { sourcesOnDisk } from "../../policies/policy-loader.js";
import { userGamePaths } from "../../policies/user-games.js";
import { type Reply, resultOf, type WorkerSetup } from "../messages.js";
import { codecFor, type LineCodec } from "./lines.js";
import { filesInParams } from "./named-files.js";
import { type PolicyFiles, packFiles } from "./policy-files.js";

/** All that a cluster's engine needs besides its jobs. Each gets it once, as its first line. */
export interface EngineSetup {
  readonly setup: WorkerSetup;
  /** The modules of users' games. */
  readonly games: readonly string[];
  readonly files: PolicyFiles;
}

export interface ClusterOptions {
  readonly address: string;
  /** The most cores to use. The default is all that the cluster has. */
  readonly workers?: number;
}

/** The cluster stopped working. What it had finished is good. */
export class ClusterError extends Error {
  override readonly name = "ClusterError";
}

/** The command of the program that speaks to Ray, which the Python package's command line sets. */
function dispatcherCommand(): string[] {
  const command = process.env.MARCHLAND_DISPATCHER;
  if (command !== undefined) return JSON.parse(command);
  throw new InputError(
    "--cluster needs the Python package with its extra `ray`. Start the command with `python -m marchland`.",
  );
}

function engineSetupOf(setup: WorkerSetup): EngineSetup {
  const games = userGamePaths();
  const policies = setup.teams.flatMap(({ spec, size }) => sourcesOnDisk(findGame(setup.game), spec, size));
  const pickles = setup.callables && "file" in setup.callables ? [setup.callables.file] : [];
  const named = [...games, ...policies, ...pickles, ...setup.teams.flatMap(({ spec }) => filesInParams(spec))];
  const entrants = Object.values((setup.kind === "episodes" && setup.entrants?.byId) || {});
  return { setup, games, files: packFiles([...new Set(named)], [...new Set(entrants.map(({ folder }) => folder))]) };
}

/**
 * Runs jobs on a cluster's engines, through a dispatcher that knows nothing of what they mean. It is sent the setup
 * and then `ID JOB` lines. It answers `ready CORES` and then `ID REPLY`, or ends with `refused WHY` or `lost WHY`.
 */
export class Cluster {
  /** Gives the cores to keep busy, once every machine is known to be fit. */
  readonly ready: Promise<number>;
  private readonly dispatcher: ChildProcessByStdio<Writable, Readable, Readable>;
  private readonly exited: Promise<void>;
  private readonly waiting = new Map<string, { resolve(text: string): void; reject(error: Error): void }>();
  private readonly codec: LineCodec;
  private failure: Error | undefined;
  private sent = 0;

  constructor({ address, workers }: ClusterOptions, setup: WorkerSetup) {
    this.codec = codecFor(setup);
    const firstLine = JSON.stringify(engineSetupOf(setup));
    const [program, ...words] = dispatcherCommand();
    // In a process group of its own, so that Ctrl-C reaches this process alone. It ends when its input does.
    this.dispatcher = spawn(program, [...words, address, String(workers ?? 0)], {
      stdio: ["pipe", "pipe", "pipe"],
      detached: true,
    });
    // Passed on, so that a standard error that is closed cannot bring the dispatcher down.
    this.dispatcher.stderr.on("data", (chunk) => process.stderr.write(chunk));
    this.ready = this.expect("ready").then(Number);
    this.exited = new Promise((resolve) => {
      this.dispatcher.on("error", ({ message }) => this.fail(new ClusterError(`Python did not start: ${message}`)));
      this.dispatcher.on("close", (status, signal) => {
        const ending = signal ?? `status ${status}`;
        this.fail(new ClusterError(`The link to the cluster (${address}) ended with ${ending}. Check its head node.`));
        resolve();
      });
    });
    // A broken pipe is reported as the dispatcher's end.
    this.dispatcher.stdin.on("error", () => undefined).write(`${firstLine}\n`);
    createInterface({ input: this.dispatcher.stdout }).on("line", (line) => this.receive(line));
  }

  async run(job: unknown): Promise<unknown> {
    if (this.failure !== undefined) throw this.failure;
    const id = String(this.sent++);
    this.dispatcher.stdin.write(`${id} ${this.codec.encode(job)}\n`);
    const reply = this.codec.decode<Reply>(await this.expect(id));
    try {
      return resultOf(reply);
    } catch (error) {
      if (error instanceof InputError || error instanceof TrainingError) throw error;
      throw new ClusterError(`A job failed: ${(error as Error).message}`);
    }
  }

  /** Jobs in hand reject, and the cluster drops them. */
  close(): Promise<void> {
    this.fail(new ClusterError("The link to the cluster was closed."));
    return this.exited;
  }

  private expect(id: string): Promise<string> {
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
  }

  private receive(line: string): void {
    const [id] = line.split(" ", 1);
    const text = line.slice(id.length + 1);
    if (id === "refused") this.fail(new InputError(`--cluster: ${text}`));
    if (id === "lost") this.fail(new ClusterError(text));
    this.waiting.get(id)?.resolve(text);
    this.waiting.delete(id);
  }

  private fail(error: Error): void {
    this.failure ??= error;
    for (const { reject } of this.waiting.values()) reject(this.failure);
    this.waiting.clear();
    this.dispatcher.stdin.destroy();
  }
}

import { resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Game } from "../../core/game.js";
import { onEachWorker } from "../../core/jobs.js";
import type { EpisodeJob } from "../../evaluate/episode-player.js";
import type { LeagueResult, LeagueTask } from "../../evaluate/league/records.js";
import { CHECK_SEED, leagueConfig, scoresOf } from "../../evaluate/league/tasks.js";
import type { Played } from "../../evaluate/ledger.js";
import { JOBS_A_CORE } from "../../evaluate/schedule.js";
import { type Replay, withKeys } from "../../runtime/replay.js";
import { ModelError } from "../llm/model-error.js";
import { entrantSpec } from "../policies/entrants/settings.js";
import { stopsRun } from "../policies/fault.js";
import type { SandboxSettings } from "../sandbox/options.js";
import { Pool, type Workplace } from "../workers/pool.js";
import type { FrozenEntry } from "./entrants.js";
import { partOf } from "./league-folder.js";
import { policySeedOf, seedOf } from "./secret.js";
import type { Settings } from "./settings.js";

/** A signal that reaches an entrant's process may reach ours a little later, and is nobody's fault. */
const SIGNAL_DELAY_MS = 100;

type EpisodePool = Pool<readonly EpisodeJob[], Played[]>;

export interface TaskPoolOptions {
  readonly game: Game;
  readonly settings: Settings;
  readonly entries: readonly FrozenEntry[];
  /** The league's, which no entrant may see. */
  readonly folder?: string;
  /** Only rated tasks need it. */
  readonly secret?: string;
  readonly isTrusted: boolean;
  readonly workplace: Workplace;
  /** Drops the episodes in hand. */
  readonly signal: AbortSignal;
}

export function sandboxOf(
  { limits, readable }: Settings,
  folder: string | undefined,
  isTrusted: boolean,
): SandboxSettings {
  return { limits, readable, isTrusted, hidden: folder === undefined ? [] : [resolve(folder)] };
}

/** Plays a league's tasks on a `Pool`, which it starts with the first of them. */
export class TaskPool {
  private pool: EpisodePool | undefined;
  private closing: Promise<void> | undefined;

  constructor(private readonly options: TaskPoolOptions) {
    options.signal.addEventListener("abort", () => void this.close());
  }

  /**
   * Tells of each episode as it ends. A stop ends it early and without an error. It rejects if the work cannot go on
   * for a reason that is no entrant's, such as a lost cluster.
   */
  async play(
    tasks: readonly LeagueTask[],
    onPlayed: (result: LeagueResult, replay: Replay, played: Played) => void,
  ): Promise<void> {
    const { signal, workplace } = this.options;
    if (tasks.length === 0 || signal.aborted) return;
    let next = 0;
    let halt: ModelError | undefined;
    const work = async (pool: EpisodePool, worker: number): Promise<void> => {
      while (next < tasks.length && !signal.aborted) {
        const task = tasks[next++];
        const [played] = await pool.run(worker, [this.jobOf(task)]);
        if (played.fault?.kind === "crash") await setTimeout(SIGNAL_DELAY_MS);
        if (signal.aborted || this.pool === undefined) return;
        if (stopsRun(played.fault)) halt ??= this.haltOf(task, played);
        else onPlayed(resultOf(task, played), replayOf(played), played);
      }
    };
    try {
      const pool = this.pool ?? (await this.start());
      if (typeof workplace === "number") pool.growTo(Math.min(workplace, tasks.length));
      await onEachWorker(pool.size, pool.isRemote ? JOBS_A_CORE : 1, (worker) => work(pool, worker));
    } catch (error) {
      await this.close();
      if (!signal.aborted) throw error;
    }
    if (halt !== undefined) throw halt;
  }

  async close(): Promise<void> {
    const { pool } = this;
    this.pool = undefined;
    this.closing = pool?.close() ?? this.closing;
    await this.closing;
  }

  private async start(): Promise<EpisodePool> {
    const { game, settings, entries, folder, isTrusted, workplace } = this.options;
    const { config, allowState, allowModels } = settings;
    const playing = entries.filter(({ refusal }) => refusal === undefined);
    const byId = Object.fromEntries(playing.map(({ id, folder, spec }) => [id, { folder, spec }]));
    const pool: EpisodePool = new Pool(
      {
        kind: "episodes",
        game: game.name,
        configs: [leagueConfig(game, config)],
        teams: [],
        keeps: { replay: true },
        entrants: {
          byId,
          sandbox: sandboxOf(settings, folder, isTrusted),
          allowState,
          allowModels: allowModels && { ...allowModels, cache: folder && resolve(partOf(folder, "answers")) },
        },
      },
      typeof workplace === "number" ? 1 : workplace,
    );
    this.pool = pool;
    await pool.start();
    return pool;
  }

  private jobOf({ players, seats, sides, draw }: LeagueTask): EpisodeJob {
    const { entries, secret } = this.options;
    const specs = players.map((player) => (entries.some(({ id }) => id === player) ? entrantSpec(player) : player));
    const job = { scenario: 0, lineup: { specs, seats, sides } };
    if (draw === undefined) return { ...job, seed: CHECK_SEED, policySeed: CHECK_SEED };
    if (secret === undefined) throw new Error("A rated task needs the season's secret.");
    return { ...job, seed: seedOf(secret, draw), policySeed: policySeedOf(secret, draw), isRated: true };
  }

  private haltOf({ players, seats }: LeagueTask, { fault }: Played): ModelError {
    const player = players[seats[fault?.agent ?? 0]];
    const name = this.options.entries.find(({ id }) => id === player)?.name ?? player;
    return new ModelError(`The entrant "${name}" cannot go on: ${fault?.reason}`);
  }
}

function resultOf(task: LeagueTask, { result, fault }: Played): LeagueResult {
  const { steps, hash } = result;
  const finished = { task, scores: scoresOf(task, result, fault), steps, hash };
  if (fault === undefined) return finished;
  const { kind, agent, reason, traceback } = fault;
  return { ...finished, failure: { kind, step: steps, player: task.seats[agent], reason, traceback } };
}

function replayOf({ result: { replay, policies, steps }, fault }: Played): Replay {
  if (replay === undefined) throw new Error("An episode came without its replay.");
  if (fault === undefined) return replay;
  const { agent, reason } = fault;
  return withKeys(replay, { failure: { policy: policies[agent], agent, step: steps, reason } });
}

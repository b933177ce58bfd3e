import { InputError, quote, withinAsync } from "../../core/errors.js";
import type { EpisodeJob, Loaded } from "../../evaluate/episode-player.js";
import type { Played } from "../../evaluate/ledger.js";
import { MOST_SIDE_BY_SIDE } from "../../evaluate/schedule.js";
import type { Team } from "../../evaluate/seating.js";
import { findGame } from "../../games/registry.js";
import { TrainingError } from "../../learn/algorithm.js";
import { make } from "../../runtime/env.js";
import { partition } from "../../runtime/groups.js";
import { stopsRun } from "../policies/fault.js";
import { checkFileLimits, namesFiles } from "../policies/policy-loader.js";
import { Journal } from "./journal.js";
import {
  type EpisodeSetup,
  errorReply,
  type LiveJob,
  PolicyFault,
  type Reply,
  type Request,
  resultOf,
  type TrainingSetup,
  type WorkerSetup,
} from "./messages.js";
import { Thread } from "./thread.js";

const INTERRUPTED = { kind: "crash", agent: 0, reason: "It was interrupted." } as const;

/** Does a pool's jobs on a thread: lists of episodes, a training run's jobs, or the steps of live games. */
export class Worker {
  private readonly setup: WorkerSetup;
  private readonly journal: Journal | undefined;
  private thread: Thread | undefined;
  private interleaves = false;
  /** The specs whose code the thread has run. */
  private specs = new Set<string>();
  /** The answer to every request, once it is closed or interrupted. */
  private lastWord: Reply | undefined;

  constructor(setup: WorkerSetup) {
    this.setup = setup;
    const keepsJournal = setup.kind === "episodes" && setup.live === undefined;
    this.journal = keepsJournal ? Journal.create(findGame(setup.game), setup.configs) : undefined;
  }

  /** Loads every team of the setup, and refuses one that cannot be loaded. */
  async load(): Promise<Loaded[]> {
    const all: Loaded[] = [];
    for (const [at, team] of this.setup.teams.entries()) {
      const role = this.setup.kind === "training" ? this.setup.roles[at] : undefined;
      const loading = this.loadTeam(team);
      all.push(await (role ? withinAsync(role.isTeacher ? "--imitate" : "--opponent", loading) : loading));
    }
    this.interleaves = all.some(({ interleaves }) => interleaves);
    return all;
  }

  async run(job: unknown): Promise<unknown> {
    const { setup } = this;
    if (setup.kind === "training") return this.checkTraining(setup, await this.attempt({ job }));
    const played: Played[] = [];
    try {
      await this.playAll(setup, job as EpisodeJob[], played);
    } catch (error) {
      // A worker that is closed in the middle of a list still gives the episodes that it has finished.
      if (this.lastWord === undefined || played.length === 0) throw error;
    }
    return played;
  }

  /** A game lives in the thread that started it, so only a start may get a new one. */
  ask(job: LiveJob): Promise<Reply> {
    return "start" in job || this.thread === undefined ? this.attempt({ job }) : this.thread.request({ job });
  }

  /** Fails the episode in hand and every later one, so that each gives the steps that it has played. */
  interrupt(): void {
    this.lastWord = { fault: INTERRUPTED };
    void this.thread?.end(this.lastWord);
  }

  /** Jobs in hand reject. */
  async close(): Promise<void> {
    this.lastWord = errorReply(new Error("The worker was closed."));
    await this.thread?.close(this.lastWord);
  }

  private async loadTeam(team: Team): Promise<Loaded> {
    checkFileLimits(findGame(this.setup.game), team.spec, team.size);
    const reply = await this.request({ load: team }, [team.spec]);
    if (this.setup.kind === "training") return this.checkTraining(this.setup, reply) as Loaded;
    if ("fault" in reply) throw new InputError(`The policy "${team.spec}" could not be loaded: ${reply.fault.reason}`);
    return resultOf(reply) as Loaded;
  }

  private checkTraining({ roles }: TrainingSetup, reply: Reply): unknown {
    if (!("fault" in reply)) return resultOf(reply);
    const role = roles[reply.fault.agent];
    const what = role
      ? `The ${role.isTeacher ? "teacher" : "opponent"} ${quote(role.spec)} failed`
      : "A worker thread stopped";
    const when = reply.turn === undefined ? "" : ` at step ${reply.turn.step} of seed ${reply.turn.seed}`;
    throw new TrainingError(`${what}${when}: ${reply.fault.reason}`, { cause: new PolicyFault(reply.fault) });
  }

  private async playAll(setup: EpisodeSetup, episodes: readonly EpisodeJob[], played: Played[]): Promise<void> {
    for (let first = 0; first < episodes.length; first += MOST_SIDE_BY_SIDE) {
      const some = episodes.slice(first, first + MOST_SIDE_BY_SIDE);
      const together = await this.playTogether(some);
      for (const [at, episode] of some.entries()) {
        played.push(together[at] ?? (await this.play(setup, episode)));
        if (stopsRun(played.at(-1)?.fault)) return;
      }
    }
  }

  /** If the thread fails, nobody can be blamed, and all the episodes are still to be played. */
  private async playTogether(episodes: readonly EpisodeJob[]): Promise<(Played | null)[]> {
    if (!this.interleaves || "entrants" in this.setup || episodes.length < 2) return [];
    const reply = await this.attempt(
      { together: episodes },
      episodes.flatMap(({ lineup }) => lineup.specs),
    );
    return "result" in reply ? (reply.result as (Played | null)[]) : [];
  }

  private async play(
    { game, configs, entrants }: EpisodeSetup,
    { scenario, seed, lineup, policySeed, isRated, stepLimit }: EpisodeJob,
  ): Promise<Played> {
    const job = { scenario, seed, lineup, policySeed, isRated, stepLimit };
    const reply = await this.request({ job }, lineup.specs);
    if (!("fault" in reply) || this.journal === undefined) return resultOf(reply) as Played;
    // No entrant's code runs in the thread, so none is to blame for its end.
    if (entrants !== undefined && this.thread?.ending !== undefined && this.lastWord === undefined)
      throw new Error(`A worker thread stopped: ${reply.fault.reason}`);
    const policies = lineup.seats.map((entrant) => lineup.specs[entrant] ?? "noop");
    const roster = { policies, groups: partition(policies), readsState: false };
    return {
      result: this.journal.recover(make(game, configs[scenario], { stepLimit }), seed, roster),
      fault: reply.fault,
      ...reply.report,
    };
  }

  /** An error may come from a timer that another policy left behind, so the request then gets a thread to itself. */
  private async request(request: Request, specs: readonly string[]): Promise<Reply> {
    const reply = await this.attempt(request, specs);
    const suspects = "fault" in reply && this.journal ? this.thread?.suspects : "none";
    const hadOthers = [...this.specs].some((spec) => !specs.includes(spec));
    return suspects === "others" || (suspects === "earlier" && hadOthers) ? this.attempt(request, specs) : reply;
  }

  private async attempt(request: Request, specs: readonly string[] = []): Promise<Reply> {
    const { setup, journal } = this;
    journal?.clear();
    if (this.lastWord !== undefined) return this.lastWord;
    // A trainer's thread holds its samples, so another cannot take its place.
    if (this.thread === undefined || (this.thread.ending !== undefined && setup.kind === "episodes")) {
      const runsUsersCode =
        "entrants" in setup ||
        setup.callables !== undefined ||
        setup.teams.some(({ spec }) => namesFiles(findGame(setup.game), spec));
      const limitsMemory = setup.kind === "episodes" || runsUsersCode;
      this.thread = new Thread({ setup, limitsMemory, runsUsersCode, journal: journal?.memory });
      this.specs = new Set();
    }
    for (const spec of specs) this.specs.add(spec);
    return this.thread.request(request);
  }
}

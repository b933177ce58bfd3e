import { sum } from "../core/lists.js";
import type { SideResult } from "../runtime/env-view.js";
import type { EpisodeResult } from "../runtime/policy-runner.js";
import { type Replay, withKeys } from "../runtime/replay.js";
import { mergedUsage, type PolicyUsage } from "../runtime/usage.js";
import type { EpisodeJob } from "./episode-player.js";
import type { Plan } from "./plan.js";
import type { LabelledReplay } from "./report/replays.js";
import type { Track } from "./report/tracker.js";
import type { EpisodeRow, Failure } from "./results.js";
import { walkover } from "./seating.js";

/** A policy that hangs or crashes in this many episodes, from its first on, is not waited for again. */
export const PATIENCE = 4;
const FAILED_REPLAYS = 20;
const FAILED_REPLAYS_SHOWN = 3;

export interface Fault {
  readonly kind: Failure["kind"];
  /** An agent of the policy that is to blame. */
  readonly agent: number;
  readonly reason: string;
  readonly traceback?: string;
}

interface Blame extends Omit<Fault, "agent"> {
  readonly entrant: number;
  /** The policy within that entrant, if the entrant is a mixed team. */
  readonly member?: string;
  readonly step: number;
}

/** An episode that a task needs. */
export interface Owed extends EpisodeJob {
  /** An index of the plan's tasks. */
  readonly at: number;
  /** The entrant that plays against idle seats, if this is a walkover. */
  readonly entrant?: number;
}

/** What is kept of a task's own episode. */
interface Attempt extends Pick<EpisodeRow, "score" | "steps" | "hash" | "track"> {
  readonly blame?: Blame;
  readonly replay?: Replay;
}

/** What an episode's sandboxes saw. */
export interface SandboxReport {
  /** By the name of each limit, the most that any entrant used. */
  readonly used?: Readonly<Record<string, number>>;
  /** The end of what they printed, without control characters. */
  readonly printed?: string;
}

/** How one episode went, or how far it got. */
export interface Played extends SandboxReport {
  readonly result: EpisodeResult;
  readonly track?: Track;
  readonly fault?: Fault;
}

interface Kept {
  /** An index of the plan's tasks. */
  readonly at: number;
  readonly merit: number;
  /** The sides that have this score. */
  readonly names: readonly string[];
  readonly replay: Replay;
}

/** Why a replay is kept. */
type Reason = "best" | "worst" | "failed";

function foremost(reason: Reason, episodes: Kept[]): Kept[] {
  const sign = reason === "best" ? -1 : 1;
  return episodes
    .sort((a, b) => sign * (a.merit - b.merit) || a.at - b.at)
    .slice(0, reason === "failed" ? FAILED_REPLAYS : 1);
}

function sidesOfEntrant({ sides }: EpisodeResult, seats: readonly number[], entrant: number): SideResult[] {
  return sides.filter(({ agents }) => seats[agents[0]] === entrant);
}

/** Of all that the sides scored, the part that went to the first entrant's. */
export function share(result: EpisodeResult, seats: readonly number[]): number {
  const [own, total] = [sidesOfEntrant(result, seats, 0), result.sides].map((sides) =>
    sum(sides.map(({ score }) => score)),
  );
  return total === 0 ? 1 / 2 : own / total;
}

function blameFor({ fault, result: { policies, steps } }: Played, seats: readonly number[]): Blame | undefined {
  if (fault === undefined) return undefined;
  const { agent, ...how } = fault;
  const entrant = seats[agent];
  const isMixed = policies.some((name, other) => seats[other] === entrant && name !== policies[agent]);
  return { ...how, entrant, member: isMixed ? policies[agent] : undefined, step: steps };
}

function skipped(entrant: number): Blame {
  return { kind: "skipped", entrant, step: 0, reason: `It hung or crashed in each of its first ${PATIENCE} episodes.` };
}

/**
 * Says which episodes are still to play, collects them as they finish, and keeps few replays. What it gives in the end
 * does not depend on their order.
 *
 * A match stops at its first failure, before the rival has shown that it can finish one. So the rival must then play
 * the seed against idle seats, a walkover, to get its point.
 */
export class Ledger {
  private readonly plan: Plan;
  private readonly attempts: (Attempt | undefined)[];
  /** By task and entrant. Null if that entrant did not fail. */
  private readonly walkovers = new Map<string, Blame | null>();
  /** The first tasks of each spec, by which it is judged to be hopeless. */
  private readonly openings = new Map<string, number[]>();
  /** The specs that have hung or crashed. */
  private readonly suspects = new Set<string>();
  /** By the specs that play, so that episodes which turn out to be skipped crowd out no others. */
  private readonly kept = new Map<string, Kept[]>();
  /** By task, for the first entrant and for its rival. */
  private readonly usage = new Map<number, PolicyUsage[][]>();

  constructor(plan: Plan) {
    this.plan = plan;
    this.attempts = plan.tasks.map(() => undefined);
    for (const [at, { lineup }] of plan.tasks.entries()) {
      for (const spec of new Set(lineup.specs)) {
        const opening = this.openings.get(spec) ?? [];
        if (opening.length < PATIENCE) this.openings.set(spec, [...opening, at]);
      }
    }
  }

  /** The next episode that a task needs, as far as is known now. */
  owed(at: number): Owed | undefined {
    const { scenario, seed, lineup } = this.plan.tasks[at];
    const { stepLimit } = this.plan.scenarios[scenario];
    const job = { at, scenario, seed, lineup, ...(stepLimit !== undefined && { stepLimit }) };
    const attempt = this.attemptOf(at);
    if (attempt === undefined) return job;
    if (attempt.blame === undefined || !lineup.sides) return undefined;
    const entrant = this.entrantsToProve(at, attempt.blame).find((each) => this.walkoverOf(at, each) === undefined);
    return entrant === undefined ? undefined : { ...job, lineup: walkover(lineup, entrant), entrant };
  }

  /** The tasks that owe an episode. */
  unfinished(): number[] {
    return [...this.plan.tasks.keys()].filter((at) => this.owed(at) !== undefined);
  }

  add({ at, entrant, lineup: { specs, seats, sides } }: Owed, played: Played): void {
    const blame = blameFor(played, seats);
    if (blame && blame.kind !== "error") this.suspects.add(specs[blame.entrant] ?? specs[0]);
    if (played.result.usage) this.addUsage(at, played.result, (agent) => entrant ?? (sides ? seats[agent] : 0));
    if (entrant !== undefined) {
      this.walkovers.set(`${at} ${entrant}`, blame ? { ...blame, entrant } : null);
      return;
    }
    const { result, track, fault } = played;
    const { steps, hash, replay } = result;
    const score = sides ? share(result, seats) : result.score;
    this.attempts[at] = { score, steps, hash, blame, track, replay: this.plan.keepsReplays ? replay : undefined };
    if (replay === undefined) return;
    const { kind, policy, opponent } = this.plan.tasks[at].lineup;
    if (fault) {
      const failure = { policy: result.policies[fault.agent], agent: fault.agent, step: steps, reason: fault.reason };
      this.keep("failed", specs, { at, merit: 0, names: [], replay: withKeys(replay, { failure }) });
    }
    if (blame || (kind !== "solo" && kind !== "match")) return;
    for (const [entrant, index] of (opponent === undefined ? [policy] : [policy, opponent]).entries()) {
      const own = sides ? sidesOfEntrant(result, seats, entrant) : result.sides.slice(0, 1);
      const episode = { at, merit: entrant === 0 ? score : 1 - score, names: own.map(({ name }) => name), replay };
      for (const end of ["best", "worst"] as const) this.keep(end, specs, episode, index);
    }
  }

  /** A place for each task, which is empty if it still owes an episode. */
  rows(): (EpisodeRow | undefined)[] {
    return this.plan.tasks.map((_, at) => this.rowOf(at));
  }

  /** Only if the plan keeps replays. */
  replayOf(at: number): Replay | undefined {
    return this.attemptOf(at)?.replay;
  }

  /** The replays of the first failed episodes. */
  failedReplays(): Kept[] {
    return this.chosen("failed");
  }

  /** The best and the worst episode of each policy, and a few failed ones. */
  highlights(): LabelledReplay[] {
    const extremes = this.plan.policies.flatMap((spec, policy) =>
      (["best", "worst"] as const).flatMap((what) => this.chosen(what, policy).map((kept) => ({ spec, what, kept }))),
    );
    const failed = this.failedReplays()
      .slice(0, FAILED_REPLAYS_SHOWN)
      .map((kept) => ({ spec: this.culpritOf(kept.at), what: "failed", kept }));
    return [...extremes, ...failed].map(({ spec, what, kept: { at, names, merit, replay } }) => {
      const scorer = names.length === 0 ? spec : `As ${names.join(" and ")}, ${spec}`;
      return { label: `${spec}: ${what}, ${this.placeOf(at)}`, scorer, score: merit, replay };
    });
  }

  private addUsage(at: number, { usage = [], policies }: EpisodeResult, entrantOf: (agent: number) => number): void {
    const lists = [0, 1].map((entrant) => {
      const own = usage.filter(({ policy }) => entrantOf(policies.indexOf(policy)) === entrant);
      return mergedUsage([...(this.usage.get(at)?.[entrant] ?? []), ...own]);
    });
    this.usage.set(at, lists);
  }

  private keep(reason: Reason, specs: readonly string[], episode: Kept, policy: number | null = null): void {
    const key = `${reason} ${policy} ${JSON.stringify(specs)}`;
    this.kept.set(key, foremost(reason, [...(this.kept.get(key) ?? []), episode]));
  }

  private chosen(reason: Reason, policy: number | null = null): Kept[] {
    const all = [...this.kept].flatMap(([key, episodes]) => (key.startsWith(`${reason} ${policy} `) ? episodes : []));
    return foremost(
      reason,
      all.filter(({ at }) => !this.isSkipped(at)),
    );
  }

  private isHopeless(at: number, entrant: number): boolean {
    const spec = this.plan.tasks[at].lineup.specs[entrant];
    const openings = this.openings.get(spec) ?? [];
    if (!this.suspects.has(spec) || openings.some((early) => early >= at)) return false;
    return openings.every((early) =>
      this.blamesOf(early).some(
        ({ kind, entrant }) => kind !== "error" && this.plan.tasks[early].lineup.specs[entrant] === spec,
      ),
    );
  }

  private isSkipped(at: number): boolean {
    return this.attemptOf(at)?.blame?.kind === "skipped";
  }

  /** A task with a hopeless entrant is given as skipped even if a spare worker had already played it. */
  private attemptOf(at: number): Attempt | undefined {
    const entrant = this.plan.tasks[at].lineup.specs.findIndex((_, each) => this.isHopeless(at, each));
    return entrant < 0 ? this.attempts[at] : { score: 0, steps: 0, hash: null, blame: skipped(entrant) };
  }

  private walkoverOf(at: number, entrant: number): Blame | null | undefined {
    return this.isHopeless(at, entrant) ? skipped(entrant) : this.walkovers.get(`${at} ${entrant}`);
  }

  /**
   * A crash or a hang is laid on whoever was called or awaited last. If the rival fails in the same way on its own, it
   * may have been the rival's all along.
   */
  private entrantsToProve(at: number, { kind, entrant }: Blame): number[] {
    const isInDoubt = (kind === "crash" || kind === "timeout") && this.walkoverOf(at, 1 - entrant)?.kind === kind;
    return isInDoubt ? [1 - entrant, entrant] : [1 - entrant];
  }

  /** Who failed in a task. */
  private blamesOf(at: number): Blame[] {
    const first = this.attemptOf(at)?.blame;
    if (first === undefined || !this.plan.tasks[at].lineup.sides) return first ? [first] : [];
    const [rival, retrial] = this.entrantsToProve(at, first).map((entrant) => this.walkoverOf(at, entrant));
    return [...(retrial === null ? [] : [first]), ...(rival ? [rival] : [])];
  }

  private culpritOf(at: number): string {
    return this.plan.tasks[at].lineup.specs[this.blamesOf(at)[0].entrant];
  }

  private placeOf(at: number): string {
    const { scenario, seed } = this.plan.tasks[at];
    const { map, case: name } = this.plan.scenarios[scenario];
    if (name !== undefined) return `seed ${seed} of the case ${name}`;
    return map === null ? `seed ${seed}` : `seed ${seed} on ${map}`;
  }

  private failureOf(at: number, { kind, entrant, member, step, reason, traceback }: Blame): Failure {
    const policy = this.plan.tasks[at].lineup.specs[entrant];
    const what = kind === "skipped" ? "was not tried on" : `failed at step ${step} of`;
    const who = member === undefined ? `"${policy}"` : `"${member}" in "${policy}"`;
    const message = `The policy ${who} ${what} ${this.placeOf(at)}: ${reason}`;
    return { kind, policy, step, message, ...(traceback !== undefined && { traceback }) };
  }

  private rowOf(at: number): EpisodeRow | undefined {
    const attempt = this.attemptOf(at);
    if (attempt === undefined || this.owed(at) !== undefined) return undefined;
    const { scenario, seed, lineup } = this.plan.tasks[at];
    const { kind, policy, opponent, specs, label, sides } = lineup;
    const { map, case: name } = this.plan.scenarios[scenario];
    const { steps, hash, track } = attempt;
    const [usage = [], opponentUsage = []] = this.usage.get(at) ?? [];
    const blames = this.blamesOf(at);
    const [failure, rivalFailure] = blames.map((blame) => this.failureOf(at, blame));
    const pointOf = (entrant: number): number =>
      Number(sides !== undefined && blames.every((blame) => blame.entrant !== entrant));
    const [score, opponentScore] = failure ? [pointOf(0), pointOf(1)] : [attempt.score, 1 - attempt.score];
    return {
      ...{ kind, policy, spec: specs[0], opponent, lineup: label, map, seed, score, steps, hash },
      ...(name !== undefined && { case: name }),
      ...(sides && { opponentScore }),
      ...(failure && { failure }),
      ...(rivalFailure && { rivalFailure }),
      ...(usage.length > 0 && { usage }),
      ...(opponentUsage.length > 0 && { opponentUsage }),
      ...(track && { track }),
    };
  }
}

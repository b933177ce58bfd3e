import type { EpisodeResult } from "../runtime/episode.js";
import type { Replay } from "../runtime/replay.js";
import type { Plan } from "./plan.js";
import type { Track } from "./report/tracker.js";
import type { EpisodeRow, Failure } from "./results.js";
import { sum } from "./statistics.js";

/** A policy that hangs or crashes in this many episodes, from its first on, is not waited for again. */
export const PATIENCE = 4;
const FAILED_REPLAYS = 20;
const FAILED_REPLAYS_SHOWN = 3;

export interface Fault {
  readonly kind: Failure["kind"];
  /** An agent of the policy that is to blame. */
  readonly agent: number;
  readonly reason: string;
}

interface Blame extends Omit<Fault, "agent"> {
  readonly side: number;
  /** The policy within that side, if the side is a mixed team. */
  readonly member?: string;
}

/** How one episode went, or how far it got. */
export interface Played {
  readonly result: EpisodeResult;
  /** Agent by agent. */
  readonly scores: readonly number[];
  readonly track?: Track;
  readonly fault?: Fault;
}

interface Kept {
  /** An index of the plan's tasks. */
  readonly at: number;
  readonly merit: number;
  readonly replay: Replay;
}

/** Of all that the seats scored, the part that went to the first side. */
function share(scores: readonly number[], seats: readonly number[]): number {
  const total = sum(scores);
  return total === 0 ? 1 / 2 : sum(scores.filter((_, agent) => seats[agent] === 0)) / total;
}

function blameFor({ kind, agent, reason }: Fault, seats: readonly number[], policies: readonly string[]): Blame {
  const side = seats[agent];
  const isMixed = policies.some((name, other) => seats[other] === side && name !== policies[agent]);
  return { kind, reason, side, member: isMixed ? policies[agent] : undefined };
}

/** Collects episodes as they finish, and keeps few replays. What it gives does not depend on their order. */
export class Ledger {
  private readonly plan: Plan;
  private readonly played: (EpisodeRow | undefined)[];
  /** The first tasks of each spec, by which it is judged to be hopeless. */
  private readonly openings = new Map<string, number[]>();
  private readonly extremes = new Map<string, Kept>();
  private failed: Kept[] = [];

  constructor(plan: Plan) {
    this.plan = plan;
    this.played = plan.tasks.map(() => undefined);
    for (const [at, { lineup }] of plan.tasks.entries()) {
      for (const spec of new Set(lineup.sides)) {
        const opening = this.openings.get(spec) ?? [];
        if (opening.length < PATIENCE) this.openings.set(spec, [...opening, at]);
      }
    }
  }

  add(at: number, { result: { steps, hash, replay, policies }, scores, track, fault }: Played): void {
    const { seats, rivals } = this.plan.tasks[at].lineup;
    const score = rivals ? share(scores, seats) : scores[0];
    const blame = fault && blameFor(fault, seats, policies);
    const row = { ...this.rowOf(at, { score, steps, hash }, blame), ...(track && { track }) };
    this.played[at] = row;
    if (replay === undefined) return;
    if (fault) {
      this.failed = [...this.failed, { at, merit: 0, replay }].sort((a, b) => a.at - b.at).slice(0, FAILED_REPLAYS);
    } else if (row.kind === "solo" || row.kind === "match") {
      this.offer(row.policy, { at, merit: score, replay });
      if (row.opponent !== undefined) this.offer(row.opponent, { at, merit: 1 - score, replay });
    }
  }

  isSkipped(at: number): boolean {
    return this.hopelessSide(at) >= 0;
  }

  /** A place for each task. A skipped one is given as skipped even if a spare worker had already played it. */
  rows(): (EpisodeRow | undefined)[] {
    const reason = `It hung or crashed in each of its first ${PATIENCE} episodes.`;
    return this.played.map((row, at) => {
      const side = this.hopelessSide(at);
      return side < 0 ? row : this.rowOf(at, { score: 0, steps: 0, hash: null }, { kind: "skipped", side, reason });
    });
  }

  /** The replays of the first failed episodes. */
  failedReplays(): Kept[] {
    return this.failed.filter(({ at }) => !this.isSkipped(at));
  }

  /** The best and the worst episode of each policy, and a few failed ones. */
  highlights(): { label: string; replay: Replay }[] {
    const extremes = this.plan.policies.flatMap((spec, policy) =>
      ["best", "worst"].map((end) => ({ title: `${spec}: ${end}`, kept: this.extremes.get(`${end} ${policy}`) })),
    );
    const failed = this.failedReplays()
      .slice(0, FAILED_REPLAYS_SHOWN)
      .map((kept) => ({ title: `${this.played[kept.at]?.failure?.policy}: failed`, kept }));
    return [...extremes, ...failed].flatMap(({ title, kept }) =>
      kept && !this.isSkipped(kept.at) ? [{ label: `${title}, ${this.placeOf(kept.at)}`, replay: kept.replay }] : [],
    );
  }

  private offer(policy: number | null, episode: Kept): void {
    for (const [end, sign] of Object.entries({ best: 1, worst: -1 })) {
      const held = this.extremes.get(`${end} ${policy}`);
      const lead = held === undefined ? 1 : sign * (episode.merit - held.merit) || held.at - episode.at;
      if (lead > 0) this.extremes.set(`${end} ${policy}`, episode);
    }
  }

  private hopelessSide(at: number): number {
    return this.plan.tasks[at].lineup.sides.findIndex((spec) =>
      this.openings.get(spec)?.every((early) => {
        const failure = this.played[early]?.failure;
        return early < at && failure?.policy === spec && failure.kind !== "error";
      }),
    );
  }

  private placeOf(at: number): string {
    const { venue, seed } = this.plan.tasks[at];
    const { map } = this.plan.venues[venue];
    return map === null ? `seed ${seed}` : `seed ${seed} on ${map}`;
  }

  private rowOf(at: number, outcome: Pick<EpisodeRow, "score" | "steps" | "hash">, fault?: Blame): EpisodeRow {
    const { venue, seed, lineup } = this.plan.tasks[at];
    const { kind, policy, opponent, sides, label, rivals } = lineup;
    const { map } = this.plan.venues[venue];
    const row = { kind, policy, spec: sides[0], opponent, lineup: label, map, seed, ...outcome };
    if (fault === undefined) return row;
    const culprit = sides[fault.side];
    const what = fault.kind === "skipped" ? "was not tried on" : `failed at step ${outcome.steps} of`;
    const who = fault.member === undefined ? `"${culprit}"` : `"${fault.member}" in "${culprit}"`;
    const message = `The policy ${who} ${what} ${this.placeOf(at)}: ${fault.reason}`;
    const score = rivals && fault.side === 1 ? 1 : 0;
    return { ...row, score, failure: { kind: fault.kind, policy: culprit, step: outcome.steps, message } };
  }
}

// The rivals of a run, and how it fares against each: prioritised fictitious self-play (Vinyals et al., 2019).
import { z } from "zod";
import { LIMITS } from "../../core/limits.js";
import { mean, sum } from "../../core/lists.js";
import { MEAN_RATING, rateTotals } from "../../evaluate/statistics/ratings.js";
import { TRAINED_POLICY, type TrainedPolicy } from "../../networks/trained-policy.js";
import { type Meeting, type Points, PRESENT, type Rival } from "./lineup.js";
import { MOST_OPPONENTS, MOST_PAST_SELVES, type OpponentSettings, type Opposition } from "./settings.js";

/** What a result of training still counts for one round later. */
const MEMORY = 0.9;
/** Results that fade leave this imagined draw, so that a rival that was beaten long ago is tried again. */
const DRAW = 0.5;
/** The past selves leave the rest of a checkpoint room for the largest network and its optimiser. */
const MOST_POLICY_BYTES = 0.35 * LIMITS.trainingFileBytes;
/** A later self is the better one unless an earlier one is rated this much higher, which is more than luck gives. */
export const RATING_MARGIN = 50;
/** Even a self that never wins any more is worth this much, since it stands for a stretch of the run. */
const LEAST_WORTH = 0.1;
const MOST_MEMBERS = MOST_OPPONENTS + MOST_PAST_SELVES;

const AMOUNT = z.number().min(0);
const MEMBER = z.strictObject({
  name: z.string(),
  rating: z.number(),
  /** The learner's points and its own in training, the older ones faded. */
  recent: z.strictObject({ own: AMOUNT, theirs: AMOUNT }),
  /** Of a past self: its round, its validation score then, and with self-play its network. */
  self: z
    .strictObject({ round: z.int().min(0), score: z.number().min(0).max(1), policy: TRAINED_POLICY.optional() })
    .optional(),
});
export type Member = z.output<typeof MEMBER>;
export type PastSelf = NonNullable<Member["self"]>;

export const OPPONENT_POOL = z.strictObject({
  /** The opponents, and then the past selves from the oldest. */
  members: z.array(MEMBER).min(1).max(MOST_MEMBERS),
  /** `points[row][column]` is the sum of one member's scores against another in validation. */
  points: z.array(z.array(AMOUNT).max(MOST_MEMBERS)).max(MOST_MEMBERS),
});
export type OpponentPool = z.output<typeof OPPONENT_POOL>;

function newMember(name: string, self?: PastSelf): Member {
  return { name, rating: MEAN_RATING, recent: { own: 0, theirs: 0 }, ...(self && { self }) };
}

/** Self-play starts with the untrained network as its one past self. */
export function firstPool({ selfPlay, opponents }: Opposition, name: string, untrained: TrainedPolicy): OpponentPool {
  const selves = selfPlay ? [newMember(name, { round: 0, score: 0, policy: untrained })] : [];
  const members = [...opponents.map((spec) => newMember(spec)), ...selves];
  return { members, points: members.map(() => members.map(() => 0)) };
}

/** Whether it can still be played against. Without self-play, only the results of past selves are kept. */
export function canPlay({ self }: Member): boolean {
  return self === undefined || self.policy !== undefined;
}

/** The chance that it beats the learner. */
function threatOf({ recent: { own, theirs } }: Member): number {
  return (theirs + DRAW) / (own + theirs + 2 * DRAW);
}

function presentChance({ members }: OpponentPool, { opponentShare, presentShare }: OpponentSettings): number {
  if (!members.some(({ self }) => self?.policy !== undefined)) return 0;
  return presentShare * (members[0].self === undefined ? 1 - opponentShare : 1);
}

/** Each member's chance to be drawn for a side. What is left goes to the present self. */
export function chancesOf(pool: OpponentPool, settings: OpponentSettings): number[] {
  const weights = pool.members.map((member) => (canPlay(member) ? threatOf(member) ** settings.focus : 0));
  const [opponents, selves] = [false, true].map((isSelf) =>
    sum(weights.filter((_, at) => (pool.members[at].self !== undefined) === isSelf)),
  );
  const forOpponents = selves === 0 ? 1 : opponents === 0 ? 0 : settings.opponentShare;
  const forSelves = (1 - forOpponents) * (1 - settings.presentShare);
  return pool.members.map(({ self }, at) =>
    weights[at] === 0 ? 0 : weights[at] * (self === undefined ? forOpponents / opponents : forSelves / selves),
  );
}

/** Those that the next round may draw. */
export function rivalsOf(
  pool: OpponentPool,
  settings: OpponentSettings,
  present: { name: string; policy: TrainedPolicy },
): Rival[] {
  const chances = chancesOf(pool, settings);
  return [
    ...pool.members.map(({ name, self }, index) => ({ name, policy: self?.policy, index, chance: chances[index] })),
    { ...present, index: PRESENT, chance: presentChance(pool, settings) },
  ].filter(({ chance }) => chance > 0);
}

export function totalOf(results: readonly Points[]): Points {
  return { own: sum(results.map(({ own }) => own)), theirs: sum(results.map(({ theirs }) => theirs)) };
}

/** The pool after a round's episodes. */
export function withMeetings(pool: OpponentPool, meetings: readonly Meeting[]): OpponentPool {
  const members = pool.members.map((member, at) => {
    const faded = { own: MEMORY * member.recent.own, theirs: MEMORY * member.recent.theirs };
    return { ...member, recent: totalOf([faded, ...meetings.filter(({ rival }) => rival === at)]) };
  });
  return { ...pool, members };
}

/** Ratings only tell differences. The opponents hold the scale still, or else the earlier selves do. */
function rated({ members, points }: OpponentPool): OpponentPool {
  const ratings = rateTotals(points);
  const opponentCount = members.filter(({ self }) => self === undefined).length;
  const anchors = members.slice(0, opponentCount || -1);
  const shift = mean(anchors.map(({ rating }, at) => rating - ratings[at]));
  return { members: members.map((member, at) => ({ ...member, rating: ratings[at] + shift })), points };
}

/** The latest trained self that no other is rated clearly above. */
export function strongestSelf({ members }: OpponentPool): PastSelf | undefined {
  const trained = members.filter(({ self }) => self !== undefined && self.round > 0);
  const top = Math.max(...trained.map(({ rating }) => rating));
  return trained.findLast(({ rating }) => rating >= top - RATING_MARGIN)?.self;
}

/** Drops the self that is least missed: one that seldom wins, and whose neighbours in time are close to it. */
function thinned(pool: OpponentPool, keptRound: number | undefined): OpponentPool {
  const { members, points } = pool;
  const worths = members.map((member, at) => {
    const next = members[at + 1]?.self;
    if (member.self === undefined || next === undefined || member.self.round === keptRound) return Infinity;
    return (next.round - (members[at - 1]?.self?.round ?? 0)) * (threatOf(member) + LEAST_WORTH);
  });
  const dropped = worths.indexOf(Math.min(...worths));
  return {
    members: members.toSpliced(dropped, 1),
    points: points.toSpliced(dropped, 1).map((row) => row.toSpliced(dropped, 1)),
  };
}

function isOverfull({ members }: OpponentPool, pastSelves: number): boolean {
  const selves = members.flatMap(({ self }) => self ?? []);
  return selves.length > pastSelves || (selves.length > 2 && JSON.stringify(selves).length > MOST_POLICY_BYTES);
}

/** The pool with a new self, given its points against each member, and rated anew. It may be too full. */
export function withSelf(pool: OpponentPool, name: string, self: PastSelf, results: readonly Points[]): OpponentPool {
  return rated({
    members: [...pool.members, newMember(name, self)],
    points: [...pool.points.map((row, at) => [...row, results[at].theirs]), [...results.map(({ own }) => own), 0]],
  });
}

/** The pool within its bounds. The newest self stays, and so does that of `bestRound`. */
export function bounded(pool: OpponentPool, pastSelves: number, bestRound: number | undefined): OpponentPool {
  return isOverfull(pool, pastSelves) ? bounded(thinned(pool, bestRound), pastSelves, bestRound) : pool;
}

/** How a stored pool contradicts its run, if it does. */
export function poolContradiction(
  { members, points }: OpponentPool,
  { selfPlay, opponents }: Opposition,
  round: number,
): string | undefined {
  if (points.length !== members.length || points.some((row) => row.length !== members.length)) {
    return "its table of results does not fit its pool of rivals";
  }
  const selves = members.slice(opponents.length).map(({ self }) => self);
  if (opponents.some((spec, at) => members[at]?.name !== spec || members[at].self !== undefined)) {
    return "its pool does not hold the run's opponents";
  }
  const fits = (self: PastSelf | undefined, at: number): boolean =>
    self !== undefined &&
    self.round <= round &&
    self.round > (selves[at - 1]?.round ?? -1) &&
    (self.policy !== undefined) === selfPlay;
  return selves.length > 0 && selves.every(fits) ? undefined : "its pool does not hold past selves of this run";
}

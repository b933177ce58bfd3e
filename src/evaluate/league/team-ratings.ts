import { groupBy, mean, sum } from "../../core/lists.js";
import type { Interval } from "../results.js";
import { intervalOf } from "../statistics/interval.js";
import type { Field } from "./field.js";
import { drawsOf, solosOf, visitsOf } from "./team-games.js";

/** A host counts as having had this many more guests, to whom it was an average host. */
const HOST_PRIOR = 1;
const SWEEPS = 50;
/** A guest's spread is taken as if it had this many more visits, with the spread of the whole league. */
const SPREAD_PRIOR = 4;
/** Visits that all happen to end alike do not show that there is no luck. */
const LEAST_SPREAD = 0.02;

/** What a guest added to its host's own score on the same draw. */
export interface Visit {
  readonly guest: string;
  readonly host: string;
  readonly gain: number;
}

/** A player's score alone, on the draws that everyone plays. */
export function soloRating(field: Field, player: string): Interval {
  const solos = solosOf(field, player);
  const scores = drawsOf(field).solo.flatMap((draw) => solos.get(draw)?.scores ?? []);
  return { mean: scores.length === 0 ? 0 : mean(scores), ...intervalOf(scores, [0, 1]) };
}

export function visitsIn(field: Field): Visit[] {
  return field.playing.flatMap((guest) =>
    visitsOf(field, guest).flatMap(({ task: { players, draw }, scores }) => {
      const alone = solosOf(field, players[1]).get(draw);
      return alone ? [{ guest, host: players[1], gain: scores[0] - alone.scores[0] }] : [];
    }),
  );
}

/** Student's quantile for a 95% interval, by Fisher's expansion. From 4 degrees of freedom it is within 0.3%. */
function studentDeviate(freedom: number): number {
  return 1.96 + 2.3723 / freedom + 2.8225 / freedom ** 2 + 2.5558 / freedom ** 3;
}

/** Fits each gain as the guest's part plus the host's, and gives the hosts' parts: a weak host gains from anybody. */
function hostParts(visits: readonly Visit[]): Map<string, number> {
  const [byGuest, byHost] = [groupBy(visits, ({ guest }) => guest), groupBy(visits, ({ host }) => host)];
  const [guests, hosts] = [new Map<string, number>(), new Map<string, number>()];
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const [id, own] of byGuest) guests.set(id, mean(own.map(({ gain, host }) => gain - (hosts.get(host) ?? 0))));
    for (const [id, own] of byHost) {
      hosts.set(id, sum(own.map(({ gain, guest }) => gain - (guests.get(guest) ?? 0))) / (own.length + HOST_PRIOR));
    }
  }
  return hosts;
}

/** By guest, what it would add to an average host. */
export function valuesOf(visits: readonly Visit[]): Map<string, Interval> {
  const hosts = hostParts(visits);
  const guests = [...groupBy(visits, ({ guest }) => guest)].map(([id, own]) => {
    const gains = own.map(({ gain, host }) => gain - (hosts.get(host) ?? 0));
    const value = mean(gains);
    return { id, value, count: gains.length, squares: sum(gains.map((gain) => (gain - value) ** 2)) };
  });
  // The hosts' parts were fitted to the same visits, which hides some of their spread and adds doubt of its own.
  const freedom = visits.length - guests.length;
  const inflation = freedom / Math.max(1, freedom - hosts.size + 1);
  const pooled = Math.max(LEAST_SPREAD ** 2, sum(guests.map(({ squares }) => squares)) / Math.max(1, freedom));
  return new Map(
    guests.map(({ id, value, count, squares }) => {
      const ownFreedom = count - 1 + SPREAD_PRIOR;
      const variance = (inflation ** 2 * (squares + SPREAD_PRIOR * pooled)) / ownFreedom;
      const margin = count < 3 ? 2 : studentDeviate(ownFreedom) * Math.sqrt(variance / count);
      const at = (offset: number): number => Math.max(-1, Math.min(1, value + offset));
      return [id, { mean: at(0), low: at(-margin), high: at(margin) }];
    }),
  );
}

import { sum } from "../../core/lists.js";
import type { Interval } from "../results.js";
import { fitStrengths, Information, type Model, type Pairing } from "../statistics/bradley-terry.js";
import { asRating, asStrength } from "../statistics/ratings.js";
import { compareText, type Field } from "./field.js";
import type { LeagueResult, LeagueTask } from "./records.js";
import { anchorsOf } from "./tasks.js";

/** The first anchor's rating, in a game that gives none. */
const BASE_RATING = 1500;
/** Under this the scale is squeezed, so that ratings keep their order and stay above the 0 of entries that are out. */
const SQUEEZED_BELOW = 100;
const DEVIATE = 1.96;
/** The mean distance of strengths from their middle, in log odds: what is taken before any is known, and the least. */
const USUAL_SPREAD = 3;
const LEAST_SPREAD = 1.4;
/** The usual spread counts as this many players. */
const USUAL_WEIGHT = 4;
/** The prior's slope is this over the spread. It gave the truest intervals in `bench:rating-intervals`. */
const SLOPE_BY_SPREAD = 1.1;
const REFITS = 3;
/** Under a hundredth of a point. */
const PRECISION = 1e-5;

function squeezed(rating: number): number {
  return rating >= SQUEEZED_BELOW ? rating : SQUEEZED_BELOW / (2 - rating / SQUEEZED_BELOW);
}

/** Under which name, and in which roster, an entry was last entered. */
interface Listing {
  readonly name: string;
  readonly roster: number;
}

/** By entry that is not out, in the order in which they were last entered. */
function listingsOf(field: Field): Map<string, Listing> {
  const listings = new Map<string, Listing>();
  for (const [roster, { entries }] of field.season.rosters.entries()) {
    for (const { id, name } of [...entries].sort((a, b) => compareText(a.name, b.name))) {
      listings.delete(id);
      listings.set(id, { name, roster });
    }
  }
  return new Map([...listings].filter(([id]) => field.isIn(id)));
}

/**
 * By player, its cohort. The first holds each entrant's latest version, and each of the others the versions that one
 * roster replaced. A class improves, so one middle for all would hold the latest versions back.
 */
function cohortsOf(players: readonly string[], listings: ReadonlyMap<string, Listing>): number[] {
  const latest = new Map([...listings].map(([id, { name }]) => [name, id]));
  const rosters = players.map((id) => {
    const listing = listings.get(id);
    return listing === undefined || latest.get(listing.name) === id ? -1 : listing.roster;
  });
  const known = [...new Set([-1, ...rosters])];
  return rosters.map((roster) => known.indexOf(roster));
}

/**
 * Earlier versions' matches count, or an entry whose rivals have all changed would be left with none. But against each
 * entry, only the latest of an entrant's versions that met it counts, so handing in again cannot pile up losses for it.
 */
function matchesThatCount(field: Field, listings: ReadonlyMap<string, Listing>, anchors: string[]): LeagueResult[] {
  const replaced = new Set<LeagueResult>();
  const versions = new Map<string, string>();
  for (const [id, { name }] of [...listings].reverse()) {
    for (const result of field.allGamesOf(id)) {
      const rival = result.task.players.find((player) => player !== id) as string;
      const key = `${rival} ${name}`;
      if (!versions.has(key)) versions.set(key, id);
      if (versions.get(key) !== id && !anchors.includes(rival)) replaced.add(result);
    }
  }
  const counts = (player: string): boolean => listings.has(player) || anchors.includes(player);
  return field.rated.filter((result) => !replaced.has(result) && result.task.players.every(counts));
}

/** With an odd number of sides, one player has a side more than the other. */
function advantageIn({ seats, sides = [] }: LeagueTask): number {
  const seconds = sum(sides.map(([agent]) => seats[agent]));
  return Math.log((sides.length - seconds) / seconds);
}

/**
 * A logistic prior, written as a win and a loss against an imagined player for each cohort. That player is fitted too, so
 * the prior draws entrants to their own middle and not to some set rating. The anchors together count as one more entrant.
 */
function withPrior({ pairings, fixed }: Model, cohorts: readonly number[], spread: number): Model {
  const share = 1 / fixed.filter((strength) => strength !== undefined).length;
  const slope = SLOPE_BY_SPREAD / spread;
  const all = [...new Set(cohorts)];
  const prior = fixed.flatMap((strength, first) => {
    const [points, own] = strength === undefined ? [1, [cohorts[first]]] : [share, all];
    return own.map((cohort): Pairing => ({ first, second: fixed.length + cohort, won: points, lost: points, slope }));
  });
  return { pairings: [...pairings, ...prior], fixed: [...fixed, ...all.map(() => undefined)] };
}

/** The prior's width is learnt from the league, since one that suits a close field would flatten a wide one. */
function fitWithPrior(matches: Model, cohorts: readonly number[]): { model: Model; strengths: number[] } {
  let model = withPrior(matches, cohorts, USUAL_SPREAD);
  let strengths = fitStrengths(model, [], PRECISION);
  for (let refit = 0; refit < REFITS; refit++) {
    const middle = strengths[matches.fixed.length];
    const distances = matches.fixed.flatMap((given, at) =>
      given === undefined && cohorts[at] === 0 ? Math.abs(strengths[at] - middle) : [],
    );
    const spread = (sum(distances) + USUAL_WEIGHT * USUAL_SPREAD) / (distances.length + USUAL_WEIGHT);
    model = withPrior(matches, cohorts, Math.max(LEAST_SPREAD, spread));
    strengths = fitStrengths(model, strengths, PRECISION);
  }
  return { model, strengths };
}

/** The Bradley-Terry fit of a season's matches. */
export class MatchRatings {
  /** The matches that it rests on. */
  readonly results: readonly LeagueResult[];
  private readonly indices: Map<string, number>;
  private readonly strengths: readonly number[];
  private readonly information: Information;

  constructor(field: Field) {
    const anchors = anchorsOf(field.season.game);
    const given = anchors.map(({ rating }) => rating);
    if (anchors.every(({ rating }) => rating === undefined)) given[0] = BASE_RATING;
    const [policies, listings] = [anchors.map(({ policy }) => policy), listingsOf(field)];
    const players = [...policies, ...[...listings.keys()].sort()];
    this.indices = new Map(players.map((player, at) => [player, at]));
    this.results = matchesThatCount(field, listings, policies);
    const matches = this.results.map(({ task, scores: [won, lost] }): Pairing => {
      const [first, second] = task.players.map((player) => this.indexOf(player));
      return { first, second, won, lost, advantage: advantageIn(task), slope: 1 };
    });
    const fixed = players.map((_, at) => (given[at] === undefined ? undefined : asStrength(given[at])));
    const { model, strengths } = fitWithPrior({ pairings: matches, fixed }, cohortsOf(players, listings));
    this.strengths = strengths;
    this.information = new Information(model, strengths);
  }

  strengthOf(player: string): number {
    return this.strengths[this.indexOf(player)];
  }

  /** The variance of its strength if all others were known, which is quick to find. */
  doubtOf(player: string): number {
    return this.information.ownVariances[this.indexOf(player)];
  }

  ratingOf(player: string): Interval {
    const margin = DEVIATE * Math.sqrt(this.information.varianceOf(this.indexOf(player)));
    const at = (offset: number): number => squeezed(asRating(this.strengthOf(player) + offset));
    return { mean: at(0), low: at(-margin), high: at(margin) };
  }

  private indexOf(player: string): number {
    return this.indices.get(player) as number;
  }
}

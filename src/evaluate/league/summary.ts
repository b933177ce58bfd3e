import { groupBy, mean } from "../../core/lists.js";
import type { Interval } from "../results.js";
import { compareText, Field, resultsOf } from "./field.js";
import { MatchRatings } from "./match-ratings.js";
import type { Entry, Season } from "./records.js";
import type { Meeting, SeasonSummary, Standing, Standings } from "./standings.js";
import { anchorsOf } from "./tasks.js";
import { soloRating, valuesOf, visitsIn } from "./team-ratings.js";

const UNRATED: Interval = { mean: 0, low: 0, high: 0 };

/** What matches and teams each work out in their own way. */
interface Rater extends Pick<Standings, "kind" | "method"> {
  readonly episodes: readonly { readonly player: string; readonly other: string; readonly score: number }[];
  readonly values?: ReadonlyMap<string, Interval>;
  ratingOf(player: string): Interval;
}

function matchRater(field: Field): Rater {
  const ratings = new MatchRatings(field);
  return {
    kind: "matches",
    method:
      "Ratings are Bradley-Terry strengths on the Elo scale, fitted to all matches at once, with 95% intervals. " +
      "A lead of 200 points means winning about three games in four. Built-in policies fix the scale.",
    episodes: ratings.results.flatMap(({ task: { players }, scores }) =>
      players.map((player, at) => ({ player, other: players[1 - at], score: scores[at] })),
    ),
    ratingOf: (player) => ratings.ratingOf(player),
  };
}

function teamRater(field: Field): Rater {
  const visits = visitsIn(field);
  return {
    kind: "teams",
    method:
      "A rating is the mean score alone, on the same seeds for all. A value is what an entrant adds to an average " +
      "entrant's score by playing half of that team's agents. Both have 95% intervals.",
    episodes: visits.map(({ guest, host, gain }) => ({ player: guest, other: host, score: gain })),
    values: valuesOf(visits),
    ratingOf: (player) => soloRating(field, player),
  };
}

function standingOf(field: Field, rater: Rater, { id, name, notes, refusal }: Entry): Standing {
  const status = refusal ?? field.whyOut(id) ?? (field.isIn(id) ? "ok" : "It has not played its check yet.");
  const value = status === "ok" ? rater.values?.get(id) : undefined;
  return {
    ...{ id, name, ...(notes !== undefined && { notes }), status },
    ...{ rating: status === "ok" ? rater.ratingOf(id) : UNRATED, ...(value && { value }) },
    ...{ episodes: field.gamesOf(id).length, failed: field.failuresOf(id).length },
  };
}

function bestFirst(a: Standing, b: Standing): number {
  return (
    Number(b.status === "ok") - Number(a.status === "ok") ||
    b.rating.mean - a.rating.mean ||
    (b.value?.mean ?? 0) - (a.value?.mean ?? 0) ||
    compareText(a.name, b.name)
  );
}

function meetingsOf({ episodes }: Rater, players: ReadonlySet<string>): Meeting[] {
  const shown = episodes.filter(({ player, other }) => players.has(player) && players.has(other));
  return [...groupBy(shown, ({ player, other }) => `${player} ${other}`).values()].map((own) => {
    const [{ player, other }] = own;
    return { player, other, episodes: own.length, mean: mean(own.map(({ score }) => score)) };
  });
}

export function standingsOf(season: Season): Standings {
  const field = new Field(season);
  const rater = field.hasMatches ? matchRater(field) : teamRater(field);
  const names = anchorsOf(season.game).map(({ policy }) => policy);
  const anchors = names
    .filter((name) => field.hasMatches || field.gamesOf(name).length > 0)
    .map((name) => ({ name, rating: rater.ratingOf(name) }));
  return {
    kind: rater.kind,
    method: rater.method,
    standings: field.entries.map((entry) => standingOf(field, rater, entry)).sort(bestFirst),
    anchors: anchors.sort((a, b) => b.rating.mean - a.rating.mean),
    meetings: meetingsOf(rater, new Set([...field.playing, ...names])),
  };
}

export function summaryOf(season: Season): Omit<SeasonSummary, "number" | "secretDigest" | "ended"> {
  const present = standingsOf(season);
  const history = season.rosters.map(({ date }, at, rosters) => {
    const then = at === rosters.length - 1 ? present : standingsOf({ ...season, rosters: rosters.slice(0, at + 1) });
    return { date, standings: then.standings };
  });
  return { ...present, history, results: resultsOf(season) };
}

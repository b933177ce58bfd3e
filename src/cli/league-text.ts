import { counted } from "../core/words.js";
import { hasFailed } from "../evaluate/league/field.js";
import type { LeagueResult } from "../evaluate/league/records.js";
import { isRanked, placesIn } from "../evaluate/league/site/public-season.js";
import type { SiteSeason } from "../evaluate/league/site/site.js";
import type { Anchor, Standing } from "../evaluate/league/standings.js";
import { asGap, asScore, asWhole, type Format } from "../evaluate/report/format.js";
import type { Interval } from "../evaluate/results.js";
import { printable, table } from "./output.js";

function cells(interval: Interval | undefined, show: Format): string[] {
  if (interval === undefined) return ["-", "-"];
  return [show(interval.mean), `${show(interval.low)} to ${show(interval.high)}`];
}

/** The built-in anchors stand among the entrants, without a rank. */
function rankedRows({ kind, standings, anchors }: SiteSeason): string[][] {
  const ranked = standings.filter(isRanked);
  const places = placesIn(standings);
  if (ranked.length === 0) return [];
  const show = kind === "matches" ? asWhole : asScore;
  const hasValues = ranked.some(({ value }) => value !== undefined);
  const entrantRow = ({ name, rating, value, episodes, failed }: Standing): string[] => [
    `${places.get(name)}`,
    name,
    ...cells(episodes === 0 ? undefined : rating, show),
    ...(hasValues ? cells(value, asGap) : []),
    `${episodes}`,
    `${failed}`,
  ];
  const anchorRow = ({ name, rating }: Anchor): string[] => [
    "",
    `${name} (built in)`,
    ...(kind === "matches" && rating.low === rating.high ? [show(rating.mean), "fixed"] : cells(rating, show)),
  ];
  const waiting = [...anchors].sort((a, b) => b.rating.mean - a.rating.mean);
  const rows = ranked.flatMap((standing) => {
    const above = waiting.filter(({ rating }) => rating.mean > standing.rating.mean).length;
    return [...waiting.splice(0, above).map(anchorRow), entrantRow(standing)];
  });
  const measures = [kind === "matches" ? "Rating" : "Alone", "95% interval"];
  const values = hasValues ? ["Value in teams", "95% interval"] : [];
  return [["Rank", "Entrant", ...measures, ...values, "Episodes", "Failed"], ...rows, ...waiting.map(anchorRow)];
}

export function leagueLines(title: string, season: SiteSeason, played: number): string[] {
  const { number, standings, results, ended } = season;
  const ranked = rankedRows(season);
  const out = standings.filter((standing) => !isRanked(standing)).map(({ name, status }) => [name, status]);
  const episodes = `${counted(played, "episode")} played now, and ${results.length} in all`;
  return [
    printable(
      `${title}, season ${number}${ended ? " (ended)" : ""}: ${counted(standings.length, "entrant")}, ${episodes}.`,
    ),
    ...(ranked.length === 0 ? [] : ["", ...table(ranked)]),
    ...(out.length === 0 ? [] : ["", ...table([["Not ranked", "Reason"], ...out])]),
    "",
  ];
}

/** For the organiser alone: why each entrant first failed in a rated episode, which the site withholds until the end. */
export function failureLines(
  { standings }: SiteSeason,
  results: readonly LeagueResult[],
  replayPath: (result: LeagueResult) => string,
): string[] {
  return standings.flatMap(({ id, name }) => {
    const first = results.find((result) => result.task.kind !== "check" && hasFailed(result, id));
    if (first?.failure === undefined) return [];
    const { step, reason } = first.failure;
    return [
      printable(`"${name}" failed at step ${step} of a rated episode: ${reason}`),
      printable(`  Its replay is ${replayPath(first)}.`),
    ];
  });
}

// Plays leagues of simulated players, whose true strengths are known, and says how often the intervals hold them.
// Usage: npm run bench:rating-intervals
import { mean } from "../src/core/lists.js";
import { standingsOf } from "../src/evaluate/league/summary.js";
import { emptySeason, lastPlayed, rankCorrelation, withRoster } from "../src/evaluate/league/testing/seasons.js";
import { graded, simulatedMatches, simulatedTeams } from "../src/evaluate/league/testing/simulated.js";
import type { Interval } from "../src/evaluate/results.js";
import { cogsguard } from "../src/games/cogsguard/index.js";
import { empire } from "../src/games/empire/index.js";

/** About this many intervals are counted in each row. */
const INTERVALS = 500;

const MATCHES: readonly (readonly [count: number, least: number, most: number, size: string])[] = [
  [3, 1900, 2300, "small"],
  [10, 1600, 2600, "small"],
  [100, 1900, 2400, "small"],
  [100, 1600, 2600, "small"],
  [100, 1300, 3300, "small"],
  [100, 500, 4500, "small"],
  [100, 1600, 2600, "medium"],
];

interface League {
  readonly episodes: number;
  readonly rows: readonly { readonly found: Interval; readonly truth: number }[];
}

function report(label: string, count: number, play: (secret: number) => League): void {
  const leagues = Array.from({ length: Math.min(60, Math.ceil(INTERVALS / count)) }, (_, secret) => play(secret));
  const rows = leagues.flatMap((league) => league.rows);
  const held = mean(rows.map(({ found, truth }) => Number(found.low <= truth && truth <= found.high)));
  const margin = mean(rows.map(({ found }) => (found.high - found.low) / 2));
  const correlations = leagues.map(({ rows }) =>
    rankCorrelation(
      rows.map(({ found }) => found.mean),
      rows.map(({ truth }) => truth),
    ),
  );
  console.log(
    `${label.padEnd(40)}${Math.max(...leagues.map(({ episodes }) => episodes))} episodes,`,
    `${(100 * held).toFixed(0)}% held, ±${margin.toPrecision(3)},`,
    `rank correlation ${mean(correlations).toFixed(3)}`,
  );
}

for (const [count, least, most, size] of MATCHES) {
  const truth = graded(count, least, most);
  report(`${count} from ${least} to ${most}, ${size}`, count, (secret) => {
    const play = simulatedMatches(empire, truth, secret);
    const season = withRoster(emptySeason(empire, { size }), Object.keys(truth), play);
    const rows = standingsOf(season).standings.map(({ id, rating }) => ({ found: rating, truth: truth[id] }));
    return { episodes: lastPlayed(season).length, rows };
  });
}

for (const count of [3, 10, 100]) {
  const truth = graded(count, 0.2, 0.8);
  report(`values of ${count} from 0.2 to 0.8`, count, (secret) => {
    const season = withRoster(emptySeason(cogsguard), Object.keys(truth), simulatedTeams(truth, secret));
    const { standings } = standingsOf(season);
    const rows = standings.flatMap(({ id, value }) => (value ? [{ found: value, truth: (truth[id] - 0.5) / 2 }] : []));
    return { episodes: lastPlayed(season).length, rows };
  });
}

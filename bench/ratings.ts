// Plays Empire leagues of 100 entrants with graded handicaps, and says how well they are ranked.
// It also plays level 0 against level 50, since a handicap that costs no games cannot be ranked by them.
// Usage: npm run bench:ratings [-- --handicaps late,stop,idle,slip --secrets 3 --size small --policy starter]
import { parseArgs } from "node:util";
import { z } from "zod";
import { parseInput, whole } from "../src/core/config.js";
import { mean } from "../src/core/lists.js";
import { standingsOf } from "../src/evaluate/league/summary.js";
import { matchTask, tableOf } from "../src/evaluate/league/tasks.js";
import { emptySeason, lastPlayed, rankCorrelation, withRoster } from "../src/evaluate/league/testing/seasons.js";
import { rotations } from "../src/evaluate/plan.js";
import { empire } from "../src/games/empire/index.js";
import { HANDICAPS, realPlay } from "./ratings/players.js";

const text = { type: "string" } as const;
const { handicaps, secrets, size, policy } = parseInput(
  "option",
  z.strictObject({
    handicaps: z
      .string()
      .default("late,stop,idle,slip")
      .transform((list) => list.split(","))
      .pipe(z.array(z.enum(Object.keys(HANDICAPS)))),
    secrets: whole(1, 1000, 3, "Leagues for each handicap."),
    size: z.string().default("small"),
    policy: z.string().default("starter"),
  }),
  { ...parseArgs({ options: { handicaps: text, secrets: text, size: text, policy: text } }).values },
);

const SEEDS = 100;

/** The mean score of level 0 against level 50, from both places on each seed. */
function leadOver(handicap: string): number {
  const play = realPlay(empire, { size }, 0);
  const table = tableOf(empire, { size });
  const [rotation] = rotations(table.sides.length);
  const pair = [0, 50].map((level) => `${policy}:${handicap}:${level}`);
  const scoreOf = (players: string[], draw: number): number =>
    play(matchTask(table, players, rotation, draw)).scores[players.indexOf(pair[0])];
  return mean([...Array(SEEDS).keys()].flatMap((draw) => [scoreOf(pair, draw), scoreOf([...pair].reverse(), draw)]));
}

for (const handicap of handicaps) {
  const leagues = Array.from({ length: secrets }, (_, secret) => {
    // A league takes its entries in the order of their ids, which here must say nothing of their strength.
    const names = Array.from({ length: 100 }, (_, level) => `${policy}:${handicap}:${level}`);
    const ids = names.map((_, level) => String((level * 37 + secret) % 100));
    const play = realPlay(empire, { size }, secret);
    const season = withRoster(emptySeason(empire, { size }), ids, (task) =>
      play({ ...task, players: task.players.map((id) => names[ids.indexOf(id)] ?? id) }),
    );
    const { standings } = standingsOf(season);
    const ratings = standings.map(({ rating }) => rating.mean);
    const strengths = standings.map(({ id }) => -ids.indexOf(id));
    return { correlation: rankCorrelation(ratings, strengths), episodes: lastPlayed(season).length };
  });
  const correlations = leagues.map(({ correlation }) => correlation);
  console.log(
    `${policy}:${handicap}: rank correlation ${mean(correlations).toFixed(3)}`,
    `(${correlations.map((each) => each.toFixed(3)).join(", ")}),`,
    `in at most ${Math.max(...leagues.map(({ episodes }) => episodes))} episodes.`,
    `Level 0 scores ${leadOver(handicap).toFixed(2)} against level 50.`,
  );
}

// Plays Empire leagues of 100 entrants with graded handicaps, and says how well they are ranked.
// Usage: npm run bench:ratings [-- --handicaps idle,late,stop --secrets 3 --size small --policy starter]
import { parseArgs } from "node:util";
import { z } from "zod";
import { parseInput, whole } from "../src/core/config.js";
import { mean } from "../src/core/lists.js";
import { standingsOf } from "../src/evaluate/league/summary.js";
import { emptySeason, lastPlayed, rankCorrelation, withRoster } from "../src/evaluate/league/testing/seasons.js";
import { empire } from "../src/games/empire/index.js";
import { HANDICAPS, realPlay } from "./ratings/players.js";

const text = { type: "string" } as const;
const { handicaps, secrets, size, policy } = parseInput(
  "option",
  z.strictObject({
    handicaps: z
      .string()
      .default("idle,late,stop")
      .transform((list) => list.split(","))
      .pipe(z.array(z.enum(Object.keys(HANDICAPS)))),
    secrets: whole(1, 1000, 3, "Leagues for each handicap."),
    size: z.string().default("small"),
    policy: z.string().default("starter"),
  }),
  { ...parseArgs({ options: { handicaps: text, secrets: text, size: text, policy: text } }).values },
);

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
    `in at most ${Math.max(...leagues.map(({ episodes }) => episodes))} episodes`,
  );
}

// Measures the ratings of Empire's anchors, with `random` held at its own. Neighbouring anchors hardly ever take a game
// from each other, so they play a league among other policies and handicapped ones, which fill the gaps.
// Usage: npm run bench:anchors [-- --size small --games 120]
import { parseArgs } from "node:util";
import { z } from "zod";
import { parseInput, whole } from "../src/core/config.js";
import { standingsOf } from "../src/evaluate/league/summary.js";
import { anchorsOf } from "../src/evaluate/league/tasks.js";
import { emptySeason, lastPlayed, withRoster } from "../src/evaluate/league/testing/seasons.js";
import { empire } from "../src/games/empire/index.js";
import { realPlay } from "./ratings/players.js";

const text = { type: "string" } as const;
const { size, games } = parseInput(
  "option",
  z.strictObject({ size: z.string().default("small"), games: whole(2, 10_000, 120, "Games for each player.") }),
  { ...parseArgs({ options: { size: text, games: text } }).values },
);

const held = anchorsOf(empire).filter(({ policy }) => policy === "random");
const others = anchorsOf(empire).filter((anchor) => !held.includes(anchor));
const base = "marshal?budget=0";
const fillers = ["starter", "medium", "hard", "expert", base].flatMap((policy) =>
  ["idle:50", "idle:85", "late:15"].map((handicap) => `${policy}:${handicap}`),
);
const weakest = [92, 96, 98, 99].map((level) => `starter:idle:${level}`);
const players = [...others.map(({ policy }) => policy), "noop", "starter", "trained", base, ...fillers, ...weakest];
const game = { ...empire, anchors: held };
const season = withRoster(emptySeason(game, { size }), players, realPlay(empire, { size }, 1), games);

console.log(`${lastPlayed(season).length} episodes, with random held at ${held[0].rating}`);
for (const { name, rating } of standingsOf(season).standings) {
  const [mean, low, high] = [rating.mean, rating.low, rating.high].map(Math.round);
  const listed = others.find(({ policy }) => policy === name);
  console.log(`${name.padEnd(26)}${mean} (${low} to ${high})${listed ? `, listed as ${listed.rating}` : ""}`);
}

// Plays Empire's CPUs against each other and checks that the game is balanced. Exits with 1 if a target is missed.
// Usage: npm run bench:balance [-- --games 1000 --only ladder,easy,seats,endings,worth,speed --config '{"army":{"most":20}}']
import { parseArgs } from "node:util";
import { resolveName } from "../src/core/names.js";
import { BASIC_DIFFICULTIES, DIFFICULTIES } from "../src/games/empire/config/schema.js";
import { boardFor, SIZES, type Size } from "../src/games/empire/map/board.js";
import { FORGOABLE } from "../src/games/empire/policies/ablated-cpu.js";
import { TECH_NAMES } from "../src/games/empire/rules/techs.js";
import type { EmpireStats } from "../src/games/empire/stats/stats.js";
import { conductOf } from "../src/games/empire/testing/conduct.js";
import { STAGE_NAMES } from "../src/games/empire/vocabulary.js";
import { make } from "../src/runtime/env.js";
import { Episode } from "../src/runtime/episode.js";

const { values: options } = parseArgs({
  options: {
    games: { type: "string", default: "1200" },
    only: { type: "string", default: "ladder,easy,seats,endings,worth,speed" },
    config: { type: "string", default: "{}" },
  },
});
const GAMES = Number(options.games);
const CHANGES = JSON.parse(options.config);

/** On the small map. On the others the stronger must score above its fair share. */
const LADDER = [
  ["expert", "hard", 0.9],
  ["hard", "medium", 0.65],
  ["medium", "easy", 0.75],
  ["easy", "random", 0.6],
] as const;
/** Shares of the tiles that `medium` holds in its place at ticks 150 and 300, and of its own games. */
const EASY = { mostTiles: 0.7, mostAttacks: 0.25 };
const MOST_SEAT_BIAS = 0.05;
const ENDING_SHARES = { least: 0.05, most: 0.7 };
const MOST_SCORE_WITHOUT = 0.47;
const LEAST_GAMES_A_SECOND = 300;

/** A game's stats, and the seat of the player being measured. */
type Played = EmpireStats & { readonly seat: number };

const isCpu = (player: string): boolean => DIFFICULTIES.some((difficulty) => difficulty === player);
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
const mean = <T>(items: readonly T[], value: (item: T) => number | boolean): number =>
  items.reduce((sum, item) => sum + Number(value(item)), 0) / items.length;

function report(label: string, figures: string, met: boolean): void {
  console.log(`${label.padEnd(36)}${figures}${met ? "" : "  MISSED"}`);
  if (!met) process.exitCode = 1;
}

/** Plays one player against a field of another, in each seat by turns, with a new seed for each game. */
function play(size: Size, player: string, field: string): Played[] {
  const count = boardFor(size).seats;
  const tables = Array.from({ length: count }, (_, seat) => {
    const players = Array.from({ length: count }, (_, each) => (each === seat ? player : field));
    const seats = players.map((each) => (isCpu(each) ? each : "agent"));
    return { env: make("empire", { ...CHANGES, size, seats }), policies: players.filter((each) => !isCpu(each)) };
  });
  return Array.from({ length: GAMES }, (_, seed) => {
    const { env, policies } = tables[seed % count];
    const episode = new Episode(env, { seed, policy: policies });
    while (!episode.done) episode.step();
    return { ...(env.stats() as EmpireStats), seat: seed % count };
  });
}

const matches = new Map<string, Played[]>();

function match(size: Size, player: string, field: string): Played[] {
  const key = `${size} ${player} ${field}`;
  const games = matches.get(key) ?? play(size, player, field);
  matches.set(key, games);
  return games;
}

const scoreIn = (games: readonly Played[]): number => mean(games, ({ seats, seat }) => seats[seat].score);

function ladder(): void {
  for (const size of SIZES) {
    for (const [player, field, least] of LADDER) {
      const score = scoreIn(match(size, player, field));
      const met = size === "small" ? score >= least : score > 1 / boardFor(size).seats;
      report(`${size}: ${player} against ${field}`, score.toFixed(3), met);
    }
  }
}

function easy(): void {
  const seeds = Array.from({ length: GAMES }, (_, seed) => seed);
  for (const size of SIZES) {
    for (const field of ["noop", "easy", "medium"]) {
      const pairing = { size, field, seeds, config: CHANGES };
      const { attacks, tiles } = conductOf({ ...pairing, player: "easy" });
      const medium = conductOf({ ...pairing, player: "medium" });
      const shares = ([150, 300] as const).map((tick) => tiles[tick] / medium.tiles[tick]);
      const figures = `attacks in ${percent(attacks)}, with ${shares.map(percent).join(" and ")} of medium's tiles`;
      const met = attacks <= EASY.mostAttacks && Math.max(...shares) <= EASY.mostTiles;
      report(`${size}: easy against ${field}`, figures, met);
    }
  }
}

function seats(): void {
  for (const size of SIZES) {
    for (const player of DIFFICULTIES) {
      const games = match(size, player, player);
      const scores = boardFor(size).starts.map((_, seat) => mean(games, (game) => game.seats[seat].score));
      const fair = scores.every((score) => Math.abs(score - 1 / scores.length) <= MOST_SEAT_BIAS);
      report(`${size}: all ${player}, by seat`, scores.map(percent).join(" "), fair);
    }
  }
}

function reportOccurrence(size: Size, games: readonly Played[]): void {
  const share = (has: (seat: Played["seats"][number]) => boolean): number =>
    mean(games, (game) => game.seats.some(has));
  const stages: readonly string[] = STAGE_NAMES;
  const shares = [
    ...stages.map((name, stage) => [name, share((seat) => stages.indexOf(seat.highestStage) >= stage)] as const),
    ...FORGOABLE.map((name) => [name, share((seat) => (seat.built[name] ?? seat.raised[name]) > 0)] as const),
    ...TECH_NAMES.map((name) => [name, share((seat) => seat.techs.includes(name))] as const),
  ].sort((a, b) => a[1] - b[1]);
  const rarest = shares.slice(0, 3).map(([name, each]) => `${name} ${percent(each)}`);
  report(`${size}: rarest, share of games`, rarest.join(", "), shares[0][1] > 0);
}

/** A round robin: each pair of `easy`, `medium` and `hard` once, mirror games included. */
function endings(): void {
  for (const size of SIZES) {
    const games = BASIC_DIFFICULTIES.flatMap((field, at) =>
      BASIC_DIFFICULTIES.slice(at).flatMap((player) => match(size, player, field)),
    );
    for (const ending of ["conquest", "domination", "technology", "time"]) {
      const share = mean(games, (game) => game.ending === ending);
      const met = share <= ENDING_SHARES.most && (ending === "time" || share >= ENDING_SHARES.least);
      report(`${size}: ended by ${ending}`, percent(share), met);
    }
    report(`${size}: turns a game`, mean(games, ({ turns }) => turns).toFixed(0), true);
    reportOccurrence(size, games);
  }
}

function worth(): void {
  for (const name of FORGOABLE) {
    const score = scoreIn(match("small", `hard?without=${name}`, "hard"));
    report(`small: hard without ${name}`, score.toFixed(3), score < MOST_SCORE_WITHOUT);
  }
}

function speed(): void {
  const env = make("empire", CHANGES);
  const start = performance.now();
  for (let seed = 0; seed < GAMES; seed++) {
    const episode = new Episode(env, { seed, policy: "medium" });
    while (!episode.done) episode.step();
  }
  const rate = (1000 * GAMES) / (performance.now() - start);
  report("small: medium games a second", `${rate.toFixed(0)}, with observations`, rate >= LEAST_GAMES_A_SECOND);
}

const PARTS: Readonly<Record<string, () => void>> = { speed, ladder, easy, seats, endings, worth };
console.log(`${GAMES} games a row`);
for (const part of options.only.split(",")) PARTS[resolveName("part", part, Object.keys(PARTS))]();

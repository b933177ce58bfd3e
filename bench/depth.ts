// Asks whether Empire has one best strategy, in duels. It trains best responses to `marshal?budget=0` and then to the
// equilibrium of all that it has found (double oracle), and prints who beats whom on other seeds. Fresh responses then try
// to beat all of that table's equilibrium, and join a last table. A response is a tuning of the marshal's base strategy.
// The same options always give the same result.
// Usage: npm run bench:depth [-- --config '{"army":{"most":20}}' --rounds 8 --generations 5 --fresh 25 --seeds 100 --seed 300000]
import { parseArgs } from "node:util";
import { z } from "zod";
import { parseInput, whole } from "../src/core/config.js";
import { InputError } from "../src/core/errors.js";
import { Random, Stream } from "../src/core/random.js";
import { OPENING, type Tuning } from "../src/games/empire/policies/marshal/tuning.js";
import { Duels } from "./empire/duels.js";
import { equilibriumOf, rowAt, sharesOf } from "./empire/equilibrium.js";
import { changesIn, Evolution, RANGES } from "./empire/evolution.js";
import { KINDS } from "./empire/kinds.js";

interface Entry {
  readonly name: string;
  readonly tuning: Tuning;
}

const text = { type: "string" } as const;
const options = parseInput(
  "option",
  z.strictObject({
    config: z.string().default("{}"),
    rounds: whole(1, 100, 8, "Rounds of best responses."),
    generations: whole(1, 100, 5, "Generations that each kind of strategy gets in a round."),
    fresh: whole(0, 1000, 25, "Generations of each fresh attempt to beat all of the final mixture."),
    seeds: whole(1, 1000, 100, "Seeds for each pair of the table. Each is played with both seatings."),
    seed: whole(0, 1_000_000_000, 300_000, "The first seed. The table, and every other step, takes new ones."),
  }),
  {
    ...parseArgs({ options: { config: text, rounds: text, generations: text, fresh: text, seeds: text, seed: text } })
      .values,
  },
);

/** Games for each tuning of a generation, and for each pair while searching. */
const TRIALS = 4;
const SEARCH_GAMES = 40;
/** Responses that join in a round, if they beat the mixture. */
const JOINERS = 2;
/** A smaller share of the equilibrium is taken for none. */
const LEAST_SHARE = 0.02;
/** The last table's seeds lie this far past the first seed, beyond any that a search takes. */
const LAST_TABLE_OFFSET = 1_000_000;

const config = JSON.parse(options.config);
const duels = new Duels(config, options.seed);
if (duels.world.seats.length !== 2)
  throw new InputError("The search plays duels, so the config must be of the small size.");
const random = new Random().seed(options.seed, Stream.Training);

/** Spreads `count` games over a mixture. */
function rivalsFrom(entries: readonly Entry[], mixture: readonly number[], count: number): Tuning[] {
  const offset = random.fraction();
  return Array.from({ length: count }, (_, at) => entries[rowAt(mixture, (at + offset) / count)].tuning);
}

function train(
  evolution: Evolution,
  entries: readonly Entry[],
  mixture: readonly number[],
  generations: number,
): Tuning {
  for (let generation = 0; generation < generations; generation++) {
    evolution.step(duels.fitnessAgainst(rivalsFrom(entries, mixture, TRIALS)), 1);
  }
  return evolution.tuning;
}

/** The marshal, the strategies of the last equilibrium, and the latest response of each kind that is not among them. */
function search(): Entry[] {
  const lines = KINDS.map(({ name, start, bounds }) => ({
    name,
    evolution: new Evolution({ ...OPENING, ...start }, random, { ...RANGES, ...bounds }),
  }));
  const pool: Entry[] = [{ name: "marshal", tuning: OPENING }];
  const scores = [[0.5]];
  let mixture = [1];
  let latest: Entry[] = [];
  for (let round = 1; round <= options.rounds; round++) {
    const responses = lines.map(({ name, evolution }) => {
      const tuning = train(evolution, pool, mixture, options.generations);
      return {
        name: `${name} ${round}`,
        tuning,
        score: duels.score(tuning, rivalsFrom(pool, mixture, 2 * SEARCH_GAMES)),
      };
    });
    console.log(`Against the mixture: ${responses.map(({ name, score }) => `${name} ${score.toFixed(2)}`).join(", ")}`);
    latest = responses;
    for (const entry of responses.toSorted((a, b) => b.score - a.score).slice(0, JOINERS)) {
      if (entry.score <= 0.5) continue;
      const row = pool.map(({ tuning }) => duels.score(entry.tuning, Array(SEARCH_GAMES).fill(tuning)));
      for (const [at, score] of row.entries()) scores[at].push(1 - score);
      scores.push([...row, 0.5]);
      pool.push(entry);
    }
    mixture = equilibriumOf(scores);
    console.log(`  New mixture: ${mixtureText(pool, mixture)}`);
  }
  const kept = pool.filter((_, at) => at === 0 || mixture[at] >= LEAST_SHARE);
  return [...kept, ...latest.filter((entry) => !kept.includes(entry))];
}

/** Searches without bounds for a tuning that beats every rival, by meeting most often those that it loses to. */
function challenge(start: Tuning, rivals: readonly Entry[]): Tuning {
  const evolution = new Evolution(start, random);
  let losses = rivals.map(() => 0.5);
  for (let generation = 0; generation < options.fresh; generation++) {
    const latest = rivals.map(({ tuning }) => 1 - duels.score(evolution.tuning, Array(2 * TRIALS).fill(tuning)));
    losses = losses.map((loss, at) => loss + (latest[at] - loss) / 3);
    train(evolution, rivals, sharesOf(losses.map((loss) => loss * loss)), 1);
  }
  return evolution.tuning;
}

function mixtureText(entries: readonly Entry[], mixture: readonly number[]): string {
  return entries
    .flatMap(({ name }, at) => (mixture[at] >= LEAST_SHARE ? `${name} ${mixture[at].toFixed(2)}` : []))
    .join(", ");
}

function printTable(head: readonly string[], rows: readonly (readonly string[])[]): void {
  console.log(
    ["", ...[head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`), ""].join("\n"),
  );
}

/** Prints who beats whom, and returns the equilibrium of that table. */
function compare(entries: readonly Entry[], judge: Duels): number[] {
  const { scores, habits } = judge.roundRobin(
    entries.map(({ tuning }) => tuning),
    options.seeds,
  );
  const mixture = equilibriumOf(scores);
  const letterOf = (at: number): string => String.fromCharCode("A".charCodeAt(0) + at);
  printTable(
    ["Row's score against", ...entries.map((_, at) => letterOf(at)), "Mixture", "Soldiers", "Archers", "Wins by"],
    entries.map(({ name }, row) => [
      `${letterOf(row)} ${name}`,
      ...scores[row].map((score, column) => (row === column ? "" : score.toFixed(2))),
      mixture[row] >= LEAST_SHARE ? mixture[row].toFixed(2) : "",
      ...habits[row].cells(),
    ]),
  );
  const best = entries.find((_, row) => scores[row].every((score, column) => row === column || score > 0.5));
  console.log(best ? `${best.name} beats all the others.` : "None beats all the others.");
  return mixture;
}

/** One attempt to beat all these rivals, from each of them. */
function challengersOf(rivals: readonly Entry[]): Entry[] {
  return rivals.map(({ name, tuning: start }) => {
    const tuning = challenge(start, rivals);
    const scores = rivals.map((rival) => `${rival.name} ${duels.pair(tuning, rival.tuning, options.seeds).toFixed(2)}`);
    console.log(`Fresh from ${name}, against ${scores.join(", ")}`);
    return { name: `fresh from ${name}`, tuning };
  });
}

const entries = search();
const mixture = compare(entries, duels);
const judge = new Duels(config, options.seed + LAST_TABLE_OFFSET);
if (options.fresh > 0) {
  entries.push(...challengersOf(entries.filter((_, at) => mixture[at] >= LEAST_SHARE)));
  compare(entries, judge);
}
for (const { name, tuning } of entries) console.log(`${name}: ${changesIn(tuning) || "the opening"}`);
console.log(`${duels.count + judge.count} games`);

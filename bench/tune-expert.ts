// Searches for the numbers of each of the expert CPU's strategies, and prints them for strategies.ts. Each starts from
// its present numbers, and stays within bounds that keep its character. The same options always give the same result.
// Usage: npm run tune:expert [-- --generations 30 --seed 100000 --only boom,land]
import { parseArgs } from "node:util";
import { z } from "zod";
import { parseInput, whole } from "../src/core/config.js";
import { resolveName } from "../src/core/names.js";
import { Random, Stream } from "../src/core/random.js";
import { shapeOf } from "../src/games/empire/arena.js";
import firstTrained from "../src/games/empire/fixtures/trained-v1-neat.json" with { type: "json" };
import { empire } from "../src/games/empire/index.js";
import { SIZES } from "../src/games/empire/map/board.js";
import { writeMask } from "../src/games/empire/observation/mask.js";
import { Observer } from "../src/games/empire/observation/observer.js";
import { Cpu } from "../src/games/empire/policies/cpu.js";
import { Expert } from "../src/games/empire/policies/expert/expert.js";
import { STRATEGIES, STRATEGY_NAMES, type StrategyName } from "../src/games/empire/policies/expert/strategies.js";
import { Objective, OPENING, type Tuning } from "../src/games/empire/policies/marshal/tuning.js";
import { scoreOf } from "../src/games/empire/rules/endings.js";
import { ENDING_NAMES } from "../src/games/empire/state/fields.js";
import type { Seat } from "../src/games/empire/state/seat.js";
import { TRAINED_POLICY, trainedPolicy } from "../src/networks/trained-policy.js";
import { changesIn, Evolution, only, RANGES, type Ranges } from "./empire/evolution.js";
import { basePlayer, Games, type Player } from "./empire/games.js";

interface Character {
  readonly bounds: Partial<Ranges>;
  /** How far a seat has come toward its own kind of win, from 0 to 1. */
  readonly progress?: (games: Games, seat: Seat) => number;
}

const DEFENDED = { match: [50, 200, 20] } as const;
const CHARACTERS: Readonly<Record<StrategyName, Character>> = {
  rush: {
    bounds: {
      buildUpTick: [0, 330, 30],
      attackTick: only(0),
      archerPercent: [70, 100, 10],
      objective: only(Objective.Capital),
    },
  },
  boom: {
    bounds: { ...DEFENDED, buildUpTick: [500, 900, 50], attackTick: only(600), objective: only(Objective.Capital) },
  },
  land: {
    bounds: {
      ...DEFENDED,
      claimPrice: [400, 600, 70],
      buildUpTick: [350, 900, 60],
      attackTick: [450, 900, 60],
      objective: only(Objective.Land),
    },
    progress: (games, seat) => games.landProgress(seat),
  },
  technology: {
    bounds: {
      ...DEFENDED,
      buildUpTick: [600, 1200, 100],
      attackTick: only(1200),
      library: [0, 30, 8],
      colonyStage: [3, 4, 0.5],
      warChest: [0, 10, 4],
    },
    progress: (games, seat) => games.techProgress(seat),
  },
};
/** What it gains for going all the way toward its own kind of win, beside 1 for any win. */
const AIM = 0.6;
const JUDGED_GAMES = 60;

const text = { type: "string" } as const;
const options = parseInput(
  "option",
  z.strictObject({
    generations: whole(0, 10_000, 30, "Generations for each strategy."),
    seed: whole(0, 1_000_000_000, 100_000, "The first seed. Each game of a generation takes the next."),
    only: z.string().default(STRATEGY_NAMES.join()),
  }),
  { ...parseArgs({ options: { generations: text, seed: text, only: text } }).values },
);

const hard: Player = (world, seat, move, seed) => {
  const cpu = new Cpu(world, seat, "hard");
  cpu.reset(seed);
  return () => cpu.decide(move);
};

const network = trainedPolicy(empire, "network", "", TRAINED_POLICY.parse(firstTrained));

/** The first release's `trained`, which takes land far sooner than any CPU. */
const trained: Player = (world, seat, move, seed) => {
  const shape = { ...shapeOf(world.config), agentCount: 1 };
  const observation = new Float32Array(shape.observation.size);
  const mask = new Uint8Array(shape.actions.length);
  const maskView = new DataView(mask.buffer);
  const observer = new Observer(world, seat, observation);
  const random = new Random().seed(seed, Stream.Policy);
  const policy = network.create({ config: world.config, shape, agents: [0], params: {}, random, state: undefined });
  move.aim.clear();
  return () => {
    writeMask(maskView, 0, observer.update());
    move.action = (policy.act([observation], [mask]) as ArrayLike<number>)[0];
  };
};

/** Each strategy falls back on the rush, so that is tuned first. */
const found = { ...STRATEGIES };

function expertPlayer(name: StrategyName, tuning: Tuning): Player {
  const tunings = STRATEGY_NAMES.map((each) => (each === name ? tuning : found[each]));
  return (world, seat, move, seed) => {
    const cpu = new Expert(world, seat, seat.memory, tunings);
    cpu.reset(seed, name);
    return () => cpu.decide(move);
  };
}

const [small, medium, large] = SIZES.map((size) => new Games({ size }));
/** The marshal's opening is there so that each strategy learns to meet a rush. The hardest two count twice. */
const TRIALS = [
  ["small, hard", small, hard],
  ["medium, hard", medium, hard],
  ["large, hard", large, hard],
  ["large, hard", large, hard],
  ["small, trained", small, trained],
  ["small, trained", small, trained],
  ["small, marshal?budget=0", small, basePlayer(OPENING)],
] as const;

function tune(name: StrategyName): Tuning {
  const { bounds, progress } = CHARACTERS[name];
  const evolution = new Evolution(found[name], new Random().seed(options.seed, Stream.Training), {
    ...RANGES,
    ...bounds,
  });
  for (let generation = 0; generation < options.generations; generation++) {
    const fitness = (tuning: Tuning): number =>
      TRIALS.reduce((sum, [, games, field], at) => {
        const seat = games.play(
          expertPlayer(name, tuning),
          field,
          options.seed + generation * TRIALS.length + at,
          generation,
        );
        return sum + games.fitness(seat) + AIM * (progress?.(games, seat) ?? 0) ** 2;
      }, 0);
    evolution.step(fitness, 1.2 - (0.5 * generation) / options.generations);
  }
  return evolution.tuning;
}

for (const given of options.only.split(",")) {
  const name = resolveName("strategy", given, STRATEGY_NAMES) as StrategyName;
  const tuning = tune(name);
  found[name] = tuning;
  console.log(`${name}: { ...OPENING, ${changesIn(tuning)} },`);
  for (const [label, games, field] of new Map(TRIALS.map((trial) => [trial[0], trial])).values()) {
    const wins = Array.from({ length: JUDGED_GAMES }, (_, game) => {
      const seed = options.seed + options.generations * TRIALS.length + game;
      return scoreOf(games.play(expertPlayer(name, tuning), field, seed, game)) === 1
        ? ENDING_NAMES[games.world.ending]
        : null;
    });
    const counts = ENDING_NAMES.flatMap((ending) =>
      ending && wins.includes(ending) ? `${wins.filter((each) => each === ending).length} by ${ending}` : [],
    );
    console.log(`// ${label}: of ${JUDGED_GAMES} other games, it wins ${counts.join(", ") || "none"}`);
  }
}

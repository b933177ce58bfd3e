import { z } from "zod";
import { mergeConfig, unwrap } from "../../src/core/config.js";
import { InputError } from "../../src/core/errors.js";
import type { ConfigInput, Game } from "../../src/core/game.js";
import { LIMITS } from "../../src/core/limits.js";
import type { Random } from "../../src/core/random.js";
import { pick, spread } from "./draws.js";
import { SCENARIOS } from "./scenarios.js";

/** A config changes this percent of its keys. With few, games still develop; with many, extremes meet. */
const CHANGED_PERCENTS = [0, 3, 10, 30, 100];
const LONGEST_LIST = 4;
const USUAL_MOST_STEPS = 5000;
/** One config in this many has episodes of the greatest length. */
const MARATHON_ODDS = 400;

function randomNumber(schema: z.ZodNumber, initial: number, random: Random): number {
  const [least, most] = [schema.minValue ?? 0, schema.maxValue ?? 0];
  const near = (): number => initial * 2 * random.fraction() + random.between(-1, 1);
  const value = pick(random, [() => least, () => most, () => least + spread(random, most - least), near, near])();
  return Math.max(least, Math.min(most, schema.format === "safeint" ? Math.round(value) : value));
}

/** Undefined for text and for lists of groups, which chance alone seldom gets right. Scenarios make those. */
function randomValue(wrapped: z.core.$ZodType, initial: unknown, random: Random): unknown {
  const schema = unwrap(wrapped);
  if (schema instanceof z.ZodNumber) return randomNumber(schema, Number(initial) || 0, random);
  if (schema instanceof z.ZodBoolean) return random.chance(50);
  if (schema instanceof z.ZodEnum) return pick(random, schema.options);
  if (schema instanceof z.ZodUnion) return randomValue(pick(random, schema.options), initial, random);
  if (!(schema instanceof z.ZodArray && schema.element instanceof z.ZodEnum)) return undefined;
  return Array.from({ length: random.between(0, LONGEST_LIST) }, () => randomValue(schema.element, undefined, random));
}

/** One change for each chosen key. A choice among names, such as the observation, is chosen more often than a number. */
function randomChanges(schema: z.ZodObject, defaults: ConfigInput, percent: number, random: Random): ConfigInput[] {
  return Object.entries(schema.shape).flatMap(([key, wrapped]) => {
    const inner = unwrap(wrapped);
    if (inner instanceof z.ZodObject) {
      return randomChanges(inner, defaults[key] as ConfigInput, percent, random).map((change) => ({ [key]: change }));
    }
    const isChosen = random.chance(inner instanceof z.ZodNumber ? percent : Math.max(50, percent));
    const value = isChosen ? randomValue(inner, defaults[key], random) : undefined;
    return value === undefined ? [] : [{ [key]: value }];
  });
}

/** `base` with all the changes that the game accepts, found by halving. */
function withValid(game: Game, base: ConfigInput, changes: readonly ConfigInput[]): ConfigInput {
  const changed = changes.reduce<unknown>(mergeConfig, base) as ConfigInput;
  try {
    game.resolveConfig(changed);
    return changed;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (changes.length <= 1) return base;
    const half = changes.length >> 1;
    return withValid(game, withValid(game, base, changes.slice(0, half)), changes.slice(half));
  }
}

/** A config that the game accepts, in which any key may have any value of its range. */
export function randomConfig(game: Game, random: Random): ConfigInput {
  const defaults = { ...game.resolveConfig({}) };
  const changes = randomChanges(
    game.schema as unknown as z.ZodObject,
    defaults,
    pick(random, CHANGED_PERCENTS),
    random,
  );
  const usualSteps = random.chance(50) ? defaults.maxSteps : 1 + Math.floor(spread(random, USUAL_MOST_STEPS));
  const maxSteps = random.below(MARATHON_ODDS) === 0 ? LIMITS.steps : usualSteps;
  const config = withValid(game, {}, [...changes, { maxSteps }]);
  const scenario = SCENARIOS[game.name]?.changes(config, random) ?? [];
  return scenario.reduce((base, change) => withValid(game, base, [change]), config);
}

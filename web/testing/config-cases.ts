// Random layers of presets and keys, which every entry point must turn into one config. Python's tests draw them too.
import fc from "fast-check";
import { InputError } from "../../src/core/errors.js";
import type { ConfigInput } from "../../src/core/game.js";
import { make } from "../../src/runtime/env.js";

export const SEED = 7;

/** Each spelling of a key, with some values. Many pairs reach into one group, or choose defaults for each other. */
const KEYS: Readonly<Record<string, Readonly<Record<string, readonly unknown[]>>>> = {
  cogsguard: {
    rules: ["standard", "classic"],
    clips: ["hard", "Off", { seeds: 2 }, { Level: "hard", reach: 9 }],
    "clips.level": ["hard", "normal"],
    "Clips.Seeds": [1, 5],
    "clips.reach": [5, 40],
    "clips.strike_every": [7],
    "clips.enabled": [true, false],
    "extractors.model": ["table", "simple"],
    "upkeep.drains_in_aura": [true, false],
    rewards: [["milestones", "credit"], []],
    agents: [1, 4],
    max_steps: [20, 70],
    MaxSteps: [55],
  },
  empire: {
    size: ["small", "Large"],
    Difficulty: ["easy", "hard", "Expert"],
    agents: [0, 1, 2],
    seats: [["hard", "agent"], ["agent", "easy", "agent"], null],
    generator: [{ hills: 5 }],
    "Generator.mountains": [0, 20],
    "cpu.medium.claim_gap": [1, 20],
    shaping: [0, 0.5],
    max_steps: [20, 70],
    MaxSteps: [55],
  },
};

const PRESETS: Readonly<Record<string, readonly [key: string, ...names: string[]]>> = {
  cogsguard: ["rules", "standard", "classic"],
  empire: ["size", "small", "medium", "large"],
};

export interface ConfigCase {
  readonly game: string;
  readonly preset: string;
  /** What follows the preset, each as `key=value`. */
  readonly settings: readonly string[];
  /** The preset and then the settings, as data. */
  readonly layers: readonly ConfigInput[];
}

function casesOf(game: string): fc.Arbitrary<ConfigCase> {
  const [presetKey, ...presets] = PRESETS[game];
  const pairs = Object.entries(KEYS[game]).flatMap(([key, values]) => values.map((value) => [key, value] as const));
  const some = fc.array(fc.constantFrom(...pairs), { minLength: 1, maxLength: 5 });
  return fc.tuple(fc.constantFrom(...presets), some).map(([preset, drawn]) => {
    const given = [["maxSteps", 60] as const, ...drawn];
    const nested = given.map(([key, value]) => key.split(".").reduceRight((inner, name) => ({ [name]: inner }), value));
    return {
      game,
      preset,
      settings: given.map(([key, value]) => `${key}=${typeof value === "string" ? value : JSON.stringify(value)}`),
      layers: [{ [presetKey]: preset }, ...(nested as ConfigInput[])],
    };
  });
}

export const configCases: fc.Arbitrary<ConfigCase> = fc.oneof(...Object.keys(KEYS).map(casesOf));

/** The whole config, and the hash after an episode in which every agent idles. It is null if the config is refused. */
export function outcomeOf(
  game: string,
  given: () => Parameters<typeof make>[1],
): { config: unknown; hash: string } | null {
  try {
    const env = make(game, given());
    env.reset(SEED);
    while (!env.terminated) env.step(Array(env.agentCount).fill(0));
    return { config: env.config, hash: env.hash() };
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

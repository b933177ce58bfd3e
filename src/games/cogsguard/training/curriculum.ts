import type { ConfigInput } from "../../../core/game.js";
import type { Stage } from "../../../core/training.js";
import type { CogsGuardConfig } from "../config/schema.js";
import { limitOf } from "../policies/common/rules.js";
import { ELEMENT_NAMES, Gear } from "../vocabulary.js";

/** Pays for each link of the chain from mining to holding. Gear earns nothing: it must prove its use. */
const SHAPING = {
  rewards: ["milestones", "credit"],
  milestones: { held: 0.2, aligned: 1, scrambled: 0.7 },
  credit: {
    heart: { weight: 0.05, cap: 0.2 },
    aligner: { weight: 0, cap: 0 },
    scrambler: { weight: 0, cap: 0 },
    gained: { weight: 0.03, cap: 0.6 },
    deposited: { weight: 0.01, cap: 0.6 },
  },
} satisfies ConfigInput;

/**
 * Each stage takes away a gift of the one before. Miners are there from the first: a team that has learned to get by
 * without them never tries the miner's station again. A config that names its own reward variants keeps them.
 */
export function curriculum(config: CogsGuardConfig): Stage[] {
  const { agents, rewards, limits } = config;
  const bare = { hp: limits.hp, energy: limits.energy };
  const miner = { ...bare, miner: 1 };
  const aligner = { ...bare, aligner: 1 };
  const ready = { ...aligner, heart: Math.min(3, limits.heart), influence: limitOf(config, Gear.Aligner, "influence") };
  const room = Math.floor(config.stock.limit / ELEMENT_NAMES.length);
  const stock = (heart: number, each: number, germanium = each): ConfigInput => ({
    ...Object.fromEntries(ELEMENT_NAMES.map((name) => [name, Math.min(room, name === "germanium" ? germanium : each)])),
    heart,
  });
  const shaping = rewards.length === 0 ? SHAPING : {};
  /** The kinds take turns, so that a team of any size has its share of each. */
  const team = (...kinds: ConfigInput[]): ConfigInput => ({
    inventories: Array.from({ length: agents }, (_, agent) => kinds[agent % kinds.length]),
  });
  const stage = (name: string, stepLimit: number, passMark: number, keys: ConfigInput): Stage => ({
    name,
    config: { ...shaping, ...keys },
    stepLimit,
    passMark,
  });
  return [
    stage("work", 120, 0.08, { start: team(ready, miner), stock: stock(0, 0) }),
    stage("fetch", 150, 0.08, { start: team(aligner, miner), stock: stock(20, 0) }),
    stage("hire", 150, 0.1, { start: team(aligner, bare), stock: stock(20, 10, 30) }),
    stage("gear", 200, 0.12, { stock: stock(20, 30) }),
    stage("opening", 300, 0.12, {}),
    { name: "whole game", config: shaping, passMark: 1 },
  ];
}

/** Pays the team for holding junctions, and as much as `help` says for the steps that lead there. */
function skillShaping(help: { aligned: number; scrambled: number; gained: number; deposited: number }): ConfigInput {
  const { aligned, scrambled, gained, deposited } = help;
  return {
    rewards: SHAPING.rewards,
    milestones: { held: 1, aligned, scrambled },
    credit: {
      ...SHAPING.credit,
      heart: { weight: 0, cap: 0 },
      gained: { weight: gained, cap: 40 * gained },
      deposited: { weight: deposited, cap: 60 * deposited },
    },
  };
}

/**
 * Skills need no gifts, only shaping. Without pay for the first elements, a team gives up its miners before it has
 * learned to use them. Later the same pay would keep it from the best play, so the last stage pays less.
 */
export function skillStages({ rewards }: CogsGuardConfig): Stage[] {
  const shaping: typeof skillShaping = (help) => (rewards.length === 0 ? skillShaping(help) : {});
  const full = shaping({ aligned: 0.3, scrambled: 0.5, gained: 0.01, deposited: 0.04 });
  const less = shaping({ aligned: 0.1, scrambled: 0.4, gained: 0.003, deposited: 0.02 });
  return [
    { name: "opening", config: full, stepLimit: 150, passMark: 0.07 },
    { name: "full shaping", config: full, passMark: 0.55 },
    { name: "less shaping", config: less, passMark: 1 },
  ];
}

import type { ConfigInput } from "../../../core/game.js";
import type { Stage } from "../../../core/training.js";
import type { CogsGuardConfig } from "../config.js";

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

const FIT = { hp: 100, energy: 20 };
const ALIGNER = { ...FIT, aligner: 1 };
const MINER = { ...FIT, miner: 1 };

function stock(elements: number, heart: number): ConfigInput {
  return { oxygen: elements, carbon: elements, germanium: elements, silicon: elements, heart };
}

/**
 * Each stage takes away a gift of the one before. Miners are there from the first: a team that has learned to get by
 * without them never tries the miner's station again. A config that names its own reward variants keeps them.
 */
export function ladder({ agents, rewards }: CogsGuardConfig): Stage[] {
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
    stage("work", 120, 0.08, { start: team({ ...ALIGNER, heart: 3, influence: 20 }, MINER), stock: stock(0, 0) }),
    stage("fetch", 150, 0.08, { start: team(ALIGNER, MINER), stock: stock(0, 20) }),
    stage("hire", 150, 0.1, { start: team(ALIGNER, FIT), stock: { ...stock(10, 20), germanium: 30 } }),
    stage("gear", 200, 0.12, { stock: stock(30, 20) }),
    stage("opening", 300, 0.12, {}),
    { name: "whole game", config: shaping, passMark: 1 },
  ];
}

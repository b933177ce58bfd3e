import type { ConfigUsage, UnusedKeys } from "../../../core/game.js";
import { STOCK_NAMES } from "../state/fields.js";
import { BASIC_DIFFICULTIES, type Difficulty, type EmpireConfig } from "./schema.js";

export function unusedKeys(config: EmpireConfig, { policies, ignoresRewards }: ConfigUsage): UnusedKeys {
  const { map, difficulty, start } = config;
  const seats = config.seats ?? [];
  const noCpu = seats.every((player) => player === "agent") && "no seat is a CPU's";
  // A CPU also plays as a policy, and marshal looks ahead with the hard one.
  const plays = (cpu: Difficulty): boolean =>
    seats.includes(cpu) || policies.includes(cpu) || (cpu === "hard" && policies.includes("marshal"));
  const isEachSeatGiven = (stock: (typeof STOCK_NAMES)[number]): boolean =>
    seats.every((_, seat) => start.seats[seat]?.[stock] !== undefined);
  return {
    generator: map !== null && "a map is given",
    difficulty: noCpu || (!seats.includes(difficulty) && '"seats" says who plays'),
    shaping: ignoresRewards && "this algorithm reads no reward",
    cpu: !BASIC_DIFFICULTIES.some(plays) && (plays("expert") ? "the expert CPU has no keys" : "no CPU plays"),
    ...Object.fromEntries(BASIC_DIFFICULTIES.map((cpu) => [`cpu.${cpu}`, !plays(cpu) && `no ${cpu} CPU plays`])),
    ...Object.fromEntries(
      STOCK_NAMES.map((stock) => [`start.${stock}`, isEachSeatGiven(stock) && '"start.seats" gives each seat its own']),
    ),
  };
}

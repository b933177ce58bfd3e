import type { Difficulty } from "../config/schema.js";
import type { Seat } from "../state/seat.js";
import type { World } from "../state/world.js";
import { Cpu } from "./cpu.js";
import { Expert } from "./expert/expert.js";

export type AnyCpu = Cpu | Expert;

/** The CPU that plays a seat inside the game, with its memory in the flat state. */
export function createCpu(world: World, seat: Seat, difficulty: Difficulty): AnyCpu {
  return difficulty === "expert" ? new Expert(world, seat) : new Cpu(world, seat, difficulty);
}

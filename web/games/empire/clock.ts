import type { Clock } from "../../session/time-words.js";
import { worldOf } from "./world.js";

export const clock: Clock = {
  when: (env, tick) => `Turn ${Math.floor(tick / worldOf(env).config.ticksPerTurn)}`,
};

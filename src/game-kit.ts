// `marchland/game`: what a game outside this package is written with. docs/reference/adding-a-game.md describes it.
import { Stream } from "./core/random.js";

export { z } from "zod";
export { arenaOf, type Outputs } from "./core/arena.js";
export { BASIC_POLICIES } from "./core/basic-policies.js";
export { commonKeys, parseInput, whole } from "./core/config.js";
export type { Game, Side, Simulation } from "./core/game.js";
export { RANDOM_WORDS, Random } from "./core/random.js";
export type { Command, GameText, TextController } from "./core/text.js";

/** For `Random.seed`. A map draws from its own stream, so that a saved map plays as the generated one did. */
export const STREAMS: Readonly<Record<"map" | "game", Stream>> = { map: Stream.Map, game: Stream.Game };

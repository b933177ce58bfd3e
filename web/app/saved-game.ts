// The text that the browser keeps for one saved game.
import { z } from "zod";
import { InputError } from "../../src/core/errors.js";
import { checkFormat, checkStored, type Format } from "../../src/core/stored-json.js";
import { GAMES } from "../../src/games/registry.js";
import type { Env } from "../../src/runtime/env.js";
import type { Replay } from "../../src/runtime/replay.js";
import { decodeReplay, encodeReplay } from "../../src/runtime/replay-bytes.js";
import { toBase64 } from "../../src/runtime/replay-page.js";
import { Playback } from "../../src/runtime/replay-playback.js";
import { findView } from "../games/registry.js";
import { fromBase64 } from "./address.js";

const FORMAT: Format = { what: "saved game", name: "marchland-save", version: 2 };

const FIRST_VERSION = z.object({ version: z.literal(1), address: z.string(), replay: z.string() });

/** It repeats what the start screen lists, so that no replay is unpacked for that. */
const SAVED_GAME = z.object({
  name: z.string(),
  game: z.string(),
  players: z.array(z.string()),
  /** How far it has come, such as "Turn 12". */
  when: z.string(),
  finished: z.boolean(),
  /** In milliseconds since 1970. Version 1 has none. */
  savedAt: z.number().optional(),
  /** Where the page was while it was played. */
  address: z.string(),
  /** Gzipped and in base64. It holds the person's orders too. */
  replay: z.string(),
});

export type SavedGame = z.output<typeof SAVED_GAME>;

export function titleOf(game: string): string {
  return GAMES.find(({ name }) => name === game)?.title ?? game;
}

/** The player of each seat, with those that the game plays itself. */
function withCpus({ game, config }: Env, lineup: readonly string[]): string[] {
  const left = [...lineup];
  const usual = findView(game.name).seating.defaults({ ...config }, false);
  return usual.map((player) => (player === game.defaultPolicy && left.shift()) || player);
}

/** `env` is any of the replay's episode, where the page has its game. */
export function savedGameOf(replay: Replay, address: string, env: Env | undefined): SavedGame {
  const { game, seed, steps, policies, result } = replay;
  return {
    name: `${titleOf(game)}, seed ${seed}`,
    game,
    players: env === undefined ? policies : withCpus(env, policies),
    when: (env && findView(game).when?.(env, steps)) ?? `Tick ${steps}`,
    finished: result.finished,
    address,
    replay: toBase64(encodeReplay(replay, { gzip: true })),
  };
}

export function replayIn(saved: Pick<SavedGame, "replay">): Replay {
  try {
    return decodeReplay(fromBase64(saved.replay));
  } catch (cause) {
    throw cause instanceof InputError ? cause : new InputError("The saved game is damaged.", { cause });
  }
}

function migrated(first: z.output<typeof FIRST_VERSION>): SavedGame {
  const replay = replayIn(first);
  const env = GAMES.some(({ name }) => name === replay.game) ? new Playback(replay).env : undefined;
  return { ...savedGameOf(replay, first.address, env), replay: first.replay };
}

export function encodeSave(saved: SavedGame): string {
  return JSON.stringify({ format: FORMAT.name, version: FORMAT.version, ...saved });
}

/** Gives the error back, since a save that cannot be read must not stop other games. */
export function decodeSave(text: string): SavedGame | InputError {
  try {
    const data = JSON.parse(text);
    if (data.version === 1) return migrated(checkStored(FORMAT.what, FIRST_VERSION, data));
    return checkStored(FORMAT.what, SAVED_GAME, checkFormat(FORMAT, { format: FORMAT.name, ...data }));
  } catch (cause) {
    return cause instanceof InputError ? cause : new InputError("The saved game is damaged.", { cause });
  }
}

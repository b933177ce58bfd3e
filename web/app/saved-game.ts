// The browser's storage holds one saved game.
import { z } from "zod";
import { InputError } from "../../src/core/errors.js";
import type { Replay } from "../../src/runtime/replay.js";
import { decodeReplay, encodeReplay } from "../../src/runtime/replay-bytes.js";
import { toBase64 } from "../../src/runtime/replay-page.js";
import { fromBase64 } from "./address.js";

const KEY = "marchland.saved";
const VERSION = 1;

const schema = z.object({ version: z.literal(VERSION), address: z.string(), replay: z.string() });

export interface SavedGame {
  /** Where the page was while it was played. Coming back there resumes it. */
  readonly address: string;
  readonly replay: Replay;
}

/** Null also where the browser forbids storage. */
export function readSlot(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/** Throws where the browser's storage is forbidden or full. */
export function writeSlot(text: string | null): void {
  if (text === null) localStorage.removeItem(KEY);
  else localStorage.setItem(KEY, text);
}

export function encodeSave({ address, replay }: SavedGame): string {
  return JSON.stringify({ version: VERSION, address, replay: toBase64(encodeReplay(replay, { gzip: true })) });
}

/** Gives the error back, since a save that cannot be read must not stop other games. */
export function decodeSave(text: string): SavedGame | InputError {
  try {
    const { address, replay } = schema.parse(JSON.parse(text));
    return { address, replay: decodeReplay(fromBase64(replay)) };
  } catch (cause) {
    return new InputError("The saved game is damaged, or is from a newer Marchland.", { cause });
  }
}

// The browser app is one HTML page with an empty slot. With a replay in the slot, the page is that replay's viewer.
import { strFromU8, strToU8 } from "fflate";
import { InputError } from "../core/errors.js";

/** The replay's bytes go after this, in base64, which can neither close the element nor run. */
export const SLOT_START = '<script type="application/octet-stream" id="replay">';

/** Likewise the script of a user's game, which the page runs before its own. Nothing but a browser reads this slot. */
export const GAME_SLOT_START = '<script type="application/octet-stream" id="game-script">';
/** The global in which that script leaves the game's modules. */
export const GAME_MODULES = "marchlandGameModules";
/** What those modules may import from the page. */
export type PackageName = "marchland" | "marchland/game";

/** The global in which the page leaves the weights of the built-in networks by game, or "" for those that it lacks. */
export const WEIGHTS = "marchlandWeights";

/** The content security policy of our pages: the browser fetches nothing, whatever they hold. */
export const NO_NETWORK =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:; worker-src blob:; style-src 'unsafe-inline'; img-src data: blob:";

export function toBase64(bytes: Uint8Array): string {
  return btoa(strFromU8(bytes, true));
}

export function withReplay(page: string, replayFile: Uint8Array): string {
  return page.replace(SLOT_START, () => SLOT_START + toBase64(replayFile));
}

export function withGame(page: string, script: string): string {
  return page.replace(GAME_SLOT_START, () => GAME_SLOT_START + toBase64(strToU8(script)));
}

/** The weights of a game's built-in network, which are a large part of the page. */
export function weightsSlot(game: string, base64: string): string {
  return `<script type="application/octet-stream" data-weights="${game}">${base64}</script>`;
}

export function withoutOtherWeights(page: string, game: string): string {
  return page.replace(/<script [^<>]*data-weights="(\w+)">[^<]*<\/script>/g, (slot, name) =>
    name === game ? slot : weightsSlot(name, ""),
  );
}

export function isPage(text: string): boolean {
  return /^\s*<!doctype html/i.test(text);
}

/** The replay file in a page's slot. */
export function replayFileIn(page: string): Uint8Array {
  const start = page.indexOf(SLOT_START);
  const end = page.indexOf("<", start + 1);
  if (start < 0 || end === start + SLOT_START.length) throw new InputError("This page holds no Marchland replay.");
  try {
    return strToU8(atob(page.slice(start + SLOT_START.length, end)), true);
  } catch (cause) {
    throw new InputError("The replay in this page is damaged or cut short.", { cause });
  }
}

// Where saved games are kept. Each has a key of its own in the browser's storage, so writing one never touches another.
import { InputError } from "../../src/core/errors.js";
import { decodeSave, encodeSave, type SavedGame } from "./saved-game.js";

const KEY_PREFIX = "marchland.save:";
/** The only key of version 1, whose pages may still write to it. A game moves out of it when it is next written. */
const FIRST_KEY = "marchland.saved";
const TAB_KEY = "marchland.tab";

export interface StoredSave {
  readonly key: string;
  readonly text: string;
  readonly saved: SavedGame | InputError;
}

/** A game that is being played: as it last was, once it has begun, and the key under which that is stored, if it is. */
export interface KeptGame {
  readonly address: string;
  readonly saved?: SavedGame;
  readonly key?: string;
}

/** Undefined where the browser forbids storage, or has no room. */
function ifAllowed<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export function readable(saved: SavedGame | InputError | undefined): SavedGame | undefined {
  return saved instanceof InputError ? undefined : saved;
}

/** The newest first, and last any that cannot be read. */
export function listSaves(): StoredSave[] {
  const timeOf = ({ saved }: StoredSave): number => (saved instanceof InputError ? -1 : (saved.savedAt ?? 0));
  return (ifAllowed(() => Object.entries<string>(localStorage)) ?? [])
    .filter(([key]) => key === FIRST_KEY || key.startsWith(KEY_PREFIX))
    .map(([key, text]) => ({ key, text, saved: decodeSave(text) }))
    .sort((first, second) => timeOf(second) - timeOf(first));
}

export function readSave(key: string): SavedGame | InputError | undefined {
  const text = ifAllowed(() => localStorage.getItem(key));
  return typeof text === "string" ? decodeSave(text) : undefined;
}

function newKey(): string {
  return KEY_PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** Returns the key that it has from now on. Throws, and changes nothing, where storage is forbidden or full. */
export function writeSave(key: string, saved: SavedGame): string {
  const place = key === FIRST_KEY ? newKey() : key;
  localStorage.setItem(place, encodeSave(saved));
  if (place !== key) localStorage.removeItem(key);
  return place;
}

/** Like `writeSave`, under a key and a name that no other save has. */
export function addSave(saved: SavedGame): string {
  const names = listSaves().map((other) => readable(other.saved)?.name);
  const stem = saved.name.replace(/ \(\d+\)$/, "");
  let { name } = saved;
  for (let count = 2; names.includes(name); count++) name = `${stem} (${count})`;
  return writeSave(newKey(), { ...saved, name });
}

export function deleteSave(key: string): void {
  localStorage.removeItem(key);
  if (readTabGame()?.key === key) sessionStorage.removeItem(TAB_KEY);
}

/** The tab keeps a copy of its own game, so that a reload comes back to it whatever other tabs have done. */
export function writeTabGame({ address, key, saved }: KeptGame): void {
  ifAllowed(() => {
    // An older copy must not outlive one for which there is no room.
    sessionStorage.removeItem(TAB_KEY);
    sessionStorage.setItem(TAB_KEY, JSON.stringify({ address, key, text: saved && encodeSave(saved) }));
  });
}

/** Notes in the tab's history which save is being played, unless the tab has already left the game's address. */
export function noteInHistory(address: string, key: string): void {
  if (location.hash.slice(1) === address && history.state?.key !== key) history.replaceState({ key }, "");
}

/** The key of the save that was played at this place in the tab's history, if it still exists. */
export function saveInHistory(): string | undefined {
  const key = history.state?.key;
  return readable(readSave(key)) && key;
}

function readTabGame(): KeptGame | undefined {
  return ifAllowed(() => {
    const { address, key, text } = JSON.parse(sessionStorage.getItem(TAB_KEY) ?? "");
    const saved = text && decodeSave(text);
    return saved instanceof InputError ? undefined : { address, key, saved };
  });
}

/** Tells other tabs that a save is being played, until `signal` aborts or the tab closes. */
export function holdSave(key: string, signal: AbortSignal): void {
  const released = new Promise((resolve) => signal.addEventListener("abort", resolve));
  navigator.locks?.request(key, { mode: "shared" }, () => released).catch(() => undefined);
}

/** The keys of the saves that are being played. A browser that cannot tell gives none. */
export async function heldSaves(): Promise<(string | undefined)[]> {
  const locks = await navigator.locks?.query().catch(() => undefined);
  return locks?.held?.map(({ name }) => name) ?? [];
}

/** This tab's own game at an address, or else the newest unfinished one there that no other tab is playing. */
export async function gameAt(address: string): Promise<KeptGame | undefined> {
  const own = readTabGame();
  if (own?.address === address) return own;
  const held = await heldSaves();
  return listSaves()
    .map(({ key, saved }) => ({ address, key, saved: readable(saved) }))
    .find(({ key, saved }) => saved?.address === address && !saved.finished && !held.includes(key));
}

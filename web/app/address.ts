// What stands after the # of the page's address. docs/reference/browser.md lists its keys.
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { InputError, quote } from "../../src/core/errors.js";
import { LIMITS } from "../../src/core/limits.js";
import { resolveName } from "../../src/core/names.js";
import { findGame } from "../../src/games/registry.js";
import { toBase64 } from "../../src/runtime/replay-page.js";
import { servedPolicies } from "../served.js";
import { type Choices, configOf, freshChoices, playersOf, seedOf } from "./choices.js";
import type { Digests } from "./trained-files.js";

/** The address of a person's game that no link describes, such as one that was taken over. */
export const RESUME_ADDRESS = "resume";
/** The address of a replay or branch that lives only in this tab. */
export const REPLAY_ADDRESS = "replay";

const KEYS = ["game", "preset", "seed", "players", "file", "set", "map", "start"] as const;
const LONGEST_ADDRESS = 100_000;
/** Where it would take more configs than this to find a link's faulty keys, its whole config is left out. */
const MOST_TRIES = 1000;

export function fromBase64(text: string): Uint8Array {
  return strToU8(atob(text), true);
}

function packMap(map: string): string {
  return toBase64(deflateSync(strToU8(map)))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
}

function unpackMap(packed: string): string {
  try {
    const bytes = fromBase64(packed.replaceAll("-", "+").replaceAll("_", "/"));
    // One byte past the limit is enough for the config's own check to refuse it.
    return strFromU8(inflateSync(bytes, { out: new Uint8Array(LIMITS.textSize + 1) }));
  } catch (cause) {
    throw new InputError("Its map is damaged or cut short. Copy the whole link again.", { cause });
  }
}

/** An address reads `+` as a space, so spaces between two members of a team stand for one. */
function withPluses(team: string): string {
  return team.replace(/([^\s*?&=+])\s+(?=\p{L})/gu, "$1+");
}

/** A served file's name may hold commas and spaces of its own. */
function parsePlayer(game: string, text: string): string {
  return servedPolicies(game).find(({ name }) => name.replaceAll(",", "%2C") === text)?.name ?? withPluses(text);
}

export interface Link {
  /** All that it says, but for the faulty keys. */
  readonly choices: Choices;
  readonly digests: Digests;
  readonly starts: boolean;
  /** What is wrong with each key that was left out. */
  readonly faults: readonly string[];
}

function parseFile(text: string): [name: string, digest: string] {
  const [, name, digest] = /^(.+):([0-9a-f]{16})$/.exec(text) ?? [];
  if (name === undefined) throw new InputError(`Its file ${quote(text)} is not a name, a colon and a digest.`);
  return [name, digest];
}

function faultIn(choices: Choices): string | undefined {
  try {
    configOf(choices);
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

/** Some keys make sense only together, so each round leaves out one whose absence ends the fault or shows the next. */
function withSoundConfig(choices: Choices, faults: string[]): Choices {
  const fault = faultIn(choices);
  if (fault === undefined) return choices;
  faults.push(fault);
  const { settings, map, preset } = choices;
  const options: Choices[] = [
    ...settings.map((one) => ({ ...choices, settings: settings.filter((other) => other !== one) })).reverse(),
    ...(preset === undefined ? [] : [{ ...choices, preset: undefined }]),
    ...(map === undefined ? [] : [{ ...choices, map: undefined }]),
  ];
  if (faults.length * settings.length > MOST_TRIES) options.length = 0;
  const next = options.find((each) => faultIn(each) === undefined) ?? options.find((each) => faultIn(each) !== fault);
  if (next !== undefined) return withSoundConfig(next, faults);
  return { ...choices, preset: undefined, map: undefined, settings: [] };
}

export function parseAddress(address: string): Link {
  if (address.length > LONGEST_ADDRESS)
    throw new InputError(`It is longer than the limit of ${LONGEST_ADDRESS} characters.`);
  const faults: string[] = [];
  const noting = <Value>(work: () => Value): Value | undefined => {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      faults.push(error.message);
      return undefined;
    }
  };
  const params = new URLSearchParams();
  for (const [given, value] of new URLSearchParams(address)) {
    const key = noting(() => resolveName("key", given, KEYS));
    if (key === undefined) continue;
    if (key !== "set" && key !== "file" && params.has(key)) faults.push(`It gives "${key}" twice. Keep one.`);
    else params.append(key, value);
  }
  const read = <Value>(key: string, parse: (text: string) => Value): Value | undefined => {
    const text = params.get(key);
    return text === null ? undefined : noting(() => parse(text));
  };
  const { game, seed } = freshChoices(read("game", (name) => findGame(name).name));
  const given: Choices = {
    game,
    preset: read("preset", (name) => resolveName("preset", name, Object.keys(findGame(game).presets))),
    seed: read("seed", (text) => String(seedOf(text))) ?? seed,
    map: read("map", unpackMap),
    settings: params.getAll("set"),
  };
  const config = withSoundConfig(given, faults);
  const players = read("players", (list) => list.split(",").map((text) => parsePlayer(game, text)));
  const fits = (some: string[] | undefined): boolean =>
    noting(() => playersOf({ ...config, players: some }, configOf(config), false)) !== undefined;
  const seatCount = noting(() => playersOf(config, configOf(config), false).length) ?? 0;
  const isTooMany = players !== undefined && players.length > seatCount;
  return {
    choices: { ...config, players: fits(players) ? players : isTooMany ? players.slice(0, seatCount) : undefined },
    digests: Object.fromEntries(params.getAll("file").flatMap((text) => noting(() => [parseFile(text)]) ?? [])),
    starts: read("start", (value) => resolveName("start value", value, ["0", "1"])) === "1",
    faults: [...new Set(faults)],
  };
}

export function formatAddress(choices: Choices, starts: boolean, digests: Digests = {}): string {
  const { game, preset, seed, map, players, settings } = choices;
  const params = new URLSearchParams({ game });
  if (preset !== undefined) params.set("preset", preset);
  params.set("seed", seed);
  // A spec's parameters are themselves a query, in which an escaped comma means the same.
  if (players !== undefined) params.set("players", players.map((spec) => spec.replaceAll(",", "%2C")).join(","));
  for (const [name, digest] of Object.entries(digests).sort()) params.append("file", `${name}:${digest}`);
  for (const setting of settings) params.append("set", setting);
  if (map !== undefined) params.set("map", packMap(map));
  if (starts) params.set("start", "1");
  return params
    .toString()
    .replaceAll("%2C", ",")
    .replaceAll("%3D", "=")
    .replace(/(&file=[^&]*)%3A/g, "$1:");
}

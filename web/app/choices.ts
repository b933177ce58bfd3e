import { type ConfigLayer, layeredConfig } from "../../src/core/config-layers.js";
import { InputError, quote } from "../../src/core/errors.js";
import type { ConfigInput } from "../../src/core/game.js";
import { matchName } from "../../src/core/names.js";
import { checkSeed } from "../../src/core/random.js";
import { parseSetting } from "../../src/core/setting.js";
import { relationsIn, sidesOf, withAllAgents } from "../../src/core/sides.js";
import { findGame, GAMES } from "../../src/games/registry.js";
import { expandTeam, isPath } from "../../src/runtime/policy-spec.js";
import { findView } from "../games/registry.js";
import { nameOnServer } from "../served.js";
import { PERSON, type Setup } from "../session/protocol.js";
import { servedTeams, withTeams } from "./served-seating.js";
import { filesIn } from "./trained-files.js";

/** All that the start screen, or a link, says about a game. */
export interface Choices {
  readonly game: string;
  readonly preset?: string;
  /** As it was typed. */
  readonly seed: string;
  readonly map?: string;
  /** Seat by seat. The last also takes any seats that are left. */
  readonly players?: readonly string[];
  /** Config keys, each written `key=value`. */
  readonly settings: readonly string[];
}

export function freshChoices(game = GAMES[0].name): Choices {
  return { game, seed: "0", settings: [] };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new InputError(`A setting in brackets must be JSON, and ${quote(text)} is not.`, { cause });
  }
}

export function settingLayers({ settings }: Choices): ConfigLayer[] {
  return settings.map((setting) => ({ keys: parseSetting(setting, parseJson) }));
}

/** The config before anyone is seated. It is checked, but its defaults are not filled in. */
export function configOf(choices: Choices): ConfigInput {
  const { preset, map } = choices;
  const game = findGame(choices.game);
  return layeredConfig(game, [
    { keys: preset && game.presets[preset] },
    ...settingLayers(choices),
    { keys: map === undefined ? {} : { map } },
  ]);
}

/** A file's spec may hold a `+` of its own, so its place stands in for it while the team is read. */
function expandPlayers(game: string, players: readonly string[], seatCount: number): string[] {
  const isOneFile = (player: string): boolean =>
    player.includes("+") && (players.length === seatCount ? isPath(player) : nameOnServer(game, player) !== undefined);
  const files = new Map(players.flatMap((player, at) => (isOneFile(player) ? [[`#${at}`, player]] : [])));
  const team = players.map((player, at) => (files.has(`#${at}`) ? `#${at}` : player)).join("+");
  return expandTeam(team, seatCount).map((player) => files.get(player) ?? matchName(player, [PERSON]) ?? player);
}

/** Whether the seats are still those that the server's policies were given. */
export function hasServedSeats({ game, players }: Choices): boolean {
  return players === undefined && servedTeams(game).length > 0;
}

/** One player for each seat. */
export function playersOf(choices: Choices, config: ConfigInput, withPerson: boolean): readonly string[] {
  const { game, players } = choices;
  const defaults = findView(game).seating.defaults(config, withPerson);
  if (hasServedSeats(choices)) return withTeams(findGame(game), config, defaults, servedTeams(game));
  if (players === undefined) return defaults;
  if (players.length > defaults.length)
    throw new InputError(`There are ${players.length} players, but this game has ${defaults.length} seats.`);
  return expandPlayers(game, players, defaults.length);
}

export function seedOf(text: string): number {
  return checkSeed(/^\s*\d+\s*$/.test(text) ? Number(text) : text);
}

export function setupOf(choices: Choices): Setup {
  const config = configOf(choices);
  const seed = seedOf(choices.seed);
  const seated = findView(choices.game).seating.seat(config, playersOf(choices, config, false));
  return { game: choices.game, seed, ...seated };
}

/** The seats of each side. */
function sidesIn(choices: Choices): (readonly number[])[] {
  const game = findGame(choices.game);
  return sidesOf(game, withAllAgents(game, game.resolveConfig(configOf(choices)))).map(({ agents }) => agents);
}

/** A person takes the first seat. A trained file that this leaves with none becomes their rival. */
function withPersonSeated(choices: Choices, players: readonly string[]): readonly string[] {
  if (players.includes(PERSON)) return players;
  const [first, ...others] = players;
  const isOusted = filesIn([first]).length > 0 && !others.includes(first);
  const rival = isOusted ? sidesIn(choices).find((seats) => filesIn(seats.map((at) => players[at])).length === 0) : [];
  return players.map((player, seat) => (seat === 0 ? PERSON : rival?.includes(seat) ? first : player));
}

/** To play, a person takes a seat unless one is seated. To watch, policies take people's seats. */
export function withSeatsFilled(choices: Choices, withPerson: boolean): Choices {
  const config = configOf(choices);
  if (!withPerson && hasServedSeats(choices)) return { ...choices, players: playersOf(choices, config, false) };
  const players = playersOf(choices, config, true);
  if (withPerson) return { ...choices, players: withPersonSeated(choices, players) };
  const game = findGame(choices.game);
  const teammate = relationsIn(game, game.resolveConfig(config)).hasRivals
    ? undefined
    : players.find((player) => player !== PERSON);
  const standIns = findView(choices.game).seating.defaults(config, false);
  return {
    ...choices,
    players: players.map((player, seat) => (player === PERSON ? (teammate ?? standIns[seat]) : player)),
  };
}

/** Gives a policy every seat that no person has, or else all of them. */
export function withPolicy(players: readonly string[], spec: string): string[] {
  const hasRoom = players.some((player) => player !== PERSON);
  return players.map((player) => (player === PERSON && hasRoom ? player : spec));
}

/** Where there are rivals, a trained file takes the first side, which is the one that is watched. Else it joins the team. */
export function withTrainedFile(choices: Choices, name: string): Choices {
  const players = playersOf(choices, configOf(choices), true);
  const [first, ...rivals] = sidesIn(choices);
  if (rivals.length === 0) return { ...choices, players: withPolicy(players, name) };
  return { ...choices, players: players.map((player, seat) => (first.includes(seat) ? name : player)) };
}

/** The player of each seat, or undefined where the choices make no sense. */
export function seated(choices: Choices): readonly string[] | undefined {
  try {
    return playersOf(choices, configOf(choices), true);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Changes the config, and keeps each player who was chosen and still has a seat. A team's last also takes new seats. */
export function withConfig(choices: Choices, change: Pick<Partial<Choices>, "preset" | "map" | "settings">): Choices {
  const next = { ...choices, ...change };
  const [chosen, before, after] = [choices, ...[choices, next].map((each) => ({ ...each, players: undefined }))].map(
    seated,
  );
  if (choices.players === undefined || chosen === undefined || before === undefined || after === undefined) return next;
  const players = after.map((usual, seat) => {
    const at = Math.min(seat, chosen.length - 1);
    return chosen[at] === before[at] || (at < seat && chosen[at] === PERSON) ? usual : chosen[at];
  });
  return { ...next, players };
}

/** A setting replaces an earlier one of its key. Throws if the config would make no sense with it. */
export function withSetting(choices: Choices, key: string, value: string): Choices {
  const others = choices.settings.filter((setting) => matchName(setting.split("=")[0], [key]) === undefined);
  const next = withConfig(choices, { settings: [...others, `${key}=${value}`] });
  configOf(next);
  return next;
}

/** A map may decide the size and the number of seats, so a preset that it contradicts gives way. */
export function withMap(choices: Choices, map: string): Choices {
  const bare = { ...choices, map, preset: undefined };
  configOf(bare);
  const fits = (preset: string | undefined): boolean => {
    try {
      return Boolean(configOf({ ...bare, preset }));
    } catch {
      return false;
    }
  };
  const presets = Object.keys(findGame(choices.game).presets);
  return withConfig(choices, { map, preset: [choices.preset ?? presets[0], ...presets].find(fits) });
}

// Aimed actions as the plain JSON that callers give and replays hold, and their translation to and from an `Aim`.
import { InputError, quote, wholeNumber } from "../../../core/errors.js";
import type { Action, AimedAction } from "../../../core/game.js";
import { matchName, resolveName, suggest } from "../../../core/names.js";
import { MOST } from "../config/schema.js";
import type { Board } from "../map/board.js";
import { NONE, STOCK_NAMES, Stock } from "../state/fields.js";
import { ACTION_NAMES, Act, BUILDING_NAMES, Building, UNIT_NAMES, UnitKind } from "../vocabulary.js";
import type { Aim } from "./aim.js";
import { TECH_NAMES } from "./techs.js";

const MOST_ID = 2 ** 30;

/** The keys that name a choice: all the names by number, and the ones that may be chosen. */
const CHOICES = {
  kind: { names: UNIT_NAMES, allowed: UNIT_NAMES.slice(0, UnitKind.Settler) },
  tech: { names: TECH_NAMES, allowed: TECH_NAMES },
  resource: { names: STOCK_NAMES, allowed: STOCK_NAMES.slice(Stock.Gold) },
  building: { names: BUILDING_NAMES, allowed: BUILDING_NAMES.slice(Building.Marketplace) },
} satisfies Record<string, { names: readonly string[]; allowed: readonly string[] }>;

type ChoiceKey = keyof typeof CHOICES;
export type Key = ChoiceKey | "tile" | "settlement" | "units";

/** The keys that each action takes, by `Act`. */
const KEYS: readonly (readonly Key[])[] = [
  [],
  ["tile"],
  ["settlement", "tile"],
  ["settlement", "kind"],
  ["settlement", "tile"],
  ["settlement"],
  ["tech"],
  ["units", "tile"],
  ["units", "settlement", "tile"],
  ["resource"],
  ["settlement"],
  ["settlement"],
  ["settlement", "building"],
];
const CHOICE_KEYS = KEYS.map((keys) => keys.find((key): key is ChoiceKey => key in CHOICES));

function checkTile(board: Board, value: unknown): number[] {
  if (!Array.isArray(value) || value.length !== 2 || !Number.isInteger(value[0]) || !Number.isInteger(value[1])) {
    throw new InputError(`"tile" must be two whole numbers, [column, row], not ${quote(value)}.`);
  }
  const tile = board.tileAt(value[0], value[1]);
  if (tile !== NONE) return [...board.hexOf(tile)];
  const { size, radius } = board;
  throw new InputError(
    `The tile [${value[0]}, ${value[1]}] is off the ${size} map, which reaches ${radius} steps from [${radius}, ${radius}].`,
  );
}

function checkUnits(value: unknown): number[] {
  if (!Array.isArray(value) || value.length === 0 || value.length > MOST.army) {
    throw new InputError(`"units" must be a list of 1 to ${MOST.army} ids. Leave it out for the whole army.`);
  }
  return Array.from(value, (id) => wholeNumber("A unit's id", id, 1, MOST_ID));
}

function checkPart(board: Board, key: Key, value: unknown): unknown {
  if (key === "tile") return checkTile(board, value);
  if (key === "units") return checkUnits(value);
  if (key === "settlement") return wholeNumber("A settlement's id", value, 1, MOST_ID);
  if (key === "tech" && typeof value === "number")
    return TECH_NAMES[wholeNumber("A tech's id", value, 0, TECH_NAMES.length - 1)];
  return resolveName<string>(key, value, CHOICES[key].allowed);
}

/** Returns an aimed action in its standard spelling, or throws InputError. Whether it is valid now plays no part. */
export function checkTarget(board: Board, aimed: AimedAction): AimedAction {
  const checked = checkParts(board, aimed, KEYS[aimed.action], "Action", ACTION_NAMES);
  if (checked.action === Act.MoveUnitsDefensive && "settlement" in checked && "tile" in checked)
    throw new InputError('Give "settlement" to guard one, or "tile" to retreat there, but not both.');
  return checked;
}

/** The same for anything that has an id among `names` and takes these keys. */
export function checkParts(
  board: Board,
  { action, ...parts }: AimedAction,
  keys: readonly Key[],
  noun: string,
  names: readonly string[],
): AimedAction {
  const checked: { action: number; [key: string]: unknown } = { action };
  for (const [given, value] of Object.entries(parts)) {
    if (value === undefined) continue;
    const key = matchName(given, keys);
    if (key === undefined) {
      const advice = keys.length === 0 ? "It takes no target." : suggest(given, keys);
      throw new InputError(`${noun} ${action} (${names[action]}) does not take ${quote(given)}. ${advice}`);
    }
    if (key in checked) throw new InputError(`"${key}" is given twice. Keep one.`);
    checked[key] = checkPart(board, key, value);
  }
  return checked;
}

/** Overwrites `aim` with the target of an action that `checkTarget` returned. */
export function readAim(board: Board, checked: AimedAction, aim: Aim): void {
  const tile = checked.tile as readonly number[] | undefined;
  const key = CHOICE_KEYS[checked.action];
  aim.tile = tile === undefined ? NONE : board.tileAt(tile[0], tile[1]);
  aim.settlement = (checked.settlement as number | undefined) ?? NONE;
  aim.units = checked.units as readonly number[] | undefined;
  aim.choice = key === undefined ? NONE : (CHOICES[key].names as readonly unknown[]).indexOf(checked[key]);
}

/** An action as `step` takes it: its id alone if every part is left to its default. */
export function writeAction(board: Board, action: Act, aim: Readonly<Aim>): Action {
  if (aim.isDefault) return action;
  const { tile, settlement, units, choice } = aim;
  const key = CHOICE_KEYS[action];
  return {
    action,
    ...(tile !== NONE && { tile: board.hexOf(tile) }),
    ...(settlement !== NONE && { settlement }),
    ...(units !== undefined && { units }),
    ...(key !== undefined && choice !== NONE && { [key]: CHOICES[key].names[choice] }),
  };
}

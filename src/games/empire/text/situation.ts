// What a seat knows of itself and of its rivals. Of a rival it tells only what the `board` observation shows.
import { groupBy, sum } from "../../../core/lists.js";
import { counted } from "../../../core/words.js";
import { activityOf } from "../events/activity.js";
import { nameOf, settlementName, titled } from "../events/words.js";
import { Full } from "../observation/entries.js";
import { maxPopulation } from "../rules/formulas.js";
import { fullHealthOf } from "../rules/military.js";
import type { Realm } from "../skills/command.js";
import { homeOf, mainStackOf } from "../skills/survey.js";
import { NONE, Order } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import type { Settlement } from "../state/settlement.js";
import type { Unit } from "../state/unit.js";
import type { World } from "../state/world.js";
import { BUILDING_NAMES, built, isMilitary, STAGE_NAMES, UNIT_NAMES } from "../vocabulary.js";
import { settlementsOf, soldiersOf } from "./targets.js";
import { placeText, signed, TECH_WORDS, tileText } from "./words.js";

/** How many groups of soldiers are listed: the seat's own, and those of all its rivals together. */
const OWN_GROUPS = 5;
const RIVAL_GROUPS = 6;

/** Nothing for full health. */
function healthText(health: number, full: number): string[] {
  return health < full ? [`${Math.floor((100 * health) / full)}% health`] : [];
}

function forceText(units: readonly Unit[]): string[] {
  const kinds = [...groupBy(units, ({ kind }): number => kind)].sort(([a], [b]) => a - b);
  return kinds.map(([kind, { length }]) => counted(length, UNIT_NAMES[kind]));
}

function stackText(units: readonly Unit[]): string[] {
  const total = (of: (unit: Unit) => number): number => sum(units.map(of));
  return [
    ...forceText(units),
    ...healthText(
      total((unit) => unit.health),
      total((unit) => unit.fullHealth),
    ),
  ];
}

/** The first groups in full, and the rest as a count. */
function cutTo(most: number, groups: readonly Unit[][], describe: (units: Unit[]) => string): string[] {
  const rest = groups.slice(most).flat().length;
  return [...groups.slice(0, most).map(describe), ...(rest > 0 ? [`${rest} more elsewhere`] : [])];
}

function conditionOf(world: World, settlement: Settlement): string[] {
  const full = fullHealthOf(world, world.seats[settlement.owner], settlement);
  const stage = titled(STAGE_NAMES[settlement.stage as number]);
  return [settlement.slot === 0 ? `capital ${stage}` : stage, ...healthText(full - settlement.damage, full)];
}

export function economyLines({ world, seat }: Realm): string[] {
  const { deposits, terrain } = world.config;
  const { rates, researching } = seat;
  const upkeep = seat.upkeepOf(seat.army);
  const gold = rates.gold - upkeep;
  const stocks = [
    `food ${seat.food} (${signed(rates.food)})`,
    `production ${seat.production} (${signed(rates.production)})`,
    `gold ${seat.gold} (${signed(gold)}${upkeep > 0 ? ` after ${upkeep} upkeep` : ""})`,
    `wood ${seat.wood} (${signed(seat.timber * (deposits.timber + seat.bonus.timberWood))})`,
    `stone ${seat.stone} (${signed(seat.mountains * terrain.mountains.stone)})`,
  ];
  const desertion = gold < 0 ? ` Gold runs out in ${counted(Math.floor(seat.gold / -gold) + 1, "turn")}.` : "";
  const known = TECH_WORDS.filter((_, tech) => (seat.techs >> tech) & 1);
  const study =
    researching === NONE
      ? "No research is under way"
      : `Researching ${TECH_WORDS[researching]} (${seat.science}/${world.rules.scienceFor(researching)})`;
  const remedy = researching !== NONE && rates.science === 0 ? " It is stalled without science: build a library." : "";
  return [
    `Stocks (a turn): ${stocks.join(", ")}.${desertion}`,
    `Science ${signed(rates.science)}. ${study}.${remedy}${known.length > 0 ? ` Known: ${known.join(", ")}.` : ""}`,
  ];
}

export function settlementLines({ world, seat }: Realm): string[] {
  const lines = settlementsOf(seat).map((settlement) => {
    const { tile, stage, buildings, population, upgradeTurns, yields } = settlement;
    const parts = [
      ...conditionOf(world, settlement),
      ...(upgradeTurns > 0 ? [`upgrading for ${counted(upgradeTurns, "turn")}`] : []),
      `population ${population}/${maxPopulation(world.config, stage, buildings)}`,
      ...(yields.surplus < 0 ? ["starving"] : []),
      `happiness ${yields.happiness}`,
      ...BUILDING_NAMES.filter((_, building) => built(buildings, building)),
    ];
    return `- ${settlementName(world, tile)} ${tileText(world, tile)}: ${parts.join(", ")}`;
  });
  const { settlers, workers } = seat.unitCounts;
  const bare = seat.bareTiles - seat.settlementCount;
  return [
    "Your settlements:",
    ...lines,
    `Civilians: ${counted(settlers, "settler")}, ${counted(workers, "worker")}, ${counted(bare, "tile")} to improve.`,
  ];
}

export function armyLines({ world, seat }: Realm, order: string | undefined): string[] {
  if (seat.army === 0) return ["Army: none."];
  const soldiers = soldiersOf(seat);
  const doingOf = (unit: Unit): string => {
    const { doing } = activityOf(world, unit);
    const isBound = unit.goal !== NONE && unit.goal !== unit.tile;
    return isBound ? `${doing}, bound for ${placeText(world, unit.goal)}` : doing;
  };
  const groups = [...groupBy(soldiers, (unit) => `${unit.tile} ${doingOf(unit)}`).values()];
  groups.sort((a, b) => b.length - a.length);
  const describe = (units: Unit[]): string =>
    `at ${placeText(world, units[0].tile)}: ${[...stackText(units), doingOf(units[0])].join(", ")}`;
  return [
    `Army: ${forceText(soldiers).join(", ")}, strength ${seat.strength}. Order: ${order ?? "none"}.`,
    ...cutTo(OWN_GROUPS, groups, describe).map((line) => `- ${line}`),
  ];
}

function rivalLine({ world, seat }: Realm, rival: Seat): string {
  const from = mainStackOf(seat);
  const places = settlementsOf(rival)
    .map((settlement) => ({ settlement, steps: world.board.distance(from, settlement.tile) }))
    .sort((a, b) => a.steps - b.steps || a.settlement.tile - b.settlement.tile)
    .map(({ settlement, steps }) => {
      const parts = [...conditionOf(world, settlement), `${steps} away`];
      return `${settlementName(world, settlement.tile)} ${tileText(world, settlement.tile)} (${parts.join(", ")})`;
    });
  return `- ${nameOf(rival)}: ${counted(rival.tiles, "tile")}, ${counted(rival.army, "soldier")}. ${places.join(", ")}`;
}

/** `rivals` are the living ones. */
export function rivalLines(realm: Realm, rivals: readonly Seat[]): string[] {
  const { world, seat } = realm;
  if (rivals.length === 0) return [];
  const techs = Math.max(...rivals.map(({ techCount }) => techCount));
  const most = Math.max(...rivals.map(({ strength }) => strength));
  const strength = most < Full.Strength ? `${most}` : `${Full.Strength} or more`;
  // Observations show only the summed health of a tile's units, so civilians are told of with the soldiers beside them.
  const everyUnit = rivals.flatMap(({ units, unitCount }) => units.slice(0, unitCount));
  const stacks = [...groupBy(everyUnit, ({ tile }) => tile).values()].filter((units) =>
    units.some(({ kind }) => isMilitary(kind)),
  );
  const stepsTo = ([{ tile }]: Unit[]): number => seat.homeDistances[tile];
  stacks.sort((a, b) => stepsTo(a) - stepsTo(b) || a[0].tile - b[0].tile);
  const describe = (units: Unit[]): string => {
    const [{ owner, tile }] = units;
    const parts = [
      ...stackText(units),
      ...(units.some(({ order }) => order !== Order.Guard) ? ["attacking"] : []),
      `${stepsTo(units)} from ${settlementName(world, homeOf(seat, tile).tile)}`,
    ];
    return `${nameOf({ index: owner })} at ${placeText(world, tile)}: ${parts.join(", ")}`;
  };
  return [
    `Rivals, nearest first (the best has ${counted(techs, "tech")}, the strongest has strength ${strength}):`,
    ...rivals.map((rival) => rivalLine(realm, rival)),
    ...(stacks.length > 0 ? ["Rival soldiers:"] : []),
    ...cutTo(RIVAL_GROUPS, stacks, describe).map((line) => `- ${line}`),
  ];
}

// What makes an action valid. `state/valid-actions.ts` has a shortcut for default aims.
import type { Numbers } from "../config/groups.js";
import { Terrain } from "../map/terrain.js";
import { NONE, Result } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import type { Settlement } from "../state/settlement.js";
import type { World } from "../state/world.js";
import {
  Act,
  Building,
  type BuildingSet,
  built,
  CIVIC_BUILDINGS,
  isMilitary,
  only,
  Stage,
  UnitKind,
} from "../vocabulary.js";
import type { Aim } from "./aim.js";
import {
  affords,
  buildingCost,
  hasBuildingsFor,
  meetsStage,
  type Place,
  type Stocks,
  unitCost,
  unlockedBuildings,
  upgradeTo,
} from "./formulas.js";
import { Reason } from "./reasons.js";
import { researchPrice } from "./research.js";
import { isOpen } from "./techs.js";
import { claimPrice, hasSite, isSite } from "./territory.js";
import { isOpenJob } from "./work.js";

/** Why a seat cannot do an action now, or `Reason.None` if it can. */
export function whyNot(world: World, seat: Seat, action: Act, aim: Readonly<Aim>): Reason {
  if (action === Act.Idle) return Reason.None;
  if (seat.result !== Result.Undecided) return Reason.Out;
  return world.tick < seat.readyAt(action) ? Reason.CoolingDown : whyNotOnceReady(world, seat, action, aim);
}

/** The reason that a cooldown would hide, for any action but idling of a seat that still plays. */
export function whyNotOnceReady(world: World, seat: Seat, action: Act, aim: Readonly<Aim>): Reason {
  switch (action) {
    case Act.ExpandTerritory:
      return whyNotExpand(world, seat, aim.tile);
    case Act.SpawnSettler:
      return whyNoSettler(world, seat, aim);
    case Act.SpawnSoldier:
      return seat.army >= world.config.army.most ? Reason.AtLimit : whyNoSettlement(world, seat, action, aim);
    case Act.SpawnWorker:
      return whyNoWorker(world, seat, aim);
    case Act.ResearchNextTech:
      return whyNotResearch(world, seat, aim.choice);
    case Act.MoveUnitsAggressive:
    case Act.MoveUnitsDefensive:
      return whyNotOrder(world, seat, action, aim);
    case Act.CollectResources:
      return seat.food < world.config.economy.collectFood ? Reason.CannotPay : Reason.None;
    default:
      return whyNoSettlement(world, seat, action, aim);
  }
}

export function isValid(world: World, seat: Seat, action: Act, aim: Readonly<Aim>): boolean {
  return whyNot(world, seat, action, aim) === Reason.None;
}

function whyNotExpand(world: World, seat: Seat, tile: number): Reason {
  if (seat.production < claimPrice(world, seat)) return Reason.CannotPay;
  if (tile === NONE) return seat.frontier.size === 0 ? Reason.NoClaim : Reason.None;
  if (world.owners[tile] !== NONE) return Reason.TileOwned;
  return seat.borders[tile] === 0 ? Reason.NotOnBorder : Reason.None;
}

function whyNoSettler(world: World, seat: Seat, aim: Readonly<Aim>): Reason {
  if (seat.unitCounts.settlers >= world.config.civilians.settlers) return Reason.AtLimit;
  if (seat.settlementCount >= world.config.settlements.most) return Reason.TooManySettlements;
  const reason = whyNoSettlement(world, seat, Act.SpawnSettler, aim);
  if (reason !== Reason.None) return reason;
  if (aim.tile === NONE) return hasSite(world, seat) ? Reason.None : Reason.NoSite;
  return isSite(world, seat, aim.tile) ? Reason.None : Reason.NotASite;
}

function whyNoWorker(world: World, seat: Seat, aim: Readonly<Aim>): Reason {
  if (seat.unitCounts.workers >= world.config.civilians.workers) return Reason.AtLimit;
  if (aim.tile !== NONE && !isOpenJob(world, seat, aim.tile)) return Reason.NotAJob;
  return whyNoSettlement(world, seat, Act.SpawnWorker, aim);
}

function whyNotResearch(world: World, seat: Seat, choice: number): Reason {
  if (seat.researching !== NONE) return Reason.Researching;
  const tech = choice === NONE ? seat.nextTech : choice;
  if (tech === NONE) return Reason.NoTech;
  if (!isOpen(tech, seat.techs)) return (seat.techs >> tech) & 1 ? Reason.TechUnlocked : Reason.TechLocked;
  return seat.gold < researchPrice(world, seat, tech) ? Reason.CannotPay : Reason.None;
}

function whyNotOrder(world: World, seat: Seat, action: Act, aim: Readonly<Aim>): Reason {
  const { units, tile, settlement } = aim;
  if (seat.army === 0) return Reason.NoArmy;
  for (let index = 0; units !== undefined && index < units.length; index++) {
    if (!hasSoldier(seat, units[index])) return Reason.NoSuchUnit;
  }
  if (settlement !== NONE) return whyNoSettlement(world, seat, action, aim);
  if (tile === NONE) return Reason.None;
  if (world.terrain[tile] === Terrain.Mountains) return Reason.Impassable;
  return action === Act.MoveUnitsDefensive && world.owners[tile] !== seat.index ? Reason.NotOwnLand : Reason.None;
}

function hasSoldier(seat: Seat, id: number): boolean {
  for (let slot = 0; slot < seat.unitCount; slot++) {
    if (seat.units[slot].id === id) return isMilitary(seat.units[slot].kind);
  }
  return false;
}

/** Any one settlement will do. If none does, the reason is that of the one which came nearest. */
function whyNoSettlement(world: World, seat: Seat, action: Act, aim: Readonly<Aim>): Reason {
  let nearest = Reason.NoSuchSettlement;
  for (let slot = 0, count = seat.settlementCount; slot < count; slot++) {
    const reason = whyNotIn(world, seat, seat.settlements[slot], action, aim);
    if (reason === Reason.None) return reason;
    if (reason > nearest) nearest = reason;
  }
  return nearest;
}

/** Why one settlement cannot be where an action happens. */
export function whyNotIn(world: World, seat: Seat, settlement: Settlement, action: Act, aim: Readonly<Aim>): Reason {
  const { config } = world;
  if (aim.settlement !== NONE && aim.settlement !== settlement.id) return Reason.NoSuchSettlement;
  switch (action) {
    case Act.SpawnSettler:
      return whyNotRaise(config, seat, settlement, UnitKind.Settler);
    case Act.SpawnWorker:
      return whyNotRaise(config, seat, settlement, UnitKind.Worker);
    case Act.SpawnSoldier:
      return whyNotRaise(config, seat, settlement, aim.choice === NONE ? defaultSoldier(world, seat) : aim.choice);
    case Act.UpgradeSettlement:
      return whyNotUpgrade(config, seat, settlement);
    case Act.BuildGranary:
      return whyNotBuild(config, seat, settlement, only(Building.Granary));
    case Act.BuildBarracks:
      return whyNotBuild(config, seat, settlement, only(Building.Barracks));
    case Act.BuildCivic:
      return whyNotBuild(config, seat, settlement, aim.choice === NONE ? CIVIC_BUILDINGS : only(aim.choice));
    default:
      return Reason.None;
  }
}

export function isShortOfArchers({ unitCounts }: Seat): boolean {
  return 2 * unitCounts.archers + 1 < unitCounts.warriors;
}

/** An archer, if the seat is short of them and can pay for one. */
export function defaultSoldier({ config }: World, seat: Seat): UnitKind {
  return isShortOfArchers(seat) && affords(seat, config.units.archer.cost) ? UnitKind.Archer : UnitKind.Warrior;
}

export function whyNotRaise(numbers: Numbers, stocks: Stocks, place: Place, kind: UnitKind): Reason {
  if (isMilitary(kind) && !built(place.buildings, Building.Barracks)) return Reason.NeedsBuildings;
  if (kind === UnitKind.Settler && place.population <= numbers.units.settler.populationAbove)
    return Reason.NeedsPopulation;
  return affords(stocks, unitCost(numbers, kind)) ? Reason.None : Reason.CannotPay;
}

/** Any one of the `wanted` buildings will do. */
export function whyNotBuild(
  numbers: Numbers,
  stocks: Stocks,
  { stage, buildings }: Place,
  wanted: BuildingSet,
): Reason {
  const missing = wanted & ~buildings;
  if (missing === 0) return Reason.AlreadyBuilt;
  const possible = missing & unlockedBuildings(stage, buildings);
  if (possible === 0) return built(missing, Building.Palace) ? Reason.NeedsStage : Reason.NeedsBuildings;
  for (let building = Building.Granary; possible >> building !== 0; building++) {
    if (built(possible, building) && affords(stocks, buildingCost(numbers, building))) return Reason.None;
  }
  return Reason.CannotPay;
}

function whyNotUpgrade(numbers: Numbers, seat: Seat, { stage, buildings, upgradeTurns }: Settlement): Reason {
  if (stage === Stage.Empire) return Reason.LastStage;
  if (upgradeTurns > 0) return Reason.Upgrading;
  if (!hasBuildingsFor(stage + 1, buildings)) return Reason.NeedsBuildings;
  if (!meetsStage(numbers, stage + 1, buildings, seat.tiles)) return Reason.NeedsTiles;
  return seat.production < upgradeTo(numbers, stage + 1).production ? Reason.CannotPay : Reason.None;
}

import { affords, buildingCost, canBuild, canSpawn, meetsStage, type Stocks, upgradeTo } from "../formulas.js";
import { Terrain } from "../map/terrain.js";
import { NONE, Result, Stock } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import type { Settlement } from "../state/settlement.js";
import type { World } from "../state/world.js";
import { isOpen } from "../techs.js";
import { Act, Building, built, isMilitary, Stage, Unit } from "../vocabulary.js";
import type { Aim } from "./aim.js";
import { Reason } from "./reasons.js";
import { nextTech, researchPrice } from "./research.js";
import { bestClaim, bestSite, claimPrice, isSite } from "./territory.js";
import { isOpenJob } from "./work.js";

/** An aim with its defaults filled in. After `whyNot` finds no fault, `plan` is what the action would do. */
export const plan = { tile: NONE, slot: NONE, choice: NONE };

/** With these, a formula that still refuses does so for some other reason than the price. */
const ENDLESS = 2 ** 29;
const RICHES: Stocks = { food: ENDLESS, production: ENDLESS, gold: ENDLESS, wood: ENDLESS, stone: ENDLESS };

function whyNotUpgrade({ config }: World, seat: Seat, { stage, buildings, upgradeTurns }: Settlement): Reason {
  if (stage === Stage.Empire) return Reason.LastStage;
  if (upgradeTurns > 0) return Reason.Upgrading;
  if (!meetsStage(config, stage + 1, buildings, seat.tiles)) {
    return meetsStage(config, stage + 1, buildings, ENDLESS) ? Reason.NeedsTiles : Reason.NeedsBuildings;
  }
  return seat.production < upgradeTo(config, stage + 1).production ? Reason.CannotPay : Reason.None;
}

function whyNotRaise({ config }: World, seat: Seat, settlement: Settlement, kind: Unit): Reason {
  plan.choice = kind;
  if (canSpawn(config, kind, settlement, seat)) return Reason.None;
  if (canSpawn(config, kind, settlement, RICHES)) return Reason.CannotPay;
  return isMilitary(kind) ? Reason.NeedsBuildings : Reason.NeedsPopulation;
}

/** Whether the default soldier is an archer, if the seat can pay for one. */
export function wantsArcher({ unitCounts }: Seat): boolean {
  return 2 * unitCounts[Unit.Archer] + 1 < unitCounts[Unit.Warrior];
}

function whyNotRaiseSoldier(world: World, seat: Seat, settlement: Settlement): Reason {
  if (wantsArcher(seat) && whyNotRaise(world, seat, settlement, Unit.Archer) === Reason.None) return Reason.None;
  return whyNotRaise(world, seat, settlement, Unit.Warrior);
}

function whyNotBuild({ config }: World, seat: Seat, settlement: Settlement, building: Building): Reason {
  if (built(settlement.buildings, building)) return Reason.AlreadyBuilt;
  plan.choice = building;
  if (!canBuild(config, building, settlement, RICHES)) {
    return building === Building.Palace ? Reason.NeedsStage : Reason.NeedsBuildings;
  }
  return affords(seat, buildingCost(config, building)) ? Reason.None : Reason.CannotPay;
}

function whyNotBuildCivic(world: World, seat: Seat, settlement: Settlement): Reason {
  let nearest = Reason.None;
  for (let building = Building.Marketplace; building < Building.Count; building++) {
    const reason = whyNotBuild(world, seat, settlement, building);
    if (reason === Reason.None) return reason;
    nearest = Math.max(nearest, reason);
  }
  return nearest;
}

function whyNotIn(world: World, seat: Seat, settlement: Settlement, action: Act, choice: number): Reason {
  switch (action) {
    case Act.SpawnSettler:
      return whyNotRaise(world, seat, settlement, Unit.Settler);
    case Act.SpawnWorker:
      return whyNotRaise(world, seat, settlement, Unit.Worker);
    case Act.SpawnSoldier:
      return choice === NONE
        ? whyNotRaiseSoldier(world, seat, settlement)
        : whyNotRaise(world, seat, settlement, choice);
    case Act.UpgradeSettlement:
      return whyNotUpgrade(world, seat, settlement);
    case Act.BuildGranary:
      return whyNotBuild(world, seat, settlement, Building.Granary);
    case Act.BuildBarracks:
      return whyNotBuild(world, seat, settlement, Building.Barracks);
    case Act.BuildCivic:
      return choice === NONE ? whyNotBuildCivic(world, seat, settlement) : whyNotBuild(world, seat, settlement, choice);
    default:
      return Reason.None;
  }
}

/** Looks for the settlement that was aimed at, or else the oldest that can do the action. */
function whyNoSettlement(world: World, seat: Seat, action: Act, aim: Readonly<Aim>): Reason {
  let nearest = Reason.NoSuchSettlement;
  for (let slot = 0, count = seat.settlementCount; slot < count; slot++) {
    const settlement = seat.settlements[slot];
    if (aim.settlement !== NONE && aim.settlement !== settlement.id) continue;
    const reason = whyNotIn(world, seat, settlement, action, aim.choice);
    plan.slot = slot;
    if (reason === Reason.None) return reason;
    nearest = Math.max(nearest, reason);
  }
  return nearest;
}

function whyNotExpand(world: World, seat: Seat, tile: number): Reason {
  if (seat.production < claimPrice(world, seat)) return Reason.CannotPay;
  plan.tile = tile === NONE ? bestClaim(world, seat) : tile;
  if (plan.tile === NONE) return Reason.NoClaim;
  if (world.owners[plan.tile] !== NONE) return Reason.TileOwned;
  return seat.borders[plan.tile] === 0 ? Reason.NotOnBorder : Reason.None;
}

function whyNoSettler(world: World, seat: Seat, aim: Readonly<Aim>): Reason {
  if (seat.unitCounts[Unit.Settler] >= world.config.civilians.settlers) return Reason.AtLimit;
  if (seat.settlementCount >= world.config.settlements.most) return Reason.TooManySettlements;
  const reason = whyNoSettlement(world, seat, Act.SpawnSettler, aim);
  if (reason !== Reason.None) return reason;
  plan.tile = aim.tile === NONE ? bestSite(world, seat) : aim.tile;
  if (plan.tile === NONE) return Reason.NoSite;
  return isSite(world, seat, plan.tile) ? Reason.None : Reason.NotASite;
}

function whyNoWorker(world: World, seat: Seat, aim: Readonly<Aim>): Reason {
  if (seat.unitCounts[Unit.Worker] >= world.config.civilians.workers) return Reason.AtLimit;
  if (aim.tile !== NONE && !isOpenJob(world, seat, aim.tile)) return Reason.NotAJob;
  plan.tile = aim.tile;
  return whyNoSettlement(world, seat, Act.SpawnWorker, aim);
}

function whyNotResearch(world: World, seat: Seat, choice: number): Reason {
  if (seat.researching !== NONE) return Reason.Researching;
  const tech = choice === NONE ? nextTech(world, seat) : choice;
  if (tech === NONE) return Reason.NoTech;
  if (!isOpen(tech, seat.techs)) return (seat.techs >> tech) & 1 ? Reason.TechUnlocked : Reason.TechLocked;
  plan.choice = tech;
  return seat.gold < researchPrice(world, seat, tech) ? Reason.CannotPay : Reason.None;
}

function hasSoldier(seat: Seat, id: number): boolean {
  for (let slot = 0; slot < seat.unitCount; slot++) {
    if (seat.units[slot].id === id) return isMilitary(seat.units[slot].kind);
  }
  return false;
}

function whyNotOrder(world: World, seat: Seat, action: Act, aim: Readonly<Aim>): Reason {
  const { units, tile, settlement } = aim;
  if (seat.army === 0) return Reason.NoArmy;
  for (let index = 0; units !== undefined && index < units.length; index++) {
    if (!hasSoldier(seat, units[index])) return Reason.NoSuchUnit;
  }
  if (settlement !== NONE) return whyNoSettlement(world, seat, action, aim);
  return tile !== NONE && world.terrain[tile] === Terrain.Mountains ? Reason.Impassable : Reason.None;
}

function whyNotCollect(world: World, seat: Seat, choice: number): Reason {
  const scarcer = seat.stone < seat.wood ? Stock.Stone : Stock.Wood;
  if (choice !== NONE) plan.choice = choice;
  else plan.choice = seat.gold < seat.stock(scarcer) ? Stock.Gold : scarcer;
  return seat.food < world.config.economy.collectFood ? Reason.CannotPay : Reason.None;
}

/** Why a seat cannot do an action now, or `Reason.None` if it can. It changes nothing but `plan`. */
export function whyNot(world: World, seat: Seat, action: Act, aim: Readonly<Aim>): Reason {
  if (action === Act.Idle) return Reason.None;
  if (seat.result !== Result.Undecided) return Reason.Out;
  if (world.tick < seat.readyAt(action)) return Reason.CoolingDown;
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
      return whyNotCollect(world, seat, aim.choice);
    default:
      return whyNoSettlement(world, seat, action, aim);
  }
}

// Which actions are valid with their default targets. It answers for all of them at once what `whyNot` answers for
// one, because masks and CPUs ask in every tick. An invariant holds the two together.
import { affords, buildingCost, meetsStage, unlockedBuildings, upgradeTo } from "../formulas.js";
import { NONE, Result } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import type { World } from "../state/world.js";
import { Act, Building, type BuildingSet, built, Stage, Unit } from "../vocabulary.js";
import { nextTech, researchPrice } from "./research.js";
import { bestSite, claimPrice } from "./territory.js";
import { wantsArcher } from "./validity.js";

/** Bit `a` is set for each Act `a` in it. */
type ActSet = number;

const ORDERS: ActSet = (1 << Act.MoveUnitsAggressive) | (1 << Act.MoveUnitsDefensive);

function buildingOptions({ config }: World, seat: Seat, wanted: BuildingSet): ActSet {
  let options = 0;
  for (let building = Building.Granary; wanted >> building !== 0; building++) {
    if (!built(wanted, building) || !affords(seat, buildingCost(config, building))) continue;
    if (building === Building.Granary) options |= 1 << Act.BuildGranary;
    else options |= 1 << (building === Building.Barracks ? Act.BuildBarracks : Act.BuildCivic);
  }
  return options;
}

function canRaiseSoldier({ config }: World, seat: Seat): boolean {
  if (seat.army >= config.army.most) return false;
  return affords(seat, config.units.warrior.cost) || (wantsArcher(seat) && affords(seat, config.units.archer.cost));
}

function canRaiseSettler(world: World, seat: Seat): boolean {
  const { civilians, settlements, units } = world.config;
  if (seat.unitCounts[Unit.Settler] >= civilians.settlers || seat.settlementCount >= settlements.most) return false;
  return affords(seat, units.settler.cost) && bestSite(world, seat) !== NONE;
}

function canResearch(world: World, seat: Seat): boolean {
  const tech = seat.researching === NONE ? nextTech(world, seat) : NONE;
  return tech !== NONE && seat.gold >= researchPrice(world, seat, tech);
}

/** The actions that need some settlement to be fit for them. */
function settlementOptions(world: World, seat: Seat): ActSet {
  const { config } = world;
  let options = 0;
  let standing: BuildingSet = 0;
  let wanted: BuildingSet = 0;
  let mostPeople = 0;
  for (let slot = 0, count = seat.settlementCount; slot < count; slot++) {
    const { stage, buildings, population, upgradeTurns } = seat.settlements[slot];
    standing |= buildings;
    wanted |= unlockedBuildings(stage, buildings) & ~buildings;
    mostPeople = Math.max(mostPeople, population);
    if (stage === Stage.Empire || upgradeTurns > 0) continue;
    if (seat.production < upgradeTo(config, stage + 1).production) continue;
    if (meetsStage(config, stage + 1, buildings, seat.tiles)) options |= 1 << Act.UpgradeSettlement;
  }
  if (mostPeople > config.units.settler.populationAbove && canRaiseSettler(world, seat))
    options |= 1 << Act.SpawnSettler;
  if (built(standing, Building.Barracks) && canRaiseSoldier(world, seat)) options |= 1 << Act.SpawnSoldier;
  return options | buildingOptions(world, seat, wanted);
}

function findOptions(world: World, seat: Seat): ActSet {
  const { economy, civilians, units } = world.config;
  let options = 1 << Act.Idle;
  if (seat.result !== Result.Undecided) return options;
  if (seat.frontier.size > 0 && seat.production >= claimPrice(world, seat)) options |= 1 << Act.ExpandTerritory;
  if (seat.unitCounts[Unit.Worker] < civilians.workers && affords(seat, units.worker.cost))
    options |= 1 << Act.SpawnWorker;
  if (canResearch(world, seat)) options |= 1 << Act.ResearchNextTech;
  if (seat.army > 0) options |= ORDERS;
  if (seat.food >= economy.collectFood) options |= 1 << Act.CollectResources;
  return options | settlementOptions(world, seat);
}

/** The actions that are valid, or will be once they have cooled down. */
function optionsOf(world: World, seat: Seat): ActSet {
  const memo = seat.optionsMemo;
  if (memo.revision !== world.revision) {
    memo.revision = world.revision;
    memo.value = findOptions(world, seat);
  }
  return memo.value;
}

export function isValid(world: World, seat: Seat, action: Act): boolean {
  return ((optionsOf(world, seat) >> action) & 1) === 1 && world.tick >= seat.readyAt(action);
}

/** Writes 1 or 0 for each action, from `into[first]` on. */
export function writeMask(world: World, seat: Seat, into: Uint8Array, first: number): void {
  const options = optionsOf(world, seat);
  const { tick } = world;
  for (let action = Act.Idle; action < Act.Count; action++) {
    into[first + action] = (options >> action) & +(tick >= seat.readyAt(action));
  }
}

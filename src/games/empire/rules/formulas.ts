// The game's formulas, free of any state. All are in whole numbers: `| 0` drops a fraction toward zero.

import type { Numbers } from "../config/groups.js";
import { Building, type BuildingSet, built, Stage, UnitKind } from "../vocabulary.js";
import { atLeastZero, max, min } from "../whole.js";

const PERCENT = 100;

/** What a seat holds, or what something costs. */
export interface Stocks {
  readonly food: number;
  readonly production: number;
  readonly gold: number;
  readonly wood: number;
  readonly stone: number;
}

/** What the formulas need to know of a settlement. */
export interface Place {
  readonly stage: Stage;
  readonly population: number;
  readonly buildings: BuildingSet;
}

/** The totals of a settlement's worked tiles, its own included. */
export interface Worked {
  readonly food: number;
  readonly production: number;
  readonly gold: number;
}

/** A settlement's rates for one turn. `food` is what it grows, and `surplus` what is left once everyone has eaten. */
export class Yields {
  food = 0;
  surplus = 0;
  trade = 0;
  happiness = 0;
  production = 0;
  gold = 0;
  science = 0;
  culture = 0;
}

function clamp(value: number, least: number, most: number): number {
  return max(least, min(most, value));
}

export function tradeOf(numbers: Numbers, stage: Stage, buildings: BuildingSet): number {
  return built(buildings, Building.Marketplace) * (stage + 1) * numbers.buildings.marketplace.trade;
}

export function happinessOf(
  numbers: Numbers,
  stage: Stage,
  buildings: BuildingSet,
  surplus: number,
  conflicts: number,
): number {
  const { granary, temple, palace } = numbers.buildings;
  const rules = numbers.happiness;
  const total =
    built(buildings, Building.Granary) * granary.happiness +
    built(buildings, Building.Temple) * temple.happiness +
    built(buildings, Building.Palace) * palace.happiness +
    clamp((surplus / rules.surplusPerPoint) | 0, rules.leastFromFood, rules.mostFromFood) -
    conflicts * rules.perConflict +
    stage * rules.perStage;
  return clamp(total, rules.least, rules.most);
}

export function productionPercent({ happiness: rules }: Numbers, happiness: number): number {
  if (happiness >= rules.joyfulFrom) return rules.joyfulPercent;
  if (happiness >= rules.happyFrom) return rules.happyPercent;
  return happiness >= rules.contentFrom ? rules.contentPercent : rules.unhappyPercent;
}

export function productionOf(numbers: Numbers, rawProduction: number, happiness: number): number {
  return ((rawProduction * productionPercent(numbers, happiness)) / PERCENT) | 0;
}

/** Overwrites `into` with a settlement's rates, and returns it. */
export function computeYields(numbers: Numbers, place: Place, worked: Worked, conflicts: number, into: Yields): Yields {
  const { stage, population, buildings } = place;
  const { granary, barracks, marketplace, temple, library } = numbers.buildings;
  const base = numbers.yields;
  into.food = base.food + worked.food + built(buildings, Building.Granary) * granary.food + stage * base.foodPerStage;
  into.surplus = into.food - population * numbers.growth.foodPerHead;
  into.trade = tradeOf(numbers, stage, buildings);
  into.happiness = happinessOf(numbers, stage, buildings, into.surplus, conflicts);
  const drilled = built(buildings, Building.Barracks) * barracks.production;
  const rawProduction = base.production + worked.production + drilled + stage * base.productionPerStage;
  into.production = productionOf(numbers, rawProduction, into.happiness);
  const sold = built(buildings, Building.Marketplace) * marketplace.gold;
  into.gold = base.gold + worked.gold + sold + stage * base.goldPerStage + into.trade;
  const libraries = built(buildings, Building.Library);
  into.science = libraries * library.science + atLeastZero(stage - Stage.Village) * base.sciencePerStage;
  into.culture = built(buildings, Building.Temple) * temple.culture + libraries * library.culture;
  return into;
}

/** The numbers of the upgrade to a stage past Hut. */
export function upgradeTo({ stages }: Numbers, stage: Stage): Numbers["stages"]["village"] {
  if (stage === Stage.Village) return stages.village;
  if (stage === Stage.Town) return stages.town;
  return stage === Stage.City ? stages.city : stages.empire;
}

export function maxPopulation(numbers: Numbers, stage: Stage, buildings: BuildingSet): number {
  const room = stage === Stage.Hut ? numbers.stages.hut.maxPopulation : upgradeTo(numbers, stage).maxPopulation;
  return room + built(buildings, Building.Granary) * numbers.buildings.granary.maxPopulation;
}

export function growthThreshold(numbers: Numbers, population: number): number {
  return population * numbers.growth.thresholdPerHead;
}

/** Whether population rises, given the growth with this turn's surplus already added. */
export function grows(numbers: Numbers, place: Place, growth: number): boolean {
  const { stage, population, buildings } = place;
  return growth >= growthThreshold(numbers, population) && population < maxPopulation(numbers, stage, buildings);
}

const FOR_VILLAGE = 1 << Building.Granary;
const FOR_TOWN = FOR_VILLAGE | (1 << Building.Barracks) | (1 << Building.Marketplace);
const FOR_CITY = FOR_TOWN | (1 << Building.Temple) | (1 << Building.Library);
const FOR_EMPIRE = FOR_CITY | (1 << Building.Palace);
const BUILDINGS_FOR_STAGE: readonly BuildingSet[] = [0, FOR_VILLAGE, FOR_TOWN, FOR_CITY, FOR_EMPIRE];

export function hasBuildingsFor(target: Stage, buildings: BuildingSet): boolean {
  const needed = BUILDINGS_FOR_STAGE[target];
  return (buildings & needed) === needed;
}

/** Whether a settlement's buildings and its seat's tiles are enough for a stage. The price plays no part. */
export function meetsStage(numbers: Numbers, target: Stage, buildings: BuildingSet, tiles: number): boolean {
  return target === Stage.Hut || (hasBuildingsFor(target, buildings) && tiles >= upgradeTo(numbers, target).tiles);
}

export function affords(stocks: Stocks, cost: Stocks): boolean {
  return (
    stocks.production >= cost.production &&
    stocks.food >= cost.food &&
    stocks.wood >= cost.wood &&
    stocks.stone >= cost.stone &&
    stocks.gold >= cost.gold
  );
}

export function unitCost({ units }: Numbers, unit: UnitKind): Stocks {
  if (unit === UnitKind.Warrior) return units.warrior.cost;
  if (unit === UnitKind.Archer) return units.archer.cost;
  return unit === UnitKind.Settler ? units.settler.cost : units.worker.cost;
}

export function buildingCost({ buildings }: Numbers, building: Building): Stocks {
  if (building === Building.Granary) return buildings.granary.cost;
  if (building === Building.Barracks) return buildings.barracks.cost;
  if (building === Building.Marketplace) return buildings.marketplace.cost;
  if (building === Building.Temple) return buildings.temple.cost;
  return building === Building.Library ? buildings.library.cost : buildings.palace.cost;
}

const NEEDS_NOTHING = (1 << Building.Granary) | (1 << Building.Barracks) | (1 << Building.Marketplace);

/** The buildings whose needs a settlement meets, whether or not they stand. */
export function unlockedBuildings(stage: Stage, buildings: BuildingSet): BuildingSet {
  return (
    NEEDS_NOTHING |
    (built(buildings, Building.Granary) << Building.Temple) |
    (built(buildings, Building.Marketplace) << Building.Library) |
    (stage >= Stage.City ? 1 << Building.Palace : 0)
  );
}

export function winsByDomination(numbers: Numbers, tiles: number, totalTiles: number): boolean {
  return tiles * PERCENT >= totalTiles * numbers.victory.dominationPercent;
}

export function winsByTechnology(numbers: Numbers, techs: number, totalTechs: number): boolean {
  return techs * PERCENT >= totalTechs * numbers.victory.technologyPercent;
}

export function winsByConquest(rivalSettlements: number): boolean {
  return rivalSettlements === 0;
}

export function isThreatened(
  { threat }: Numbers,
  ownStrength: number,
  enemyStrength: number,
  distance: number,
): boolean {
  return enemyStrength * PERCENT > max(ownStrength, 1) * threat.strengthPercent && distance < threat.distance;
}

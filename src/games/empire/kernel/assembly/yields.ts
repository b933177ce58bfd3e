// What settlements make and could buy, as `rules/formulas.ts` and `state/prices.ts` have it.
import { Purchase } from "../../state/prices";
import { Building, Stage, UnitKind } from "../../vocabulary";
import { Bonus, Setting } from "../layout";
import type { Settlement } from "./records";
import type { Seat, Town } from "./seat";
import { built, clamp, PERCENT, setting } from "./tables";
import type { World } from "./world";

const YIELD_MASK = (1 << 20) - 1;
const NEEDS_NOTHING = (1 << Building.Granary) | (1 << Building.Barracks) | (1 << Building.Marketplace);
/** A byte for each stage: the buildings needed to leave it. */
const BUILDINGS_TO_RISE = 0x3f1f0701;

/** Whether a settlement could start an upgrade, if its seat had the tiles and the price. */
export function mayRise(settlement: Settlement): i32 {
  const lacking = (BUILDINGS_TO_RISE >> (settlement.stage * 8)) & 255 & ~settlement.buildings;
  return i32(settlement.stage < Stage.Empire) & i32((settlement.upgradeTurns | lacking) === 0);
}

function prospectsOf(settlement: Settlement): i32 {
  const buildings = settlement.buildings;
  const unlocked =
    NEEDS_NOTHING |
    (built(buildings, Building.Granary) << Building.Temple) |
    (built(buildings, Building.Marketplace) << Building.Library) |
    (i32(settlement.stage >= Stage.City) << Building.Palace);
  const units =
    (built(buildings, Building.Barracks) * ((1 << UnitKind.Warrior) | (1 << UnitKind.Archer))) |
    (i32(settlement.population > setting(Setting.SettlerPopulationAbove)) << UnitKind.Settler) |
    (1 << UnitKind.Worker);
  return (
    (unlocked & ~buildings) |
    (units << Purchase.Units) |
    (mayRise(settlement) << (Purchase.Upgrades + settlement.stage))
  );
}

function happinessOf(settlement: Settlement, surplus: i32, conflicts: i32): i32 {
  const buildings = settlement.buildings;
  const total =
    built(buildings, Building.Granary) * setting(Setting.GranaryHappiness) +
    built(buildings, Building.Temple) * setting(Setting.TempleHappiness) +
    built(buildings, Building.Palace) * setting(Setting.PalaceHappiness) +
    clamp(surplus / setting(Setting.SurplusPerPoint), setting(Setting.LeastFromFood), setting(Setting.MostFromFood)) -
    conflicts * setting(Setting.PerConflict) +
    settlement.stage * setting(Setting.HappinessPerStage);
  return clamp(total, setting(Setting.LeastHappiness), setting(Setting.MostHappiness));
}

function productionPercent(happiness: i32): i32 {
  let name = select(Setting.ContentPercent, Setting.UnhappyPercent, happiness >= setting(Setting.ContentFrom));
  name = select(Setting.HappyPercent, name, happiness >= setting(Setting.HappyFrom));
  return setting(select(Setting.JoyfulPercent, name, happiness >= setting(Setting.JoyfulFrom)));
}

function countYields(world: World, seat: Seat, settlement: Settlement, town: Town): void {
  const stage = settlement.stage;
  const buildings = settlement.buildings;
  const markets = built(buildings, Building.Marketplace);
  const libraries = built(buildings, Building.Library);
  const end = town.workable + 4 * min(settlement.population, town.workableCount);
  let worked = seat.yieldsOf(world.groundAt(settlement.tile));
  for (let at = town.workable; at < end; at += 4) worked += seat.yieldsOf(load<i32>(at) & 15);
  town.food =
    setting(Setting.BaseFood) +
    (i32(worked) & YIELD_MASK) +
    seat.bonus(Bonus.CentreFood) +
    built(buildings, Building.Granary) * setting(Setting.GranaryFood) +
    stage * setting(Setting.FoodPerStage);
  town.surplus = town.food - settlement.population * setting(Setting.FoodPerHead);
  town.trade = markets * (stage + 1) * setting(Setting.MarketplaceTrade);
  town.happiness = happinessOf(settlement, town.surplus, seat.conflicts);
  const rawProduction =
    setting(Setting.BaseProduction) +
    (i32(worked >> 20) & YIELD_MASK) +
    built(buildings, Building.Barracks) * setting(Setting.BarracksProduction) +
    stage * setting(Setting.ProductionPerStage);
  town.production = (rawProduction * productionPercent(town.happiness)) / PERCENT;
  town.gold =
    setting(Setting.BaseGold) +
    i32(worked >> 40) +
    seat.bonus(Bonus.CentreGold) +
    markets * setting(Setting.MarketplaceGold) +
    stage * setting(Setting.GoldPerStage) +
    town.trade;
  town.science =
    libraries * setting(Setting.LibraryScience) + max(0, stage - Stage.Village) * setting(Setting.SciencePerStage);
  town.culture =
    built(buildings, Building.Temple) * setting(Setting.TempleCulture) +
    libraries * setting(Setting.LibraryCulture) +
    seat.bonus(Bonus.CentreCulture);
  town.prospects = prospectsOf(settlement);
}

/** Each bit of a `BuildingSet` in four bits of its own. */
function spread(buildings: i32): i32 {
  const halves = (buildings | (buildings << 12)) & 0x3000f;
  const pairs = (halves | (halves << 6)) & 0x30303;
  return (pairs | (pairs << 3)) & 0x111111;
}

/**
 * Works out the stale towns, and all that the seat has from its towns. It runs before an economy and after a tick.
 * @noinline
 */
export function updateTowns(world: World, seat: Seat): void {
  const count = seat.state.settlementCount;
  for (let stale = seat.staleTowns & ((1 << count) - 1); stale !== 0; stale &= stale - 1) {
    countYields(world, seat, seat.settlement(ctz(stale)), seat.town(ctz(stale)));
  }
  seat.staleTowns = seat.prospects = seat.buildingCounts = 0;
  seat.foodRate = seat.productionRate = seat.goldRate = seat.scienceRate = seat.cultureRate = 0;
  for (let slot = 0; slot < count; slot++) {
    const town = seat.town(slot);
    seat.prospects |= town.prospects;
    seat.buildingCounts += spread(seat.settlement(slot).buildings);
    seat.foodRate += max(0, town.surplus);
    seat.productionRate += town.production;
    seat.goldRate += town.gold;
    seat.scienceRate += town.science;
    seat.cultureRate += town.culture;
  }
  const imperial = i32(seat.capital.stage === Stage.Empire) * setting(Setting.EmpireStrength);
  seat.warriorStrength = setting(Setting.WarriorStrength) + seat.bonus(Bonus.WarriorStrength) + imperial;
  seat.archerStrength = setting(Setting.ArcherStrength) + seat.bonus(Bonus.ArcherStrength) + imperial;
}

import { Tally } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import type { Settlement } from "../state/settlement.js";
import type { World } from "../state/world.js";
import { isMilitary } from "../vocabulary.js";
import { max, min } from "../whole.js";
import { grows, growthThreshold } from "./formulas.js";
import { research } from "./research.js";

export function losePeople(settlement: Settlement, count: number): void {
  settlement.population = max(1, settlement.population - count);
}

function feed({ config }: World, settlement: Settlement): void {
  const growth = settlement.growth + settlement.yields.surplus;
  const threshold = growthThreshold(config, settlement.population);
  if (grows(config, settlement, growth)) {
    settlement.growth = growth - threshold;
    settlement.population++;
  } else if (growth <= -config.growth.starvation) {
    settlement.growth = 0;
    losePeople(settlement, 1);
  } else settlement.growth = min(growth, threshold);
}

function advanceUpgrade(seat: Seat, settlement: Settlement): void {
  if (--settlement.upgradeTurns > 0) return;
  settlement.stage++;
  seat.setTally(Tally.HighestStage, max(seat.tally(Tally.HighestStage), settlement.stage));
}

function disbandNewest(world: World, seat: Seat): void {
  let slot = seat.unitCount - 1;
  while (!isMilitary(seat.units[slot].kind)) slot--;
  world.warRecord?.noteLoss(seat.units[slot], "deserted");
  world.removeUnit(seat, slot);
}

function fillStocks({ config }: World, seat: Seat, food: number, production: number, gold: number): void {
  const { stockLimit } = config.economy;
  seat.food = min(stockLimit, seat.food + food);
  seat.production = min(stockLimit, seat.production + production);
  seat.gold = min(stockLimit, seat.gold + gold - seat.upkeepOf(seat.army));
  seat.wood = min(stockLimit, seat.wood + seat.timber * (config.deposits.timber + seat.bonus.timberWood));
  seat.stone = min(stockLimit, seat.stone + seat.mountains * config.terrain.mountains.stone);
}

/** One turn of a seat's settlements, stocks, upkeep and research, at the rates with which the phase begins. */
export function runEconomy(world: World, seat: Seat): void {
  const { food, production, gold, science, culture } = seat.rates;
  for (let slot = 0, count = seat.settlementCount; slot < count; slot++) {
    const settlement = seat.settlements[slot];
    feed(world, settlement);
    if (settlement.upgradeTurns > 0) advanceUpgrade(seat, settlement);
  }
  fillStocks(world, seat, food, production, gold);
  if (seat.gold < 0) {
    seat.gold = 0;
    disbandNewest(world, seat);
  }
  seat.culture += culture;
  seat.cultureMeter += culture;
  seat.lastGoldRate = gold;
  seat.lastScienceRate = science;
  research(world, seat, science);
}

// As `rules/economy.ts` and `rules/research.ts`.

import { SeatField, Tally } from "../../state/fields";
import { Building } from "../../vocabulary";
import { Bonus, Setting } from "../layout";
import { adoptTechs, removeUnit } from "./changes";
import type { Seat } from "./seat";
import { built, NONE, setting } from "./tables";
import type { World } from "./world";
import { updateTowns } from "./yields";

export function scienceFor(tech: i32): i32 {
  return setting(Setting.TechBases + tech) * setting(Setting.ResearchScience);
}

function feed(seat: Seat, slot: i32): void {
  const settlement = seat.settlement(slot);
  const population = settlement.population;
  const growth = settlement.growth + seat.town(slot).surplus;
  const threshold = population * setting(Setting.ThresholdPerHead);
  const granary = built(settlement.buildings, Building.Granary) * setting(Setting.GranaryRoom);
  const grows =
    i32(growth >= threshold) & i32(population < setting(Setting.MaxPopulations + settlement.stage) + granary);
  const starves = i32(growth <= -setting(Setting.Starvation));
  settlement.growth = select(growth - threshold, select(0, min(growth, threshold), starves), grows);
  settlement.population = max(1, population + grows - starves);
  seat.staleTowns |= (grows | starves) << slot;
}

function advanceUpgrade(seat: Seat, slot: i32): void {
  const settlement = seat.settlement(slot);
  const isDone = settlement.upgradeTurns === 1;
  settlement.upgradeTurns = max(0, settlement.upgradeTurns - 1);
  if (!isDone) return;
  const highest = SeatField.Tallies + Tally.HighestStage;
  seat.state.setWord(highest, max(seat.state.word(highest), ++settlement.stage));
  seat.staleTowns |= 1 << slot;
}

function disbandNewest(world: World, seat: Seat): void {
  let slot = seat.state.unitCount - 1;
  while (!seat.unit(slot).isMilitary) slot--;
  removeUnit(world, seat, slot);
}

function research(world: World, seat: Seat): void {
  const state = seat.state;
  const tech = state.researching;
  if (tech === NONE) return;
  state.science += seat.scienceRate;
  if (state.science < scienceFor(tech)) return;
  state.techs |= 1 << tech;
  state.researching = NONE;
  state.science = 0;
  adoptTechs(world, seat);
}

/** @noinline */
export function runEconomy(world: World, seat: Seat): void {
  const state = seat.state;
  const limit = setting(Setting.StockLimit);
  if (seat.staleTowns !== 0) updateTowns(world, seat);
  for (let slot = 0, count = state.settlementCount; slot < count; slot++) {
    feed(seat, slot);
    advanceUpgrade(seat, slot);
  }
  state.food = min(limit, state.food + seat.foodRate);
  state.production = min(limit, state.production + seat.productionRate);
  state.gold = min(limit, state.gold + seat.goldRate - seat.upkeepOf(seat.army));
  state.wood = min(limit, state.wood + seat.timber * (setting(Setting.TimberWood) + seat.bonus(Bonus.TimberWood)));
  state.stone = min(limit, state.stone + seat.mountains * setting(Setting.MountainStone));
  if (state.gold < 0) {
    state.gold = 0;
    disbandNewest(world, seat);
  }
  state.culture += seat.cultureRate;
  state.cultureMeter += seat.cultureRate;
  state.lastGoldRate = seat.goldRate;
  state.lastScienceRate = seat.scienceRate;
  research(world, seat);
}

import { buildingCost, type Stocks } from "../../rules/formulas.js";
import { researchPrice } from "../../rules/research.js";
import { isOpen, TECHS } from "../../rules/techs.js";
import { buildAction } from "../../skills/command.js";
import { NONE, Stock } from "../../state/fields.js";
import type { Settlement } from "../../state/settlement.js";
import { Act, Building, built, Stage } from "../../vocabulary.js";
import { largestRivalArmy } from "../victim.js";
import { Manager } from "./manager.js";
import type { Tuning } from "./tuning.js";

const PERCENT = 100;
const NEVER = 2 ** 20;
const SERVES_WAR = TECHS.map(({ gives }) => Boolean(gives.warriorStrength || gives.archerStrength));
const SERVES_TRADE = TECHS.map(({ gives }) =>
  Boolean(gives.farmFood || gives.mineProduction || gives.centreFood || gives.centreGold || gives.oreGold),
);

function placeInQueue(tuning: Tuning, { buildings, stage, slot }: Settlement, building: Building): number {
  if (built(buildings, building)) return NEVER;
  const delay = slot === 0 ? 0 : tuning.colonyDelay;
  switch (building) {
    case Building.Granary:
      return tuning.granary + delay;
    case Building.Barracks:
      return tuning.barracks + delay;
    case Building.Marketplace:
      return tuning.marketplace + delay;
    case Building.Temple:
      return built(buildings, Building.Granary) ? tuning.temple + delay : NEVER;
    case Building.Library:
      return built(buildings, Building.Marketplace) ? tuning.library + delay : NEVER;
    default:
      return slot === 0 && stage === Stage.City && tuning.capitalStage > stage ? NEVER - 1 : NEVER;
  }
}

/** Spends wood, stone and gold: on buildings, in the tuning's order, and on research. */
export class BuildManager extends Manager {
  /** Puts up the next building of the queue, or buys what that lacks. */
  builds(tuning: Tuning): boolean {
    const { seat } = this;
    const skipped = this.wantsBarracks(tuning) ? NONE : Building.Barracks;
    let first = NEVER;
    let site = NONE;
    let next = Building.Granary;
    for (let slot = 0; slot < seat.settlementCount; slot++) {
      for (let building = Building.Granary; building < Building.Count; building++) {
        const place = placeInQueue(tuning, seat.settlements[slot], building);
        if (place >= first || building === skipped) continue;
        first = place;
        site = seat.settlements[slot].id;
        next = building;
      }
    }
    if (site === NONE) return this.collects(Stock.Gold);
    const cost = buildingCost(this.world.config, next);
    return this.erects(site, next) || this.buildsAside(cost, skipped) || this.collects(this.scarcestFor(cost));
  }

  studies(tuning: Tuning): boolean {
    const { world, seat } = this;
    if (seat.researching !== NONE || seat.lastScienceRate === 0) return false;
    let best = NONE;
    let least = 0;
    for (let tech = 0; tech < TECHS.length; tech++) {
      if (!isOpen(tech, seat.techs)) continue;
      const discount = (SERVES_WAR[tech] ? tuning.warStudy : 0) + (SERVES_TRADE[tech] ? tuning.tradeStudy : 0);
      const price = world.rules.techBases[tech] * (PERCENT - discount);
      if (best !== NONE && price >= least) continue;
      best = tech;
      least = price;
    }
    if (best === NONE || seat.gold < researchPrice(world, seat, best) + tuning.warChest * seat.army) return false;
    return this.tries(Act.ResearchNextTech, NONE, best);
  }

  private wantsBarracks({ mostBarracks }: Tuning): boolean {
    const { world, seat } = this;
    if (mostBarracks >= seat.settlementCount) return true;
    let count = 0;
    for (let slot = 0; slot < seat.settlementCount; slot++) {
      count += built(seat.settlements[slot].buildings, Building.Barracks);
    }
    return count < mostBarracks || (count === 0 && largestRivalArmy(world, seat) > 0);
  }

  private erects(settlement: number, building: Building): boolean {
    const action = buildAction(building);
    return this.tries(action, settlement, action === Act.BuildCivic ? building : NONE);
  }

  /** Builds out of turn with what the next building does not need. */
  private buildsAside(kept: Stocks, skipped: number): boolean {
    const { seat } = this;
    for (let building = Building.Granary; building < Building.Palace; building++) {
      if (building === skipped) continue;
      const { wood, stone, gold } = buildingCost(this.world.config, building);
      if (wood > Math.max(0, seat.wood - kept.wood) || stone > Math.max(0, seat.stone - kept.stone)) continue;
      if (gold <= Math.max(0, seat.gold - kept.gold) && this.erects(NONE, building)) return true;
    }
    return false;
  }

  private scarcestFor({ wood, stone, gold }: Stocks): Stock {
    const { seat } = this;
    if (seat.wood < wood) return Stock.Wood;
    if (seat.stone < stone) return Stock.Stone;
    return seat.gold < gold ? Stock.Gold : Stock.Wood;
  }

  /** Keeps the food for a settler once one is near. */
  private collects(stock: Stock): boolean {
    const { seat } = this;
    const { units, economy, settlements } = this.world.config;
    const settles = seat.settlementCount < settlements.most && seat.capital.population >= units.settler.populationAbove;
    const kept = settles ? units.settler.cost.food : 0;
    return seat.food >= economy.collectFood + kept && this.tries(Act.CollectResources, NONE, stock);
  }
}

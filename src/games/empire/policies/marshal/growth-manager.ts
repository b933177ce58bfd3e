import { meetsStage, upgradeTo } from "../../rules/formulas.js";
import { claimPrice, hasSite } from "../../rules/territory.js";
import { chooseClaim, chooseSite } from "../../skills/land.js";
import { NONE } from "../../state/fields.js";
import { Act } from "../../vocabulary.js";
import { Manager } from "./manager.js";
import type { Tuning } from "./tuning.js";

const PERCENT = 100;

/** Grows the realm with workers, settlers, upgrades and claims. */
export class GrowthManager extends Manager {
  hires(tuning: Tuning): boolean {
    const { seat } = this;
    const jobs = seat.bareTiles - seat.settlementCount;
    const wanted = Math.min(tuning.workers, seat.settlementCount + 1, jobs);
    if (seat.unitCounts.workers >= wanted) return false;
    return this.tries(Act.SpawnWorker, seat.settlements[seat.settlementCount - 1].id);
  }

  /** Spends production on the most pressing need, and saves up while it cannot pay for that. */
  grows(tuning: Tuning): boolean {
    const { world, seat } = this;
    if (this.isCramped(tuning) && seat.frontier.size > 0) return this.claims(tuning);
    if (this.wantsSettler(tuning)) return this.settles(tuning);
    const slot = this.nextUpgrade(tuning);
    if (slot !== NONE) {
      const { stage, id } = seat.settlements[slot];
      if (seat.tiles < upgradeTo(world.config, stage + 1).tiles) return this.claims(tuning);
      return this.tries(Act.UpgradeSettlement, id);
    }
    const price = claimPrice(world, seat);
    const isRich = 2 * seat.production >= world.config.economy.stockLimit;
    return (price <= tuning.claimPrice || isRich) && this.claims(tuning);
  }

  private isCramped(tuning: Tuning): boolean {
    const { seat } = this;
    let people = 0;
    for (let slot = 0; slot < seat.settlementCount; slot++) people += seat.settlements[slot].population;
    return PERCENT * (seat.tiles - tuning.spareTiles) < tuning.tilesPerHead * people;
  }

  private claims(tuning: Tuning): boolean {
    const { world, seat } = this;
    if (!this.tries(Act.ExpandTerritory)) return false;
    return this.tries(Act.ExpandTerritory, NONE, NONE, chooseClaim(world, seat, tuning));
  }

  private wantsSettler(tuning: Tuning): boolean {
    const { world, seat } = this;
    const { settlements, civilians, units } = world.config;
    const settlers = seat.unitCounts.settlers;
    if (settlers >= civilians.settlers || !this.isReady(Act.SpawnSettler)) return false;
    if (seat.settlementCount + settlers >= Math.min(tuning.settlements, settlements.most)) return false;
    return seat.capital.population > units.settler.populationAbove && hasSite(world, seat);
  }

  private settles(tuning: Tuning): boolean {
    if (!this.tries(Act.SpawnSettler)) return false;
    return this.tries(Act.SpawnSettler, NONE, NONE, chooseSite(this.world, this.seat, tuning));
  }

  /** The slot of the settlement of lowest stage that is to rise and has the buildings for it, or NONE. */
  private nextUpgrade(tuning: Tuning): number {
    const { world, seat } = this;
    let best = NONE;
    for (let slot = 0; slot < seat.settlementCount; slot++) {
      const { stage, buildings, upgradeTurns } = seat.settlements[slot];
      if (upgradeTurns > 0 || stage >= (slot === 0 ? tuning.capitalStage : tuning.colonyStage)) continue;
      if (!meetsStage(world.config, stage + 1, buildings, world.board.tileCount)) continue;
      if (best === NONE || stage < seat.settlements[best].stage) best = slot;
    }
    return best;
  }
}

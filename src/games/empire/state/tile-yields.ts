import type { EmpireConfig } from "../config/schema.js";
import { Deposit, Terrain } from "../map/terrain.js";
import type { Bonuses, BonusName } from "../rules/techs.js";
import type { Slab } from "./slab.js";

/** All that decides what a tile of plains or hills gives, as one number below GROUNDS. */
export type Ground = number;
export const GROUNDS = 16;

export function groundOf(terrain: Terrain, deposit: Deposit, improved: number): Ground {
  return (deposit << 2) | (improved << 1) | terrain;
}

/** The bonuses that change which tiles a settlement works, or what they give. */
export const LAND_BONUSES: readonly BonusName[] = ["farmFood", "mineProduction", "oreGold", "workRadius"];

/** What a worked tile gives one seat, by `Ground`. */
export class TileYields {
  /** Food, production and gold, for each ground. */
  private readonly amounts: Int16Array;

  constructor(slab: Slab) {
    this.amounts = slab.take(Int16Array, 3 * GROUNDS);
  }

  food(ground: Ground): number {
    return this.amounts[3 * ground];
  }

  production(ground: Ground): number {
    return this.amounts[3 * ground + 1];
  }

  gold(ground: Ground): number {
    return this.amounts[3 * ground + 2];
  }

  set(ground: Ground, food: number, production: number, gold: number): void {
    this.amounts[3 * ground] = food;
    this.amounts[3 * ground + 1] = production;
    this.amounts[3 * ground + 2] = gold;
  }

  update(config: EmpireConfig, bonus: Bonuses): void {
    const { plains, hills } = config.terrain;
    const { farm, mine } = config.improvements;
    for (let deposit = Deposit.None; deposit <= Deposit.Ore; deposit++) {
      const grain = deposit === Deposit.Grain ? config.deposits.grain : 0;
      const ore = deposit === Deposit.Ore ? config.deposits.ore + bonus.oreGold : 0;
      for (let improved = 0; improved <= 1; improved++) {
        this.set(
          groundOf(Terrain.Plains, deposit, improved),
          plains.food + grain + improved * (farm.food + bonus.farmFood),
          plains.production + improved * farm.production,
          ore + improved * farm.gold,
        );
        this.set(
          groundOf(Terrain.Hills, deposit, improved),
          hills.food + grain + improved * mine.food,
          hills.production + improved * (mine.production + bonus.mineProduction),
          ore + improved * mine.gold,
        );
      }
    }
  }
}

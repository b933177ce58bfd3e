import type { Numbers } from "../config/groups.js";
import {
  buildingCost,
  hasBuildingsFor,
  type Place,
  type Stocks,
  unitCost,
  unlockedBuildings,
  upgradeTo,
} from "../rules/formulas.js";
import { Building, built, Stage, UnitKind } from "../vocabulary.js";
import { max, min } from "../whole.js";

/** The first bit of each group in a `PurchaseSet`. */
export const enum Purchase {
  /** By `Building`, so that these bits are a `BuildingSet`. */
  Buildings = 0,
  /** By `UnitKind`. */
  Units = 6,
  /** By the `Stage` from which a settlement upgrades. */
  Upgrades = 10,
}
export type PurchaseSet = number;

/** What a purchase needs of a seat. */
export interface Means extends Stocks {
  readonly tiles: number;
}

const FREE: Means = { food: 0, production: 0, gold: 0, wood: 0, stone: 0, tiles: 0 };

/** By purchase. */
export function needsOf(numbers: Numbers): Means[] {
  const list = (length: number, needs: (index: number) => Partial<Means>): Means[] =>
    Array.from({ length }, (_, index) => ({ ...FREE, ...needs(index) }));
  return [
    ...list(Building.Count, (building) => buildingCost(numbers, building)),
    ...list(UnitKind.Count, (kind) => unitCost(numbers, kind)),
    ...list(Stage.Empire, (stage) => {
      const { production, tiles } = upgradeTo(numbers, stage + 1);
      return { production, tiles };
    }),
  ];
}

const CIVILIANS = (1 << UnitKind.Settler) | (1 << UnitKind.Worker);
const SOLDIERS = (1 << UnitKind.Warrior) | (1 << UnitKind.Archer);

/** The purchases for which a settlement has the stage and the buildings. */
export function prospectsOf({
  stage,
  buildings,
  upgradeTurns,
}: Place & { readonly upgradeTurns: number }): PurchaseSet {
  const units = CIVILIANS | (built(buildings, Building.Barracks) * SOLDIERS);
  const mayRise = stage < Stage.Empire && upgradeTurns === 0 && hasBuildingsFor(stage + 1, buildings);
  return (
    (unlockedBuildings(stage, buildings) & ~buildings) |
    (units << Purchase.Units) |
    (+mayRise << (Purchase.Upgrades + stage))
  );
}

/** By an amount of one thing, up to the most that any purchase needs: the purchases for which it is enough. */
function tableOf(needs: readonly Means[], name: keyof Means): Uint16Array {
  const amounts = needs.map((each) => each[name]);
  const table = new Uint16Array(amounts.reduce(max) + 1);
  let enough = 0;
  for (const purchase of [...amounts.keys()].sort((a, b) => amounts[a] - amounts[b])) {
    enough |= 1 << purchase;
    table.fill(enough, amounts[purchase]);
  }
  return table;
}

function lookUp(table: Uint16Array, amount: number): PurchaseSet {
  return table[min(amount, table.length - 1)];
}

/** Finds all that a seat can pay for with one look at each stock. */
export class Prices {
  private readonly food: Uint16Array;
  private readonly production: Uint16Array;
  private readonly gold: Uint16Array;
  private readonly wood: Uint16Array;
  private readonly stone: Uint16Array;
  private readonly tiles: Uint16Array;

  constructor(numbers: Numbers) {
    const needs = needsOf(numbers);
    this.food = tableOf(needs, "food");
    this.production = tableOf(needs, "production");
    this.gold = tableOf(needs, "gold");
    this.wood = tableOf(needs, "wood");
    this.stone = tableOf(needs, "stone");
    this.tiles = tableOf(needs, "tiles");
  }

  metBy({ food, production, gold, wood, stone, tiles }: Means): PurchaseSet {
    return (
      lookUp(this.food, food) &
      lookUp(this.production, production) &
      lookUp(this.gold, gold) &
      lookUp(this.wood, wood) &
      lookUp(this.stone, stone) &
      lookUp(this.tiles, tiles)
    );
  }
}

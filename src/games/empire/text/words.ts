import { settlementName, titled } from "../events/words.js";
import type { Stocks } from "../rules/formulas.js";
import { TECH_NAMES } from "../rules/techs.js";
import { STOCK_NAMES } from "../state/fields.js";
import type { World } from "../state/world.js";

/** As commands take it. */
export function tileText({ board }: World, tile: number): string {
  return board.hexOf(tile).join(",");
}

/** The name of a tile's settlement, or else its coordinates. */
export function placeText(world: World, tile: number): string {
  return world.settled[tile] === 1 ? settlementName(world, tile) : tileText(world, tile);
}

export const TECH_WORDS = TECH_NAMES.map((name) => titled(name).toLowerCase());

/** Such as "60 wood, 40 stone". */
export function priceText(price: Stocks): string {
  return STOCK_NAMES.flatMap((name) => (price[name] > 0 ? `${price[name]} ${name}` : [])).join(", ") || "free";
}

export function signed(amount: number): string {
  return amount < 0 ? `${amount}` : `+${amount}`;
}

/** Those of some amounts that are not 0, as in "+2 food, +1 gold". */
export function gainsText(gains: Readonly<Record<string, number>>): string {
  const given = Object.entries(gains).filter(([, amount]) => amount !== 0);
  return given.map(([name, amount]) => `${signed(amount)} ${name}`).join(", ") || "nothing";
}

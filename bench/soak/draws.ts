import type { Random } from "../../src/core/random.js";

export function pick<Item>(random: Random, items: readonly Item[]): Item {
  return items[random.below(items.length)];
}

export function some<Item>(random: Random, items: readonly Item[], percent: number): Item[] {
  return items.filter(() => random.chance(percent));
}

/** A real number from 0 to `most`, with every order of magnitude as likely as the next. */
export function spread(random: Random, most: number): number {
  return (most + 1) ** random.fraction() - 1;
}

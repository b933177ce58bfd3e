import type { Random } from "../../../../core/random.js";

const ARMY_ORDERS = ["hunt", "gather", "guard", "retreat", "split 1 capital"];
const MOST_COMMANDS = 4;

/** A few commands, drawn evenly from those that a prompt offers and that need no building or people first. */
export function randomCommands(prompt: string, random: Random): string {
  const [situation, prices] = prompt.split("\nPrices:");
  const offers = prices.split("\n").filter((line) => !/Needs (a|population) /.test(line));
  const purchases = offers.flatMap((line) => /^- ([\w ]+)/.exec(line)?.[1] ?? []);
  const attacks = [...situation.matchAll(/(\w+) \d+,\d+ \(/g)].map(([, name]) => `attack ${name}`);
  const pool = [...purchases, ...(prompt.includes("Army: none") ? [] : [...ARMY_ORDERS, ...attacks])];
  const drawn = Array.from({ length: 1 + random.below(MOST_COMMANDS) }, () => pool[random.below(pool.length)]);
  const isQueueLong = (prompt.match(/^#\d/gm)?.length ?? 0) > 3 * MOST_COMMANDS;
  return [...(isQueueLong ? ["cancel all"] : []), ...new Set(drawn)].join("\n");
}

import { InputError, quote } from "../core/errors.js";
import { checkSeed } from "../core/random.js";

export const MOST_EPISODES = 200_000;

/** The seeds in a list such as `1,5,9..12`, in the order given. A range includes both its ends. */
export function parseSeeds(text: string): number[] {
  const seeds = new Set<number>();
  for (const part of text.split(",")) {
    const match = /^(\d+)(?:\s*\.\.\s*(\d+))?$/.exec(part.trim());
    if (match === null) {
      throw new InputError(`${quote(part)} is not a seed or a range. Write 3, or 0..99, or 1,5,9..12.`);
    }
    const [first, last] = [match[1], match[2] ?? match[1]].map((digits) => checkSeed(Number(digits)));
    if (first > last) throw new InputError(`The range ${first}..${last} runs backwards. Write ${last}..${first}.`);
    if (seeds.size + last - first >= MOST_EPISODES) throw new InputError(`Give at most ${MOST_EPISODES} seeds.`);
    for (let seed = first; seed <= last; seed++) {
      if (seeds.has(seed)) throw new InputError(`Seed ${seed} is given twice, and would count twice. Keep one.`);
      seeds.add(seed);
    }
  }
  return [...seeds];
}

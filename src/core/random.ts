import { wholeNumber } from "./errors.js";
import { avalanche } from "./hash.js";

export const MAX_SEED = 0xffff_ffff;

/** One seed gives unrelated numbers in each stream, so that a map, a game and a policy never disturb each other. */
export const enum Stream {
  Map = 1,
  Game = 2,
  Policy = 3,
  Statistics = 4,
  Training = 5,
  Skills = 6,
}

export function checkSeed(seed: unknown): number {
  return wholeNumber("The seed", seed, 0, MAX_SEED);
}

/** How many 32-bit words a generator keeps. */
export const RANDOM_WORDS = 4;

/** Draws keep 30 bits, which every JavaScript engine holds without allocating. */
const DRAW_SCALE = 1 / 2 ** 30;
const WARM_UP_DRAWS = 8;

/** The sfc32 generator. Its whole state is four words, which may be part of a game's flat state. */
export class Random {
  private readonly words: Int32Array;

  constructor(words: Int32Array = new Int32Array(RANDOM_WORDS)) {
    this.words = words;
  }

  /** Starts again. `lane` tells apart the users of one stream, such as the policies of different agents. */
  seed(seed: number, stream: Stream, lane = 0): this {
    this.words[0] = avalanche(seed | 0);
    this.words[1] = avalanche(stream);
    this.words[2] = avalanche(~lane);
    this.words[3] = 1;
    for (let draw = 0; draw < WARM_UP_DRAWS; draw++) this.bits();
    return this;
  }

  /** 30 random bits. */
  bits(): number {
    const words = this.words;
    const b = words[1];
    const c = words[2];
    const counter = words[3];
    const result = (words[0] + b + counter) | 0;
    words[0] = b ^ (b >>> 9);
    words[1] = c + (c << 3);
    words[2] = ((c << 21) | (c >>> 11)) + result;
    words[3] = counter + 1;
    return result >>> 2;
  }

  /** A whole number from 0 to `bound` - 1, for a bound up to 2^23. */
  below(bound: number): number {
    return (this.bits() * DRAW_SCALE * bound) | 0;
  }

  /** A whole number from `least` to `most`, both included. */
  between(least: number, most: number): number {
    return least + this.below(most - least + 1);
  }

  /** True `percent` times in a hundred. */
  chance(percent: number): boolean {
    return this.below(100) < percent;
  }

  /** A real number from 0 up to 1. */
  fraction(): number {
    return this.bits() * DRAW_SCALE;
  }

  /** Fills the first `count` entries with 0 to `count` - 1 in a uniformly random order (Fisher-Yates). */
  permute(order: Uint8Array, count: number): void {
    order[0] = 0;
    for (let next = 1; next < count; next++) {
      const place = this.below(next + 1);
      order[next] = order[place];
      order[place] = next;
    }
  }
}

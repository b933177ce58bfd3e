// An evolution strategy over the numbers of the marshal's base strategy: each generation draws tunings around a centre,
// plays them all on the same seeds, and moves the centre to the mean of the best quarter.
import type { Random } from "../../src/core/random.js";
import { OPENING, type Tuning } from "../../src/games/empire/policies/marshal/tuning.js";

type Key = keyof Tuning;
type Range = readonly [least: number, most: number, stride: number];
export type Ranges = Readonly<Record<Key, Range>>;

/** Wide enough for an army of either soldier from the first tick, for no attack at all, and for no army at all. */
export const RANGES: Ranges = {
  plains: [0, 60, 5],
  hills: [0, 60, 5],
  mountains: [0, 60, 5],
  grain: [0, 60, 6],
  timber: [0, 80, 7],
  ore: [0, 60, 6],
  claimStep: [-10, 30, 3],
  tilesPerHead: [0, 400, 25],
  spareTiles: [0, 30, 2],
  claimPrice: [0, 600, 70],
  siteStep: [-20, 60, 9],
  siteSafety: [-60, 60, 12],
  settlements: [1, 4, 0.5],
  workers: [0, 4, 0.6],
  capitalStage: [0, 4, 0.7],
  colonyStage: [0, 4, 0.7],
  granary: [0, 100, 12],
  barracks: [0, 100, 12],
  marketplace: [0, 100, 12],
  temple: [0, 100, 14],
  library: [0, 100, 14],
  colonyDelay: [0, 100, 10],
  mostBarracks: [0, 4, 0.7],
  warStudy: [-100, 95, 25],
  tradeStudy: [-100, 95, 25],
  warChest: [0, 150, 12],
  match: [0, 200, 20],
  buildUpTick: [0, 1500, 60],
  fullArmy: [0, 30, 4],
  archerPercent: [0, 100, 16],
  paidTurns: [0, 80, 8],
  spareProduction: [0, 3000, 250],
  attackTick: [0, 1500, 70],
  attackArmy: [0, 30, 4],
  attackOdds: [20, 400, 22],
  holdOdds: [0, 300, 20],
  sallyOdds: [20, 500, 40],
  guardOdds: [0, 150, 18],
  orderGap: [0, 30, 3],
  alarm: [0, 8, 1],
  objective: [0, 3, 0.5],
  victim: [0, 0, 0],
};
const KEYS = Object.keys(RANGES) as Key[];

/** The range of a number that is held still. */
export const only = (value: number): Range => [value, value, 0];

const POPULATION = 40;
const PARENTS = POPULATION / 4;

/** One line of descent. Its centre is kept unrounded, so that small moves add up. */
export class Evolution {
  private centre: number[];
  private readonly random: Random;
  private readonly ranges: Ranges;

  constructor(start: Tuning, random: Random, ranges = RANGES) {
    this.random = random;
    this.ranges = ranges;
    this.centre = KEYS.map((key) => this.clamp(key, start[key]));
  }

  get tuning(): Tuning {
    return this.tuningAt(this.centre);
  }

  /** Plays one generation, in mirrored pairs. `spread` is the standard deviation, in strides. */
  step(fitness: (tuning: Tuning) => number, spread: number): void {
    const points = Array.from({ length: POPULATION / 2 }, () => KEYS.map(() => this.normal())).flatMap((noise) =>
      [spread, -spread].map((scale) =>
        KEYS.map((key, at) => this.centre[at] + scale * noise[at] * this.ranges[key][2]),
      ),
    );
    const parents = points
      .map((point) => ({ point, value: fitness(this.tuningAt(point)) }))
      .sort((a, b) => b.value - a.value)
      .slice(0, PARENTS);
    this.centre = KEYS.map((key, at) =>
      this.clamp(key, parents.reduce((sum, { point }) => sum + point[at], 0) / PARENTS),
    );
  }

  private tuningAt(point: readonly number[]): Tuning {
    const entries = KEYS.map((key, at) => [key, Math.round(this.clamp(key, point[at])) | 0]);
    return Object.assign({ ...OPENING }, Object.fromEntries(entries));
  }

  private clamp(key: Key, value: number): number {
    const [least, most] = this.ranges[key];
    return Math.min(most, Math.max(least, value));
  }

  /** Near enough, and by sums alone, which every machine rounds alike. */
  private normal(): number {
    const { random } = this;
    return 2 * (random.fraction() + random.fraction() + random.fraction()) - 3;
  }
}

/** The numbers in which a tuning differs from the marshal's opening, as source text. */
export function changesIn(tuning: Tuning): string {
  return KEYS.flatMap((key) => (tuning[key] === OPENING[key] ? [] : `${key}: ${tuning[key]}`)).join(", ");
}

import { MOST } from "../../config/schema.js";
import type { LandWeights } from "../../skills/land.js";

/** What an army on the attack makes for. */
export const enum Objective {
  NearestSettlement,
  Capital,
  /** Whatever is nearest to each soldier. */
  Hunt,
  /** Capitals while several rivals live, since each brings its tiles, and then the nearest settlement. In a duel, colonies alone. */
  Land,
}

/** The numbers that steer the base strategy. The look-ahead plays out changes to them, and keeps those that pay. */
export interface Tuning extends LandWeights {
  /** It claims first while it has fewer tiles than this percent of its people, plus `spareTiles`. */
  readonly tilesPerHead: number;
  readonly spareTiles: number;
  /** Otherwise it claims up to this price. */
  readonly claimPrice: number;
  readonly settlements: number;
  readonly workers: number;
  /** The stages that it takes its capital and its other settlements to. */
  readonly capitalStage: number;
  readonly colonyStage: number;
  /** Each building's place in the queue, lowest first, and how much later a colony's comes. */
  readonly granary: number;
  readonly barracks: number;
  readonly marketplace: number;
  readonly temple: number;
  readonly library: number;
  readonly colonyDelay: number;
  /** The most barracks that it builds. With 0 it still builds one once a rival has a soldier. */
  readonly mostBarracks: number;
  /** Percent off a tech's base, when choosing the cheapest, if it serves war or the economy. */
  readonly warStudy: number;
  readonly tradeStudy: number;
  /** The gold that research leaves for each soldier. */
  readonly warChest: number;
  /** Until `buildUpTick` it keeps `match` percent of the largest rival army, and then `fullArmy` soldiers. */
  readonly match: number;
  readonly buildUpTick: number;
  readonly fullArmy: number;
  readonly archerPercent: number;
  /** It recruits while its gold would pay the army for this many turns. */
  readonly paidTurns: number;
  /** While it wants soldiers, it grows only with more production than this in stock. */
  readonly spareProduction: number;
  /** It does not attack before this tick, and starts no attack with fewer soldiers than this. */
  readonly attackTick: number;
  readonly attackArmy: number;
  /** The percent of the opposing strength with which it attacks, keeps attacking, and goes out to meet intruders. */
  readonly attackOdds: number;
  readonly holdOdds: number;
  readonly sallyOdds: number;
  /** With less than this percent of the intruders' strength, it gives up a colony and gathers in its capital. */
  readonly guardOdds: number;
  /** Ticks from one order to the next, at least. Each new soldier needs one, and each takes an action. */
  readonly orderGap: number;
  /** A rival soldier this near to a settlement is an intruder. */
  readonly alarm: number;
  readonly objective: Objective;
  /** Its victim is this many living rivals on from the nearest one. */
  readonly victim: number;
}

/** Found by an evolution strategy, in games on all three sizes. */
export const OPENING: Tuning = {
  plains: 17,
  hills: 15,
  mountains: 14,
  grain: 12,
  timber: 34,
  ore: 17,
  claimStep: 7,
  tilesPerHead: 45,
  spareTiles: 3,
  claimPrice: 219,
  siteStep: 21,
  siteSafety: -21,
  settlements: 4,
  workers: 4,
  capitalStage: 4,
  colonyStage: 2,
  granary: 12,
  barracks: 7,
  marketplace: 44,
  temple: 80,
  library: 44,
  colonyDelay: 23,
  mostBarracks: MOST.settlements,
  warStudy: 77,
  tradeStudy: -34,
  warChest: 17,
  match: 61,
  buildUpTick: 262,
  fullArmy: 30,
  archerPercent: 88,
  paidTurns: 30,
  spareProduction: MOST.stock,
  attackTick: 0,
  attackArmy: 0,
  attackOdds: 89,
  holdOdds: 80,
  sallyOdds: 141,
  guardOdds: 0,
  orderGap: 0,
  alarm: 5,
  objective: Objective.Capital,
  victim: 0,
};

/** The changes that the look-ahead tries, in turn. */
export const VARIATIONS: readonly Partial<Tuning>[] = [
  { buildUpTick: 0 },
  { siteStep: 40, siteSafety: 20 },
  { buildUpTick: 420 },
  { attackOdds: 150, holdOdds: 110 },
  { archerPercent: 50 },
  { objective: Objective.NearestSettlement },
  { claimPrice: 40 },
  { barracks: 50, marketplace: 20, library: 25, colonyDelay: 10, tilesPerHead: 110 },
  { victim: 1 },
  { match: 130 },
  { sallyOdds: 400 },
  { capitalStage: 2, colonyStage: 1 },
  { buildUpTick: 700 },
  { attackOdds: 280, holdOdds: 160 },
  { objective: Objective.Hunt },
  { alarm: 2 },
  { warStudy: 0, tradeStudy: 40, colonyStage: 3 },
  { victim: 2 },
  { paidTurns: 8, warChest: 100 },
  { archerPercent: 10 },
  { sallyOdds: 60 },
  { claimPrice: 500, tilesPerHead: 150 },
];

/** A tuning with a variation, or with the opening's values back if it has that variation already. */
export function vary(tuning: Tuning, variation: Partial<Tuning>): Tuning {
  const keys = Object.keys(variation) as (keyof Tuning)[];
  const isNew = keys.some((key) => tuning[key] !== variation[key]);
  const changes = isNew ? variation : Object.fromEntries(keys.map((key) => [key, OPENING[key]]));
  // Copies of one object share a shape, which engines read several times faster than many shapes.
  return Object.assign({ ...OPENING }, tuning, changes);
}

/** What an army on the attack makes for. */
export const enum Objective {
  NearestSettlement,
  Capital,
  /** Whatever is nearest to each soldier. */
  Hunt,
}

/** The numbers that steer the base strategy. The look-ahead plays out changes to them, and keeps those that pay. */
export interface Doctrine {
  /** What a tile's terrain and deposit add to its merit, and what each step from home takes away. */
  readonly plains: number;
  readonly hills: number;
  readonly mountains: number;
  readonly grain: number;
  readonly timber: number;
  readonly ore: number;
  readonly claimStep: number;
  /** It claims ahead of all else while it has fewer tiles than this percent of its people, plus `spareTiles`. */
  readonly tilesPerHead: number;
  readonly spareTiles: number;
  /** Otherwise it claims up to this price. */
  readonly claimPrice: number;
  /** What a site loses for each step from the capital, and gains for each step from the nearest rival settlement. */
  readonly siteStep: number;
  readonly siteSafety: number;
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
  /** Percent off a tech's base, when choosing the cheapest, if it serves war or the economy. */
  readonly warStudy: number;
  readonly tradeStudy: number;
  /** The gold that research leaves for each soldier. */
  readonly warChest: number;
  /** Until `musterTick` it keeps `match` percent of the largest rival army, and then `fullArmy` soldiers. */
  readonly match: number;
  readonly musterTick: number;
  readonly fullArmy: number;
  readonly archerPercent: number;
  /** It recruits while its gold would pay the army for this many turns. */
  readonly paidTurns: number;
  /** The percent of the opposing might with which it attacks, keeps attacking, and goes out to meet intruders. */
  readonly attackOdds: number;
  readonly holdOdds: number;
  readonly sallyOdds: number;
  /** A rival soldier this near to a settlement is an intruder. */
  readonly alarm: number;
  readonly objective: Objective;
  /** Its victim is this many living rivals on from the nearest one. */
  readonly victim: number;
}

/** Found by an evolution strategy, in games on all three sizes. */
export const OPENING: Doctrine = {
  plains: 20,
  hills: 14,
  mountains: 14,
  grain: 7,
  timber: 20,
  ore: 20,
  claimStep: 5,
  tilesPerHead: 38,
  spareTiles: 0,
  claimPrice: 162,
  siteStep: 19,
  siteSafety: -11,
  settlements: 4,
  workers: 4,
  capitalStage: 4,
  colonyStage: 3,
  granary: 0,
  barracks: 21,
  marketplace: 41,
  temple: 70,
  library: 48,
  colonyDelay: 23,
  warStudy: 74,
  tradeStudy: -37,
  warChest: 18,
  match: 71,
  musterTick: 273,
  fullArmy: 30,
  archerPercent: 94,
  paidTurns: 32,
  attackOdds: 100,
  holdOdds: 69,
  sallyOdds: 120,
  alarm: 5,
  objective: Objective.Capital,
  victim: 0,
};

/** The changes that the look-ahead tries, in turn. */
export const AMENDMENTS: readonly Partial<Doctrine>[] = [
  { musterTick: 0 },
  { siteStep: 40, siteSafety: 20 },
  { claimPrice: 40 },
  { attackOdds: 110, holdOdds: 70 },
  { musterTick: 700 },
  { objective: Objective.NearestSettlement },
  { siteStep: 5, siteSafety: -5 },
  { match: 130 },
  { victim: 1 },
  { claimPrice: 500 },
  { archerPercent: 75 },
  { capitalStage: 2, colonyStage: 1 },
  { attackOdds: 280, holdOdds: 160 },
  { musterTick: 350 },
  { objective: Objective.Hunt },
  { sallyOdds: 250 },
  { match: 40 },
  { victim: 2 },
  { capitalStage: 4, colonyStage: 3 },
  { archerPercent: 20 },
  { sallyOdds: 60 },
  { warChest: 100 },
];

/** A doctrine with an amendment, or with the opening's values back if it has that amendment already. */
export function amend(doctrine: Doctrine, amendment: Partial<Doctrine>): Doctrine {
  const keys = Object.keys(amendment) as (keyof Doctrine)[];
  if (keys.some((key) => doctrine[key] !== amendment[key])) return { ...doctrine, ...amendment };
  return { ...doctrine, ...Object.fromEntries(keys.map((key) => [key, OPENING[key]])) };
}

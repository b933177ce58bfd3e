import type { MarshalParams } from "./params.js";

/** The numbers behind the marshal's choices, which `npm run tune:marshal` searches. Users cannot set them. */
export const TUNING = {
  /** Aligners in ten agents that get their gear before the last miners do. */
  firstAligners: 1,
  /** The junctions to expect on a map that is not yet explored. */
  junctions: 55,
  /** The most captures that an aligner takes hearts for. */
  load: 9,
  /** The captures that the stock must pay for before one more aligner is equipped. */
  leastLoad: 4,
  /** The most scrambles that a scrambler takes hearts for. */
  scramblerLoad: 4,
  /** Miners work until the stock pays for this many hearts. */
  stockTarget: 40,
  /** The percentage of its hold that a miner fills at one extractor. */
  portion: 100,
  /** How far a miner with cargo and room goes to a further extractor. */
  topUpTicks: 16,
  /** Agents without gear that stand by an extractor for its synergy. */
  helpers: 2,
  /** The ticks that a miner waits for its helpers. */
  helperSlack: 4,
  /** An aligner explores rather than walk longer than this to a junction. */
  alignTicks: 45,
  /** The ticks for which an explorer keeps its goal. */
  exploreTicks: 5,
  /** Added to the ticks to unknown ground. More favours large unknown areas over near ones. */
  exploreBase: 12,
  /** Unknown ground this close to another explorer's goal counts for less. */
  exploreSpacing: 16,
  /** How long a team that found nothing to explore waits before it looks again. */
  exploreAgainTicks: 150,
  /** After this tick, a team that has no miner mines without the gear. */
  openingTicks: 30,
  /** Of 25 samples around it, how many must be unknown for a place to be explored early. */
  leastGain: 6,
  /** An explorer searches the way to ground within this many ticks, and guesses it beyond. */
  nearTicks: 14,
  /** The guess: this percentage of the steps that it would take without walls. */
  detourPercent: 130,
  /** And this percentage of the steps beyond cover, which are slow. */
  exposedPercent: 100,
  /** However far its goal, an explorer thinks again after this many ticks. */
  longestGoalTicks: 25,
  /** The most steps from cover at which an explorer picks a goal. */
  leash: 11,
  /** The same once the ground near cover is known. */
  lateLeash: 16,
  /** This many cells at each side of a map are taken to hold no junction, until the rest is known. */
  rim: 2,
  /** Agents without gear that carry silicon by hand in the opening, while the miners fetch the other elements. */
  porters: 1,
  /** They set out before this tick. */
  porterTicks: 20,
  /** The percentage of its ticks beyond cover that an explorer without gear adds for the way back. */
  bareReturn: 100,
  /** The same for an explorer with gear. */
  gearedReturn: 200,
  /** The tick by which agents without gear are back at the stations. */
  recallTick: 46,
  /** The tick at which those who have got no gear leave again. */
  recallUntil: 70,
  /** The hp that an agent with gear wants to have left on reaching an aura. */
  hpMargin: 15,
};

export type Tuning = Readonly<typeof TUNING & MarshalParams>;

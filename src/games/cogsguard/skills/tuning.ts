/**
 * The numbers behind how skills are carried out, which `npm run tune:marshal` searches. Users cannot set them. Stored
 * networks were trained with these.
 */
export const SKILL_TUNING = {
  /** The most captures that an aligner takes hearts for. */
  load: 8,
  /** The fewest captures that make a fair share of hearts. */
  leastLoad: 4,
  /** The most scrambles that a scrambler takes hearts for. */
  scramblerLoad: 5,
  /** The percentage of its hold that a miner fills at one extractor. */
  portion: 97,
  /** Agents without gear that stand by an extractor for its synergy. */
  helpers: 2,
  /** The ticks that a miner waits for its helpers. */
  helperSlack: 4,
  /** The ticks for which an explorer keeps its goal. */
  exploreTicks: 5,
  /** Added to the ticks to unknown ground. More favours large unknown areas over near ones. */
  exploreBase: 11,
  /** Unknown ground this close to another explorer's goal counts for less. */
  exploreSpacing: 13,
  /** How long a team that found nothing to explore waits before it looks again. */
  exploreAgainTicks: 94,
  /** Of 25 samples around it, how many must be unknown for a place to be explored early. */
  leastGain: 4,
  /** An explorer searches the way to ground within this many ticks, and guesses it beyond. */
  nearTicks: 13,
  /** The guess: this percentage of the steps that it would take without walls. */
  detourPercent: 154,
  /** And this percentage of the steps beyond cover, which are slow. */
  exposedPercent: 181,
  /** However far its goal, an explorer thinks again after this many ticks. */
  longestGoalTicks: 24,
  /** An explorer drops its goal when fewer samples than this are unknown around it. */
  spentGain: 4,
  /** The most steps from cover at which an explorer picks a goal. */
  leash: 13,
  /** The same once the ground near cover is known. */
  lateLeash: 14,
  /** The percentage of its ticks beyond cover that an explorer without gear adds for the way back. */
  bareReturn: 108,
  /** The same for an explorer with gear. */
  gearedReturn: 173,
  /** The hp that an agent with gear wants to have left on reaching an aura. */
  hpMargin: 19,
};

export type SkillTuning = Readonly<typeof SKILL_TUNING>;

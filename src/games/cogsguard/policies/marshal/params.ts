import { z } from "zod";
import { whole } from "../../../../core/config.js";

/** Counts of agents are for a team of ten, and scale with the team. */
export const params = z.strictObject({
  miners: whole(1, 10, 3, "Miners in ten agents, until the hearts for the whole map are paid for."),
  firstAligners: whole(1, 10, 1, "Aligners in ten agents that get their gear before the last miners do."),
  scouts: whole(0, 10, 0, "Scouts in ten agents, while the map is being explored."),
  scramblers: whole(1, 10, 2, "Scramblers in ten agents, while junctions are being taken."),
  guards: whole(1, 10, 4, "Scramblers in ten agents, once the map is taken."),
  junctions: whole(0, 2000, 55, "The junctions to expect on a map that is not yet explored."),
  load: whole(1, 255, 8, "The most captures that an aligner takes hearts for."),
  leastLoad: whole(1, 255, 3, "The captures that the stock must pay for before one more aligner is equipped."),
  scramblerLoad: whole(1, 255, 4, "The most scrambles that a scrambler takes hearts for."),
  stockTarget: whole(1, 1000, 40, "Miners work until the stock pays for this many hearts."),
  portion: whole(1, 100, 100, "The percentage of its hold that a miner fills at one extractor."),
  topUpTicks: whole(0, 200, 16, "How far a miner with cargo and room goes to a further extractor."),
  helpers: whole(0, 4, 2, "Agents without gear that stand by an extractor for its synergy."),
  helperSlack: whole(0, 100, 4, "The ticks that a miner waits for its helpers."),
  alignTicks: whole(1, 1000, 45, "An aligner explores rather than walk longer than this to a junction."),
  exploreTicks: whole(1, 100, 5, "The ticks for which an explorer keeps its goal."),
  exploreBase: whole(
    1,
    1000,
    12,
    "Added to the ticks to unknown ground. More favours large unknown areas over near ones.",
  ),
  exploreSpacing: whole(1, 100, 16, "Unknown ground this close to another explorer's goal counts for less."),
  exploreAgainTicks: whole(
    1,
    10_000,
    150,
    "How long a team that found nothing to explore waits before it looks again.",
  ),
  openingTicks: whole(0, 10_000, 30, "After this tick, a team that has no miner mines without the gear."),
  leastGain: whole(0, 25, 6, "Of 25 samples around it, how many must be unknown for a place to be explored early."),
  lookOnTicks: whole(0, 1000, 8, "Once it has a goal, an explorer looks for a better one this many ticks further."),
  leash: whole(1, 1000, 17, "The most ticks from cover at which an explorer picks a goal."),
  bareReturn: whole(
    0,
    2000,
    100,
    "The percentage of its ticks beyond cover that an explorer without gear adds for the way back.",
  ),
  gearedReturn: whole(0, 2000, 100, "The same for an explorer with gear."),
  recallTick: whole(0, 1000, 46, "The tick by which agents without gear are back at the stations."),
  recallUntil: whole(0, 1000, 70, "The tick at which those who have got no gear leave again."),
  hpMargin: whole(0, 1000, 15, "The hp that an agent with gear wants to have left on reaching an aura."),
});

export type MarshalParams = z.output<typeof params>;

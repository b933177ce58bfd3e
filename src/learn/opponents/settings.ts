import { z } from "zod";
import { whole } from "../../core/config.js";
import type { UnusedKeys } from "../../core/game.js";

export const MOST_PAST_SELVES = 64;
export const MOST_OPPONENTS = 32;

/** Whom a run plays against, in place of the game's own players. */
export interface Opposition {
  readonly selfPlay: boolean;
  /** Their specs. */
  readonly opponents: readonly string[];
}

const share = (initial: number, about: string) => z.number().min(0).max(1).default(initial).describe(about);

/** The settings that every algorithm has for `--self-play` and `--opponent`. */
export const OPPONENT_SETTINGS = {
  pastSelves: whole(2, MOST_PAST_SELVES, 12, "The most past selves that the pool keeps. Each validation adds one."),
  presentShare: share(0.3, "With --self-play: the share of its selves' games that the present one gets."),
  opponentShare: share(0.5, "With both --self-play and --opponent: the share of the games that the opponents get."),
  focus: z
    .number()
    .min(0)
    .max(10)
    .default(2)
    .describe("A rival is drawn by its chance to beat the learner, raised to this power. 0 draws all alike."),
};
export type OpponentSettings = z.output<z.ZodObject<typeof OPPONENT_SETTINGS>>;

export function unusedOpponentSettings(opposition: Opposition | undefined): UnusedKeys {
  const { selfPlay = false, opponents = [] } = opposition ?? {};
  const noSelfPlay = !selfPlay && "no --self-play is given";
  return {
    pastSelves: opposition === undefined && noSelfPlay,
    presentShare: noSelfPlay,
    opponentShare: noSelfPlay || (opponents.length === 0 && "no --opponent is given"),
    focus: !selfPlay && opponents.length < 2 && "there are no rivals to choose among",
  };
}

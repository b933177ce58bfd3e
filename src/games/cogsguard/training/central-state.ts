import type { CentralState } from "../../../core/training.js";
import { Header } from "../state/fields.js";
import { Item, Owner } from "../vocabulary.js";

/** What counts as 1 in an input. */
const FULL = { junctions: 60, clips: 15, hearts: 5 };

/** What the team cannot know: how many junctions there are, and who holds those out of sight. */
export const CENTRAL_STATE: CentralState = {
  inputs: ["junctions", "cogs", "clips", "neutral", "stockHearts"],
  write(state, _agent, to, at) {
    const junctions = state[Header.JunctionCount];
    const [cogs, clips] = [state[Header.Owned + Owner.Cogs], state[Header.Owned + Owner.Clips]];
    to[at] = junctions / FULL.junctions;
    to[at + 1] = cogs / FULL.junctions;
    to[at + 2] = clips / FULL.clips;
    to[at + 3] = (junctions - cogs - clips) / FULL.junctions;
    to[at + 4] = Math.min(1, state[Header.Stock + Item.Heart] / FULL.hearts);
  },
};

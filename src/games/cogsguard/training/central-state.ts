import type { CentralState } from "../../../core/training.js";
import type { CogsGuardSimulation } from "../simulation.js";
import type { Building } from "../state/building.js";
import { Header } from "../state/fields.js";
import type { World } from "../state/world.js";
import { Gear, Item, Kind, Owner } from "../vocabulary.js";

/** What counts as 1 in an input. */
const FULL = { junctions: 30, clips: 8, hearts: 5, prospects: 5 };
/** A junction counts less the further it is from whoever could take it, and not at all at these distances. */
const RANGES = [4, 10, 24, 60];

const COUNTS = ["junctions", "cogs", "clips", "neutral", "stockHearts"];
const PROSPECTS = ["toAlign", "toScramble", "besideCogs", "besideClips"];

interface Placed {
  readonly row: number;
  readonly column: number;
}

function stepsToNearest({ row, column }: Placed, others: readonly Placed[]): number {
  let least = Number.POSITIVE_INFINITY;
  for (const other of others) least = Math.min(least, Math.abs(row - other.row) + Math.abs(column - other.column));
  return least;
}

/** For each range: how many of the junctions are near one of the takers. */
function writeProspects(junctions: readonly Building[], takers: readonly Placed[], to: Float32Array, at: number): void {
  to.fill(0, at, at + RANGES.length);
  for (const junction of junctions) {
    const steps = stepsToNearest(junction, takers);
    for (let range = 0; range < RANGES.length; range++) {
      to[at + range] += Math.max(0, 1 - steps / RANGES[range]) / FULL.prospects;
    }
  }
}

function armed({ agents }: World, gear: Gear): Placed[] {
  return agents.filter((agent) => agent.gear === gear && agent.hearts > 0).map(({ row, column }) => ({ row, column }));
}

/**
 * What the team cannot know: who holds the junctions out of sight, and which are about to change hands. A critic that
 * foresees a teammate's capture does not credit it to whatever another agent chose just before.
 */
export const CENTRAL_STATE: CentralState = {
  inputs: [...COUNTS, ...PROSPECTS.flatMap((name) => RANGES.map((range) => `${name}.${range}`))],
  write({ world, state }: CogsGuardSimulation, to, at) {
    const byOwner: Building[][] = [[], [], []];
    for (const junction of world.list(Kind.Junction)) byOwner[junction.owner].push(junction);
    const [cogs, clips, neutral] = [byOwner[Owner.Cogs], byOwner[Owner.Clips], byOwner[Owner.Neutral]];
    to[at] = state[Header.JunctionCount] / FULL.junctions;
    to[at + 1] = cogs.length / FULL.junctions;
    to[at + 2] = clips.length / FULL.clips;
    to[at + 3] = neutral.length / FULL.junctions;
    to[at + 4] = Math.min(1, state[Header.Stock + Item.Heart] / FULL.hearts);
    const first = at + COUNTS.length;
    writeProspects(neutral, armed(world, Gear.Aligner), to, first);
    writeProspects(clips, armed(world, Gear.Scrambler), to, first + RANGES.length);
    writeProspects(neutral, cogs, to, first + 2 * RANGES.length);
    writeProspects(cogs, clips, to, first + 3 * RANGES.length);
  },
};

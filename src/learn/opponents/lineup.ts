// Who plays each side of a training episode, and what came of it.
import type { Side, Simulation } from "../../core/game.js";
import { sum } from "../../core/lists.js";
import type { Random } from "../../core/random.js";
import type { TrainedPolicy } from "../../networks/trained-policy.js";

/** In place of an index of the pool, for the learner's present self. */
export const PRESENT = -1;

/** An opponent, whose name is its spec, or a network with a name that no other network of the run has. */
export interface Contestant {
  readonly name: string;
  readonly policy?: TrainedPolicy;
}

export interface Rival extends Contestant {
  /** Its place in the pool, or `PRESENT`. */
  readonly index: number;
  /** Of being drawn for a side. */
  readonly chance: number;
}

/** The rival on each side, and null on the learner's. */
export type Lineup = readonly (Rival | null)[];

/** The scores of the learner and of one rival, in one episode or as sums over several. */
export interface Points {
  readonly own: number;
  readonly theirs: number;
}

export interface Meeting extends Points {
  /** Its `index`. */
  readonly rival: number;
}

function drawRival(rivals: readonly Rival[], random: Random): Rival {
  let left = random.fraction() * sum(rivals.map(({ chance }) => chance));
  for (const rival of rivals) {
    left -= rival.chance;
    if (left < 0) return rival;
  }
  return rivals[rivals.length - 1];
}

/** The learner takes each side in turn, and every other side draws its own rival. */
export function drawLineup(rivals: readonly Rival[], sideCount: number, turn: number, random: Random): Lineup {
  return Array.from({ length: sideCount }, (_, side) => (side === turn % sideCount ? null : drawRival(rivals, random)));
}

export function isInPlay(simulation: Simulation, agents: readonly number[]): boolean {
  for (const agent of agents) if (simulation.isPlaying(agent)) return true;
  return false;
}

/** If the episode was left because the learner was out, the sides that were still in share its win. */
export function meetingsOf(simulation: Simulation, sides: readonly Side[], lineup: Lineup): Meeting[] {
  const learner = sides[lineup.indexOf(null)].agents;
  const isAbandoned = !simulation.over && !isInPlay(simulation, learner);
  const heirs = isAbandoned ? sides.filter(({ agents }) => isInPlay(simulation, agents)) : [];
  const own = simulation.score(learner[0]);
  return lineup.flatMap((rival, at) => {
    if (rival === null) return [];
    const theirs = heirs.includes(sides[at]) ? 1 / heirs.length : simulation.score(sides[at].agents[0]);
    return { rival: rival.index, own, theirs };
  });
}

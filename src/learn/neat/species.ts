import { z } from "zod";
import { GENOME, type Genome } from "./genome.js";

const WEIGHT_COEFFICIENT = 0.4;
const THRESHOLD_STEP = 1.1;
export const THRESHOLD = { first: 1.5, least: 0.01, most: 20 };

export const SPECIES = z.strictObject({
  id: z.int().min(0),
  /** Its best member of the last generation, with which newcomers are compared. */
  representative: GENOME,
  /** The highest sum of objectives that a member has reached in this stage. */
  record: z.number().nullable(),
  /** Generations since then. */
  stale: z.int().min(0),
});
export type Species = z.output<typeof SPECIES>;

/** A genome with how it did. */
export interface Ranked {
  readonly genome: Genome;
  /** 0 for the best of its generation. */
  readonly place: number;
  /** The sum of its objectives. */
  readonly merit: number;
}

export interface Group {
  readonly species: Species;
  /** Best first, and never none. */
  readonly members: readonly Ranked[];
}

/** The links that only one genome has, as a share of the larger, plus the mean difference of the genes that both have. */
export function distance(a: Genome, b: Genome): number {
  let shared = 0;
  let difference = 0;
  for (let inA = 0, inB = 0; inA < a.links.length && inB < b.links.length; ) {
    const order = a.links[inA].innovation - b.links[inB].innovation;
    if (order === 0) {
      shared++;
      difference += Math.abs(a.links[inA].weight - b.links[inB].weight);
    }
    if (order <= 0) inA++;
    if (order >= 0) inB++;
  }
  const unshared = (a.links.length + b.links.length - 2 * shared) / Math.max(1, a.links.length, b.links.length);
  return unshared + (WEIGHT_COEFFICIENT * difference) / Math.max(1, shared);
}

/** Puts each genome, best first, with the nearest species within the threshold, or founds one with `newId`. */
export function speciate(
  ranked: readonly Ranked[],
  known: readonly Species[],
  threshold: number,
  most: number,
  newId: () => number,
): Group[] {
  const groups = known.map((species) => ({ species, members: [] as Ranked[] }));
  for (const member of ranked) {
    const distances = groups.map(({ species }) => distance(member.genome, species.representative));
    const least = Math.min(...distances);
    if (least < threshold || groups.length >= most) groups[distances.indexOf(least)].members.push(member);
    else {
      const species = { id: newId(), representative: member.genome, record: null, stale: 0 };
      groups.push({ species, members: [member] });
    }
  }
  return groups.filter(({ members }) => members.length > 0).map(age);
}

function age({ species: { id, record, stale }, members }: Group): Group {
  const [{ genome: representative, merit }] = members;
  const progress = record === null || merit > record ? { record: merit, stale: 0 } : { record, stale: stale + 1 };
  return { species: { id, representative, ...progress }, members };
}

/** Moves the threshold one step toward giving the wanted number of species. */
export function adaptThreshold(threshold: number, count: number, wanted: number): number {
  if (count === wanted) return threshold;
  const moved = count > wanted ? threshold * THRESHOLD_STEP : threshold / THRESHOLD_STEP;
  return Math.max(THRESHOLD.least, Math.min(THRESHOLD.most, moved));
}

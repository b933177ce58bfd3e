import { MAP_LIMITS } from "../config/schema.js";
import type { Building } from "../state/building.js";
import type { World } from "../state/world.js";
import { Owner } from "../vocabulary.js";
import type { ClipsEvent } from "./chance.js";

// Scratch lists, which hold nothing between events. A candidate is the index of a building.
const candidates = new Int32Array(MAP_LIMITS.junctions);
const footholdRows = new Int32Array(MAP_LIMITS.junctions);
const footholdColumns = new Int32Array(MAP_LIMITS.junctions);

/** Lists an owner's junctions as the candidates. */
function listJunctions(world: World, owner: Owner | "any"): number {
  const { junctions, territory } = world;
  let count = 0;
  for (let at = 0; at < territory.junctions; at++) {
    if (owner === "any" || junctions[at].owner === owner) candidates[count++] = junctions[at].index;
  }
  return count;
}

/** Notes where the Clips' junctions are, and counts them. */
function listFootholds(world: World): number {
  const count = listJunctions(world, Owner.Clips);
  for (let at = 0; at < count; at++) {
    footholdRows[at] = world.buildings[candidates[at]].row;
    footholdColumns[at] = world.buildings[candidates[at]].column;
  }
  return count;
}

function isInReach({ row, column }: Building, reach: number, footholds: number): boolean {
  for (let at = 0; at < footholds; at++) {
    if (Math.abs(footholdRows[at] - row) <= reach && Math.abs(footholdColumns[at] - column) <= reach) return true;
  }
  return false;
}

/** Lists an owner's junctions that are in reach of a Clips' junction as the candidates. */
function listInReach(world: World, owner: Owner): number {
  if (world.territory.owned(owner) === 0) return 0;
  const footholds = listFootholds(world);
  const owned = listJunctions(world, owner);
  const { reach } = world.rules.clips;
  let count = 0;
  for (let at = 0; at < owned; at++) {
    if (isInReach(world.buildings[candidates[at]], reach, footholds)) candidates[count++] = candidates[at];
  }
  return count;
}

/** Gives one of the listed candidates to `owner`, and says whether there was any. */
function convert(world: World, event: ClipsEvent, count: number, owner: Owner): boolean {
  if (count > 0) world.setOwner(world.buildings[world.chance.pickJunction(event, candidates, count)], owner);
  return count > 0;
}

function strike(world: World): void {
  convert(world, "strike", listInReach(world, Owner.Cogs), Owner.Neutral);
}

function seed(world: World): void {
  convert(world, "seed", listJunctions(world, "any"), Owner.Clips);
}

function spread(world: World): void {
  if (!convert(world, "spread", listInReach(world, Owner.Neutral), Owner.Clips)) strike(world);
}

function isDue(tick: number, start: number, every: number): boolean {
  return tick >= start && (tick - start) % every === 0;
}

function dueAfter(tick: number, start: number, every: number): number {
  return tick < start ? start : tick + every - ((tick - start) % every);
}

/** The first tick after this one at which an event may be due. */
export function nextClipsTick({ tick, rules: { clips, maxSteps } }: World): number {
  return Math.min(
    tick < clips.seedTick ? clips.seedTick : maxSteps,
    dueAfter(tick, clips.strikeStart, clips.strikeEvery),
    dueAfter(tick, clips.spreadStart, clips.spreadEvery),
  );
}

/** Runs the Clips events that are due at this tick. */
export function runClips(world: World): void {
  const { tick } = world;
  const { clips } = world.rules;
  if (!clips.enabled) return;
  const strikes = isDue(tick, clips.strikeStart, clips.strikeEvery);
  if (strikes) strike(world);
  if (tick === clips.seedTick) for (let count = 0; count < clips.seeds; count++) seed(world);
  if (isDue(tick, clips.spreadStart, clips.spreadEvery)) spread(world);
  if (strikes && world.territory.owned(Owner.Clips) === 0) seed(world);
}

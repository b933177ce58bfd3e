import type { PolicyNote } from "../../../src/core/policy.js";
import { SEAT_COLOURS } from "../../../src/games/empire/config/sides.js";
import { NO_TILE } from "../../../src/games/empire/map/board.js";
import type { Seat } from "../../../src/games/empire/state/seat.js";
import type { Settlement } from "../../../src/games/empire/state/settlement.js";
import type { Unit } from "../../../src/games/empire/state/unit.js";
import { type World, worldOf as worldOfState } from "../../../src/games/empire/state/world.js";
import { STAGE_NAMES, UNIT_NAMES } from "../../../src/games/empire/vocabulary.js";
import type { Env } from "../../../src/runtime/env.js";
import { wordsOf } from "../../note-words.js";
import type { Selection } from "../../view-state.js";
import type { IconName } from "./icon-shapes.js";

export { type Activity, activityOf } from "../../../src/games/empire/events/activity.js";
export { nameOf, settlementName, titled } from "../../../src/games/empire/events/words.js";

export interface SeatStyle {
  readonly name: string;
  readonly colour: string;
  /** A shape, so that colour is never the only cue. */
  readonly emblem: IconName;
}

/** By seat, in Okabe and Ito's colours. */
export const SEAT_STYLES: readonly SeatStyle[] = [
  { name: SEAT_COLOURS[0], colour: "#56b4e9", emblem: "circle" },
  { name: SEAT_COLOURS[1], colour: "#e8701a", emblem: "triangle" },
  { name: SEAT_COLOURS[2], colour: "#f0e442", emblem: "square" },
  { name: SEAT_COLOURS[3], colour: "#dc8ab8", emblem: "diamond" },
];

export function worldOf(env: Env): World {
  return worldOfState(env.simulation.state);
}

/** In a game of CPUs alone, agent 0 stands for seat 0. */
export function seatOf(env: Env, agent: number): Seat {
  const world = worldOf(env);
  return world.seats[world.rules.agentSeats[agent] ?? 0];
}

export function settlementsOf(seat: Seat): readonly Settlement[] {
  return seat.settlements.slice(0, seat.settlementCount);
}

export function unitsOf(seat: Seat): readonly Unit[] {
  return seat.units.slice(0, seat.unitCount);
}

/** Where a selected unit is now, or else the tile that was picked. NO_TILE without a selection. */
export function selectedTile({ board, seats }: World, selection: Selection | undefined): number {
  if (selection === undefined) return NO_TILE;
  return seats.flatMap(unitsOf).find(({ id }) => id === selection.piece)?.tile ?? board.tileAt(...selection.tile);
}

export function stageName(stage: number): (typeof STAGE_NAMES)[number] {
  return STAGE_NAMES[stage];
}

export function unitName(kind: number): (typeof UNIT_NAMES)[number] {
  return UNIT_NAMES[kind];
}

const LONGEST_NOTE = 49;

export function noteText(note: PolicyNote): string {
  return wordsOf(note, LONGEST_NOTE);
}

// Tokens list cells by their distance from the centre in moves, then in reading order. This is "sight order".
import { AGENT_BYTES, agentsEnd, firstAgent, MOST_AGENTS, word } from "../../kernel/assembly/memory";
import { Descriptor } from "../../kernel/layout";
import { AgentField } from "../../state/fields";
import { Sight } from "../../vocabulary";
import { Token } from "../tokens";
import { flipCell, stripShift, stripWord } from "./strips";

/** A window's row is looked up in two parts, which keeps the tables in the fastest cache. */
const LOW_COLUMNS = 6;
const HIGH_COLUMNS = Sight.Width - LOW_COLUMNS;
const HIGH_BYTES = 16 << HIGH_COLUMNS;
const LOW_BYTES = 16 << LOW_COLUMNS;
const TABLE_BYTES = LOW_BYTES + HIGH_BYTES;
/** A word for each row, rounded up to whole vectors. */
const LOOKUP_BYTES = 48;

/** For each part of each row, and each pattern of its occupied cells: those cells as 128 bits in sight order. */
const patterns = <i32>memory.data(Sight.Width * TABLE_BYTES, 64);

/** For each agent, and each row of its window: where its two parts are in `patterns`, in 16 bits each. */
const lookups = <i32>memory.data(MOST_AGENTS * LOOKUP_BYTES, 64);
/** For each agent: the occupied cells of its window, as 128 bits in sight order. */
export const occupied = <i32>memory.data(MOST_AGENTS * 16, 16);

/** The bytes of what is known of one place in sight order. */
export const enum Place {
  /** The cell's location at every third byte, ready to be laid over tokens. */
  Locations = 0,
  /** Its offset in the record map from the window's corner. */
  Offset = 60,
  Size = 64,
}

export const places = <i32>memory.data(Sight.Cells * Place.Size, 64);

/** 255 at every third byte. */
const locationBytes = <i32>memory.data(Place.Size, 16);

/** Fills in a place, and the pattern that has its cell alone. */
function notePlace(place: i32, row: i32, column: i32, stride: i32): void {
  const alone = column < LOW_COLUMNS ? 16 << column : LOW_BYTES + (16 << (column - LOW_COLUMNS));
  store<u8>(patterns + row * TABLE_BYTES + alone + (place >> 3), (<i32>1) << (place & 7));
  const entry = places + place * Place.Size;
  const location = i8x16.splat(<i8>(row * 16 + column));
  for (let at = 0; at < Place.Size; at += 16)
    v128.store(entry + at, v128.and(location, v128.load(locationBytes + at)), Place.Locations);
  store<i32>(entry, (row * stride + column) * 4, Place.Offset);
}

/** Each pattern is its lowest cell and the rest. */
function combinePatterns(table: i32, bytes: i32): void {
  for (let at = 16; at < bytes; at += 16)
    v128.store(table + at, v128.or(v128.load(table + (at & -at)), v128.load(table + (at & (at - 1)))));
}

export function prepareSightOrder(stride: i32): void {
  for (let at = 0; at < Place.Size; at += Token.Size) store<u8>(locationBytes + at, 255);
  let place = 0;
  for (let distance = 0; distance <= 2 * Sight.Radius; distance++) {
    for (let row = 0; row < Sight.Width; row++) {
      const across = distance - abs(row - Sight.Radius);
      if (across < 0 || across > Sight.Radius) continue;
      for (let east = -across; east <= across; east += max(1, 2 * across))
        notePlace(place++, row, Sight.Radius + east, stride);
    }
  }
  for (let table = patterns; table < patterns + Sight.Width * TABLE_BYTES; table += TABLE_BYTES) {
    combinePatterns(table, LOW_BYTES);
    combinePatterns(table + LOW_BYTES, HIGH_BYTES);
  }
}

function flipAgents(descriptor: i32): void {
  const end = agentsEnd(descriptor);
  let agent = firstAgent(descriptor);
  do {
    flipCell(descriptor, word(agent, AgentField.Row) + Sight.Radius, word(agent, AgentField.Column) + Sight.Radius);
    agent += AGENT_BYTES;
  } while (agent < end);
}

/** Where the two tables of a row are in `patterns`, in 16 bits each. */
function tablesOf(row: i32): i32 {
  return (row * TABLE_BYTES) | ((row * TABLE_BYTES + LOW_BYTES) << 16);
}

/** `Strip.FirstBit` is 4, so a pattern that is left at that bit is already multiplied by the size of a table's entry. */
function keepFourRows(to: i32, top: i32, first: i32, shift: i32): void {
  const cells = i32x4.shr_u(v128.load(top + first * 4), shift);
  const low = v128.and(cells, i32x4.splat(LOW_BYTES - 16));
  const high = v128.and(i32x4.shl(cells, 16 - LOW_COLUMNS), i32x4.splat((HIGH_BYTES - 16) << 16));
  const tables = i32x4(tablesOf(first), tablesOf(first + 1), tablesOf(first + 2), tablesOf(first + 3));
  v128.store(to + first * 4, i32x4.add(v128.or(low, high), tables));
}

function keepLookups(descriptor: i32): void {
  const end = agentsEnd(descriptor);
  let agent = firstAgent(descriptor);
  let to = lookups;
  do {
    const top = stripWord(descriptor, word(agent, AgentField.Row), word(agent, AgentField.Column));
    const shift = stripShift(word(agent, AgentField.Column));
    keepFourRows(to, top, 0, shift);
    keepFourRows(to, top, 4, shift);
    keepFourRows(to, top, 8, shift);
    to += LOOKUP_BYTES;
    agent += AGENT_BYTES;
  } while (agent < end);
}

function lookUp(from: i32, row: i32): v128 {
  const low = v128.load(load<u16>(from + row * 4), patterns);
  return v128.or(low, v128.load(load<u16>(from + (row * 4 + 2)), patterns));
}

function lookUpFive(from: i32, first: i32): v128 {
  const three = v128.or(v128.or(lookUp(from, first), lookUp(from, first + 1)), lookUp(from, first + 2));
  return v128.or(v128.or(three, lookUp(from, first + 3)), lookUp(from, first + 4));
}

/**
 * Fills `occupied`. The agents are on the strips only meanwhile.
 * @noinline
 */
export function findOccupied(descriptor: i32): void {
  flipAgents(descriptor);
  keepLookups(descriptor);
  flipAgents(descriptor);
  const end = occupied + word(descriptor, Descriptor.AgentCount) * 16;
  let from = lookups;
  let to = occupied;
  do {
    const upper = lookUpFive(from, 0);
    // Without this store the engine does all the loads first, and runs out of registers.
    v128.store(to, upper);
    v128.store(to, v128.or(v128.or(upper, lookUp(from, 5)), lookUpFive(from, 6)));
    from += LOOKUP_BYTES;
    to += 16;
  } while (to < end);
}

// A window is its walls, with the agents and buildings in sight written over them. Copying it from a map with four
// bytes a cell would be simpler, but a large batch of such maps does not fit in the processor's cache.
import { word } from "../../kernel/assembly/memory";
import { Descriptor, Marker } from "../../kernel/layout";
import { Header } from "../../state/fields";
import { Item, Sight } from "../../vocabulary";
import { AgentRow, Channel, Dense, Status } from "../dense";
import { both, FOUR_NONE, four, NONE } from "./agent-numbers";
import { columns, Entry, entries, fillRoster, rows } from "./roster";
import { findBuildings, firstMarker, MARKER_BYTES, seenMarkers } from "./sightings";
import { writeWalls } from "./write-walls";

const CENTRE = (Sight.Cells >> 1) * Channel.Count;

function clearThreeRows(at: i32, first: i32): void {
  v128.store(at + first * AgentRow.Size, i32x4.splat(0));
  v128.store(at + (first + 1) * AgentRow.Size, i32x4.splat(0));
  v128.store(at + (first + 2) * AgentRow.Size, i32x4.splat(0));
}

/** It goes nine rows at a time from the end, and may run into the window, so it comes before that. */
function clearTable(out: i32, end: i32): void {
  let at = end;
  do {
    at -= 9 * AgentRow.Size;
    clearThreeRows(at, 0);
    clearThreeRows(at, 3);
    clearThreeRows(at, 6);
  } while (at > out + Dense.Agents + AgentRow.Size);
}

function markBuildings(origin: i32, index: i32): void {
  const markers = firstMarker(index);
  for (let seen = seenMarkers(index); seen !== 0; seen &= seen - 1) {
    const marker = markers + ctz(seen) * MARKER_BYTES;
    store<i32>(origin + word(marker, Marker.Offset), word(marker, Marker.Looks));
  }
}

/** Writes an agent's row of the table and its cell of the window. `corner` turns its place on the map into one there. */
function markAgent(slot: i32, origin: i32, corner: v128, entry: i32): void {
  v128.store(slot, i8x16.sub(v128.load(entry, entries + Entry.TableRow), corner));
  store<i32>(origin + load<i32>(entry, entries + Entry.Offset), load<i32>(entry, entries + Entry.Looks));
}

/** The table is in reading order, so that it tells nothing about who is who. */
function markAgents(out: i32, origin: i32, entry: i32): void {
  const place = v128.and(v128.load(entry, entries + Entry.TableRow), i32x4(four(0, 255, 255, 0), 0, 0, 0));
  const corner = i8x16.sub(place, i32x4(four(0, Sight.Radius, Sight.Radius, 0), 0, 0, 0));
  const others = load<i32>(entry, entries + Entry.Seen);
  markAgent(out + Dense.Agents, origin, corner, entry);
  for (let seen = others; seen !== 0; seen &= seen - 1) {
    const other = ctz(seen) * Entry.Size;
    const slot = popcnt(others & load<i32>(other, entries + Entry.Earlier)) + 1;
    markAgent(out + slot * AgentRow.Size + Dense.Agents, origin, corner, other);
  }
}

/** The part of the status that is the same for all agents. */
function sharedStatus(state: i32, time: i32): v128 {
  const stock = v128.load(state, (Header.Stock + Item.Oxygen) * 4);
  const bytes = i32x4(FOUR_NONE, both(NONE, 0), both(4, 8), both(12, NONE));
  return i8x16.replace_lane(i8x16.swizzle(stock, bytes), <u8>Status.Time, <i8>time);
}

/** Where the map's first cell would be, if the window reached that far. */
function originOf(out: i32, entry: i32): i32 {
  return out + Dense.Window + CENTRE - load<i32>(entry, entries + Entry.Offset);
}

/** @noinline */
function writeViews(descriptor: i32, status: v128, size: i32): void {
  const count = word(descriptor, Descriptor.AgentCount);
  let out = word(descriptor, Descriptor.Observations);
  let index = 0;
  do {
    const entry = index * Entry.Size;
    const row = <i32>load<u16>(index * 2, rows);
    const column = <i32>load<u16>(index * 2, columns);
    clearTable(out, out + size);
    writeWalls(out + Dense.Window, descriptor, row, column);
    v128.store(out + Dense.Status, v128.or(status, v128.load(entry, entries + Entry.Progress)));
    const origin = originOf(out, entry);
    markAgents(out, origin, entry);
    markBuildings(origin, index);
    out += size;
  } while (++index < count);
}

export function writeDense(descriptor: i32, time: i32): void {
  const count = word(descriptor, Descriptor.AgentCount);
  const size = Dense.Agents + count * AgentRow.Size;
  let isMore = findBuildings(descriptor, 0);
  fillRoster(descriptor);
  writeViews(descriptor, sharedStatus(word(descriptor, Descriptor.State), time), size);
  // Only on a map that is very wide or very full.
  for (let skipped: i32 = Marker.Group; isMore; skipped += Marker.Group) {
    isMore = findBuildings(descriptor, skipped);
    for (let index = 0; index < count; index++)
      markBuildings(originOf(word(descriptor, Descriptor.Observations) + index * size, index * Entry.Size), index);
  }
}

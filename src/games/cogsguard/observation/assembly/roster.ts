// What `dense` needs of one env's agents, made once a tick for all who see them.
import { AGENT_BYTES, agentsEnd, firstAgent, MOST_AGENTS, word } from "../../kernel/assembly/memory";
import { Descriptor } from "../../kernel/layout";
import { AgentField } from "../../state/fields";
import { Kind, Sight } from "../../vocabulary";
import { AgentRow, Channel } from "../dense";
import { Amount, amountsOf, both, FOUR_NONE, four, NONE, progressOf, Trait, traitsOf } from "./agent-numbers";
import { outside, placesInWindow } from "./sightings";

/** The bytes of one agent's entry. */
export const enum Entry {
  /** An `AgentRow`, with the low bytes of its row and column on the map. */
  TableRow = 0,
  /** As `progressOf` gives it. */
  Progress = 16,
  /** As in a `Marker`. */
  Looks = 32,
  Offset = 36,
  /** A bit for each other agent that it sees, and for each that comes before it in reading order. */
  Seen = 40,
  Earlier = 44,
  Size = 64,
}

export const entries = <i32>memory.data(MOST_AGENTS * Entry.Size, 64);
/** By agent, in 16 bits. They are read 16 at a time. */
export const rows = <i32>memory.data(32 * 2, 64);
export const columns = <i32>memory.data(32 * 2, 64);

function tableRowOf(amounts: v128, traits: v128): v128 {
  const elements = four(Amount.Oxygen, Amount.Carbon, Amount.Germanium, Amount.Silicon);
  const others = four(NONE, Amount.Heart, Amount.Influence, NONE);
  const held = i8x16.swizzle(amounts, i32x4(FOUR_NONE, others, elements, both(Amount.Energy, Amount.Hp)));
  const place = four(NONE, Trait.Row, Trait.Column, Trait.Vibe);
  const worn = i8x16.swizzle(traits, i32x4(place, four(Trait.Gear, NONE, NONE, NONE), FOUR_NONE, FOUR_NONE));
  // This product adds the four elements up in its top byte.
  const sums = i32x4.mul(held, i8x16.splat(1));
  const cargo = i8x16.swizzle(
    sums,
    i32x4(FOUR_NONE, four(NONE, NONE, NONE, AgentRow.Elements + 3), FOUR_NONE, FOUR_NONE),
  );
  const present = i32x4(1, 0, 0, 0);
  return v128.or(v128.or(held, cargo), v128.or(worn, present));
}

/** `Entry.Looks` in the first word, and `Entry.Offset` in the second. */
function markerOf(tableRow: v128, traits: v128): v128 {
  const cell = four(NONE, AgentRow.Gear, AgentRow.Vibe, AgentRow.Heart);
  const looks = v128.or(
    i8x16.swizzle(tableRow, i32x4(cell, FOUR_NONE, FOUR_NONE, FOUR_NONE)),
    i32x4(Kind.Agent, 0, 0, 0),
  );
  return v128.or(
    looks,
    i32x4.dot_i16x8_s(traits, i32x4(0, (Sight.Width * Channel.Count) | (Channel.Count << 16), 0, 0)),
  );
}

/** @noinline */
function enterAll(from: i32, end: i32): void {
  let agent = from;
  let at = 0;
  do {
    const entry = at * (Entry.Size / 2);
    const traits = traitsOf(agent);
    const tableRow = tableRowOf(amountsOf(agent), traits);
    store<i16>(at, word(agent, AgentField.Row), rows);
    store<i16>(at, word(agent, AgentField.Column), columns);
    v128.store(entry, tableRow, entries + Entry.TableRow);
    v128.store(entry, progressOf(traits), entries + Entry.Progress);
    v128.store(entry, markerOf(tableRow, traits), entries + Entry.Looks);
    at += 2;
    agent += AGENT_BYTES;
  } while (agent < end);
}

function padded(places: i32): v128 {
  return i16x8.add(v128.load(places), i16x8.splat(<i16>Sight.Radius));
}

/** The first 16 agents start a set, and the others add to it. */
function addBits(entry: i32, bits: i32, field: i32, first: i32): void {
  store<i32>(entry + field, first === 0 ? bits : bits | load<i32>(entry + field, entries), entries);
}

/** Compares every agent with the 16 from `first` on. */
function compareAll(count: i32, first: i32): void {
  const lowRows = padded(rows + first * 2);
  const highRows = padded(rows + first * 2 + 16);
  const lowColumns = padded(columns + first * 2);
  const highColumns = padded(columns + first * 2 + 16);
  const centre = i8x16.splat(<i8>Sight.Radius);
  let own = 1;
  let at = 0;
  do {
    const entry = at * (Entry.Size / 2);
    const row = placesInWindow(v128.load16_splat(rows + at), lowRows, highRows);
    const column = placesInWindow(v128.load16_splat(columns + at), lowColumns, highColumns);
    const seen = (outside(i8x16.max_u(row, column)) ^ 0xffff) << first;
    // Within a row, being to the left counts as being above.
    const earlier = i8x16.bitmask(i8x16.lt_s(row, i8x16.sub(centre, i8x16.lt_s(column, centre))));
    addBits(entry, seen & (((1 << count) - 1) ^ own), Entry.Seen, first);
    addBits(entry, earlier << first, Entry.Earlier, first);
    own += own;
    at += 2;
  } while (at < count * 2);
}

/** @noinline */
export function fillRoster(descriptor: i32): void {
  const count = word(descriptor, Descriptor.AgentCount);
  enterAll(firstAgent(descriptor), agentsEnd(descriptor));
  compareAll(count, 0);
  if (count > 16) compareAll(count, 16);
}

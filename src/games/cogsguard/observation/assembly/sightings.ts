// Finds the buildings that each agent sees. They are in reading order, so those in a window's rows are consecutive,
// and only their columns need a test.
import { AGENT_BYTES, agentsEnd, firstAgent, MOST_AGENTS, word } from "../../kernel/assembly/memory";
import { Descriptor, Marker } from "../../kernel/layout";
import { AgentField } from "../../state/fields";
import { Sight } from "../../vocabulary";

export const MARKER_BYTES = Marker.Size * 4;

/** Two words an agent. */
const found = <i32>memory.data(MOST_AGENTS * 8, 64);

/** A bit for each marker, from `firstMarker` on, that an agent sees. */
export function seenMarkers(index: i32): u32 {
  return load<u32>(index * 8, found);
}

export function firstMarker(index: i32): i32 {
  return load<i32>(index * 8, found + 4);
}

/** Where 16 rows or columns of the padded grid are in the window of an agent at `own`, held between -128 and 127. */
export function placesInWindow(own: v128, low: v128, high: v128): v128 {
  return i8x16.narrow_i16x8_s(i16x8.sub(low, own), i16x8.sub(high, own));
}

/** A bit for each place that is not in the window. */
export function outside(places: v128): i32 {
  return i8x16.bitmask(i8x16.add_sat_u(places, i8x16.splat(<i8>(128 - Sight.Width))));
}

function columnsOutside(own: v128, columns: i32): i32 {
  return outside(placesInWindow(own, v128.load(columns), v128.load(columns + 16)));
}

/**
 * Looks at one `Marker.Group` of the buildings in each agent's rows, after skipping some. Returns whether any are left.
 * @noinline
 */
export function findBuildings(descriptor: i32, skipped: i32): bool {
  const rowStarts = word(descriptor, Descriptor.RowStarts);
  const columns = word(descriptor, Descriptor.Columns);
  const markers = word(descriptor, Descriptor.Markers);
  const end = agentsEnd(descriptor);
  let agent = firstAgent(descriptor);
  let at = 0;
  let isMore = false;
  do {
    const starts = rowStarts + word(agent, AgentField.Row) * 2;
    const first = <i32>load<u16>(starts) + skipped;
    const left = <i32>load<u16>(starts, Sight.Width * 2) - first;
    const own = v128.load16_splat(agent + AgentField.Column * 4);
    let hidden = columnsOutside(own, columns + first * 2) | (columnsOutside(own, columns + first * 2 + 32) << 16);
    if (<u32>left < <u32>Marker.Group) hidden |= -1 << left;
    else if (left < 0) hidden = -1;
    else isMore = true;
    store<i32>(at, ~hidden, found);
    store<i32>(at, markers + first * MARKER_BYTES, found + 4);
    at += 8;
    agent += AGENT_BYTES;
  } while (agent < end);
  return isMore;
}

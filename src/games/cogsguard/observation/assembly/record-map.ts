// For `tokens`, one map for all envs gives the record of each occupied cell. Between envs every cell has the wall's,
// so only the things in sight are drawn, and the map stays in the processor's cache.
import {
  AGENT_BYTES,
  agentsEnd,
  firstAgent,
  MOST_AGENTS,
  MOST_BUILDINGS,
  setting,
  word,
} from "../../kernel/assembly/memory";
import { Descriptor, Marker, Setting } from "../../kernel/layout";
import { AgentField, Header } from "../../state/fields";
import { Sight } from "../../vocabulary";
import { TokenRecord } from "../tokens";
import { findBuildings, firstMarker, MARKER_BYTES, seenMarkers } from "./sightings";
import { writeAgentRecord, writeWallRecord } from "./token-records";

/** The wall's record and then the agents'. The map counts addresses from here, so that 0 means a wall. */
export const records = <i32>memory.data((1 + MOST_AGENTS) * TokenRecord.AgentSize + TokenRecord.Tokens, 64);
/** A bit for each building: whether any agent sees it. A search may skip past the last, by at most their number. */
const seenBuildings = <i32>memory.data((2 * MOST_BUILDINGS) / 8 + 16, 64);
/** The addresses in the record map that are not the wall's now. */
const drawn = <i32>memory.data(MOST_AGENTS * Sight.Cells * 4, 64);

export function prepareRecordMap(): void {
  writeWallRecord(records);
}

function draw(next: i32, address: i32, record: i32): i32 {
  store<i32>(address, record);
  store<i32>(next, address);
  return next + 4;
}

/** @noinline */
function drawAgents(descriptor: i32): i32 {
  const end = agentsEnd(descriptor);
  let agent = firstAgent(descriptor);
  let record: i32 = TokenRecord.AgentSize;
  let next = drawn;
  do {
    writeAgentRecord(records + record, agent);
    next = draw(next, setting(Setting.RecordMap) + word(agent, AgentField.Cell) * 4, record);
    record += TokenRecord.AgentSize;
    agent += AGENT_BYTES;
  } while (agent < end);
  return next;
}

/** Agents often see the same buildings, so they are gathered first. */
function gatherBuildings(descriptor: i32): void {
  const count = word(descriptor, Descriptor.AgentCount);
  for (let skipped = 0, isMore = true; isMore; skipped += Marker.Group) {
    isMore = findBuildings(descriptor, skipped);
    let index = 0;
    do {
      const seen: u64 = seenMarkers(index);
      const first = <u32>(firstMarker(index) - word(descriptor, Descriptor.Markers)) / MARKER_BYTES;
      const at = (first / 64) * 8;
      // The bits may lie across two words. Shifts count modulo 64, so `~first` is 63 less the first shift.
      store<u64>(at, load<u64>(at, seenBuildings) | (seen << first), seenBuildings);
      store<u64>(at, load<u64>(at, seenBuildings + 8) | ((seen >> 1) >> ~first), seenBuildings + 8);
    } while (++index < count);
  }
}

/**
 * Points the record map at one env's agents and at the buildings that they see. Returns what `eraseThings` needs.
 * @noinline
 */
export function drawThings(descriptor: i32): i32 {
  gatherBuildings(descriptor);
  let next = drawAgents(descriptor);
  const map = setting(Setting.RecordMap);
  for (let first = 0; first < word(word(descriptor, Descriptor.State), Header.BuildingCount); first += 64) {
    const markers = word(descriptor, Descriptor.Markers) + first * MARKER_BYTES;
    for (let seen = load<u64>(first >> 3, seenBuildings); seen !== 0; seen &= seen - 1) {
      const marker = markers + <i32>ctz(seen) * MARKER_BYTES;
      next = draw(next, map + word(marker, Marker.Offset), word(marker, Marker.Looks));
    }
    store<u64>(first >> 3, 0, seenBuildings);
  }
  return next;
}

export function eraseThings(end: i32): void {
  for (let at = drawn; at < end; at += 4) store<i32>(load<i32>(at), 0);
}

import { AGENT_BYTES, agentsEnd, firstAgent, setting, word } from "../../kernel/assembly/memory";
import { Descriptor, Setting } from "../../kernel/layout";
import { AgentField, Header } from "../../state/fields";
import { Item, Sight } from "../../vocabulary";
import { Status } from "../dense";
import { Feature, Token, TokenRecord } from "../tokens";
import { NONE, progressOf, traitsOf } from "./agent-numbers";
import { drawThings, eraseThings, prepareRecordMap, records } from "./record-map";
import { findOccupied, occupied, Place, places, prepareSightOrder } from "./sight-order";
import { fiveTokens, fiveValues, nonZero, prepareTokenLists, put, putSome } from "./token-list";

const OBSERVATION_BYTES = Token.Most * Token.Size;
const TOKENS = records + TokenRecord.Tokens;

/** The stock's tokens, which are the same for all agents. */
const stockTokens = <i32>memory.data(32, 16);
const borrowed = <i32>memory.data(TokenRecord.Overrun, 16);

export function prepareTokens(): void {
  prepareSightOrder(setting(Setting.Stride));
  prepareTokenLists();
  prepareRecordMap();
}

function prepareStock(state: i32): i32 {
  let at = stockTokens;
  for (let element = 0; element < 4; element++) {
    const amount = word(state, Header.Stock + Item.Oxygen + element);
    at = put(at, Token.Centre, Feature.Stock + 2 * element, amount, true);
    at = put(at, Token.Centre, Feature.Stock + 2 * element + 1, amount >> 8, amount > 255);
  }
  return at - stockTokens;
}

function putGlobals(out: i32, agent: i32, time: i32, stockBytes: i32): i32 {
  const progress = progressOf(traitsOf(agent));
  let at = put(out, Token.Centre, Feature.Time, time, true);
  at = put(at, Token.Centre, Feature.LastAction, i8x16.extract_lane_u(progress, <u8>Status.LastAction), true);
  at = put(at, Token.Centre, Feature.LastReward, 0, true);
  const features = fiveTokens(Token.Centre, Feature.East, Feature.West, Feature.North, Feature.South, 0);
  const values = fiveValues(progress, Status.East, Status.West, Status.North, Status.South, NONE);
  at = putSome(at, v128.or(features, values), nonZero(progress) >> Status.East);
  v128.store(at, v128.load(stockTokens));
  v128.store(at, v128.load(stockTokens, 16), 16);
  return at + stockBytes;
}

function copyBlock(to: i32, tokens: v128, locations: v128): void {
  v128.store(to, v128.or(tokens, locations));
}

/** Writes the cells that 64 bits of sight order name, from the place at `first` on, until `end` is reached. */
function putCells(out: i32, end: i32, cells: u64, first: i32, corner: i32): i32 {
  let at = out;
  let bits = cells;
  if (bits === 0) return at;
  do {
    const place = (<i32>ctz(bits) + first) * Place.Size;
    const record = load<i32>(corner + load<i32>(place, places + Place.Offset));
    const length = <i32>load<u8>(record, records + TokenRecord.Length);
    copyBlock(at, v128.load(record, TOKENS), v128.load(place, places));
    copyBlock(at + 16, v128.load(record, TOKENS + 16), v128.load(place, places + 16));
    if (length > 32) {
      copyBlock(at + 32, v128.load(record, TOKENS + 32), v128.load(place, places + 32));
      copyBlock(at + 48, v128.load(record, TOKENS + 48), v128.load(place, places + 48));
    }
    at += length;
    if (at >= end) return end;
    bits &= bits - 1;
  } while (bits !== 0);
  return at;
}

function clear32(out: i32, offset: i32): void {
  v128.store(out + offset, i8x16.splat(<i8>Token.Unused));
  v128.store(out + (offset + 16), i8x16.splat(<i8>Token.Unused));
}

function clear128(out: i32, offset: i32): void {
  clear32(out, offset);
  clear32(out, offset + 32);
  clear32(out, offset + 64);
  clear32(out, offset + 96);
}

/**
 * Clearing a fixed length first costs less than a loop whose end the processor cannot guess. The bytes before it are
 * never left as they were: tokens take at least 36, and `writeCells` clears the next 32.
 */
function clearTail(out: i32): void {
  clear32(out, OBSERVATION_BYTES - 4 * 128 - 32);
  clear128(out, OBSERVATION_BYTES - 4 * 128);
  clear128(out, OBSERVATION_BYTES - 3 * 128);
  clear128(out, OBSERVATION_BYTES - 2 * 128);
  clear128(out, OBSERVATION_BYTES - 128);
}

function copyOverrun(to: i32, from: i32): void {
  v128.store(to, v128.load(from));
  v128.store(to + 16, v128.load(from + 16));
  v128.store(to + 32, v128.load(from + 32));
  v128.store(to + 48, v128.load(from + 48));
}

/**
 * Writes the occupied cells, and clears what the last block copy left behind them.
 * @noinline
 */
function writeCells(from: i32, end: i32, cells: i32, corner: i32): void {
  const near = putCells(from, end, load<u64>(cells), 0, corner);
  clear32(putCells(near, end, load<u64>(cells, 8), 64, corner), 0);
}

/** @noinline */
export function writeTokens(descriptor: i32, time: i32): void {
  const stride = setting(Setting.Stride);
  const toCorner = Sight.Radius * (stride + 1);
  const last = agentsEnd(descriptor);
  findOccupied(descriptor);
  const things = drawThings(descriptor);
  const stockBytes = prepareStock(word(descriptor, Descriptor.State));
  let out = word(descriptor, Descriptor.Observations);
  let agent = firstAgent(descriptor);
  let cells = occupied;

  // Block copies run over into the next observation. The last one's belongs to another env, so it is put back.
  copyOverrun(borrowed, out + word(descriptor, Descriptor.AgentCount) * OBSERVATION_BYTES);
  do {
    clearTail(out);
    const corner = setting(Setting.RecordMap) + (word(agent, AgentField.Cell) - toCorner) * 4;
    writeCells(putGlobals(out, agent, time, stockBytes), out + OBSERVATION_BYTES, cells, corner);
    out += OBSERVATION_BYTES;
    cells += 16;
    agent += AGENT_BYTES;
  } while (agent < last);
  copyOverrun(out, borrowed);
  eraseThings(things);
}

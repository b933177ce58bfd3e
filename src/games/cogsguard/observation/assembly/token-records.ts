// The `TokenRecord`s of walls and agents. TypeScript writes those of buildings.
import { word } from "../../kernel/assembly/memory";
import { AgentField } from "../../state/fields";
import { Gear, Item, Kind } from "../../vocabulary";
import { Feature, Token, TokenRecord, TokenValue } from "../tokens";
import { Amount, amountsOf, FOUR_NONE, four, NONE } from "./agent-numbers";
import { fiveTokens, fiveValues, nonZero, put, putSome } from "./token-list";

export function writeWallRecord(record: i32): void {
  put(record + TokenRecord.Tokens, 0, Feature.Tag, Kind.Wall, true);
  store<u8>(record, Token.Size, TokenRecord.Length);
}

/** The tokens of five bytes of `amountsOf`. An item's features are as far into the inventory's as its bytes are there. */
function amountTokens(amounts: v128, a: i32, b: i32, c: i32, d: i32, e: i32): v128 {
  const first: i32 = Feature.Inventory;
  return v128.or(
    fiveTokens(0, first + a, first + b, first + c, first + d, first + e),
    fiveValues(amounts, a, b, c, d, e),
  );
}

/** Only energy and hp can have a high byte, so there are at most ten tokens. */
function putAmounts(at: i32, amounts: v128): i32 {
  const order = i32x4(
    four(Amount.Energy, Amount.Energy + 1, Amount.Heart, Amount.Hp),
    four(Amount.Hp + 1, Amount.Influence, Amount.Oxygen, Amount.Carbon),
    four(Amount.Germanium, Amount.Silicon, NONE, NONE),
    FOUR_NONE,
  );
  // A low byte of 0 is shown if its high byte is not 0.
  const shown = nonZero(i8x16.swizzle(v128.or(amounts, i16x8.shr_u(amounts, 8)), order));
  const first = amountTokens(amounts, Amount.Energy, Amount.Energy + 1, Amount.Heart, Amount.Hp, Amount.Hp + 1);
  const second = amountTokens(
    amounts,
    Amount.Influence,
    Amount.Oxygen,
    Amount.Carbon,
    Amount.Germanium,
    Amount.Silicon,
  );
  return putSome(putSome(at, first, shown & 31), second, shown >> 5);
}

export function writeAgentRecord(record: i32, agent: i32): void {
  const vibe = word(agent, AgentField.Vibe);
  const gear = word(agent, AgentField.Gear);
  let at = put(record + TokenRecord.Tokens, 0, Feature.Owner, TokenValue.OwnerCogs, true);
  at = put(at, 0, Feature.Tag, TokenValue.CogsTag, true);
  at = put(at, 0, Feature.Tag, Kind.Agent, true);
  at = put(at, 0, Feature.Vibe, vibe, vibe !== 0);
  at = putAmounts(at, amountsOf(agent));
  at = put(at, 0, Feature.Inventory + 2 * (Item.Aligner + gear - Gear.Aligner), 1, gear !== Gear.None);
  at = put(at, 0, Feature.Group, 0, true);
  at = put(at, 0, Feature.Frozen, 0, true);
  store<u8>(record, at - record - TokenRecord.Tokens, TokenRecord.Length);
}

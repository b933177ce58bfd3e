// Both formats make an agent's bytes by shuffling two vectors of eight 16-bit numbers.
import { AgentField } from "../../state/fields";

/** A shuffle gives 0 for this index. */
export const NONE = 0x80;
export const FOUR_NONE = <i32>0x80808080;

/** The low byte of each number of `amountsOf`. */
export const enum Amount {
  Energy = 0,
  Heart = 2,
  Hp = 4,
  Influence = 6,
  Oxygen = 8,
  Carbon = 10,
  Germanium = 12,
  Silicon = 14,
}

/** The low byte of each number of `traitsOf`. */
export const enum Trait {
  Gear = 0,
  Vibe = 2,
  Row = 4,
  Column = 6,
  /** 0 if the action failed. */
  LastAction = 10,
  StartRow = 12,
  StartColumn = 14,
}

/** Four bytes as a word. The compiler makes one constant of a vector of these. */
export function four(first: i32, second: i32, third: i32, fourth: i32): i32 {
  return first | (second << 8) | (third << 16) | (fourth << 24);
}

/** The indexes that pick two whole numbers. */
export function both(first: i32, second: i32): i32 {
  return four(first, first + 1, second, second + 1);
}

export function amountsOf(agent: i32): v128 {
  return i16x8.narrow_i32x4_u(v128.load(agent, AgentField.Amounts * 4), v128.load(agent, AgentField.Amounts * 4 + 16));
}

export function traitsOf(agent: i32): v128 {
  return i16x8.narrow_i32x4_u(v128.load(agent, AgentField.Gear * 4), v128.load(agent, AgentField.Gear * 4 + 16));
}

/** A dense `Status` with only the last action and the cells east, west, north and south of the start. */
export function progressOf(traits: v128): v128 {
  const across = both(Trait.Column, Trait.StartColumn);
  const down = both(Trait.Row, Trait.StartRow);
  const ahead = i8x16.swizzle(traits, i32x4(both(NONE, Trait.LastAction), across, rotl(down, 16), FOUR_NONE));
  const behind = i8x16.swizzle(traits, i32x4(FOUR_NONE, rotl(across, 16), down, FOUR_NONE));
  // Narrowing holds each between 0 and 255.
  return i8x16.narrow_i16x8_u(i16x8.sub(ahead, behind), i32x4.splat(0));
}

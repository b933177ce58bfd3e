// Writes tokens five at a time, leaving out those that are not wanted, with no branch.
import { Token } from "../tokens";
import { four, NONE } from "./agent-numbers";

const GROUP = 5;

/** For each set of the five, the shuffle that moves those tokens to the front. Its last byte is their length. */
const shuffles = <i32>memory.data(16 << GROUP, 16);

export function prepareTokenLists(): void {
  for (let wanted = 0; wanted < 1 << GROUP; wanted++) {
    let length = 0;
    for (let byte = 0; byte < GROUP * Token.Size; byte++) {
      if ((wanted >> (byte / Token.Size)) & 1) store<u8>(shuffles + wanted * 16 + length++, byte);
    }
    store<u8>(shuffles + wanted * 16 + 15, length);
  }
}

/** Five tokens with one location and these features, and with values of 0. */
export function fiveTokens(location: i32, a: i32, b: i32, c: i32, d: i32, e: i32): v128 {
  return i32x4(
    four(location, a, 0, location),
    four(b, 0, location, c),
    four(0, location, d, 0),
    four(location, e, 0, 0),
  );
}

/** Five of the bytes, by their indexes, as the values of five tokens. */
export function fiveValues(bytes: v128, a: i32, b: i32, c: i32, d: i32, e: i32): v128 {
  return i8x16.swizzle(
    bytes,
    i32x4(four(NONE, NONE, a, NONE), four(NONE, b, NONE, NONE), four(c, NONE, NONE, d), four(NONE, NONE, e, NONE)),
  );
}

/** `wanted` has a bit for each token. Returns where the next goes, and leaves rubbish from there up to 16 bytes from `at`. */
export function putSome(at: i32, tokens: v128, wanted: i32): i32 {
  v128.store(at, i8x16.swizzle(tokens, v128.load(wanted * 16, shuffles)));
  return at + <i32>load<u8>(wanted * 16, shuffles + 15);
}

/** A bit for each byte that is not 0. */
export function nonZero(bytes: v128): i32 {
  return i8x16.bitmask(i8x16.eq(bytes, i32x4.splat(0))) ^ 0xffff;
}

/** Writes a token and returns where the next goes. One that is not `wanted` is written over. */
export function put(at: i32, location: i32, feature: i32, value: i32, wanted: bool): i32 {
  store<i32>(at, location | (feature << 8) | (value << 16));
  return at + select<i32>(Token.Size, 0, wanted);
}

/**
 * `Random.permute` of core/random.ts, draw for draw, with the generator's four words at `random`. A call out to
 * TypeScript for it at every tick would cost more than the agents' moves do.
 * @noinline
 */
export function drawOrder(random: i32, order: i32, count: i32): void {
  let a = load<i32>(random);
  let b = load<i32>(random, 4);
  let c = load<i32>(random, 8);
  let counter = load<i32>(random, 12);
  store<u8>(order, 0);
  for (let next = 1; next < count; next++) {
    const result = a + b + counter++;
    a = b ^ (b >>> 9);
    b = c + (c << 3);
    c = rotl(c, 21) + result;
    const place = <i32>((<i64>(result >>> 2) * (next + 1)) >> 30);
    store<u8>(order + next, load<u8>(order + place));
    store<u8>(order + place, next);
  }
  store<i32>(random, a);
  store<i32>(random, b, 4);
  store<i32>(random, c, 8);
  store<i32>(random, counter, 12);
}

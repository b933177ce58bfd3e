// As `map/paths.ts`.
import { Terrain } from "../../map/terrain";
import { Address, Setting } from "../layout";
import { DIRECTIONS, distancesFrom, NONE, neighbour, OFF_BOARD, planeAt, setting, tileCount } from "./tables";
import type { World } from "./world";

const UNREACHED = 0x7fff;
const BUCKETS = 32;

function costOf(tile: i32): i32 {
  return load<i16>(tile * 2, Address.SearchCosts);
}

function setCost(tile: i32, cost: i32): void {
  store<i16>(tile * 2, cost, Address.SearchCosts);
}

/** What cannot be entered gets a cost of -1, which no way beats. */
function clearCosts(world: World): void {
  for (let first = 0; first < tileCount(); first += 8) {
    const terrain = v128.load8x8_u(changetype<i32>(world.terrain) + first);
    const isBarred = i16x8.eq(terrain, i16x8.splat(i16(Terrain.Mountains)));
    v128.store(first * 2, v128.or(isBarred, i16x8.splat(i16(UNREACHED))), Address.SearchCosts);
  }
  setCost(OFF_BOARD, -1);
}

/** Adds a tile to a bucket if `count` is 1. It writes in any case, since a branch would be mispredicted. */
function open(tile: i32, estimate: i32, count: i32): void {
  const sizes = planeAt(Address.BucketSizes);
  const bucket = estimate & (BUCKETS - 1);
  store<u8>((bucket << 8) + sizes.at(bucket), tile, Address.Buckets);
  sizes.set(bucket, sizes.at(bucket) + count);
}

/** @noinline */
function search(world: World, from: i32, goal: i32): void {
  const sizes = planeAt(Address.BucketSizes);
  const ways = planeAt(Address.SearchWays);
  const closed = planeAt(Address.SearchClosed);
  const distances = distancesFrom(from);
  const leastTurns = min(setting(Setting.EntryTurns + Terrain.Plains), setting(Setting.EntryTurns + Terrain.Hills));
  let estimate = leastTurns * distances.at(goal);
  let closedCount = 0;
  clearCosts(world);
  if (costOf(goal) < 0) return;
  sizes.setRun(0, i8x16.splat(0));
  sizes.setRun(16, i8x16.splat(0));
  setCost(goal, 0);
  ways.set(goal, 0);
  open(goal, estimate, 1);
  for (let openCount = 1; openCount > 0 && estimate <= costOf(from); ) {
    const bucket = estimate & (BUCKETS - 1);
    const place = sizes.at(bucket) - 1;
    if (place < 0) {
      estimate++;
      continue;
    }
    const tile = i32(load<u8>((bucket << 8) + place, Address.Buckets));
    sizes.set(bucket, place);
    openCount--;
    if (costOf(tile) + leastTurns * distances.at(tile) !== estimate) continue;
    closed.set(closedCount++, tile);
    const cost = costOf(tile) + setting(Setting.EntryTurns + world.terrain.at(tile));
    for (let direction = 0, back = 8; direction < DIRECTIONS; direction++, back = ((back << 1) | (back >> 5)) & 63) {
      const before = neighbour(tile, direction);
      const known = costOf(before);
      const isBetter = i32(cost < known);
      ways.set(before, (ways.at(before) & (isBetter - 1)) | (back * i32(cost <= known)));
      setCost(before, min(cost, known));
      open(before, cost + leastTurns * distances.at(before), isBetter);
      openCount += isBetter;
    }
  }
  const found = planeAt(world.paths + goal * tileCount());
  for (let place = 0; place < closedCount; place++) found.set(closed.at(place), ways.at(closed.at(place)));
}

/** The next tile of a cheapest way to another tile, or NONE. */
export function nextTile(world: World, seat: i32, from: i32, goal: i32): i32 {
  const found = planeAt(world.paths + goal * tileCount());
  if (found.at(from) === 0) search(world, from, goal);
  const ways = found.at(from);
  return ways === 0 ? NONE : neighbour(from, load<u8>((seat << DIRECTIONS) + ways, Address.FirstDirections));
}

// As `rules/territory.ts`, and the jobs of `rules/work.ts`.

import { Tally } from "../../state/fields";
import { UnitKind } from "../../vocabulary";
import { Bonus, Setting } from "../layout";
import { addSettlement, setImproved, setOwner } from "./changes";
import { FARTHER_THAN_ANY } from "./military";
import type { Seat } from "./seat";
import {
  DIRECTIONS,
  discAt,
  distance,
  NONE,
  neighbour,
  OFF_BOARD,
  PERCENT,
  rankOf,
  remoteness,
  setting,
  tileCount,
  tileOfRank,
} from "./tables";
import { Tiles, tilesFrom } from "./tile-sets";
import type { World } from "./world";

function endJob(seat: Seat, tile: i32): void {
  for (let place = 0; place < seat.civilianCount; place++) {
    const unit = seat.unit(seat.civilians.at(place));
    if (unit.goal !== tile || unit.kind !== UnitKind.Worker) continue;
    unit.goal = NONE;
    break;
  }
}

export function transferTile(world: World, tile: i32, owner: i32): void {
  if (world.owners.seatAt(tile) !== NONE) endJob(world.seat(world.owners.seatAt(tile)), tile);
  if (owner !== NONE) world.seat(owner).state.count(Tally.TilesGained, 1);
  setOwner(world, tile, owner);
}

export function claimPrice(seat: Seat): i32 {
  const full = setting(Setting.ClaimPrice) + setting(Setting.ClaimPricePerTile) * seat.tiles;
  return (full * max(0, PERCENT - seat.bonus(Bonus.ClaimDiscount))) / PERCENT;
}

/** Lower for the tile that a seat would rather claim. */
function claimOrder(world: World, seat: Seat, tile: i32): i32 {
  const score = world.values.at(tile) - setting(Setting.DistancePenalty) * seat.homeDistances.at(tile);
  return rankOf(seat.index, tile) - (score << 8);
}

/** The tile whose rank is the lowest byte of the least of some numbers, or NONE if there were none. */
function tileOfLeast(seat: Seat, least: i32): i32 {
  return least === i32.MAX_VALUE ? NONE : tileOfRank(seat.index, least);
}

/** @noinline */
export function bestClaim(world: World, seat: Seat): i32 {
  let least = i32.MAX_VALUE;
  for (let first = 0; first < tileCount(); first += 64) {
    for (let bits = tilesFrom(world, seat, Tiles.Claims, first); bits !== 0; bits &= bits - 1) {
      least = min(least, claimOrder(world, seat, first + i32(ctz(bits))));
    }
  }
  return tileOfLeast(seat, least);
}

function bestConvert(world: World, seat: Seat): i32 {
  let least = i32.MAX_VALUE;
  for (let first = 0; first < tileCount(); first += 64) {
    for (let bits = tilesFrom(world, seat, Tiles.Converts, first); bits !== 0; bits &= bits - 1) {
      const tile = first + i32(ctz(bits));
      const rival = world.seat(world.owners.seatAt(tile));
      if (rival.state.culture >= seat.state.culture || rival.homeDistances.at(tile) < setting(Setting.CultureDistance))
        continue;
      least = min(least, claimOrder(world, seat, tile));
    }
  }
  return tileOfLeast(seat, least);
}

export function spreadCulture(world: World, seat: Seat): void {
  if (seat.state.cultureMeter < setting(Setting.CulturePrice)) return;
  seat.state.cultureMeter -= setting(Setting.CulturePrice);
  let tile = bestClaim(world, seat);
  if (tile === NONE) tile = bestConvert(world, seat);
  if (tile !== NONE) transferTile(world, tile, seat.index);
}

export function isSite(world: World, seat: Seat, tile: i32): bool {
  const owner = world.owners.seatAt(tile);
  return world.sites.at(tile) !== 0 && (owner === NONE || owner === seat.index);
}

function roomAround(world: World, seat: Seat, site: i32): i32 {
  const disc = discAt(site, setting(Setting.SiteRadius));
  let room = 0;
  for (let first = 0; first < tileCount(); first += 64) {
    room += i32(popcnt(tilesFrom(world, seat, Tiles.Room, first) & load<u64>(disc + (first >> 3))));
  }
  return room;
}

/** @noinline */
export function bestSite(world: World, seat: Seat): i32 {
  const capital = seat.capital.tile;
  let nearest = FARTHER_THAN_ANY;
  for (let first = 0; first < tileCount(); first += 64) {
    for (let bits = tilesFrom(world, seat, Tiles.Sites, first); bits !== 0; bits &= bits - 1) {
      nearest = min(nearest, distance(capital, first + i32(ctz(bits))));
    }
  }
  if (nearest === FARTHER_THAN_ANY) return NONE;
  let least = i32.MAX_VALUE;
  for (let first = 0; first < tileCount(); first += 64) {
    const near = load<u64>(discAt(capital, nearest) + (first >> 3));
    for (let bits = tilesFrom(world, seat, Tiles.Sites, first) & near; bits !== 0; bits &= bits - 1) {
      const tile = first + i32(ctz(bits));
      least = min(least, rankOf(seat.index, tile) - (roomAround(world, seat, tile) << 8));
    }
  }
  return tileOfLeast(seat, least);
}

export function nearestJob(world: World, seat: Seat, from: i32): i32 {
  let least = i32.MAX_VALUE;
  for (let first = 0; first < tileCount(); first += 64) {
    let bits = tilesFrom(world, seat, Tiles.Jobs, first);
    for (let place = 0; place < seat.civilianCount; place++) {
      const unit = seat.unit(seat.civilians.at(place));
      bits &= ~(u64(i32(unit.kind === UnitKind.Worker) & i32((unit.goal & ~63) === first)) << u64(unit.goal));
    }
    for (; bits !== 0; bits &= bits - 1) least = min(least, remoteness(seat.index, from, first + i32(ctz(bits))));
  }
  return tileOfLeast(seat, least);
}

export function foundSettlement(world: World, seat: Seat, tile: i32): void {
  addSettlement(world, seat, tile);
  seat.state.count(Tally.Founded, 1);
  if (world.owners.seatAt(tile) === NONE) transferTile(world, tile, seat.index);
  setImproved(world, seat, tile, 0);
  endJob(seat, tile);
  for (let direction = 0; direction < DIRECTIONS; direction++) {
    const next = neighbour(tile, direction);
    if (next !== OFF_BOARD && world.owners.seatAt(next) === NONE) transferTile(world, next, seat.index);
  }
}

// The changes to a world that its caches must follow, as `World`'s setters are in TypeScript.
import { Deposit, Terrain } from "../../map/terrain";
import { Order, SeatField } from "../../state/fields";
import { UnitKind } from "../../vocabulary";
import { Bonus, Setting } from "../layout";
import { FARTHER_THAN_ANY, remotenessOf } from "./military";
import { closeRecord, type Unit } from "./records";
import { EVERY_TOWN, type Seat } from "./seat";
import {
  DIRECTIONS,
  distancesFrom,
  isOpenTech,
  NONE,
  neighbour,
  rankOf,
  seatCount,
  setting,
  TECH_COUNT,
  tileCount,
  tileOfRank,
} from "./tables";
import { Tiles, tilesFrom, workRadiusOf } from "./tile-sets";
import type { World } from "./world";

export function forgetValidActions(world: World): void {
  for (let index = 0; index < seatCount(); index++) world.seat(index).validActions = NONE;
}

/** Counts a soldier as part of a garrison or as an intruder. */
export function countPosition(world: World, seat: Seat, unit: Unit, change: i32): void {
  const tile = unit.tile;
  const inCapital = i32(tile === seat.capital.tile) * change;
  const inOpen = i32(!world.isSettled(tile)) * change;
  seat.garrisonWarriors += inCapital * i32(unit.kind === UnitKind.Warrior);
  seat.garrisonArchers += inCapital * i32(unit.kind === UnitKind.Archer);
  for (let index = 0; index < seatCount(); index++) {
    const other = world.seat(index);
    const isNear = other.homeDistances.at(tile) <= setting(Setting.IntruderDistance);
    other.intruders += inOpen * (i32(index !== seat.index) & i32(isNear));
  }
}

export function setHealth(seat: Seat, unit: Unit, health: i32): void {
  const full = setting(Setting.Healths + unit.kind);
  seat.wounded += i32(health < full) - i32(unit.health < full);
  unit.health = health;
}

/** Adds a unit to its seat's counts (1), or takes it off them (-1). */
export function countUnit(world: World, seat: Seat, unit: Unit, change: i32): void {
  seat.countKind(unit.kind, change);
  seat.wounded += i32(unit.health < setting(Setting.Healths + unit.kind)) * change;
  seat.attacking += i32(unit.order !== Order.Guard) * change;
  world.occupy(seat.index, unit.tile, change);
}

/** A seat's counts and borders. */
export function countTile(world: World, seat: Seat, tile: i32, change: i32): void {
  const borders = seat.borders;
  seat.tiles += change;
  seat.mountains += i32(world.terrain.at(tile) === Terrain.Mountains) * change;
  seat.timber += i32(world.deposits.at(tile) === Deposit.Timber) * change;
  for (let direction = 0; direction < DIRECTIONS; direction++) {
    const next = neighbour(tile, direction);
    borders.set(next, borders.at(next) + change);
  }
}

/** Puts one of a seat's tiles on its home's list (1), or takes it off (-1). */
function listTile(world: World, seat: Seat, tile: i32, change: i32): void {
  const slot = seat.homes.at(tile);
  const town = seat.town(slot);
  const entry = seat.meritOf(world.groundAt(tile)) - (rankOf(seat.index, tile) << 4);
  const first = town.workable;
  let at = first + 4 * town.workableCount;
  town.workableCount += change;
  if (change > 0) {
    for (; at > first && load<i32>(at - 4) < entry; at -= 4) store<i32>(at, load<i32>(at - 4));
    store<i32>(at, entry);
  } else {
    at -= 4;
    for (let moved = load<i32>(at); moved !== entry && at > first; ) {
      at -= 4;
      const next = load<i32>(at);
      store<i32>(at, moved);
      moved = next;
    }
  }
  seat.staleTowns |= i32(at - first < 4 * seat.settlement(slot).population) << slot;
}

function countWorkable(world: World, seat: Seat, tile: i32, change: i32): void {
  const isNear = u32(seat.homeDistances.at(tile) - 1) < u32(workRadiusOf(seat));
  if (i32(isNear) & i32(world.terrain.at(tile) !== Terrain.Mountains)) listTile(world, seat, tile, change);
}

function findSites(world: World): void {
  const spacing = i8x16.splat(i8(setting(Setting.Spacing)));
  for (let first = 0; first < tileCount(); first += 16) {
    const isOnBoard = i8x16.ge_s(distancesFrom(0).run(first), i8x16.splat(0));
    let open = v128.andnot(isOnBoard, i8x16.eq(world.terrain.run(first), i8x16.splat(i8(Terrain.Mountains))));
    let sites = open;
    for (let index = 0; index < seatCount(); index++) {
      const distances = world.seat(index).homeDistances.run(first);
      open = v128.andnot(open, i8x16.eq(distances, i8x16.splat(0)));
      sites = v128.and(sites, i8x16.ge_u(distances, spacing));
    }
    world.open.setRun(first, open);
    world.sites.setRun(first, sites);
  }
}

function enemyTileOf(world: World, seat: Seat): i32 {
  let least = FARTHER_THAN_ANY;
  for (let index = 0; index < seatCount(); index++) {
    if (index !== seat.index) least = min(least, remotenessOf(seat, seat.capital.tile, world.seat(index)));
  }
  return least === FARTHER_THAN_ANY ? NONE : tileOfRank(seat.index, least);
}

/** @noinline */
export function countConflicts(world: World, seat: Seat): void {
  const lasting = max(1, setting(Setting.ConflictTurns) - seat.bonus(Bonus.ConflictRelief));
  let conflicts = 0;
  for (let rival = 0; rival < seatCount(); rival++) {
    const clash = seat.state.word(SeatField.ClashTurns + rival);
    conflicts += i32(clash > 0) & i32(world.turn - clash < lasting) & i32(world.seat(rival).alive);
  }
  seat.staleTowns |= i32(conflicts !== seat.conflicts) * EVERY_TOWN;
  seat.conflicts = conflicts;
}

/** @noinline */
export function recordClash(world: World, one: Seat, other: Seat): void {
  if (one.state.word(SeatField.ClashTurns + other.index) === world.turn) return;
  one.state.setWord(SeatField.ClashTurns + other.index, world.turn);
  other.state.setWord(SeatField.ClashTurns + one.index, world.turn);
  countConflicts(world, one);
  countConflicts(world, other);
}

/** Follows a change in a seat's techs. @noinline */
export function adoptTechs(world: World, seat: Seat): void {
  const techs = seat.state.techs;
  for (let name = 0; name < Bonus.Count; name++) {
    let sum = 0;
    for (let rest = techs; rest !== 0; rest &= rest - 1) sum += setting(Setting.TechEffects + ctz(rest) * 16 + name);
    seat.setBonus(name, sum);
  }
  seat.nextTech = NONE;
  seat.openTechs = 0;
  for (let place = TECH_COUNT - 1; place >= 0; place--) {
    const tech = setting(Setting.TechsByPrice + place);
    seat.nextTech = select(tech, seat.nextTech, isOpenTech(tech, techs));
    seat.openTechs += i32(isOpenTech(tech, techs));
  }
  for (let ground = 0; ground < 16; ground++) {
    seat.setGround(
      ground,
      setting(Setting.GroundFood + ground) + i32((ground & 3) === 2 + Terrain.Plains) * seat.bonus(Bonus.FarmFood),
      setting(Setting.GroundProduction + ground) +
        i32((ground & 3) === 2 + Terrain.Hills) * seat.bonus(Bonus.MineProduction),
      setting(Setting.GroundGold + ground) + i32(ground >> 2 === Deposit.Ore) * seat.bonus(Bonus.OreGold),
    );
  }
  listWorkableTiles(world, seat);
  countConflicts(world, seat);
}

/** @noinline */
export function listWorkableTiles(world: World, seat: Seat): void {
  for (let slot = 0; slot < seat.state.settlementCount; slot++) seat.town(slot).workableCount = 0;
  for (let first = 0; first < tileCount(); first += 64) {
    for (let bits = tilesFrom(world, seat, Tiles.Workable, first); bits !== 0; bits &= bits - 1) {
      listTile(world, seat, first + i32(ctz(bits)), 1);
    }
  }
  seat.staleTowns = EVERY_TOWN;
}

/** @noinline */
export function setOwner(world: World, tile: i32, owner: i32): void {
  const former = world.owners.seatAt(tile);
  if (former !== NONE) {
    countTile(world, world.seat(former), tile, -1);
    countWorkable(world, world.seat(former), tile, -1);
  }
  world.owners.set(tile, owner);
  if (owner !== NONE) {
    countTile(world, world.seat(owner), tile, 1);
    countWorkable(world, world.seat(owner), tile, 1);
  }
  forgetValidActions(world);
}

/** @noinline */
export function setImproved(world: World, seat: Seat, tile: i32, improved: i32): void {
  countWorkable(world, seat, tile, -1);
  world.improved.set(tile, improved);
  countWorkable(world, seat, tile, 1);
  seat.staleTowns |= i32(world.isSettled(tile)) << seat.homes.at(tile);
}

/** @noinline */
export function addUnit(world: World, seat: Seat, kind: i32, tile: i32): Unit {
  const slot = seat.state.unitCount++;
  const unit = seat.unit(slot);
  unit.id = ++world.header.lastId;
  unit.kind = kind;
  unit.tile = unit.goal = tile;
  unit.health = setting(Setting.Healths + kind);
  if (unit.isMilitary) countPosition(world, seat, unit, 1);
  else seat.civilians.set(seat.civilianCount, slot);
  countUnit(world, seat, unit, 1);
  return unit;
}

/** @noinline */
export function removeUnit(world: World, seat: Seat, slot: i32): void {
  const unit = seat.unit(slot);
  const last = --seat.state.unitCount;
  let kept = 0;
  for (let place = 0; place < seat.civilianCount; place++) {
    const each = seat.civilians.at(place);
    seat.civilians.set(kept, each - i32(each > slot));
    kept += i32(each !== slot);
  }
  countUnit(world, seat, unit, -1);
  if (unit.isMilitary) countPosition(world, seat, unit, -1);
  for (let next = slot; next <= last; next += 16) seat.struck.setRun(next, seat.struck.run(next + 1));
  closeRecord(changetype<i32>(unit), changetype<i32>(seat.unit(last)));
}

/** @noinline */
export function addSettlement(world: World, seat: Seat, tile: i32): void {
  const settlement = seat.settlement(seat.state.settlementCount++);
  settlement.id = ++world.header.lastId;
  settlement.tile = tile;
  settlement.population = 1;
  world.occupy(seat.index, tile, 1);
  findHomes(seat);
  listWorkableTiles(world, seat);
  followSettlements(world);
}

/** @noinline */
export function removeSettlement(world: World, seat: Seat, slot: i32): void {
  const last = --seat.state.settlementCount;
  world.occupy(seat.index, seat.settlement(slot).tile, -1);
  for (let next = slot; next < last; next++) seat.town(next).struckBy = seat.town(next + 1).struckBy;
  seat.town(last).struckBy = NONE;
  closeRecord(changetype<i32>(seat.settlement(slot)), changetype<i32>(seat.settlement(last)));
  findHomes(seat);
  listWorkableTiles(world, seat);
  followSettlements(world);
}

/** @noinline */
export function findHomes(seat: Seat): void {
  for (let first = 0; first < 256; first += 16) {
    let least = i8x16.splat(-1);
    let homes = i8x16.splat(0);
    for (let slot = 0; slot < seat.state.settlementCount; slot++) {
      const distances = distancesFrom(seat.settlement(slot).tile).run(first);
      homes = v128.bitselect(i8x16.splat(i8(slot)), homes, i8x16.lt_u(distances, least));
      least = i8x16.min_u(least, distances);
    }
    seat.homes.setRun(first, homes);
    seat.homeDistances.setRun(first, least);
  }
}

/** Recounts all that depends on every seat's settlements. @noinline */
export function followSettlements(world: World): void {
  findSites(world);
  for (let index = 0; index < seatCount(); index++) {
    const seat = world.seat(index);
    seat.garrisonWarriors = seat.garrisonArchers = seat.intruders = 0;
  }
  for (let index = 0; index < seatCount(); index++) {
    const seat = world.seat(index);
    for (let slot = 0; slot < seat.state.unitCount; slot++) {
      countPosition(world, seat, seat.unit(slot), i32(seat.unit(slot).isMilitary));
    }
    seat.enemyTile = enemyTileOf(world, seat);
    countConflicts(world, seat);
  }
}

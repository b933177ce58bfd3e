// As `observation/vector.ts`, `mask.ts` and `rewards.ts`. It writes all of a vector every time, which is cheaper than
// finding out what has changed.
import { Entry, Full, Offset } from "../../observation/entries";
import { Result, SeatField } from "../../state/fields";
import { Purchase } from "../../state/prices";
import { Act, Building, Stage } from "../../vocabulary";
import { Address, Setting } from "../layout";
import { scienceFor } from "./economy";
import { fullHealthOf } from "./military";
import type { Seat } from "./seat";
import { built, distance, NONE, PERCENT, seatCount, setting, TECH_COUNT, tileCount, tileOfRank } from "./tables";
import { needOf, STOCK_COUNT, validActionsOf } from "./validity";
import type { World } from "./world";
import { mayRise } from "./yields";

const SAMPLES = 12;
const SAMPLE_BYTES = 20;
const SAMPLE_RADIUS = 5;
const POTENTIAL_TERMS = 3;

function put(entry: i32, amount: i32, full: i32): void {
  store<i32>(entry * 4, amount, Address.Amounts);
  store<i32>(entry * 4, full, Address.Fulls);
}

/** `share` for four entries. Whole numbers below 2^24 divide to the same float in single precision as in double. */
function shares(amounts: v128, fulls: v128): v128 {
  const full = i32x4.max_s(fulls, i32x4.splat(1));
  return f32x4.div(
    f32x4.convert_i32x4_s(i32x4.min_s(i32x4.max_s(amounts, i32x4.splat(0)), full)),
    f32x4.convert_i32x4_s(full),
  );
}

/** Writes the entries that were put, from `first` up to `end`. It may write up to three more. */
function writeShares(into: i32, first: i32, end: i32): void {
  for (let at = first * 4; at < end * 4; at += 16) {
    v128.store(into + at, shares(v128.load(at, Address.Amounts), v128.load(at, Address.Fulls)));
  }
}

function putHoldings(seat: Seat): void {
  const state = seat.state;
  put(Entry.Tiles, seat.tiles, Full.Tiles);
  put(Entry.Stocks, state.food, Full.Stock);
  put(Entry.Stocks + 1, state.wood, Full.Stock);
  put(Entry.Stocks + 2, state.stone, Full.Stock);
  put(Entry.Stocks + 3, state.gold, Full.Stock);
  put(Entry.Stocks + 4, state.production, Full.Stock);
  put(Entry.Research, seat.techCount, TECH_COUNT);
  put(Entry.Research + 1, state.science, scienceFor(state.researching));
  put(Entry.Research + 2, i32(state.researching !== NONE), 1);
  put(Entry.Research + 3, seat.openTechs, Full.OpenTechs);
  put(Entry.Progress, seat.tiles, tileCount());
  put(Entry.Progress + 1, state.culture, Full.Culture);
  put(Entry.Progress + 2, seat.techCount, TECH_COUNT);
}

function putSettlements(seat: Seat): void {
  const capital = seat.capital;
  const town = seat.town(0);
  const counts = seat.buildingCounts;
  put(Entry.Stage, capital.stage, Stage.Empire);
  put(Entry.Population, capital.population, Full.Population);
  put(Entry.HasBarracks, built(capital.buildings, Building.Barracks), Full.HasBarracks);
  put(Entry.CapitalRates, town.food + Offset.FoodRate, Full.FoodRate);
  put(Entry.CapitalRates + 1, town.production, Full.ProductionRate);
  put(Entry.CapitalRates + 2, town.gold, Full.GoldRate);
  put(Entry.CapitalRates + 3, town.science, Full.ScienceRate);
  put(Entry.Happiness, town.happiness + Offset.Happiness, Full.Happiness);
  put(Entry.Trade, town.trade, Full.Trade);
  put(Entry.CapitalDamage, capital.damage, fullHealthOf(seat, 0));
  put(
    Entry.CouldUpgrade,
    mayRise(capital) & i32(seat.tiles >= needOf(STOCK_COUNT, Purchase.Upgrades + capital.stage)),
    1,
  );
  put(Entry.Settlements, seat.state.settlementCount, Full.Settlements);
  put(Entry.BasicBuildings, counts & 15, Full.BasicBuildings);
  put(Entry.BasicBuildings + 1, (counts >> 4) & 15, Full.BasicBuildings);
  put(Entry.BasicBuildings + 2, (counts >> 8) & 15, Full.BasicBuildings);
  put(Entry.CivicBuildings, (counts >> 12) & 15, Full.Settlements);
  put(Entry.CivicBuildings + 1, (counts >> 16) & 15, Full.Settlements);
  put(Entry.CivicBuildings + 2, counts >> 20, Full.Settlements);
  put(Entry.SeatRates, seat.productionRate, Full.SeatProductionRate);
  put(Entry.SeatRates + 1, seat.goldRate - seat.upkeepOf(seat.army) + Offset.SeatGoldRate, Full.SeatGoldRate);
  put(Entry.SeatRates + 2, seat.scienceRate, Full.SeatScienceRate);
  put(Entry.Conflicts, seat.conflicts, Full.Conflicts);
}

function putUnits(seat: Seat): void {
  put(Entry.Units, seat.warriors, Full.Soldiers);
  put(Entry.Units + 1, seat.archers, Full.Soldiers);
  put(Entry.Units + 2, seat.attacking, seat.army);
  put(Entry.Units + 3, seat.settlers, Full.Settlers);
  put(Entry.Units + 4, seat.workers, Full.Workers);
  put(Entry.Strength, seat.strength, Full.Strength);
  put(
    Entry.Garrison,
    seat.garrisonWarriors * seat.warriorStrength + seat.garrisonArchers * seat.archerStrength,
    Full.Garrison,
  );
}

function putRivals(world: World, seat: Seat): void {
  let tiles = 0;
  let techs = 0;
  let strength = 0;
  for (let index = 0; index < seatCount(); index++) {
    const rival = world.seat(index);
    if (index === seat.index || !rival.alive) continue;
    tiles = max(tiles, rival.tiles);
    techs = max(techs, rival.techCount);
    strength = max(strength, rival.strength);
  }
  const own = max(seat.strength, 1);
  const steps = seat.enemyTile === NONE ? Full.EnemyDistance : distance(seat.capital.tile, seat.enemyTile);
  const enemy = seat.enemyTile === NONE ? 0 : world.seat(world.owners.seatAt(seat.enemyTile)).strength;
  put(Entry.Rivals, tiles, tileCount());
  put(Entry.Rivals + 1, techs, TECH_COUNT);
  put(Entry.Rivals + 2, strength, Full.Strength);
  put(Entry.Intruder, seat.intruders, 1);
  put(Entry.Threat, steps, Full.EnemyDistance);
  put(Entry.Threat + 1, enemy, own * Full.EnemyRatio);
  put(
    Entry.Threat + 2,
    i32(enemy * PERCENT > own * setting(Setting.ThreatPercent)) & i32(steps < setting(Setting.ThreatDistance)),
    1,
  );
}

function writeCooldowns(into: i32, seat: Seat, tick: i32): void {
  for (let action = Act.ExpandTerritory; action < Act.Count; action += 4) {
    const left = i32x4.sub(
      v128.load(changetype<i32>(seat.state) + (SeatField.ReadyAt + action) * 4),
      i32x4.splat(tick),
    );
    const full = v128.load(Address.Settings + (Setting.Cooldowns + action) * 4);
    v128.store(into + (Entry.Cooldowns + action - 1) * 4, shares(left, full));
  }
}

function writeSamples(into: i32, world: World, seat: Seat): void {
  for (let sample = 0, at = into + Entry.Samples * 4; sample < SAMPLES; sample++, at += SAMPLE_BYTES) {
    const owner = world.owners.seatAt(seat.samples.at(4 * sample));
    const isTerrain = i32x4.eq(i32x4.splat(seat.samples.at(4 * sample + 1)), i32x4(0, 1, 2, 3));
    v128.store(at, v128.and(isTerrain, f32x4.splat(1)));
    store<f32>(at, f32(i32(owner === seat.index) * 2 - i32(owner !== NONE)), 12);
    store<f32>(at, f32(seat.samples.at(4 * sample + 2)) / f32(Full.TileValue), 16);
  }
}

function writeVector(world: World, seat: Seat): void {
  const into = setting(Setting.Observations) + seat.row * Entry.Count * 4;
  const ticksPerTurn = setting(Setting.TicksPerTurn);
  if (!seat.alive) {
    memory.fill(into, 0, Entry.Count * 4);
    return;
  }
  putHoldings(seat);
  putSettlements(seat);
  putUnits(seat);
  putRivals(world, seat);
  put(Entry.Clock, setting(Setting.MaxSteps) - world.tick, setting(Setting.MaxSteps));
  put(Entry.Clock + 1, world.tick - world.turn * ticksPerTurn, ticksPerTurn - 1);
  writeCooldowns(into, seat, world.tick);
  writeShares(into, Entry.Tiles, Entry.Samples);
  writeSamples(into, world, seat);
  writeShares(into, Entry.Units, Entry.Cooldowns);
}

function spread(bits: i32): i32 {
  return ((bits & 0xf) * 0x204081) & 0x01010101;
}

export function observeSeat(world: World, seat: Seat): void {
  const mask = setting(Setting.Masks) + seat.row * Act.Count;
  const valid = validActionsOf(world, seat);
  store<i32>(mask, spread(valid));
  store<i32>(mask, spread(valid >> 4), 4);
  store<i32>(mask, spread(valid >> 8), 8);
  store<u8>(mask, valid >> 12, 12);
  writeVector(world, seat);
}

/** Spreads the samples evenly over the tiles near the capital, listed by distance and then tile order. */
export function chooseSamples(world: World, seat: Seat): void {
  const capital = seat.capital.tile;
  let count = -1;
  for (let tile = 0; tile < tileCount(); tile++) count += i32(distance(capital, tile) <= SAMPLE_RADIUS);
  for (let steps = 1, place = 0, sample = 0; steps <= SAMPLE_RADIUS; steps++) {
    for (let rank = 0; rank < tileCount(); rank++) {
      const tile = tileOfRank(seat.index, rank);
      if (distance(capital, tile) !== steps || place++ !== ((2 * sample + 1) * count) / (2 * SAMPLES)) continue;
      seat.samples.set(4 * sample, tile);
      seat.samples.set(4 * sample + 1, world.terrain.at(tile));
      seat.samples.set(4 * sample++ + 2, min(world.values.at(tile), Full.TileValue));
    }
  }
}

export function potentialOf(seat: Seat): i32 {
  const progress = seat.techCount * Stage.Empire + seat.capital.stage * TECH_COUNT;
  return (
    i32(seat.state.result === Result.Undecided) * (seat.tiles * TECH_COUNT * Stage.Empire + progress * tileCount())
  );
}

export function pay(seat: Seat): void {
  const result = seat.state.result;
  const potential = potentialOf(seat);
  const paid = result === seat.paidResult ? 0 : i32(result === Result.Won) - i32(result === Result.Lost);
  const change = f64(potential - seat.potential) / f64(POTENTIAL_TERMS * tileCount() * TECH_COUNT * Stage.Empire);
  store<f32>(setting(Setting.Rewards) + seat.row * 4, f32(f64(paid) + load<f64>(Address.Shaping) * change));
  seat.potential = potential;
  seat.paidResult = result;
}

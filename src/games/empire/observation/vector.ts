import { Terrain } from "../map/terrain.js";
import { isThreatened, meetsStage } from "../rules/formulas.js";
import { enemyTileOf, fullHealthOf } from "../rules/military.js";
import { isOpen, TECHS } from "../rules/techs.js";
import { NONE } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import type { World } from "../state/world.js";
import { Act, type ActSet, Building, built, Stage, UnitKind } from "../vocabulary.js";
import { atLeastZero, highestBit, max, min } from "../whole.js";
import { Entry, Full, Offset, SAMPLE_RADIUS, SAMPLE_SIZE, SAMPLES } from "./entries.js";

const EVERY_ACTION = (1 << Act.Count) - 1;

/** Keeps the 123 entries of one living seat up to date, and rewrites only those that can have changed. */
export class VectorWriter {
  /** The actions that had not cooled down at the last update. */
  cooling: ActSet = 0;
  private readonly world: World;
  private readonly seat: Seat;
  private readonly entries: Float32Array;
  private readonly samples = new Uint8Array(SAMPLES);
  private enemyTile = NONE;
  // What the entries were last written for.
  private capitalTile = NONE;
  private techs = NONE;
  private tick = NONE;
  private revision = NONE;
  private seatRevision = NONE;
  private landRevision = NONE;
  private mapRevision = NONE;
  private ratesRevision = NONE;
  private developmentRevision = NONE;

  /** Nothing else may write to `entries`. */
  constructor(world: World, seat: Seat, entries: Float32Array) {
    this.world = world;
    this.seat = seat;
    this.entries = entries;
  }

  update(): void {
    const { world, seat } = this;
    this.writeClocks();
    if (this.revision === world.revision) return;
    this.revision = world.revision;
    if (this.mapRevision !== world.mapRevision) this.writeMap();
    if (this.developmentRevision !== seat.developmentRevision) this.writeDevelopment();
    if (this.landRevision !== world.landRevision) this.writeLand();
    if (this.seatRevision !== seat.revision) this.writeOwn();
    if (this.ratesRevision !== seat.rates.revision) this.writeRates();
    this.writeRivals();
  }

  /** Call it after overwriting the entries. Only a reset or a restore brings a seat back, which renews all revisions. */
  forget(): void {
    this.techs = NONE;
  }

  /** Writes `share(amount, full)`, for a whole amount and a `full` of at least 1. */
  private put(entry: number, amount: number, full: number): void {
    this.entries[entry] = min(atLeastZero(amount), full) / full;
  }

  private writeClocks(): void {
    const { seat, world } = this;
    const { tick, turn, config, rules } = world;
    this.put(Entry.Clock, config.maxSteps - tick, config.maxSteps);
    this.put(Entry.Clock + 1, tick - turn * config.ticksPerTurn, max(1, config.ticksPerTurn - 1));
    // From one tick to the next, only the action just taken can begin to cool down.
    const isNextTick = tick === this.tick + 1 && this.mapRevision === world.mapRevision;
    let unwritten = (isNextTick ? this.cooling | (1 << seat.lastAction) : EVERY_ACTION) & ~(1 << Act.Idle);
    let cooling = 0;
    while (unwritten !== 0) {
      const action = highestBit(unwritten);
      const left = seat.readyAt(action) - tick;
      this.put(Entry.Cooldowns + action - 1, left, rules.cooldowns[action]);
      cooling |= +(left > 0) << action;
      unwritten ^= 1 << action;
    }
    this.cooling = cooling;
    this.tick = tick;
  }

  /** Spreads the samples evenly over the tiles near the capital, listed by distance and then tile order. */
  private chooseSamples(): void {
    const { board, rules } = this.world;
    const { tileOrder, capital } = this.seat;
    const count = rules.surroundings.within(capital.tile, SAMPLE_RADIUS) - 1;
    this.capitalTile = capital.tile;
    for (let distance = 1, place = 0, sample = 0; distance <= SAMPLE_RADIUS; distance++) {
      for (let rank = 0; rank < board.tileCount; rank++) {
        if (board.distance(capital.tile, tileOrder[rank]) !== distance) continue;
        if (place++ === ((((2 * sample + 1) * count) / (2 * SAMPLES)) | 0)) this.samples[sample++] = tileOrder[rank];
      }
    }
  }

  private writeMap(): void {
    const { world, seat, entries } = this;
    if (this.capitalTile !== seat.capital.tile) this.chooseSamples();
    this.mapRevision = world.mapRevision;
    this.enemyTile = enemyTileOf(world, seat);
    for (let sample = 0, at = Entry.Samples; sample < SAMPLES; sample++, at += SAMPLE_SIZE) {
      const tile = this.samples[sample];
      entries[at] = Number(world.terrain[tile] === Terrain.Plains);
      entries[at + 1] = Number(world.terrain[tile] === Terrain.Hills);
      entries[at + 2] = Number(world.terrain[tile] === Terrain.Mountains);
      this.put(at + 4, world.values[tile], Full.TileValue);
    }
  }

  private writeLand(): void {
    const { world, seat, entries } = this;
    this.landRevision = world.landRevision;
    for (let sample = 0, at = Entry.Samples; sample < SAMPLES; sample++, at += SAMPLE_SIZE) {
      const owner = world.owners[this.samples[sample]];
      entries[at + 3] = 2 * +(owner === seat.index) - +(owner !== NONE);
    }
    this.put(Entry.Tiles, seat.tiles, Full.Tiles);
    this.put(Entry.Progress, seat.tiles, world.board.tileCount);
    this.writeCouldUpgrade();
  }

  private writeTechs(): void {
    const { techs, techCount } = this.seat;
    let open = 0;
    for (let tech = 0; tech < TECHS.length; tech++) open += Number(isOpen(tech, techs));
    this.techs = techs;
    this.put(Entry.Research, techCount, TECHS.length);
    this.put(Entry.Research + 3, open, Full.OpenTechs);
    this.put(Entry.Progress + 2, techCount, TECHS.length);
  }

  private writeDevelopment(): void {
    const { seat } = this;
    const { capital } = seat;
    this.developmentRevision = seat.developmentRevision;
    if (this.techs !== seat.techs) this.writeTechs();
    this.put(Entry.Stage, capital.stage, Stage.Empire);
    this.put(Entry.HasBarracks, built(capital.buildings, Building.Barracks), Full.HasBarracks);
    this.put(Entry.Settlements, seat.settlementCount, Full.Settlements);
    for (let building = Building.Granary; building < Building.Count; building++) this.writeCount(building);
    this.writeCouldUpgrade();
  }

  private writeCouldUpgrade(): void {
    const { stage, buildings, upgradeTurns } = this.seat.capital;
    const mayRise = stage < Stage.Empire && upgradeTurns === 0;
    this.entries[Entry.CouldUpgrade] = +(
      mayRise && meetsStage(this.world.config, stage + 1, buildings, this.seat.tiles)
    );
  }

  private writeOwn(): void {
    const { world, seat } = this;
    const isResearching = seat.researching !== NONE;
    this.seatRevision = seat.revision;
    this.put(Entry.Stocks, seat.food, Full.Stock);
    this.put(Entry.Stocks + 1, seat.wood, Full.Stock);
    this.put(Entry.Stocks + 2, seat.stone, Full.Stock);
    this.put(Entry.Stocks + 3, seat.gold, Full.Stock);
    this.put(Entry.Stocks + 4, seat.production, Full.Stock);
    this.put(Entry.Progress + 1, seat.culture, Full.Culture);
    this.put(Entry.Research + 1, seat.science, max(1, world.rules.scienceFor(atLeastZero(seat.researching))));
    this.entries[Entry.Research + 2] = +isResearching;
    this.put(Entry.CapitalDamage, seat.capital.damage, max(1, fullHealthOf(world, seat, seat.capital)));
    this.writeUnits();
  }

  /** All of these bear on the seat's rates or follow from them, so none changes while those hold. */
  private writeRates(): void {
    const { seat } = this;
    const { production, science, revision } = seat.rates;
    const { population, yields: capital } = seat.capital;
    this.ratesRevision = revision;
    this.put(Entry.Population, population, Full.Population);
    this.put(Entry.CapitalRates, capital.food + Offset.FoodRate, Full.FoodRate);
    this.put(Entry.CapitalRates + 1, capital.production, Full.ProductionRate);
    this.put(Entry.CapitalRates + 2, capital.gold, Full.GoldRate);
    this.put(Entry.CapitalRates + 3, capital.science, Full.ScienceRate);
    this.put(Entry.Happiness, capital.happiness + Offset.Happiness, Full.Happiness);
    this.put(Entry.Trade, capital.trade, Full.Trade);
    this.put(Entry.SeatRates, production, Full.SeatProductionRate);
    this.put(Entry.SeatRates + 2, science, Full.SeatScienceRate);
    this.put(Entry.Conflicts, seat.conflicts, Full.Conflicts);
  }

  private writeCount(building: Building): void {
    const { settlements, settlementCount } = this.seat;
    let count = 0;
    for (let slot = 0; slot < settlementCount; slot++) count += built(settlements[slot].buildings, building);
    if (building < Building.Temple) this.put(Entry.BasicBuildings + building, count, Full.BasicBuildings);
    else this.put(Entry.CivicBuildings + building - Building.Temple, count, Full.Settlements);
  }

  private writeUnits(): void {
    const { seat } = this;
    const { unitCounts } = seat;
    const garrison =
      unitCounts.garrisonWarriors * seat.strengthOf(UnitKind.Warrior) +
      unitCounts.garrisonArchers * seat.strengthOf(UnitKind.Archer);
    this.put(Entry.Units, unitCounts.warriors, Full.Soldiers);
    this.put(Entry.Units + 1, unitCounts.archers, Full.Soldiers);
    this.put(Entry.Units + 2, unitCounts.attacking, max(1, seat.army));
    this.put(Entry.Units + 3, unitCounts.settlers, Full.Settlers);
    this.put(Entry.Units + 4, unitCounts.workers, Full.Workers);
    this.put(Entry.SeatRates + 1, seat.rates.gold - seat.upkeepOf(seat.army) + Offset.SeatGoldRate, Full.SeatGoldRate);
    this.put(Entry.Garrison, garrison, Full.Garrison);
  }

  private writeRivals(): void {
    const { world, seat } = this;
    let tiles = 0;
    let techs = 0;
    let strength = 0;
    for (let index = 0; index < world.seats.length; index++) {
      const rival = world.seats[index];
      if (rival === seat || !rival.alive) continue;
      tiles = max(tiles, rival.tiles);
      techs = max(techs, rival.techCount);
      strength = max(strength, rival.strength);
    }
    this.put(Entry.Rivals, tiles, world.board.tileCount);
    this.put(Entry.Rivals + 1, techs, TECHS.length);
    this.put(Entry.Rivals + 2, strength, Full.Strength);
    this.entries[Entry.Intruder] = Number(seat.hasIntruder);
    this.writeThreat();
  }

  /** Once no rival is left, the enemy is as far as can be shown and has no strength. */
  private writeThreat(): void {
    const { world, enemyTile } = this;
    const own = this.seat.strength;
    const distance = enemyTile === NONE ? Full.EnemyDistance : world.board.distance(this.capitalTile, enemyTile);
    const enemy = enemyTile === NONE ? 0 : world.seats[world.owners[enemyTile]].strength;
    this.put(Entry.Strength, own, Full.Strength);
    this.put(Entry.Threat, distance, Full.EnemyDistance);
    this.put(Entry.Threat + 1, enemy, max(own, 1) * Full.EnemyRatio);
    this.entries[Entry.Threat + 2] = Number(isThreatened(world.config, own, enemy, distance));
  }
}

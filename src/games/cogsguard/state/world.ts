import { RANDOM_WORDS, Random } from "../../../core/random.js";
import { Descriptor } from "../kernel/layout.js";
import { type Chance, SeededChance } from "../rules/chance.js";
import type { Rulebook } from "../rules/rulebook.js";
import { Kind, type Owner, Sight } from "../vocabulary.js";
import { Agent } from "./agent.js";
import { Building } from "./building.js";
import { Coverage } from "./coverage.js";
import { AgentField, BuildingField, Header } from "./fields.js";
import { Stock, Territory } from "./team.js";

/** The sizes that fix a world's flat state. */
export class Dimensions {
  readonly width: number;
  readonly height: number;
  readonly agents: number;
  readonly mostBuildings: number;
  /** The grid has a border of wall as deep as an agent sees, so that no look-up needs a bounds check. */
  readonly stride: number;
  readonly cells: number;
  /** Offsets in the state, and its length, in words. */
  readonly gridStart: number;
  readonly buildingStart: number;
  readonly words: number;

  constructor(width: number, height: number, agents: number, mostBuildings: number) {
    this.width = width;
    this.height = height;
    this.agents = agents;
    this.mostBuildings = mostBuildings;
    this.stride = width + 2 * Sight.Radius;
    this.cells = this.stride * (height + 2 * Sight.Radius);
    this.gridStart = Header.Size + agents * AgentField.Size;
    this.buildingStart = this.gridStart + Math.ceil(this.cells / 4);
    this.words = this.buildingStart + mostBuildings * BuildingField.Size;
  }
}

/** One episode: named views of its flat state, and the caches that make the rules fast. */
export class World {
  readonly rules: Rulebook;
  readonly dimensions: Dimensions;
  readonly stride: number;
  readonly words: Int32Array;
  /** The `Kind` of each cell, agents included. */
  readonly grid: Uint8Array;
  readonly agents: readonly Agent[];
  readonly stock: Stock;
  readonly territory: Territory;
  readonly random: Random;
  chance: Chance;
  readonly coverage: Coverage;
  /** In reading order. Only the first `buildingCount` exist on the present map. */
  readonly buildings: readonly Building[];
  /** The first `territory.junctions` are the junctions, in reading order. */
  readonly junctions: Building[];
  /** The first `touchedCount` are buildings whose looks may have changed since they were last observed. */
  readonly touched: Building[];
  touchedCount = 0;
  /** Laid out by `Descriptor`: what the kernel must know besides the state. */
  readonly descriptor: Int32Array;

  constructor(
    rules: Rulebook,
    dimensions: Dimensions,
    descriptor: Int32Array,
    words: Int32Array,
    coverageWords: Int32Array,
  ) {
    const { width, height, mostBuildings, buildingStart } = dimensions;
    this.rules = rules;
    this.dimensions = dimensions;
    this.stride = dimensions.stride;
    this.descriptor = descriptor;
    this.words = words;
    this.grid = new Uint8Array(words.buffer, words.byteOffset + dimensions.gridStart * 4, dimensions.cells);
    this.agents = Array.from(
      { length: dimensions.agents },
      (_, at) => new Agent(words, Header.Size + at * AgentField.Size),
    );
    this.stock = new Stock(words);
    this.territory = new Territory(words);
    this.random = new Random(words.subarray(Header.Random, Header.Random + RANDOM_WORDS));
    this.chance = new SeededChance(this.random);
    this.coverage = new Coverage(width, height, rules.config.aura.radius, mostBuildings, coverageWords);
    this.buildings = Array.from(
      { length: mostBuildings },
      (_, at) => new Building(words, buildingStart + at * BuildingField.Size, at),
    );
    this.junctions = [...this.buildings];
    this.touched = [...this.buildings];
  }

  get tick(): number {
    return this.words[Header.Tick];
  }

  get buildingCount(): number {
    return this.words[Header.BuildingCount];
  }

  /** The words of the state that the present map uses. */
  get usedWords(): number {
    return this.dimensions.buildingStart + this.buildingCount * BuildingField.Size;
  }

  /** Recorded traces put their own choices here. */
  replaceChance(chance: Chance): void {
    this.chance = chance;
    this.descriptor[Descriptor.AsksForOrder] = 1;
  }

  cellAt(row: number, column: number): number {
    return (row + Sight.Radius) * this.stride + column + Sight.Radius;
  }

  /** The building in a cell that has one. */
  buildingAt(cell: number): Building {
    const cells = this.dimensions.buildingStart + BuildingField.Cell;
    let first = 0;
    let last = this.buildingCount - 1;
    while (first < last) {
      const middle = (first + last) >> 1;
      if (this.words[cells + middle * BuildingField.Size] < cell) first = middle + 1;
      else last = middle;
    }
    return this.buildings[first];
  }

  /** The agent in a cell that has one. */
  agentAt(cell: number): Agent {
    let index = 0;
    while (this.agents[index].cell !== cell) index++;
    return this.agents[index];
  }

  /** The buildings of some kinds, in reading order. It allocates, so it is not for steps. */
  list(...kinds: readonly Kind[]): Building[] {
    return this.buildings.slice(0, this.buildingCount).filter((building) => kinds.includes(building.kind));
  }

  setOwner(junction: Building, owner: Owner): void {
    if (junction.owner === owner) return;
    this.territory.handOver(junction.owner, owner);
    this.coverage.handOver(junction.source, junction.owner, owner);
    junction.owner = owner;
    this.touch(junction);
  }

  touch(building: Building): void {
    this.descriptor[Descriptor.RepaintAt] = 0;
    if (building.isTouched) return;
    building.isTouched = true;
    this.touched[this.touchedCount++] = building;
  }

  /** Leaves nothing but wall. */
  clear(): void {
    this.words.fill(0);
    this.words[Header.Width] = this.dimensions.width;
    this.grid.fill(Kind.Wall);
  }

  /** Buildings must be added in reading order, and `refresh` called after the last. */
  addBuilding(cell: number): Building {
    const building = this.buildings[this.words[Header.BuildingCount]++];
    building.cell = cell;
    return building;
  }

  /** Rebuilds the caches from the state. */
  refresh(): void {
    const { buildings, buildingCount, stride } = this;
    let sources = 0;
    let junctions = 0;
    this.touchedCount = 0;
    this.descriptor[Descriptor.ClipsWakeAt] = 0;
    this.descriptor[Descriptor.RepaintAt] = 0;
    for (let index = 0; index < buildingCount; index++) {
      const building = buildings[index];
      const { cell } = building;
      const paddedRow = (cell / stride) | 0;
      building.kind = this.grid[cell];
      building.row = paddedRow - Sight.Radius;
      building.column = cell - paddedRow * stride - Sight.Radius;
      building.source = building.kind === Kind.Hub || building.kind === Kind.Junction ? sources++ : -1;
      building.isTouched = false;
      if (building.kind === Kind.Junction) this.junctions[junctions++] = building;
    }
    this.coverage.clear(sources);
    for (let index = 0; index < buildingCount; index++) {
      const { source, row, column, owner } = buildings[index];
      if (source >= 0) this.coverage.add(source, row, column, owner);
    }
  }
}

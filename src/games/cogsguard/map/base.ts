import type { Random } from "../../../core/random.js";
import { Kind } from "../vocabulary.js";
import type { BitPlane } from "./bit-plane.js";
import type { MapGrid } from "./grid.js";
import { parseMap } from "./text.js";

/** Each `@` is a pad on which an agent may start. */
const PLAN = parseMap(`
  ########.....########
  #...................#
  #.C...............O.#
  #...................#
  #...................#
  #...................#
  #.....@...@...@.....#
  #......@..J..@......#
  ..........@..........
  .....................
  .....@@@@.&.@@@@.....
  .....................
  ..........@..........
  #......@..=..@......#
  #.....@...@...@.....#
  #.....A.X.M.S.=.....#
  #...................#
  #...................#
  #.G...............I.#
  #...................#
  ########.....########
`);

const RADIUS = PLAN.width >> 1;
const OPEN_RINGS = 3;

/** Within this distance of the hub there is only the base and open ground. */
export const CLEARING_RADIUS = RADIUS + OPEN_RINGS;

/** A cell of the plan, by its offset from the hub. */
interface Part {
  readonly kind: Kind;
  readonly south: number;
  readonly east: number;
}

const PARTS: readonly Part[] = Array.from(PLAN.cells, (kind, cell) => ({
  kind,
  south: Math.floor(cell / PLAN.width) - RADIUS,
  east: (cell % PLAN.width) - RADIUS,
}));
const OBSTACLES = PARTS.filter(({ kind }) => kind !== Kind.Empty && kind !== Kind.Agent);
const PADS_NEAREST_FIRST = PARTS.filter(({ kind }) => kind === Kind.Agent).sort(
  (first, second) => distance(first.south, first.east) - distance(second.south, second.east),
);

export const BASE_BUILDINGS = OBSTACLES.filter(({ kind }) => kind !== Kind.Wall).length;

/** The game's distance: the larger of the two offsets. */
export function distance(rows: number, columns: number): number {
  return Math.max(Math.abs(rows), Math.abs(columns));
}

export type Spawn = "random" | "nearest";

/** The walled square in the middle of every map, with its hub, stations and starting pads. */
export class Base {
  readonly hubRow: number;
  readonly hubColumn: number;
  readonly hub: number;
  /** The spots of the junctions inside the base. */
  readonly junctions: readonly number[];
  private readonly open: BitPlane;
  private readonly grid: MapGrid;
  private readonly padOrder = Uint8Array.from(PADS_NEAREST_FIRST.keys());

  constructor(open: BitPlane, grid: MapGrid) {
    this.open = open;
    this.grid = grid;
    this.hubRow = (grid.height - 1) >> 1;
    this.hubColumn = (grid.width - 1) >> 1;
    this.hub = open.spot(this.hubRow, this.hubColumn);
    this.junctions = OBSTACLES.filter(({ kind }) => kind === Kind.Junction).map((part) => this.spotOf(part));
  }

  clearGround(): void {
    this.open.addSquare(this.hub, CLEARING_RADIUS);
  }

  build(): void {
    for (let index = 0; index < OBSTACLES.length; index++) {
      this.put(OBSTACLES[index]);
      this.open.remove(this.spotOf(OBSTACLES[index]), 1);
    }
  }

  placeAgents(agents: number, spawn: Spawn, random: Random): void {
    if (spawn === "random") random.permute(this.padOrder, this.padOrder.length);
    for (let agent = 0; agent < agents; agent++) {
      this.put(PADS_NEAREST_FIRST[spawn === "random" ? this.padOrder[agent] : agent]);
    }
  }

  private spotOf({ south, east }: Part): number {
    return this.hub + south * this.open.pitch + east;
  }

  private put({ kind, south, east }: Part): void {
    this.grid.cells[(this.hubRow + south) * this.grid.width + this.hubColumn + east] = kind;
  }
}

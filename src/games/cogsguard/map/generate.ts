import type { Random } from "../../../core/random.js";
import { Kind } from "../vocabulary.js";
import { BASE_BUILDINGS, Base, type Spawn } from "./base.js";
import { BitPlane, Word } from "./bit-plane.js";
import { CaptureChain } from "./capture-chain.js";
import type { MapGrid } from "./grid.js";
import { Sites } from "./sites.js";
import { drawTerrain } from "./terrain.js";
import { Tunnels } from "./tunnels.js";

interface GeneratorOptions {
  /** From 32 to 512, as is the height. */
  readonly width: number;
  readonly height: number;
  /** From 1 to 20. */
  readonly agents: number;
  readonly spawn: Spawn;
}

/** For each pattern of four cells: their kinds as the bytes of a word, with a wall for each set bit. */
const FOUR_CELLS = Int32Array.from({ length: 16 }, (_, walls) =>
  [0, 1, 2, 3].reduce((word, cell) => word | (((walls >> cell) & 1 ? Kind.Wall : Kind.Empty) << (8 * cell)), 0),
);

/** Makes random maps of one size. It keeps all its working memory, so that making a map allocates nothing. */
export class MapGenerator {
  /** No map has more buildings than this. */
  readonly mostBuildings: number;
  private readonly agents: number;
  private readonly spawn: Spawn;
  private readonly grid: MapGrid;
  private readonly cellsView: DataView;
  /** The cells that can be walked on. */
  private readonly open: BitPlane;
  private readonly base: Base;
  private readonly sites: Sites;
  private readonly tunnels: Tunnels;
  private readonly captureChain: CaptureChain;

  constructor({ width, height, agents, spawn }: GeneratorOptions) {
    this.agents = agents;
    this.spawn = spawn;
    this.grid = { width, height, cells: new Uint8Array(width * height) };
    this.cellsView = new DataView(this.grid.cells.buffer);
    this.open = new BitPlane(width, height);
    this.base = new Base(this.open, this.grid);
    this.sites = new Sites(width, height, this.base);
    this.tunnels = new Tunnels(this.open);
    this.captureChain = new CaptureChain(this.open, this.base, this.sites);
    this.mostBuildings = BASE_BUILDINGS + this.sites.spots.length;
  }

  /** The map depends on `random` alone. The next call overwrites it. */
  generate(random: Random): MapGrid {
    // A team needs a junction near its base to start from. Very few layouts lack one.
    do this.layOut(random);
    while (!this.sites.hasJunctionInFirstBand());
    this.writeSites();
    this.base.placeAgents(this.agents, this.spawn, random);
    return this.grid;
  }

  private layOut(random: Random): void {
    const { base, open, sites } = this;
    drawTerrain(open, random);
    sites.draw(random);
    for (let site = 0; site < sites.count; site++) open.addSquare(sites.spots[site], 1);
    base.clearGround();
    // The base and each building will have open ground all around, so they can cut no path that is made here.
    this.tunnels.connect(base.hub);
    this.writeWalls();

    base.build();
    for (let site = 0; site < sites.count; site++) open.remove(sites.spots[site], 1);
    this.captureChain.mend();
  }

  /** Four cells at a time. A row's last pattern may overlap the one before it. */
  private writeWalls(): void {
    const { open, cellsView } = this;
    const { width, height } = open;
    for (let row = 0; row < height; row++) {
      for (let next = 0; next < width; next += Word.Bits) {
        const column = Math.min(next, width - Word.Bits);
        let walls = ~open.pattern(open.spot(row, column));
        const first = row * width + column;
        for (let cell = first; cell < first + Word.Bits; cell += 4, walls >>= 4) {
          cellsView.setInt32(cell, FOUR_CELLS[walls & 15], true);
        }
      }
    }
  }

  private writeSites(): void {
    const { grid, open, sites } = this;
    for (let site = 0; site < sites.count; site++) {
      const spot = sites.spots[site];
      grid.cells[open.row(spot) * grid.width + open.column(spot)] = sites.kinds[site];
    }
  }
}

import { BYTE } from "../config.js";
import { Frame } from "../kernel/frame.js";
import type { Kernel } from "../kernel/kernel.js";
import { BLOCK_CELLS, cellOfBlock, crowdAround, waitOf } from "../rules/extractors.js";
import type { Building } from "../state/building.js";
import type { World } from "../state/world.js";
import { DensePainter, type Painter, TokenPainter } from "./painters.js";

/**
 * Writes one env's observations. It keeps the map on a layer, encoded and ready, and repaints only the buildings
 * that have changed. The kernel draws the agents on that layer and copies out each one's window.
 */
export class Observer {
  private readonly world: World;
  private readonly kernel: Kernel;
  private readonly frame: number;
  private readonly isDense: boolean;
  private readonly painter: Painter;
  private readonly layer: Int32Array;
  /** 1 in the cells where an agent changes what an extractor with synergy shows. Only table extractors have that. */
  private readonly synergyCells: Uint8Array | undefined;

  constructor(world: World, kernel: Kernel, env: number) {
    const { cells } = world.dimensions;
    this.world = world;
    this.kernel = kernel;
    this.frame = kernel.frameOf(env);
    this.isDense = world.rules.config.observation === "dense";
    this.painter = this.isDense
      ? new DensePainter()
      : new TokenPainter(kernel.bytes, kernel.addressOf(env, Frame.Records));
    this.layer = new Int32Array(kernel.bytes.buffer, kernel.addressOf(env, Frame.Layer), cells);
    this.synergyCells = world.rules.tableExtractors ? new Uint8Array(cells) : undefined;
  }

  /** Starts the layer again, for a new or restored state. */
  refresh(): void {
    const { world, synergyCells } = this;
    this.kernel.exports.paintWalls(this.frame, this.layer.length, this.painter.wall());
    synergyCells?.fill(0);
    for (let index = 0; index < world.buildingCount; index++) {
      const building = world.buildings[index];
      world.touch(building);
      if (synergyCells === undefined || !this.hasSynergy(building.cell)) continue;
      for (let place = 0; place < BLOCK_CELLS; place++) synergyCells[cellOfBlock(world, building.cell, place)] = 1;
    }
  }

  observe(): void {
    const { world } = this;
    if (this.synergyCells !== undefined) this.touchCrowdedExtractors(this.synergyCells);
    if (world.touchedCount > 0) this.repaintTouched();
    const time = Math.min(BYTE, ((256 * world.tick) / world.rules.maxSteps) | 0);
    if (this.isDense) this.kernel.exports.writeDense(this.frame, time);
    else this.kernel.exports.writeTokens(this.frame, time);
  }

  private hasSynergy(cell: number): boolean {
    return (this.world.rules.extractorOf[this.world.grid[cell]]?.synergy ?? 0) > 0;
  }

  private touchCrowdedExtractors(synergyCells: Uint8Array): void {
    const { world } = this;
    for (let index = 0; index < world.agents.length; index++) {
      const { cell } = world.agents[index];
      if (synergyCells[cell] === 0) continue;
      for (let place = 0; place < BLOCK_CELLS; place++) {
        const neighbour = cellOfBlock(world, cell, place);
        if (this.hasSynergy(neighbour)) world.touch(world.buildingAt(neighbour));
      }
    }
  }

  private repaintTouched(): void {
    const { world } = this;
    let kept = 0;
    for (let index = 0; index < world.touchedCount; index++) {
      const building = world.touched[index];
      this.layer[building.cell] = this.painter.building(world, building);
      building.isTouched = this.mayChangeUntouched(building);
      if (building.isTouched) world.touched[kept++] = building;
    }
    world.touchedCount = kept;
  }

  /** A cooldown runs out and a crowd walks away without any bump. */
  private mayChangeUntouched(building: Building): boolean {
    if (this.synergyCells === undefined) return false;
    return (
      waitOf(this.world, building) > 0 || (this.hasSynergy(building.cell) && crowdAround(this.world, building) > 1)
    );
  }
}

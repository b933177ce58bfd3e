import { BYTE } from "../config.js";
import { Frame } from "../kernel/frame.js";
import type { Kernel } from "../kernel/kernel.js";
import { BLOCK_CELLS, cellOfBlock, crowdAround, waitOf } from "../rules/extractors.js";
import type { Building } from "../state/building.js";
import type { World } from "../state/world.js";
import type { Kind } from "../vocabulary.js";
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
  /** One bit for each `Kind` of extractor whose looks depend on the agents around it. */
  private readonly synergyKinds: number;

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
    const { tableExtractors, extractorOf } = world.rules;
    this.synergyKinds = extractorOf.reduce(
      (kinds, rules, kind) => (tableExtractors && rules?.synergy ? kinds | (1 << kind) : kinds),
      0,
    );
  }

  /** Starts the layer again, for a new or restored state. */
  refresh(): void {
    const { world } = this;
    this.kernel.exports.paintWalls(this.frame, this.layer.length, this.painter.wall());
    for (let index = 0; index < world.buildingCount; index++) world.touch(world.buildings[index]);
  }

  observe(): void {
    const { world } = this;
    if (this.synergyKinds !== 0) this.touchCrowdedExtractors();
    if (world.touchedCount > 0) this.repaintTouched();
    const time = Math.min(BYTE, ((256 * world.tick) / world.rules.maxSteps) | 0);
    if (this.isDense) this.kernel.exports.writeDense(this.frame, time);
    else this.kernel.exports.writeTokens(this.frame, time);
  }

  private hasSynergy(kind: Kind): boolean {
    return ((this.synergyKinds >> kind) & 1) === 1;
  }

  private touchCrowdedExtractors(): void {
    const { world } = this;
    const beside = this.kernel.exports.agentsBeside(this.frame, this.synergyKinds);
    // One agent alone is no crowd.
    if ((beside & (beside - 1)) === 0) return;
    for (let index = 0; index < world.agents.length; index++) {
      if (((beside >> index) & 1) === 0) continue;
      const { cell } = world.agents[index];
      for (let place = 0; place < BLOCK_CELLS; place++) {
        const neighbour = cellOfBlock(world, cell, place);
        if (this.hasSynergy(world.grid[neighbour])) world.touch(world.buildingAt(neighbour));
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
    return (
      waitOf(this.world, building) > 0 || (this.hasSynergy(building.kind) && crowdAround(this.world, building) > 1)
    );
  }
}

import { Countdown, Descriptor } from "../kernel/layout.js";
import { crowdAround, waitOf } from "../rules/extractors.js";
import type { Rulebook } from "../rules/rulebook.js";
import type { Building } from "../state/building.js";
import type { World } from "../state/world.js";
import type { Painter } from "./painters.js";

const NEVER = 2 ** 30 - 1;

/** One bit for each `Kind` of extractor whose looks depend on the agents around it. */
export function synergyKinds({ tableExtractors, extractorOf }: Rulebook): number {
  return extractorOf.reduce(
    (kinds, rules, kind) => (tableExtractors && rules?.synergy ? kinds | (1 << kind) : kinds),
    0,
  );
}

/** Keeps one env's buildings encoded and ready for the kernel, and repaints only those that have changed. */
export class Observer {
  private readonly world: World;
  private readonly painter: Painter;
  private readonly countdowns: Int32Array;
  private readonly synergyKinds: number;

  constructor(world: World, painter: Painter) {
    const { descriptor, rules, dimensions } = world;
    this.world = world;
    this.painter = painter;
    this.countdowns = new Int32Array(
      descriptor.buffer,
      descriptor[Descriptor.Countdowns],
      dimensions.mostBuildings * Countdown.Size,
    );
    this.synergyKinds = synergyKinds(rules);
  }

  /** Starts again, for a new or restored state. */
  refresh(): void {
    const { world } = this;
    for (let index = 0; index < world.buildingCount; index++) world.touch(world.buildings[index]);
  }

  /** A cooldown runs out and a crowd walks away without any bump, so extractors with either stay on the list. */
  repaint(): void {
    const { world } = this;
    const { descriptor } = world;
    let kept = 0;
    descriptor[Descriptor.RepaintAt] = NEVER;
    descriptor[Descriptor.CountdownCount] = 0;
    for (let index = 0; index < world.touchedCount; index++) {
      const building = world.touched[index];
      const isCooling = waitOf(world, building) > 0;
      const isCrowded = ((this.synergyKinds >> building.kind) & 1) === 1 && crowdAround(world, building) > 1;
      this.painter.paint(world, building);
      if (isCooling) this.addCountdown(building);
      if (isCrowded) descriptor[Descriptor.RepaintAt] = 0;
      building.isTouched = isCooling || isCrowded;
      if (building.isTouched) world.touched[kept++] = building;
    }
    world.touchedCount = kept;
  }

  private addCountdown(extractor: Building): void {
    const { descriptor } = this.world;
    const at = descriptor[Descriptor.CountdownCount]++ * Countdown.Size;
    this.countdowns[at + Countdown.Shown] = this.painter.waitAddress(this.world, extractor);
    this.countdowns[at + Countdown.ReadyAt] = extractor.readyAt;
    descriptor[Descriptor.RepaintAt] = Math.min(descriptor[Descriptor.RepaintAt], extractor.readyAt);
  }
}

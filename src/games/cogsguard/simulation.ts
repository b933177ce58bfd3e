import type { Arena, Orders, RenderOptions, Simulation, StatPath } from "../../core/game.js";
import type { Breakdowns, Readings } from "../../core/gauges.js";
import type { Hasher } from "../../core/hash.js";
import type { Picture } from "../../core/picture.js";
import { Random, Stream } from "../../core/random.js";
import type { CogsGuardConfig } from "./config/schema.js";
import { Kernel } from "./kernel/kernel.js";
import { type MapSource, mapSource } from "./map/source.js";
import { formatMap } from "./map/text.js";
import { drawPixels } from "./render/pixels.js";
import { renderWorld } from "./render/terminal.js";
import { Rulebook } from "./rules/rulebook.js";
import { isShaped, Shaping } from "./rules/shaping.js";
import { startEpisode, startingMap } from "./rules/start.js";
import { violationsIn } from "./state/invariants.js";
import { Dimensions, type World } from "./state/world.js";
import { breakdownsOf, gaugesOf } from "./stats/gauges.js";
import { type CogsGuardStats, statReader, statsOf } from "./stats/stats.js";
import { Owner } from "./vocabulary.js";

/** What the simulations of one arena share. */
interface Shared {
  readonly maps: MapSource;
  readonly mapRandom: Random;
  readonly kernel: Kernel;
}

export class CogsGuardSimulation implements Simulation {
  readonly state: Int32Array;
  readonly world: World;
  readonly shaping: Shaping | undefined;
  private readonly shared: Shared;
  private readonly index: number;
  private readonly descriptor: number;

  constructor(shared: Shared, index: number) {
    this.shared = shared;
    this.index = index;
    this.world = shared.kernel.worlds[index];
    this.state = this.world.words;
    this.descriptor = this.world.descriptor.byteOffset;
    this.shaping = isShaped(this.world.rules.config) ? new Shaping(shared.kernel, index) : undefined;
  }

  get tick(): number {
    return this.world.tick;
  }

  get over(): boolean {
    return this.world.tick >= this.world.rules.maxSteps;
  }

  reset(seed: number): void {
    const { maps, mapRandom } = this.shared;
    startEpisode(this.world, maps.next(mapRandom.seed(seed, Stream.Map)));
    this.world.random.seed(seed, Stream.Game);
    this.catchUp();
  }

  step({ ids }: Orders, first: number): void {
    const { actions, exports } = this.shared.kernel;
    const { agents } = this.world.dimensions;
    for (let agent = 0; agent < agents; agent++) actions[this.index * agents + agent] = ids[first + agent];
    exports.playTick(this.descriptor);
    this.shaping?.pay();
  }

  observe(): void {
    this.shared.kernel.exports.observe(this.descriptor);
  }

  refresh(): void {
    this.world.refresh();
    this.catchUp();
  }

  digest(hasher: Hasher): void {
    hasher.add(this.state, 0, this.world.usedWords);
  }

  isPlaying(): boolean {
    return true;
  }

  score(): number {
    const { territory, tick } = this.world;
    return territory.held(Owner.Cogs) / Math.max(1, territory.junctions * tick);
  }

  stats(): CogsGuardStats {
    return statsOf(this.world);
  }

  statReader(path: StatPath): (() => number) | undefined {
    return statReader(this.world, path);
  }

  gauges(): Readings {
    return gaugesOf(this.world);
  }

  breakdowns(): Breakdowns {
    return breakdownsOf(this.world);
  }

  render(options: RenderOptions): string {
    return renderWorld(this.world, options);
  }

  picture(): Picture {
    return drawPixels(this.world);
  }

  violations(): string[] {
    return violationsIn(this.world);
  }

  mapText(): string {
    return formatMap(startingMap(this.world));
  }

  private catchUp(): void {
    this.shared.kernel.exports.survey(this.descriptor);
    this.shared.kernel.observers[this.index].refresh();
    this.shaping?.refresh();
  }
}

export function createArena(config: CogsGuardConfig, count: number): Arena {
  const maps = mapSource(config);
  const dimensions = new Dimensions(maps.width, maps.height, config.agents, maps.mostBuildings);
  const kernel = new Kernel(new Rulebook(config), dimensions, count);
  const shared = { maps, mapRandom: new Random(), kernel };
  const simulations = Array.from({ length: count }, (_, index) => new CogsGuardSimulation(shared, index));
  const shapings = simulations.flatMap(({ shaping }) => shaping ?? []);
  const { observations, masks, rewards } = kernel;
  function stepAll({ ids }: Orders, stepLimit: number): boolean {
    kernel.actions.set(ids);
    const latestTick = kernel.exports.stepAll();
    for (let env = 0; env < shapings.length; env++) shapings[env].pay();
    return latestTick >= Math.min(config.maxSteps, stepLimit);
  }
  return { simulations, observations, masks, rewards, stepAll };
}

import type { Arena, Orders, RenderOptions, Simulation } from "../../core/game.js";
import type { Breakdowns, Readings } from "../../core/gauges.js";
import type { Hasher } from "../../core/hash.js";
import type { Picture } from "../../core/picture.js";
import { Random, Stream } from "../../core/random.js";
import type { CogsGuardConfig } from "./config.js";
import { breakdownsOf, gaugesOf } from "./gauges.js";
import { violationsIn } from "./invariants.js";
import { Kernel } from "./kernel/kernel.js";
import { formatMap } from "./map/text.js";
import { type MapSource, mapSource } from "./map-source.js";
import { Observer } from "./observation/observer.js";
import { drawPixels } from "./pixels.js";
import { Rewards } from "./rewards.js";
import { Rulebook } from "./rulebook.js";
import { startEpisode, startingMap } from "./rules/start.js";
import { playTick } from "./rules/tick.js";
import { Dimensions, type World } from "./state/world.js";
import { type CogsGuardStats, statsOf } from "./stats.js";
import { renderWorld } from "./terminal.js";
import { Owner } from "./vocabulary.js";

/** What the simulations of one arena share. */
interface Shared {
  readonly maps: MapSource;
  readonly mapRandom: Random;
  readonly kernel: Kernel;
  readonly rewards: Float32Array;
}

export class CogsGuardSimulation implements Simulation {
  readonly state: Int32Array;
  readonly world: World;
  private readonly shared: Shared;
  private readonly index: number;
  private readonly observer: Observer;
  private readonly rewards: Rewards;

  constructor(shared: Shared, index: number) {
    this.shared = shared;
    this.index = index;
    this.world = shared.kernel.worlds[index];
    this.state = this.world.words;
    this.observer = new Observer(this.world, shared.kernel, index);
    this.rewards = new Rewards(this.world, shared.rewards, index * this.world.agents.length);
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
    this.observer.refresh();
    this.rewards.refresh();
  }

  step(orders: Orders, first: number): void {
    playTick(this.shared.kernel, this.index, orders.ids, first);
    this.rewards.write();
  }

  observe(): void {
    this.observer.observe();
  }

  refresh(): void {
    this.world.refresh();
    this.observer.refresh();
    this.rewards.refresh();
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
}

export function createArena(config: CogsGuardConfig, count: number): Arena {
  const maps = mapSource(config);
  const dimensions = new Dimensions(maps.width, maps.height, config.agents, maps.mostBuildings);
  const kernel = new Kernel(new Rulebook(config), dimensions, count);
  const rewards = new Float32Array(count * config.agents);
  const shared = { maps, mapRandom: new Random(), kernel, rewards };
  const simulations = Array.from({ length: count }, (_, index) => new CogsGuardSimulation(shared, index));
  return { simulations, observations: kernel.observations, masks: kernel.masks, rewards };
}

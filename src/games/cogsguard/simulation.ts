import type { Arena, Orders, RenderOptions, Simulation } from "../../core/game.js";
import type { Hasher } from "../../core/hash.js";
import { Random, Stream } from "../../core/random.js";
import type { CogsGuardConfig } from "./config.js";
import { formatMap } from "./map/text.js";
import { type MapSource, mapSource } from "./map-source.js";
import { Observer } from "./observation/observer.js";
import { Writer } from "./observation/writer.js";
import { Rewards } from "./rewards.js";
import { Rulebook } from "./rulebook.js";
import { writeMoveMasks } from "./rules/actions.js";
import { startEpisode, startingMap } from "./rules/start.js";
import { playTick } from "./rules/tick.js";
import { Dimensions, World } from "./state/world.js";
import { type CogsGuardStats, statsOf } from "./stats.js";
import { renderWorld } from "./terminal.js";
import { Act, Owner } from "./vocabulary.js";

/** What the simulations of one arena share. */
interface Shared {
  readonly rules: Rulebook;
  readonly dimensions: Dimensions;
  readonly maps: MapSource;
  readonly mapRandom: Random;
  readonly writer: Writer;
  readonly masks: Uint8Array;
  readonly rewards: Float32Array;
}

export class CogsGuardSimulation implements Simulation {
  readonly state: Int32Array;
  readonly world: World;
  private readonly shared: Shared;
  /** Its first agent's number in the arena. */
  private readonly first: number;
  private readonly observer: Observer;
  private readonly rewards: Rewards;

  constructor(shared: Shared, index: number) {
    this.shared = shared;
    this.first = index * shared.dimensions.agents;
    this.state = shared.writer.stateOf(index);
    this.world = new World(shared.rules, shared.dimensions, this.state);
    this.observer = new Observer(this.world, shared.writer, index);
    this.rewards = new Rewards(this.world, shared.rewards, this.first);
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
    playTick(this.world, orders.ids, first);
    this.rewards.write();
  }

  observe(): void {
    this.observer.observe();
    writeMoveMasks(this.world, this.shared.masks, this.first);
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

  render(options: RenderOptions): string {
    return renderWorld(this.world, options);
  }

  mapText(): string {
    return formatMap(startingMap(this.world));
  }
}

export function createArena(config: CogsGuardConfig, count: number): Arena {
  const maps = mapSource(config);
  const dimensions = new Dimensions(maps.width, maps.height, config.agents, maps.mostBuildings);
  const writer = new Writer(config, dimensions, count);
  const masks = new Uint8Array(count * config.agents * Act.Count).fill(1);
  const rewards = new Float32Array(count * config.agents);
  const shared = { rules: new Rulebook(config), dimensions, maps, mapRandom: new Random(), writer, masks, rewards };
  const simulations = Array.from({ length: count }, (_, index) => new CogsGuardSimulation(shared, index));
  return { simulations, observations: writer.observations, masks, rewards };
}

import { arenaOf, type Outputs } from "../../core/arena.js";
import type { AimedAction, Arena, Orders, RenderOptions, Shape, Simulation } from "../../core/game.js";
import type { Breakdowns, Readings } from "../../core/gauges.js";
import type { Hasher } from "../../core/hash.js";
import { checkArenaSize } from "../../core/layout.js";
import type { Picture } from "../../core/picture.js";
import { Stream } from "../../core/random.js";
import type { EmpireConfig } from "./config/schema.js";
import { generateMap } from "./map/generate.js";
import { type EmpireMap, emptyMap } from "./map/terrain.js";
import { formatMap, parseMap } from "./map/text.js";
import { Observer } from "./observation/observer.js";
import { Rewards } from "./observation/rewards.js";
import { observationSpec } from "./observation/spec.js";
import { type AnyCpu, createCpu } from "./policies/create-cpu.js";
import { drawPixels } from "./render/pixels.js";
import { renderWorld } from "./render/terminal.js";
import { scoreOf } from "./rules/endings.js";
import { Rulebook } from "./rules/rulebook.js";
import { startEpisode } from "./rules/start.js";
import { checkTarget, readAim } from "./rules/targets.js";
import { Move, playTick } from "./rules/tick.js";
import { Ending } from "./state/fields.js";
import { violationsIn } from "./state/invariants.js";
import type { Seat } from "./state/seat.js";
import { World } from "./state/world.js";
import { type Fitness, fitnessOf } from "./stats/fitness.js";
import { breakdownsOf, gaugesOf } from "./stats/gauges.js";
import { type EmpireStats, statsOf } from "./stats/stats.js";
import { ACTION_NAMES, Act } from "./vocabulary.js";

class EmpireSimulation implements Simulation {
  readonly state: Int32Array;
  readonly world: World;
  /** The given map, or room to generate one in, which the arena shares. */
  private readonly map: EmpireMap;
  /** By seat. Every tick overwrites them, so the arena shares these too. */
  private readonly moves: readonly Move[];
  /** By seat. An agent's seat has no CPU. */
  private readonly cpus: readonly (AnyCpu | undefined)[];
  /** By agent. */
  private readonly observers: readonly Observer[];
  private readonly masks: Uint8Array;
  private readonly rewards: Rewards;

  constructor(rules: Rulebook, map: EmpireMap, moves: readonly Move[], { observations, masks, rewards }: Outputs) {
    const world = new World(rules);
    const size = observations.length / rules.agentSeats.length;
    const seats = rules.agentSeats.map((seat) => world.seats[seat]);
    this.world = world;
    this.state = world.words;
    this.map = map;
    this.moves = moves;
    this.cpus = (rules.config.seats ?? []).map((player, seat) =>
      player === "agent" ? undefined : createCpu(world, world.seats[seat], player),
    );
    this.observers = seats.map(
      (seat, agent) =>
        new Observer(world, seat, observations.subarray(agent * size, (agent + 1) * size) as Float32Array),
    );
    this.masks = masks;
    this.rewards = new Rewards(world, rewards);
  }

  get tick(): number {
    return this.world.tick;
  }

  get over(): boolean {
    return this.world.ending !== Ending.None;
  }

  reset(seed: number): void {
    const { world, map } = this;
    startEpisode(world, world.config.map === null ? generateMap(map, world.config.generator, seed) : map);
    world.random.seed(seed, Stream.Game);
    for (const cpu of this.cpus) cpu?.reset(seed);
    this.rewards.refresh();
  }

  step(orders: Orders, first: number): void {
    const { world, moves, cpus } = this;
    for (let seat = 0, at = first; seat < moves.length; seat++) {
      const cpu = cpus[seat];
      if (cpu !== undefined) cpu.decide(moves[seat]);
      else this.read(orders, at++, moves[seat]);
    }
    playTick(world, moves);
    this.rewards.write();
  }

  observe(): void {
    for (let agent = 0; agent < this.observers.length; agent++) this.observeAgent(agent);
  }

  observeAgent(agent: number): void {
    this.observers[agent].write();
    this.observers[agent].mask.write(this.masks, agent * Act.Count);
  }

  refresh(): void {
    this.world.refresh();
    this.rewards.refresh();
  }

  /** Every CPU, a policy's too, reads its numbers from this one object. */
  reconfigure(config: EmpireConfig): void {
    Object.assign(this.world.config.cpu.easy, config.cpu.easy);
  }

  checkTarget(action: AimedAction): AimedAction {
    return checkTarget(this.world.board, action);
  }

  digest(hasher: Hasher): void {
    hasher.add(this.state, 0, this.world.rules.hashedWords);
  }

  isPlaying(agent: number): boolean {
    return this.seatOf(agent).alive;
  }

  score(agent: number): number {
    return scoreOf(this.seatOf(agent));
  }

  stats(): EmpireStats {
    return statsOf(this.world);
  }

  objectives(agent: number): Fitness {
    return fitnessOf(this.world, this.seatOf(agent));
  }

  gauges(agent: number): Readings {
    return gaugesOf(this.world, this.seatOf(agent));
  }

  breakdowns(agent: number, chosen: readonly number[]): Breakdowns {
    return breakdownsOf(this.world, this.seatOf(agent), chosen);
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
    return formatMap(this.world.map);
  }

  /** In a game of CPUs alone, agent 0 stands for seat 0. */
  private seatOf(agent: number): Seat {
    return this.world.seats[this.world.rules.agentSeats[agent] ?? 0];
  }

  private read({ ids, targets }: Orders, at: number, move: Move): void {
    const target = targets[at];
    move.action = ids[at];
    if (target === undefined) move.aim.clear();
    else readAim(this.world.board, target, move.aim);
  }
}

/** About what one world's views and caches take beside its table of paths. */
const WORLD_BYTES = 40_000;

export function shapeOf(config: EmpireConfig): Shape {
  return {
    agentCount: config.agents,
    actions: ACTION_NAMES,
    allowsUnknownActions: false,
    observation: observationSpec(config),
  };
}

export function createArena(config: EmpireConfig, count: number): Arena {
  const rules = new Rulebook(config);
  const shape = shapeOf(config);
  // An observer keeps a copy of its own.
  const observationBytes = 2 * shape.agentCount * shape.observation.size * Float32Array.BYTES_PER_ELEMENT;
  checkArenaSize(count * (observationBytes + WORLD_BYTES + rules.board.tileCount ** 2), count);
  const map = config.map === null ? emptyMap(rules.board) : parseMap(config.map);
  const moves = rules.board.starts.map(() => new Move());
  return arenaOf(shape, count, (outputs) => new EmpireSimulation(rules, map, moves, outputs));
}

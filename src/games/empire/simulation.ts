import type { Outputs } from "../../core/arena.js";
import type { AimedAction, Orders, RenderOptions, Simulation } from "../../core/game.js";
import type { Breakdowns, Readings } from "../../core/gauges.js";
import type { Hasher } from "../../core/hash.js";
import type { Picture } from "../../core/picture.js";
import { Stream } from "../../core/random.js";
import type { EmpireConfig } from "./config/schema.js";
import { generateMap } from "./map/generate.js";
import { type EmpireMap, emptyMap } from "./map/terrain.js";
import { formatMap, parseMap } from "./map/text.js";
import { writeMask } from "./observation/mask.js";
import { Observer } from "./observation/observer.js";
import { Rewards } from "./observation/rewards.js";
import { observationSpec } from "./observation/spec.js";
import { type AnyCpu, createCpu } from "./policies/create-cpu.js";
import { drawPixels } from "./render/pixels.js";
import { renderWorld } from "./render/terminal.js";
import { scoreOf } from "./rules/endings.js";
import type { Rulebook } from "./rules/rulebook.js";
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
import { Act } from "./vocabulary.js";

/** What the simulations of an arena share. */
export interface Shared extends Outputs {
  readonly rules: Rulebook;
  /** The given map, or room to generate one in. */
  readonly map: EmpireMap;
  /** By seat. Every tick overwrites them. */
  readonly moves: readonly Move[];
  /** The entries of one observation. */
  readonly size: number;
  /** The observers' own observations, laid out like those that callers get. */
  readonly originals: Float32Array;
  readonly maskView: DataView;
}

export function sharedOf(rules: Rulebook, outputs: Outputs): Shared {
  const { config, board } = rules;
  const { observations, masks } = outputs;
  return {
    ...outputs,
    rules,
    map: config.map === null ? emptyMap(board) : parseMap(config.map),
    moves: board.starts.map(() => new Move()),
    size: observationSpec(config).size,
    originals: new Float32Array(observations.length),
    maskView: new DataView(masks.buffer, masks.byteOffset, masks.length),
  };
}

/** One env, played by the TypeScript rules. */
export class EmpireSimulation implements Simulation {
  readonly state: Int32Array;
  readonly world: World;
  private readonly shared: Shared;
  /** The place of its first agent among those of the arena. */
  private readonly first: number;
  /** By seat. An agent's seat has no CPU. */
  private readonly cpus: readonly (AnyCpu | undefined)[];
  /** By agent. */
  private readonly observers: readonly Observer[];
  private readonly rewards: readonly Rewards[];

  constructor(shared: Shared, env: number, state?: Int32Array) {
    const { rules, originals, size } = shared;
    const world = new World(rules, state);
    const seats = rules.agentSeats.map((seat) => world.seats[seat]);
    const first = env * seats.length;
    this.world = world;
    this.state = world.words;
    this.shared = shared;
    this.first = first;
    this.cpus = (rules.config.seats ?? []).map((player, seat) =>
      player === "agent" ? undefined : createCpu(world, world.seats[seat], player),
    );
    this.observers = seats.map(
      (seat, agent) =>
        new Observer(world, seat, originals.subarray((first + agent) * size, (first + agent + 1) * size)),
    );
    this.rewards = seats.map((seat) => new Rewards(seat));
  }

  /** A world with the present state, to be read at once. Unlike `world`, it keeps no env of a batch from the kernel. */
  get presentWorld(): World {
    return this.world;
  }

  get tick(): number {
    return this.world.tick;
  }

  get over(): boolean {
    return this.world.ending !== Ending.None;
  }

  reset(seed: number): void {
    const { world } = this;
    const { map } = this.shared;
    startEpisode(world, world.config.map === null ? generateMap(map, world.config.generator, seed) : map);
    world.random.seed(seed, Stream.Game);
    for (const cpu of this.cpus) cpu?.reset(seed);
    for (const rewards of this.rewards) rewards.refresh();
  }

  step(orders: Orders, first: number): void {
    const { world, cpus, rewards, shared } = this;
    const { moves } = shared;
    for (let seat = 0, at = first; seat < moves.length; seat++) {
      const cpu = cpus[seat];
      if (cpu !== undefined) cpu.decide(moves[seat]);
      else this.read(orders, at++, moves[seat]);
    }
    playTick(world, moves);
    for (let agent = 0; agent < rewards.length; agent++) rewards[agent].write(shared.rewards, this.first + agent);
  }

  observe(): void {
    for (let agent = 0; agent < this.observers.length; agent++) this.observeAgent(agent);
  }

  observeAgent(agent: number): void {
    const { observation } = this.observers[agent];
    this.look(agent);
    this.shared.observations.set(observation, (this.first + agent) * observation.length);
  }

  /** Steps, and does all of `observe` but the copying. Returns whether the episode goes on for every agent. */
  advance(orders: Orders, stepLimit: number): boolean {
    this.step(orders, this.first);
    let goesOn = !this.over && this.tick < stepLimit;
    for (let agent = 0; agent < this.observers.length; agent++) {
      this.look(agent);
      goesOn &&= this.isPlaying(agent);
    }
    return goesOn;
  }

  refresh(): void {
    this.world.refresh();
    for (const rewards of this.rewards) rewards.refresh();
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

  private look(agent: number): void {
    writeMask(this.shared.maskView, (this.first + agent) * Act.Count, this.observers[agent].update());
  }

  private read({ ids, targets }: Orders, at: number, move: Move): void {
    const target = targets[at];
    move.action = ids[at];
    if (target === undefined) move.aim.clear();
    else readAim(this.world.board, target, move.aim);
  }
}

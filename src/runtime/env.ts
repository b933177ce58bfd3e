import type { ConfigLayers } from "../core/config-layers.js";
import { InputError, wholeNumber } from "../core/errors.js";
import type { Action, Game, Orders, RenderOptions, Simulation, Stats } from "../core/game.js";
import { checkSeed } from "../core/random.js";
import { hashOf } from "./env-view.js";
import { checkRenderOptions, Environment, type EnvOptions } from "./environment.js";

/** One game. It starts as if reset with seed 0, and never resets by itself. */
export class Env extends Environment {
  /** @internal */
  readonly simulation: Simulation;
  /** The episode's seed, and the one that `reset()` would take. */
  private readonly seeds = new Uint32Array(2);
  private readonly regions: readonly ArrayBufferView[];

  constructor(game: string | Game, config: unknown, options: EnvOptions) {
    super(game, config, 1, options);
    this.simulation = this.simulations[0];
    this.regions = [this.seeds, this.rewards, this.simulation.state];
    this.reset(0);
    this.seeds[1] = 0;
  }

  get seed(): number {
    return this.seeds[0];
  }

  /** The ticks that the last step played. Without skills it is always 1. */
  get ticksPassed(): number {
    return this.skills?.ticks[0] ?? 1;
  }

  /** Ticks played in this episode. */
  get tick(): number {
    return this.simulation.tick;
  }

  /** The rules have ended the episode. */
  get terminated(): boolean {
    return this.simulation.over;
  }

  /** The caller's `stepLimit` has cut the episode off. */
  get truncated(): boolean {
    return this.simulation.tick >= this.stepLimit && !this.simulation.over;
  }

  /** Starts an episode. Without a seed it takes the one after the last, from 0. */
  reset(seed: number = this.seeds[1]): void {
    this.seeds[0] = checkSeed(seed);
    this.seeds[1] = seed + 1;
    this.rewards.fill(0);
    this.skills?.ticks.fill(0);
    this.start(0, seed);
  }

  /** Plays one tick, with one action for each agent. With skills, it plays ticks until an agent has a choice. */
  step(actions: ArrayLike<Action>): void {
    if (this.skills === undefined) {
      this.advance(actions);
      this.simulation.observe();
      return;
    }
    this.checkRunning();
    this.skills.orders.read(actions);
    this.skills.play(0);
  }

  /** @internal A step that leaves the observations and masks as they were. */
  advance(actions: ArrayLike<Action>): void {
    this.checkRunning();
    this.orders.read(actions);
    this.simulation.step(this.orders, 0);
  }

  /** @internal Likewise, with actions that need no second check. */
  advanceChecked(orders: Orders): void {
    this.checkRunning();
    this.orders.adopt(orders);
    this.simulation.step(this.orders, 0);
  }

  /** A copy of the whole state, which any env with the same game and config can restore. */
  snapshot(): Uint8Array {
    return this.save(this.regions);
  }

  restore(snapshot: Uint8Array): void {
    this.load(snapshot, this.regions);
  }

  /** 16 hexadecimal digits that stand for the state. */
  hash(): string {
    return hashOf(this.simulations);
  }

  /** How well an agent has done, from 0 to 1. */
  score(agent = 0): number {
    return this.simulation.score(this.checkAgent(agent));
  }

  /** False once an agent is out of a game that goes on without it. */
  isPlaying(agent: number): boolean {
    return this.simulation.isPlaying(this.checkAgent(agent));
  }

  stats(): Stats {
    return this.simulation.stats();
  }

  render(options: RenderOptions = {}): string {
    return this.simulation.render(checkRenderOptions(options));
  }

  /** The starting map, as text for the config key `map`. */
  mapText(): string {
    return this.simulation.mapText();
  }

  private checkRunning(): void {
    if (this.terminated || this.truncated) {
      throw new InputError(`The episode ended at step ${this.tick}. Call reset or restore before the next step.`);
    }
  }

  private checkAgent(agent: number): number {
    return wholeNumber("The agent", agent, 0, Math.max(0, this.agentCount - 1));
  }
}

/** Makes one env of a game, such as `make("cogsguard", { rules: "classic" })`. */
export function make(game: string | Game, config: ConfigLayers = {}, options: EnvOptions = {}): Env {
  return new Env(game, config, options);
}

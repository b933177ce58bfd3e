import type { ConfigLayers } from "../core/config-layers.js";
import { InputError, wholeNumber } from "../core/errors.js";
import type { Action, Game, GameConfig, Orders, RenderOptions, Simulation, Stats } from "../core/game.js";
import { checkSeed } from "../core/random.js";
import { checkRenderOptions, checkResetOptions, type EnvOptions, type ResetOptions } from "./env-options.js";
import type { EnvSlot } from "./env-slot.js";
import { hashOf } from "./env-view.js";
import { Environment } from "./environment.js";

/** One game. It starts as if reset with seed 0, and never resets by itself. */
export class Env extends Environment {
  private readonly slot: EnvSlot;
  /** The seed that `reset()` would take. */
  private readonly nextSeed = new Uint32Array(1);

  constructor(game: string | Game, config: unknown, options: EnvOptions) {
    super(game, config, 1, options);
    [this.slot] = this.slots;
    this.reset(0);
    this.nextSeed[0] = 0;
  }

  /** @internal */
  get simulation(): Simulation {
    return this.slot.simulation;
  }

  /** Of the present episode, with every default filled in. A snapshot from before a default was corrected brings that back. */
  get config(): GameConfig {
    return this.slot.config;
  }

  /** The stage of the curriculum that the present episode plays, if any. */
  get stage(): string | undefined {
    return this.slot.scenario.stage;
  }

  get seed(): number {
    return this.episodeSeeds[0];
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

  /** The caller's `stepLimit`, or a stage's, has cut the episode off. */
  get truncated(): boolean {
    return this.slot.isCutOff;
  }

  /** Starts an episode. Without a seed it takes the one after the last, from 0. */
  reset(seed: number = this.nextSeed[0], options?: ResetOptions): void {
    this.start(0, seed, this.scenarios.next(0, checkSeed(seed), checkResetOptions(options)));
    this.nextSeed[0] = seed + 1;
    this.rewards.fill(0);
    this.skills?.ticks.fill(0);
  }

  /** Plays one tick, with one action for each agent. With skills, it plays ticks until an agent has a choice. */
  step(actions: ArrayLike<Action>): void {
    this.checkRunning();
    (this.skills ?? this).orders.read(actions);
    if (this.skills === undefined) this.tickOf(this.slot);
    else this.skills.play(0);
  }

  /** @internal A step that leaves the observations and masks as they were. */
  advance(actions: ArrayLike<Action>): void {
    this.checkRunning();
    this.orders.read(actions);
    this.slot.step(this.orders);
  }

  /** @internal Likewise, with actions that need no second check. */
  advanceChecked(orders: Orders): void {
    this.checkRunning();
    this.orders.adopt(orders);
    this.slot.step(this.orders);
  }

  /** A copy of the whole state, which any env with the same game and config can restore. */
  snapshot(): Uint8Array {
    return this.save(this.regions());
  }

  restore(snapshot: Uint8Array): void {
    this.load(snapshot, () => this.regions());
  }

  /** 16 hexadecimal digits that stand for the state. */
  hash(): string {
    return hashOf([this.simulation]);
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

  private regions(): ArrayBufferView[] {
    return [this.episodeSeeds, this.nextSeed, this.rewards, this.simulation.state];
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

import type { ConfigLayers } from "../core/config-layers.js";
import { wholeNumber } from "../core/errors.js";
import type { Action, Game, Observations, RenderOptions, Simulation, Stats } from "../core/game.js";
import { LIMITS } from "../core/limits.js";
import { checkSeed } from "../core/random.js";
import type { ActionLog } from "./action-log.js";
import { EnvOfBatch, type EnvView, hashOf } from "./env-view.js";
import { checkRenderOptions, Environment, type EnvOptions } from "./environment.js";

/** When an env whose episode has ended starts its next, as in Gymnasium's vector envs. */
export type Autoreset = "sameStep" | "nextStep" | "never";

interface Hooks {
  /** An episode also terminates once none of these agents is playing. */
  readonly agents?: readonly number[];
  /** Before a reset, while the env still holds its last episode. */
  onLeave?(env: number): void;
  /** With skills, it gets the log that they keep of the new episode. */
  onReset?(env: number, seed: number, log: ActionLog | undefined): void;
}

/**
 * Many envs of one config, stepped together. Its arrays go env by env, then agent by agent.
 * An env whose episode ends starts its next within the same step, with its seed raised by `count`.
 */
export class Batch extends Environment {
  /** The number of envs. */
  readonly count: number;
  /** One entry an env: the seed of its present episode. */
  readonly seeds: Uint32Array;
  /** One entry an env: 1 if the last step ended its episode by the rules, or cut it off at `stepLimit`. */
  readonly terminated: Uint8Array;
  readonly truncated: Uint8Array;
  /** One entry an env: the ticks that the last step played. Without skills it is always 1. */
  readonly ticksPassed: Uint32Array;
  /** Laid out like `observations`. For an env whose episode has just ended: the last observations of that episode. */
  readonly finalObservations: Observations;
  /** Laid out like `rewards`. For such an env: the scores of that episode. */
  readonly finalScores: Float64Array;
  /** @internal Laid out like `masks`. For such an env: the last masks of that episode. */
  readonly finalMasks: Uint8Array;
  /** @internal */
  readonly envs: readonly EnvOfBatch[];
  /** @internal The envs whose episode has ended, and that have not started another. */
  readonly ended = new Set<number>();
  private readonly hooks: Hooks;
  private readonly outcomes: readonly (Uint8Array | Float32Array | Float64Array)[];
  private readonly regions: readonly ArrayBufferView[];
  private wasReset = false;

  constructor(game: string | Game, config: unknown, count: number, options: EnvOptions, hooks: Hooks = {}) {
    super(game, config, wholeNumber("The number of envs", count, 1, LIMITS.batchEnvs), options, hooks.agents);
    this.count = count;
    this.hooks = hooks;
    this.seeds = new Uint32Array(count);
    this.terminated = new Uint8Array(count);
    this.truncated = new Uint8Array(count);
    this.ticksPassed = this.skills?.ticks ?? new Uint32Array(count).fill(1);
    this.finalObservations = this.observations.slice();
    this.finalMasks = this.masks.slice();
    this.finalScores = new Float64Array(this.rewards.length);
    this.envs = this.simulations.map((_, env) => new EnvOfBatch(this, this.simulations[env], env));
    this.outcomes = [this.rewards, this.terminated, this.truncated, this.finalScores, this.finalObservations];
    this.regions = [this.seeds, ...this.simulations.map(({ state }) => state), ...this.outcomes];
    this.reset(0);
    this.wasReset = false;
  }

  /** Starts env `n` with `seed + n`. Without a seed, each env goes on to its next episode; the first time, to seed `n`. */
  reset(seed?: number): void {
    const first = seed === undefined && this.wasReset ? undefined : checkSeed(seed === undefined ? 0 : seed);
    this.wasReset = true;
    for (const outcome of this.outcomes) outcome.fill(0);
    this.skills?.ticks.fill(0);
    for (let env = 0; env < this.count; env++) {
      this.startEpisode(env, first === undefined ? this.seeds[env] + this.count : first + env);
    }
  }

  /** Plays one tick in every env, with one action for each agent of each. With skills, each env plays until it has a choice. */
  step(actions: ArrayLike<Action>): void {
    const { skills } = this;
    (skills ?? this).orders.read(actions);
    if (skills === undefined) {
      this.advance("sameStep");
      return;
    }
    for (let env = 0; env < this.count; env++) skills.play(env);
    this.conclude("sameStep");
  }

  snapshot(): Uint8Array {
    return this.save(this.regions);
  }

  restore(snapshot: Uint8Array): void {
    this.load(snapshot, this.regions);
    this.wasReset = true;
  }

  /** The hash of one env, as `Env.hash` gives it, or of all together. */
  hash(env?: number): string {
    return hashOf(env === undefined ? this.simulations : [this.env(env).simulation]);
  }

  /** The stats of one env, or a list of those of all. */
  stats(): Stats[];
  stats(env: number): Stats;
  stats(env?: number): Stats | Stats[] {
    return env === undefined
      ? this.simulations.map((simulation) => simulation.stats())
      : this.env(env).simulation.stats();
  }

  render(env = 0, options: RenderOptions = {}): string {
    return this.env(env).simulation.render(checkRenderOptions(options));
  }

  /** @internal */
  env(env: number): EnvView {
    return this.envs[wholeNumber("The env", env, 0, this.count - 1)];
  }

  /** @internal */
  resetEnv(env: number, seed: number): void {
    this.envs[env].rewards.fill(0);
    this.terminated[env] = this.truncated[env] = 0;
    if (this.skills) this.skills.ticks[env] = 0;
    this.startEpisode(env, seed);
  }

  /** @internal Plays the orders that have been read for one env. */
  stepEnv(env: number): void {
    this.simulations[env].step(this.orders, env * this.agentCount);
    this.simulations[env].observe();
  }

  /**
   * @internal Plays the orders that have been read. An env that had ended starts its next episode instead.
   * It returns false only if no episode ends, and every agent is still playing.
   */
  advance(autoreset: Autoreset, nextSeeds?: Uint32Array): boolean {
    const { arena, count, ended } = this;
    this.terminated.fill(0);
    this.truncated.fill(0);
    if (arena.stepAll && ended.size === 0) {
      if (!arena.stepAll(this.orders, this.stepLimit)) return false;
      for (let env = 0; env < count; env++) this.settle(env, autoreset, nextSeeds);
      return true;
    }
    for (let env = 0; env < count; env++) {
      if (ended.size > 0 && ended.has(env)) this.resetEnv(env, this.nextSeed(env, nextSeeds));
      else this.stepEnv(env);
      this.settle(env, autoreset, nextSeeds);
    }
    return true;
  }

  /** @internal Ends a step by skills, which every env has played but those that had ended. */
  conclude(autoreset: Autoreset, nextSeeds?: Uint32Array): void {
    for (let env = 0; env < this.count; env++) {
      if (this.ended.has(env)) this.resetEnv(env, this.nextSeed(env, nextSeeds));
      this.settle(env, autoreset, nextSeeds);
    }
  }

  /** @internal Each env as `Env.snapshot` would save it. */
  snapshotEach(): Uint8Array[] {
    return this.envs.map(({ seed, rewards, simulation }) =>
      this.snapshots.save([Uint32Array.of(seed, seed + 1), rewards, simulation.state]),
    );
  }

  /** @internal The snapshots share a config, so if any is refused the first is, and nothing has changed. */
  restoreEach(snapshots: readonly Uint8Array[]): void {
    const seeds = new Uint32Array(2);
    const [config] = this.envs.map(({ rewards, simulation }, env) => {
      const saved = this.snapshots.load(snapshots[env], [seeds, rewards, simulation.state]);
      this.seeds[env] = seeds[0];
      return saved;
    });
    this.resume(config);
    this.ended.clear();
    for (let env = 0; env < this.count; env++) this.settle(env, "never");
  }

  /** @internal Notes whether an env's episode has ended, and if so keeps its last outputs. */
  settle(env: number, autoreset: Autoreset, nextSeeds?: Uint32Array): void {
    const simulation = this.simulations[env];
    const isOver = simulation.over || this.isLeftToOthers(simulation);
    const isCutOff = !isOver && simulation.tick >= this.stepLimit;
    this.terminated[env] = +isOver;
    this.truncated[env] = +isCutOff;
    if (!isOver && !isCutOff) return;
    const { observations, masks } = this.envs[env];
    this.finalObservations.set(observations, env * observations.length);
    this.finalMasks.set(masks, env * masks.length);
    for (let agent = 0; agent < this.agentCount; agent++)
      this.finalScores[env * this.agentCount + agent] = simulation.score(agent);
    if (autoreset === "sameStep") this.startEpisode(env, this.nextSeed(env, nextSeeds));
    else this.ended.add(env);
  }

  private isLeftToOthers(simulation: Simulation): boolean {
    const { agents } = this.hooks;
    if (agents === undefined) return false;
    for (const agent of agents) if (simulation.isPlaying(agent)) return false;
    return true;
  }

  private nextSeed(env: number, nextSeeds?: Uint32Array): number {
    return nextSeeds?.[env] ?? this.seeds[env] + this.count;
  }

  private startEpisode(env: number, seed: number): void {
    this.hooks.onLeave?.(env);
    this.seeds[env] = seed;
    this.ended.delete(env);
    this.start(env, this.seeds[env]);
    this.hooks.onReset?.(env, this.seeds[env], this.skills?.episodes[env].log);
  }
}

/** Makes `count` envs of a game that step together, such as `makeBatch("cogsguard", {}, 256)`. */
export function makeBatch(game: string | Game, config: ConfigLayers, count: number, options: EnvOptions = {}): Batch {
  return new Batch(game, config ?? {}, count, options);
}

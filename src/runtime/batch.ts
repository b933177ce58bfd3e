import type { ConfigLayers } from "../core/config-layers.js";
import { wholeNumber } from "../core/errors.js";
import type { Action, Game, GameConfig, Observations, RenderOptions, Simulation, Stats } from "../core/game.js";
import { LIMITS } from "../core/limits.js";
import { checkSeed } from "../core/random.js";
import { checkRenderOptions, checkResetOptions, type EnvOptions, type ResetOptions } from "./env-options.js";
import type { EnvSlot } from "./env-slot.js";
import { hashOf } from "./env-view.js";
import { Environment, type EnvironmentHooks } from "./environment.js";
import type { WithScenarios } from "./scenario-snapshot.js";
import type { Scenario } from "./scenarios.js";

/** When an env whose episode has ended starts its next, as in Gymnasium's vector envs. */
export type Autoreset = "sameStep" | "nextStep" | "never";

interface Hooks extends EnvironmentHooks {
  /** Before a reset, while the env still holds its last episode. */
  onLeave?(env: number, slot: EnvSlot): void;
}

/**
 * Many envs of one shape, stepped together. Its arrays go env by env, then agent by agent.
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
  /** Laid out like `state()`. For such an env: the last state of that episode. */
  readonly finalStates: Float32Array;
  /** One entry an env. For such an env: the stats of that episode. */
  readonly finalStats: (Stats | undefined)[];
  /** @internal Laid out like `masks`. For such an env: the last masks of that episode. */
  readonly finalMasks: Uint8Array;
  /** @internal The envs whose episode has ended, and that have not started another. */
  readonly ended = new Set<number>();
  private readonly hooks: Hooks;
  private readonly outcomes: readonly (Uint8Array | Float32Array | Float64Array)[];
  /** Whether anything but the arena has work at every tick. */
  private readonly isFollowed: boolean;
  /** Why an env could not start its next episode. It is thrown once the other envs have had their step. */
  private failure: { readonly error: unknown } | undefined;
  private wasReset = false;

  constructor(game: string | Game, config: unknown, count: number, options: EnvOptions, hooks: Hooks = {}) {
    super(game, config, wholeNumber("The number of envs", count, 1, LIMITS.batchEnvs), options, hooks);
    this.count = count;
    this.hooks = hooks;
    this.seeds = this.episodeSeeds;
    this.terminated = new Uint8Array(count);
    this.truncated = new Uint8Array(count);
    this.ticksPassed = this.skills?.ticks ?? new Uint32Array(count).fill(1);
    this.finalObservations = this.observations.slice();
    this.finalMasks = this.masks.slice();
    this.finalScores = new Float64Array(this.rewards.length);
    this.finalStates = new Float32Array(count * this.stateNames.length);
    this.finalStats = Array(count).fill(undefined);
    this.outcomes = [this.rewards, this.terminated, this.truncated, this.finalScores, this.finalObservations];
    this.reset(0);
    this.wasReset = false;
    this.isFollowed = this.slots[0].terms !== undefined || this.slots[0].encode !== undefined;
  }

  /** What the batch was made with, with every default filled in. A snapshot from before a default was corrected brings that back. */
  get config(): GameConfig {
    return this.scenarios.own.config;
  }

  /** Starts env `n` with `seed + n`. Without a seed, each env goes on to its next episode; the first time, to seed `n`. */
  reset(seed?: number, options?: ResetOptions): void {
    const first = seed === undefined && this.wasReset ? undefined : checkSeed(seed === undefined ? 0 : seed);
    const checked = checkResetOptions(options);
    const seeds = this.seeds.map((last, env) => (first === undefined ? last + this.count : first + env));
    const scenarios = Array.from(seeds, (next, env) => this.scenarios.next(env, next, checked));
    this.wasReset = true;
    for (const outcome of this.outcomes) outcome.fill(0);
    this.forgetEndings();
    this.skills?.ticks.fill(0);
    for (const [env, scenario] of scenarios.entries()) this.startEpisode(env, seeds[env], scenario);
  }

  /** Plays one tick in every env, with one action for each agent of each. With skills, each env plays until it has a choice. */
  step(actions: ArrayLike<Action>): void {
    const { skills } = this;
    (skills ?? this).orders.read(actions);
    if (skills === undefined) {
      this.advance("sameStep");
      return;
    }
    for (let env = 0; env < this.count; env++) if (!this.ended.has(env)) skills.play(env);
    this.conclude("sameStep");
  }

  snapshot(): Uint8Array {
    return this.save(this.regions());
  }

  restore(snapshot: Uint8Array): void {
    this.load(snapshot, () => this.regions());
    this.forgetEndings();
    this.ended.clear();
    // An env that got no config for its next episode was saved at the end of its last.
    for (const [env, { simulation, isCutOff }] of this.slots.entries()) {
      if (simulation.over || (isCutOff && this.truncated[env])) this.ended.add(env);
    }
    this.wasReset = true;
  }

  /** The config of one env's present episode. */
  configOf(env: number): GameConfig {
    return this.env(env).config;
  }

  /** The hash of one env, as `Env.hash` gives it, or of all together. */
  hash(env?: number): string {
    return hashOf((env === undefined ? this.slots : [this.env(env)]).map(({ simulation }) => simulation));
  }

  /** The stats of one env, or a list of those of all. */
  stats(): Stats[];
  stats(env: number): Stats;
  stats(env?: number): Stats | Stats[] {
    return env === undefined
      ? this.slots.map(({ simulation }) => simulation.stats())
      : this.env(env).simulation.stats();
  }

  render(env = 0, options: RenderOptions = {}): string {
    return this.env(env).simulation.render(checkRenderOptions(options));
  }

  /** @internal */
  env(env: number): EnvSlot {
    return this.slots[wholeNumber("The env", env, 0, this.count - 1)];
  }

  /** @internal */
  resetEnv(env: number, seed: number, scenario: Scenario): void {
    this.startEpisode(env, seed, scenario);
    this.clearOutcome(env);
  }

  /**
   * @internal Plays the orders that have been read. An env that had ended starts its next episode instead.
   * It returns false only if no episode ends, and every agent is still playing.
   */
  advance(autoreset: Autoreset, nextSeeds?: Uint32Array): boolean {
    const { arena, slots, ended, orders } = this;
    this.terminated.fill(0);
    this.truncated.fill(0);
    if (arena.stepAll && ended.size === 0 && this.spareCount === 0) {
      this.logAll();
      const isEventful = arena.stepAll(orders, slots[0].stepLimit);
      if (this.isFollowed) for (const slot of slots) slot.catchUp();
      if (!isEventful) return false;
      this.conclude(autoreset, nextSeeds);
      return true;
    }
    for (let env = 0; env < slots.length; env++) {
      if (ended.size === 0 || !ended.has(env)) this.tickOf(slots[env]);
      this.concludeEnv(env, autoreset, nextSeeds);
    }
    this.throwFailure();
    return true;
  }

  /** @internal Ends a step that every env has played but those that had ended. */
  conclude(autoreset: Autoreset, nextSeeds?: Uint32Array): void {
    for (let env = 0; env < this.count; env++) this.concludeEnv(env, autoreset, nextSeeds);
    this.throwFailure();
  }

  /** @internal Each env as `Env.snapshot` would save its state. */
  snapshotEach(): Uint8Array[] {
    return this.slots.map(({ seed, simulation }, env) =>
      this.snapshots.save([Uint32Array.of(seed, seed + 1), this.shareOf(this.rewards, env), simulation.state]),
    );
  }

  /** @internal The snapshots share a config, so if any is refused the first is, and nothing has changed. */
  restoreEach(snapshots: readonly Uint8Array[], scenarios: WithScenarios["scenarios"]): void {
    const seeds = new Uint32Array(2);
    this.loadStates(scenarios, () => {
      const [config] = this.slots.map(({ simulation }, env) => {
        const saved = this.snapshots.load(snapshots[env], [seeds, this.shareOf(this.rewards, env), simulation.state]);
        this.seeds[env] = seeds[0];
        return saved;
      });
      return config;
    });
    this.ended.clear();
    for (let env = 0; env < this.count; env++) this.settle(env, "never");
  }

  /** @internal Notes whether an env's episode has ended, and if so keeps its last outputs. */
  settle(env: number, autoreset: Autoreset, nextSeeds?: Uint32Array): void {
    const slot = this.slots[env];
    const { simulation } = slot;
    const isOver = simulation.over || this.isLeftToOthers(simulation);
    const steps = this.skills?.episodes[env].steps ?? simulation.tick;
    const isCutOff = (!isOver && simulation.tick >= slot.stepLimit) || steps >= (this.hooks.timeLimit ?? Infinity);
    this.terminated[env] = +isOver;
    this.truncated[env] = +isCutOff;
    if (!isOver && !isCutOff) return;
    this.shareOf(this.finalObservations, env).set(this.shareOf(this.observations, env));
    this.shareOf(this.finalMasks, env).set(this.shareOf(this.masks, env));
    for (let agent = 0; agent < this.agentCount; agent++)
      this.finalScores[slot.first + agent] = simulation.score(agent);
    this.globalState.write(slot, this.finalStates, env * this.stateNames.length);
    this.finalStats[env] = simulation.stats();
    if (autoreset === "sameStep") this.startNext(env, nextSeeds);
    else this.ended.add(env);
  }

  private concludeEnv(env: number, autoreset: Autoreset, nextSeeds?: Uint32Array): void {
    if (this.ended.size === 0 || !this.ended.has(env)) this.settle(env, autoreset, nextSeeds);
    else {
      this.startNext(env, nextSeeds);
      this.clearOutcome(env);
    }
  }

  /** An env that gets no config stays at its end, and tries again in the next step. */
  private startNext(env: number, nextSeeds?: Uint32Array): void {
    const seed = (nextSeeds?.[env] ?? this.seeds[env] + this.count) >>> 0;
    try {
      this.startEpisode(env, seed, this.scenarios.next(env, seed));
    } catch (error) {
      this.failure ??= { error };
      this.ended.add(env);
    }
  }

  private throwFailure(): void {
    const { failure } = this;
    this.failure = undefined;
    if (failure !== undefined) throw failure.error;
  }

  private startEpisode(env: number, seed: number, scenario: Scenario): void {
    this.hooks.onLeave?.(env, this.slots[env]);
    this.start(env, seed, scenario);
    this.ended.delete(env);
  }

  private clearOutcome(env: number): void {
    this.shareOf(this.rewards, env).fill(0);
    this.terminated[env] = this.truncated[env] = 0;
    if (this.skills) this.skills.ticks[env] = 0;
  }

  /** No snapshot holds these. */
  private forgetEndings(): void {
    this.finalStates.fill(0);
    this.finalStats.fill(undefined);
  }

  private isLeftToOthers(simulation: Simulation): boolean {
    const { agents } = this.hooks;
    if (agents === undefined) return false;
    for (const agent of agents) if (simulation.isPlaying(agent)) return false;
    return true;
  }

  private shareOf<All extends Observations>(all: All, env: number): All {
    const size = all.length / this.count;
    return all.subarray(env * size, (env + 1) * size) as All;
  }

  private regions(): ArrayBufferView[] {
    return [this.seeds, ...this.slots.map(({ simulation }) => simulation.state), ...this.outcomes];
  }
}

/** Makes `count` envs of a game that step together, such as `makeBatch("cogsguard", {}, 256)`. */
export function makeBatch(game: string | Game, config: ConfigLayers, count: number, options: EnvOptions = {}): Batch {
  return new Batch(game, config ?? {}, count, options);
}

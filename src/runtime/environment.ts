import { InputError } from "../core/errors.js";
import type { Arena, Game, GameConfig, Observations, Shape } from "../core/game.js";
import { checkArenaSize } from "../core/layout.js";
import { agentsOf } from "../core/sides.js";
import type { Stage } from "../core/training.js";
import { findGame } from "../games/registry.js";
import { allocateRows, encodedSpec } from "../networks/encoded-rows.js";
import { ActionLog } from "./action-log.js";
import { startEnvEncoder } from "./env-encoder.js";
import { checkOptions, type EnvOptions, type EpisodeConfigs, type Settings } from "./env-options.js";
import { EnvSlot } from "./env-slot.js";
import { type GlobalState, globalStateOf } from "./global-state.js";
import { packHistory, unpackHistory } from "./history-snapshot.js";
import { type BatchPart, OrderReader } from "./orders.js";
import { RecentActions } from "./recent-actions.js";
import { findRewardTerms, type RewardTerm, RewardTerms } from "./reward-terms.js";
import { packScenarios, unpackScenarios, type WithScenarios } from "./scenario-snapshot.js";
import { type Scenario, type ScenarioHooks, Scenarios } from "./scenarios.js";
import { SkillControl } from "./skill-control.js";
import { Snapshots } from "./snapshot.js";
import { isSnapshotOf, SnapshotKind } from "./snapshot-bytes.js";
import { SpareSimulations } from "./spare-simulations.js";

export interface EnvironmentHooks extends ScenarioHooks {
  /** The caller's, if policies may play others. An episode also terminates once none of them is playing. */
  readonly agents?: readonly number[];
  /** Whether each episode's actions are kept, even if the env itself has no use for them. */
  readonly keepsLogs?: boolean;
  readonly part?: BatchPart;
  /** Gymnasium's time limit for a batch. It counts steps, not ticks, and is flagged even if the game ends just then. */
  readonly timeLimit?: number;
}

/** What one env and a batch of them have in common. The typed arrays are reused by every step. */
export abstract class Environment {
  readonly game: Game;
  readonly shape: Shape;
  /** In one env. */
  readonly agentCount: number;
  readonly actionCount: number;
  /** `shape.observation.size` entries an agent. */
  readonly observations: Observations;
  /** `actionCount` entries an agent: 1 where the action is allowed. */
  readonly masks: Uint8Array;
  /** One entry an agent, for the last step. */
  readonly rewards: Float32Array;
  /** @internal The checked actions of the last step. */
  readonly orders: OrderReader;
  /** @internal With the control "skills". */
  readonly skills: SkillControl | undefined;
  /** @internal */
  readonly slots: readonly EnvSlot[];
  /** @internal */
  readonly scenarios: Scenarios;
  /** @internal Whether skills or an encoding remember what no snapshot holds, so that a restore must `recall`. */
  readonly hasMemory: boolean;
  protected readonly arena: Arena;
  protected readonly settings: Settings;
  protected readonly snapshots: Snapshots;
  /** One entry an env: the seed of its present episode. */
  protected readonly episodeSeeds: Uint32Array;
  /** The envs whose episode a spare simulation plays. */
  protected spareCount = 0;
  private readonly agents: readonly number[];
  private readonly keepsLogs: boolean;
  private readonly recent: RecentActions;
  private readonly spares: SpareSimulations;
  private rewardTerms: readonly RewardTerm[] | undefined;
  private knownState: GlobalState | undefined;

  protected constructor(
    game: string | Game,
    config: unknown,
    count: number,
    options: EnvOptions,
    hooks: EnvironmentHooks = {},
  ) {
    this.game = typeof game === "object" && game !== null && "createArena" in game ? game : findGame(game);
    this.settings = checkOptions(this.game, options);
    this.scenarios = new Scenarios(this.game, config, this.settings, hooks);
    const { control, encoding, stepLimit, discount } = this.settings;
    const { own } = this.scenarios;
    const shape = this.game.shape(own.config);
    const encoded = encoding && { observation: encodedSpec(encoding, own.config, shape), encoding: encoding.name };
    if (encoded)
      checkArenaSize(
        count * shape.agentCount * encoded.observation.size * (encoded.observation.type === "uint8" ? 1 : 4),
        count,
      );
    const arena = this.game.createArena(own.config, count);
    this.recent = new RecentActions(count, shape.agentCount);
    const envs = { game: this.game, shape, arena, seeds: new Uint32Array(count), stepLimit, recent: this.recent };
    this.arena = arena;
    this.episodeSeeds = envs.seeds;
    this.slots = arena.simulations.map((_, env) => new EnvSlot(envs, env, own));
    this.spares = new SpareSimulations(this.game, count);
    this.snapshots = new Snapshots(this.game, own.config);
    this.orders = new OrderReader(
      shape,
      this.slots.map((slot) => slot.checker()),
      "action",
      hooks.part,
    );
    this.agents = hooks.agents ?? agentsOf(shape.agentCount);
    this.skills = control === "skills" ? new SkillControl(this.slots, this.orders, { ...hooks, discount }) : undefined;
    this.hasMemory = this.skills !== undefined || (encoding !== undefined && !encoding.isStateless);
    this.keepsLogs = this.hasMemory || hooks.keepsLogs === true;
    this.shape = { ...(this.skills?.shape ?? shape), ...encoded };
    this.agentCount = shape.agentCount;
    this.actionCount = this.shape.actions.length;
    this.observations = encoded ? allocateRows(encoded.observation, arena.rewards.length) : arena.observations;
    this.masks = (this.skills ?? arena).masks;
    this.rewards = (this.skills ?? arena).rewards;
  }

  /** The game's curriculum toward the env's config, easiest first. */
  get stages(): readonly Stage[] {
    return this.scenarios.stages();
  }

  /** The name of each entry of one env's `state()`. */
  get stateNames(): readonly string[] {
    return this.globalState.names;
  }

  /** Episodes that start from now on play this stage, or without one the config as it is. */
  setStage(name?: string): void {
    this.scenarios.setStage(name ?? undefined);
  }

  /** Replaces the option `configs` for episodes that start from now on. */
  setConfigs(configs?: EpisodeConfigs): void {
    this.scenarios.setConfigs(configs ?? undefined);
  }

  /** Facts of the true state for a central critic, env by env, in a new array. */
  state(): Float32Array {
    const { names, write } = this.globalState;
    const state = new Float32Array(this.slots.length * names.length);
    for (const [env, slot] of this.slots.entries()) write(slot, state, env * names.length);
    return state;
  }

  /** @internal Plays an env's logged ticks again from the start, to give back what remembers them. It yields before each. */
  *recall(env: number): Generator<void> {
    const { orders, skills } = this;
    const slot = this.slots[env];
    const log = slot.log as ActionLog;
    this.start(env, log.seed, slot.scenario, log);
    if (skills !== undefined) return yield* skills.recall(env);
    for (const actions of log.steps()) {
      yield;
      for (const [agent, action] of actions.entries()) orders.check(slot.first + agent, action);
      slot.step(orders);
      slot.observe();
    }
  }

  /** @internal The scenarios that a snapshot must hold. */
  otherScenarios(): WithScenarios["scenarios"] {
    return this.slots.map(({ scenario }) => (scenario === this.scenarios.own ? undefined : scenario));
  }

  protected get globalState(): GlobalState {
    this.knownState ??= globalStateOf(this.slots[0]);
    return this.knownState;
  }

  /** With a log, `recall` is about to play it. */
  protected start(env: number, seed: number, scenario: Scenario, log?: ActionLog): void {
    const slot = this.slots[env];
    if (scenario !== slot.scenario) {
      const { spare } = slot;
      this.move(slot, scenario);
      this.release(spare);
    }
    this.episodeSeeds[env] = seed;
    slot.simulation.reset(seed);
    slot.log = log ?? (this.keepsLogs ? new ActionLog(slot.seed, this.agentCount) : undefined);
    this.follow(env);
  }

  /** Plays the orders that have been read for one env. */
  protected tickOf(slot: EnvSlot): void {
    slot.log?.add(this.orders, slot.first);
    slot.step(this.orders);
    slot.observe();
  }

  /** Logs the orders that have been read for all envs. */
  protected logAll(): void {
    const { orders, slots } = this;
    if (!this.keepsLogs) return;
    if (orders.areBytes) this.recent.add(orders.ids, slots);
    else for (const { log, first } of slots) log?.add(orders, first);
  }

  protected save(regions: readonly ArrayBufferView[]): Uint8Array {
    const state = this.snapshots.save(regions);
    const logs = this.slots.flatMap(({ log }) => log ?? []);
    const history = { controlled: this.agents, states: [state], logs, ticks: this.skills && [...this.skills.ticks] };
    const snapshot = this.hasMemory ? packHistory(this.historyKind, history) : state;
    return packScenarios({ snapshot, scenarios: this.otherScenarios() });
  }

  /** `regions` are asked for once each env has the simulation that the snapshot needs. */
  protected load(bytes: Uint8Array, regions: () => readonly ArrayBufferView[]): void {
    const { snapshot, scenarios } = unpackScenarios(bytes);
    const { skills, slots, agentCount, hasMemory } = this;
    if (hasMemory && skills === undefined && isSnapshotOf(SnapshotKind.State, snapshot)) {
      throw new InputError(
        "This snapshot lacks what the encoding remembers. Restore it in an env without an encoding.",
      );
    }
    const wanted = { count: slots.length, agentCount, controlled: this.agents };
    const history = hasMemory ? unpackHistory(this.historyKind, snapshot, wanted) : undefined;
    this.loadStates(scenarios, () => this.snapshots.load(history?.states[0] ?? snapshot, regions()));
    if (history === undefined) return;
    skills?.ticks.set(history.ticks ?? []);
    for (const [env, log] of history.logs.entries()) {
      slots[env].log = log;
      Array.from(this.recall(env));
    }
  }

  /** @internal */
  get historyKind(): SnapshotKind {
    return this.skills === undefined ? SnapshotKind.History : SnapshotKind.Skills;
  }

  /**
   * Moves each env to its scenario, and plays on from the states that `write` puts there. That returns the config under
   * which they were saved. If it refuses, nothing has changed.
   */
  protected loadStates(scenarios: WithScenarios["scenarios"], write: () => GameConfig): void {
    const { own } = this.scenarios;
    const wanted = this.slots.map((_, env) => (scenarios[env] ? this.scenarios.read(scenarios[env]) : own));
    const before = this.slots.map(({ scenario, spare }) => ({ scenario, spare }));
    let config: GameConfig;
    try {
      for (const [env, slot] of this.slots.entries()) if (wanted[env] !== slot.scenario) this.move(slot, wanted[env]);
      config = write();
    } catch (error) {
      for (const [env, slot] of this.slots.entries()) {
        if (slot.spare !== before[env].spare) this.release(slot.spare);
        slot.moveTo(before[env].scenario, before[env].spare);
      }
      throw error;
    }
    if (config !== own.config) for (const simulation of this.arena.simulations) simulation.reconfigure?.(config);
    own.config = config;
    for (const [env, slot] of this.slots.entries()) {
      if (slot.spare !== before[env].spare) this.release(before[env].spare);
      slot.simulation.refresh();
      this.follow(env);
    }
  }

  private move(slot: EnvSlot, scenario: Scenario): void {
    slot.moveTo(scenario, scenario === this.scenarios.own ? undefined : this.spares.take(scenario.config));
    if (slot.spare !== undefined) this.spareCount++;
  }

  private release(spare: EnvSlot["spare"]): void {
    if (spare === undefined) return;
    this.spares.giveBack(spare);
    this.spareCount--;
  }

  /** Observes an env's state, and starts all that follows it from there: reward terms, skills and the encoding. */
  private follow(env: number): void {
    const { skills, settings } = this;
    const slot = this.slots[env];
    slot.encode = undefined;
    slot.observe();
    this.rewardTerms ??=
      Object.keys(settings.rewardTerms).length > 0
        ? findRewardTerms(settings.rewardTerms, slot.simulation.stats())
        : [];
    if (this.rewardTerms.length > 0) slot.terms = new RewardTerms(this.rewardTerms, slot);
    const { encoding } = settings;
    const controller = skills?.start(env);
    const size = this.observations.length / this.slots.length;
    const rows = (): Observations => this.observations.subarray(env * size, (env + 1) * size);
    const encode = encoding && startEnvEncoder(encoding, slot, this.agents, rows(), controller);
    // With skills, only an encoding that remembers must see the ticks within a step.
    if (skills !== undefined && encoding?.isStateless) skills.episodes[env].encode = encode;
    else slot.encode = encode;
    encode?.();
  }
}

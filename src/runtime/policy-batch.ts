import { InputError, quote } from "../core/errors.js";
import type { Action, Game, GameConfig } from "../core/game.js";
import { inOrder } from "../core/jobs.js";
import { checkSeed } from "../core/random.js";
import type { ActionLog } from "./action-log.js";
import { type Autoreset, Batch } from "./batch.js";
import { make } from "./env.js";
import type { EnvOptions, ResetOptions } from "./env-options.js";
import type { EnvironmentHooks } from "./environment.js";
import { type Group, rosterOf } from "./groups.js";
import { type History, packHistory, unpackHistory } from "./history-snapshot.js";
import { culpritOf, PolicyError, PolicyRunner } from "./policy-runner.js";
import { type Replay, type ReplayFailure, withExchanges, withKeys } from "./replay.js";
import { recordSteps } from "./replay-recorder.js";
import { packScenarios, unpackScenarios, type WithScenarios } from "./scenario-snapshot.js";
import { adviserOn } from "./skill-adviser.js";
import type { SkillControl } from "./skill-control.js";
import { replayOfSkills } from "./skill-replay.js";

export interface Players {
  /** The agents whose actions the caller gives, rising. */
  readonly controlled: readonly number[];
  readonly others: readonly Group[];
  /** They say what they would do with the controlled agents. */
  readonly teachers: readonly Group[];
}

/** An episode, as it can be played again. */
interface Played {
  readonly config: GameConfig;
  readonly log?: ActionLog;
}

interface Runners {
  readonly others: PolicyRunner;
  readonly teachers: PolicyRunner;
  /** With skills, what the teachers would choose, by agent. */
  readonly advice: readonly Action[] | undefined;
}

/**
 * A batch in which policies play the agents that the caller does not. They must `decide` after each reset, step or
 * restore. It keeps each episode's actions, since those give its replay, and give its policies back their memory.
 */
export class PolicyBatch {
  readonly batch: Batch;
  readonly players: Players;
  private readonly previous: (Played | undefined)[] = [];
  private readonly runners: (Runners | undefined)[] = [];
  /** By the log of each episode that a policy's failure ended. */
  private readonly failures = new WeakMap<ActionLog, ReplayFailure>();
  /** By the log of each episode, the runner of its other agents, if any of them plays in text. */
  private readonly speakers = new WeakMap<ActionLog, PolicyRunner>();
  private hasFailed = false;

  constructor(
    game: Game,
    config: unknown,
    count: number,
    options: EnvOptions,
    players: Players,
    hooks: EnvironmentHooks = {},
  ) {
    this.players = players;
    this.batch = new Batch(game, config, count, options, {
      ...hooks,
      agents: players.controlled,
      keepsLogs: true,
      onLeave: (env, { config, log }) => {
        if (log !== undefined && log.ids.length > 0) this.previous[env] = { config, log };
        this.endPolicies(env);
      },
    });
    const plain = players.teachers.find(({ definition }) => definition.control !== "skills");
    if (this.batch.skills !== undefined && plain !== undefined) {
      throw new InputError(
        `The teacher ${quote(plain.definition.name)} gives plain actions, and this env takes skills. Give a teacher that chooses skills.`,
      );
    }
  }

  /** Whether anything remembers what a snapshot does not hold. */
  get needsReminding(): boolean {
    return this.hasPolicies || this.batch.hasMemory;
  }

  get hasPolicies(): boolean {
    return this.players.others.length + this.players.teachers.length > 0;
  }

  /** What the teachers would do next with an agent. */
  advice(env: number, agent: number): Action {
    const runners = this.batch.ended.has(env) ? undefined : this.runners[env];
    return runners?.advice?.[agent] ?? runners?.teachers.orders.actionAt(agent) ?? 0;
  }

  /** Refuses a reset, or gives a function that carries it out. That starts an episode in each env whose seed is not null. */
  planReset(seeds: readonly (number | null)[], options: ResetOptions = {}): () => Promise<void> {
    const { batch } = this;
    const envs = [...seeds.keys()].filter((env) => seeds[env] !== null);
    const checked = envs.map((env) => checkSeed(seeds[env]));
    if (envs.length < seeds.length) this.checkSound();
    const scenarios = envs.map((env, at) => batch.scenarios.next(env, checked[at], options));
    return () => {
      for (const [at, env] of envs.entries()) batch.resetEnv(env, checked[at], scenarios[at]);
      return this.decide(envs);
    };
  }

  /** `actions` are those of the controlled agents. It returns what `Batch.advance` does. */
  step(actions: ArrayLike<Action>, autoreset: Autoreset, nextSeeds: Uint32Array): boolean | Promise<boolean> {
    const { batch } = this;
    this.checkStep(actions, autoreset);
    if (batch.skills !== undefined) return this.stepSkills(batch.skills, autoreset, nextSeeds);
    this.hasFailed = true;
    const isEventful = batch.advance(autoreset, nextSeeds);
    this.hasFailed = false;
    return isEventful;
  }

  /** Refuses what `step` would refuse, and plays nothing. */
  checkStep(actions: ArrayLike<Action>, autoreset: Autoreset): void {
    const { ended, slots, orders } = this.batch;
    this.checkSound();
    if (autoreset === "never" && ended.size > 0) {
      const env = Math.min(...ended);
      const whose = orders.part.total > 1 ? ` of env ${orders.part.first + env}` : "";
      throw new InputError(
        `The episode${whose} ended at step ${slots[env].simulation.tick}. Call reset or restore before the next step.`,
      );
    }
    this.readOrders(actions);
  }

  /** There is one action for each controlled agent of each env. */
  readOrders(actions: ArrayLike<Action>): void {
    const { controlled } = this.players;
    const { count, agentCount, skills } = this.batch;
    const { orders } = skills ?? this.batch;
    if (controlled.length === agentCount) {
      orders.read(actions);
      return;
    }
    for (let env = 0; env < count; env++) {
      for (let agent = 0, at = 0; agent < agentCount; agent++) {
        if (controlled[at] === agent) orders.check(env * agentCount + agent, actions[env * controlled.length + at++]);
        else if (skills === undefined) orders.check(env * agentCount + agent, this.actionOf(env, agent));
      }
    }
  }

  async decide(envs: Iterable<number> = this.batch.slots.keys()): Promise<void> {
    this.hasFailed = true;
    if (this.hasPolicies) await this.waitFor(Array.from(envs, (env) => this.decideIn(env)));
    this.hasFailed = false;
  }

  snapshot(): Uint8Array {
    const { batch } = this;
    const logs = batch.slots.flatMap(({ log }) => log ?? []);
    const history = { controlled: this.players.controlled, states: batch.snapshotEach(), logs };
    const snapshot = packHistory(batch.historyKind, { ...history, ticks: batch.skills && [...batch.ticksPassed] });
    return packScenarios({ snapshot, scenarios: batch.otherScenarios() });
  }

  /** One snapshot of a larger batch, from those of its parts and the number of envs in each. */
  join(parts: readonly Uint8Array[], counts: readonly number[]): Uint8Array {
    const all = parts.map((part, at) => this.unpack(part, counts[at]));
    const history = {
      controlled: this.players.controlled,
      states: all.flatMap(({ states }) => states),
      logs: all.flatMap(({ logs }) => logs),
      ticks: this.batch.skills && all.flatMap(({ ticks = [] }) => ticks),
    };
    const scenarios = all.flatMap(({ logs, scenarios }) => logs.map((_, env) => scenarios[env]));
    return packScenarios({ snapshot: packHistory(this.batch.historyKind, history), scenarios });
  }

  /** Takes its own envs from a snapshot of the whole batch. If `needsReminding`, each then needs a `remind`. */
  restore(snapshot: Uint8Array): void {
    const { batch } = this;
    const { first, total } = batch.orders.part;
    const { states, logs, ticks = [], scenarios } = this.unpack(snapshot, total);
    const own = <Entry>(all: readonly Entry[]): Entry[] => all.slice(first, first + batch.count);
    batch.restoreEach(own(states), own(scenarios));
    batch.ticksPassed.set(own(ticks));
    for (const [env, log] of own(logs).entries()) batch.slots[env].log = log;
    this.previous.length = 0;
    for (const env of this.runners.keys()) this.endPolicies(env);
    this.hasFailed = true;
  }

  /** A policy's memory is in no snapshot, so it is shown the episode again from the start. */
  async remind(env: number): Promise<void> {
    const { batch } = this;
    if (batch.ended.has(env) && !batch.hasMemory) return;
    for (const _ of batch.recall(env)) if (this.hasPolicies) await this.decideIn(env);
    // Only now are the masks and the rows known that an ended episode keeps.
    batch.settle(env, "never");
  }

  /** Played again from its log, so that steps pay nothing for a replay that nobody asks for. */
  replay(env: number, previous: boolean): Replay {
    const { game, shape } = this.batch.env(env);
    const { config, log }: Partial<Played> = (previous ? this.previous[env] : this.batch.slots[env]) ?? {};
    if (log === undefined) throw new InputError("No episode came before this one. Leave previous out.");
    const roster = rosterOf(this.players.others, shape.agentCount, "python");
    const plain = make(game, { ...config });
    const replay =
      this.batch.skills === undefined
        ? recordSteps(plain, log.seed, roster, log.steps()).replay()
        : replayOfSkills(plain, this.players.controlled, roster, log);
    return withExchanges(
      withKeys(replay, { failure: this.failures.get(log) }),
      this.speakers.get(log)?.exchanges() ?? [],
    );
  }

  private unpack(bytes: Uint8Array, count: number): History & Pick<WithScenarios, "scenarios"> {
    const { agentCount, historyKind } = this.batch;
    const { snapshot, scenarios } = unpackScenarios(bytes);
    return {
      ...unpackHistory(historyKind, snapshot, { count, agentCount, controlled: this.players.controlled }),
      scenarios,
    };
  }

  private actionOf(env: number, agent: number): Action {
    return this.runners[env]?.others.orders.actionAt(agent) ?? 0;
  }

  private async stepSkills(skills: SkillControl, autoreset: Autoreset, nextSeeds: Uint32Array): Promise<boolean> {
    const envs = [...this.batch.slots.keys()].filter((env) => !this.batch.ended.has(env));
    this.hasFailed = true;
    if (this.players.others.length > 0) await this.waitFor(envs.map((env) => this.playSkills(skills, env)));
    else for (const env of envs) skills.play(env);
    this.batch.conclude(autoreset, nextSeeds);
    this.hasFailed = false;
    return true;
  }

  /** The other agents' policies decide at every tick of the step. */
  private async playSkills(skills: SkillControl, env: number): Promise<void> {
    const { orders, agentCount } = this.batch;
    for (let isFirst = true; ; isFirst = false) {
      for (const { agents } of this.players.others) {
        for (const agent of agents) orders.check(env * agentCount + agent, this.actionOf(env, agent));
      }
      if (!skills.tick(env, isFirst)) return;
      try {
        const pending = this.runners[env]?.others.decide();
        if (pending !== undefined) await pending;
      } catch (error) {
        throw this.noted(env, error);
      }
    }
  }

  private async waitFor(decisions: readonly Promise<void>[]): Promise<void> {
    await inOrder(decisions).catch(async (error) => {
      const { others, teachers } = this.players;
      const isShared = [...others, ...teachers].some(({ definition }) => definition.isProxy);
      // An env that plays on by skills must have stopped before the caller resets it.
      throw await culpritOf(error, isShared || this.batch.skills ? decisions : []);
    });
  }

  private startPolicies(env: number): Runners {
    const episode = this.batch.skills?.episodes[env];
    const view = this.batch.slots[env];
    const adviser = episode && adviserOn(episode);
    const others = new PolicyRunner(view, this.players.others);
    if (view.log && this.players.others.some(({ definition }) => definition.readsText))
      this.speakers.set(view.log, others);
    return {
      others,
      teachers: new PolicyRunner(view, this.players.teachers, { controllerOf: adviser?.controllerOf }),
      advice: adviser?.advice,
    };
  }

  private async decideIn(env: number): Promise<void> {
    if (this.batch.ended.has(env)) return this.endPolicies(env);
    try {
      this.runners[env] ??= this.startPolicies(env);
      const { others, teachers } = this.runners[env];
      const pending = others.decide();
      if (pending !== undefined) await pending;
      const advised = teachers.decide();
      if (advised !== undefined) await advised;
    } catch (error) {
      throw this.noted(env, error);
    }
  }

  /** Keeps a policy's failure for the replay of the env's episode. */
  private noted(env: number, error: unknown): unknown {
    const { log } = this.batch.slots[env];
    if (error instanceof PolicyError && log !== undefined) this.failures.set(log, error.failure);
    return error;
  }

  private endPolicies(env: number): void {
    this.runners[env]?.others.end();
    this.runners[env]?.teachers.end();
    this.runners[env] = undefined;
  }

  private checkSound(): void {
    if (this.hasFailed)
      throw new InputError(
        "A policy has failed, an episode got no config, or a call was interrupted. Call reset or restore before the next step.",
      );
  }
}

import { InputError, quote } from "../core/errors.js";
import type { Action, Game, GameConfig } from "../core/game.js";
import { inOrder } from "../core/jobs.js";
import { checkSeed } from "../core/random.js";
import { ActionLog } from "./action-log.js";
import { type Autoreset, Batch } from "./batch.js";
import { make } from "./env.js";
import type { EnvOptions } from "./environment.js";
import { type Group, rosterOf } from "./groups.js";
import { packHistory, unpackHistory } from "./history-snapshot.js";
import { culpritOf, PolicyRunner } from "./policy-runner.js";
import type { Replay } from "./replay.js";
import { recordSteps } from "./replay-recorder.js";
import { adviserOn } from "./skill-adviser.js";
import type { SkillControl } from "./skill-control.js";
import { replayOfSkills } from "./skill-replay.js";
import { SnapshotKind } from "./snapshot-bytes.js";

export interface Players {
  /** The agents whose actions the caller gives, rising. */
  readonly controlled: readonly number[];
  readonly others: readonly Group[];
  /** They say what they would do with the controlled agents. */
  readonly teachers: readonly Group[];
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
  private readonly logs: ActionLog[] = [];
  private readonly previousLogs: (ActionLog | undefined)[] = [];
  private readonly runners: (Runners | undefined)[] = [];
  private hasFailed = false;

  constructor(game: Game, config: GameConfig, count: number, options: EnvOptions, players: Players) {
    const { agentCount } = game.shape(config);
    this.players = players;
    this.batch = new Batch(game, config, count, options, {
      agents: players.controlled,
      onReset: (env, seed, log) => {
        if (this.logs[env]?.ids.length > 0) this.previousLogs[env] = this.logs[env];
        this.logs[env] = log ?? new ActionLog(seed, agentCount);
      },
      onLeave: (env) => this.endPolicies(env),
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
    return this.hasPolicies || this.batch.skills !== undefined;
  }

  private get hasPolicies(): boolean {
    return this.players.others.length + this.players.teachers.length > 0;
  }

  /** What the teachers would do next with an agent. */
  advice(env: number, agent: number): Action {
    const runners = this.batch.ended.has(env) ? undefined : this.runners[env];
    return runners?.advice?.[agent] ?? runners?.teachers.orders.actionAt(agent) ?? 0;
  }

  /** Starts an episode in each env whose seed is not null. */
  reset(seeds: readonly (number | null)[]): Promise<void> {
    const envs = [...seeds.keys()].filter((env) => seeds[env] !== null);
    const checked = envs.map((env) => checkSeed(seeds[env]));
    if (envs.length < seeds.length) this.checkSound();
    for (const [at, env] of envs.entries()) this.batch.resetEnv(env, checked[at]);
    return this.decide(envs);
  }

  /** `actions` are those of the controlled agents. It returns what `Batch.advance` does. */
  step(actions: ArrayLike<Action>, autoreset: Autoreset, nextSeeds: Uint32Array): boolean | Promise<boolean> {
    const { batch, logs } = this;
    const { ended, count, agentCount, orders } = batch;
    this.checkSound();
    if (autoreset === "never" && ended.size > 0) {
      const env = Math.min(...ended);
      const whose = count > 1 ? ` of env ${env}` : "";
      throw new InputError(
        `The episode${whose} ended at step ${batch.env(env).simulation.tick}. Call reset or restore before the next step.`,
      );
    }
    this.readOrders(actions);
    if (batch.skills !== undefined) return this.stepSkills(batch.skills, autoreset, nextSeeds);
    for (let env = 0; env < count; env++)
      if (ended.size === 0 || !ended.has(env)) logs[env].add(orders, env * agentCount);
    return batch.advance(autoreset, nextSeeds);
  }

  /** Refuses what `step` would refuse, and plays nothing. */
  readOrders(actions: ArrayLike<Action>): void {
    const { controlled } = this.players;
    const { count, agentCount, skills } = this.batch;
    const { orders } = skills ?? this.batch;
    const wanted = count * controlled.length;
    if (actions.length !== wanted) {
      const what = wanted === 1 ? "1 action" : `${wanted} actions, one for each agent that Python plays`;
      throw new InputError(`A step takes ${what}, not ${actions.length}.`);
    }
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

  async decide(envs: Iterable<number> = this.logs.keys()): Promise<void> {
    this.hasFailed = true;
    if (this.hasPolicies) await this.waitFor(Array.from(envs, (env) => this.decideIn(env)));
    this.hasFailed = false;
  }

  snapshot(): Uint8Array {
    const { batch, logs } = this;
    const history = { controlled: this.players.controlled, states: batch.snapshotEach(), logs };
    return packHistory(this.snapshotKind, { ...history, ticks: batch.skills && [...batch.ticksPassed] });
  }

  /** If there are policies or skills, each env then needs a `remind`. */
  restore(snapshot: Uint8Array): void {
    const { batch } = this;
    const wanted = { count: batch.count, agentCount: batch.agentCount, controlled: this.players.controlled };
    const { states, logs, ticks = [] } = unpackHistory(this.snapshotKind, snapshot, wanted);
    batch.restoreEach(states);
    batch.ticksPassed.set(ticks);
    for (const [env, log] of logs.entries()) this.logs[env] = log;
    this.previousLogs.length = 0;
    for (const env of this.runners.keys()) this.endPolicies(env);
    this.hasFailed = true;
  }

  /** A policy's memory is in no snapshot, so it is shown the episode again from the start. */
  async remind(env: number): Promise<void> {
    const { batch } = this;
    const { simulation, seed } = batch.env(env);
    if (batch.skills !== undefined) {
      batch.skills.reset(env, seed, this.logs[env]);
      for (const _ of batch.skills.recall(env)) if (this.hasPolicies) await this.decideIn(env);
      // Only now are the masks known that an ended episode keeps.
      return batch.settle(env, "never");
    }
    if (batch.ended.has(env)) return;
    simulation.reset(seed);
    simulation.observe();
    for (const actions of this.logs[env].steps()) {
      await this.decideIn(env);
      for (const [agent, action] of actions.entries()) batch.orders.check(env * batch.agentCount + agent, action);
      batch.stepEnv(env);
    }
  }

  /** Played again from its log, so that steps pay nothing for a replay that nobody asks for. */
  replay(env: number, previous: boolean): Replay {
    const { game, config, shape } = this.batch.env(env);
    const log = (previous ? this.previousLogs : this.logs)[env];
    if (log === undefined) throw new InputError("No episode came before this one. Leave previous out.");
    const roster = rosterOf(this.players.others, shape.agentCount, "python");
    const plain = make(game, { ...config });
    if (this.batch.skills !== undefined) return replayOfSkills(plain, this.players.controlled, roster, log);
    return recordSteps(plain, log.seed, roster, log.steps()).replay();
  }

  private get snapshotKind(): SnapshotKind {
    return this.batch.skills === undefined ? SnapshotKind.History : SnapshotKind.Skills;
  }

  private actionOf(env: number, agent: number): Action {
    return this.runners[env]?.others.orders.actionAt(agent) ?? 0;
  }

  private async stepSkills(skills: SkillControl, autoreset: Autoreset, nextSeeds: Uint32Array): Promise<boolean> {
    const envs = [...this.logs.keys()].filter((env) => !this.batch.ended.has(env));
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
      const pending = this.runners[env]?.others.decide();
      if (pending !== undefined) await pending;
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
    const view = episode?.env ?? this.batch.env(env);
    const adviser = episode && adviserOn(episode);
    return {
      others: new PolicyRunner(view, this.players.others),
      teachers: new PolicyRunner(view, this.players.teachers, { controllerOf: adviser?.controllerOf }),
      advice: adviser?.advice,
    };
  }

  private async decideIn(env: number): Promise<void> {
    if (this.batch.ended.has(env)) return this.endPolicies(env);
    this.runners[env] ??= this.startPolicies(env);
    const { others, teachers } = this.runners[env];
    const pending = others.decide();
    if (pending !== undefined) await pending;
    return teachers.decide();
  }

  private endPolicies(env: number): void {
    this.runners[env]?.others.end();
    this.runners[env]?.teachers.end();
    this.runners[env] = undefined;
  }

  private checkSound(): void {
    if (this.hasFailed) throw new InputError("A policy has failed. Call reset or restore before the next step.");
  }
}

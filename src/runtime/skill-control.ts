import { shareOf } from "../core/arena.js";
import type { Arena, Shape } from "../core/game.js";
import { agentsOf } from "../core/sides.js";
import { skillShape } from "../core/skills.js";
import type { ActionLog } from "./action-log.js";
import type { EnvView } from "./env-view.js";
import type { OrderReader } from "./orders.js";
import { skillReader, skillsOf } from "./skill-controller.js";
import { SkillEpisode } from "./skill-episode.js";

/** An env or a batch, which may change its config. */
type Owner = Pick<EnvView, "game" | "config"> & { readonly orders: OrderReader };

interface Settings {
  readonly stepLimit: number;
  readonly discount: number;
  /** Those whose skills the caller gives, if policies may play others. An episode also ends once none is playing. */
  readonly agents?: readonly number[];
}

/** Steps an arena's envs by skills: each plays ticks until one of the caller's agents has a choice. */
export class SkillControl {
  /** What the caller sees, in place of the game's own. */
  readonly shape: Shape;
  readonly masks: Uint8Array;
  readonly rewards: Float32Array;
  /** One entry an env, for the last step. */
  readonly ticks: Uint32Array;
  /** The checked skills of the next step. */
  readonly orders: OrderReader;
  readonly agents: readonly number[];
  readonly episodes: SkillEpisode[] = [];
  private readonly sums: Float64Array;
  /** One entry an env: what the next tick's rewards count for. */
  private readonly weights: Float64Array;

  constructor(
    private readonly owner: Owner,
    private readonly plainShape: Shape,
    private readonly arena: Arena,
    private readonly settings: Settings,
  ) {
    const { game, config } = owner;
    const count = arena.simulations.length;
    this.shape = skillShape(skillsOf(game), plainShape);
    this.masks = new Uint8Array(arena.rewards.length * this.shape.actions.length);
    this.rewards = new Float32Array(arena.rewards.length);
    this.ticks = new Uint32Array(count);
    this.orders = skillReader({ game, config, shape: plainShape }, count);
    this.agents = settings.agents ?? agentsOf(plainShape.agentCount);
    this.sums = new Float64Array(arena.rewards.length);
    this.weights = new Float64Array(count);
  }

  /** Resets an env. With a log, `recall` must follow. */
  reset(env: number, seed: number, log?: ActionLog): void {
    const { owner, arena, plainShape: shape } = this;
    const simulation = arena.simulations[env];
    simulation.reset(seed);
    simulation.observe();
    const { observations, masks } = shareOf(arena, env, this.ticks.length);
    const view = { game: owner.game, config: owner.config, shape, seed, simulation, observations, masks };
    this.episodes[env] = new SkillEpisode(view, this.agents, log);
    this.writeMasks(env);
  }

  /** Plays an env's logged ticks again. It yields before each. */
  *recall(env: number): Generator<void> {
    const { orders } = this.owner;
    const episode = this.episodes[env];
    const first = env * this.shape.agentCount;
    for (const [skills, actions] of episode.ticks()) {
      yield;
      episode.repeat(skills);
      for (const [agent, action] of actions.entries()) orders.check(first + agent, action);
      episode.env.simulation.step(orders, first);
      episode.env.simulation.observe();
      episode.observe();
    }
    this.writeMasks(env);
  }

  /** Plays a step with the skills that have been read, where the caller has every agent. */
  play(env: number): void {
    const isObserved = !this.owner.game.skills?.readsState;
    for (let isFirst = true; this.tick(env, isFirst, isObserved); ) isFirst = false;
    if (!isObserved) this.arena.simulations[env].observe();
  }

  /** Plays a tick of a step, in which other agents do as the env's orders say. It returns whether the step goes on. */
  tick(env: number, isFirst: boolean, isObserved = true): boolean {
    const { arena, rewards, sums, ticks, weights, settings } = this;
    const { orders } = this.owner;
    const episode = this.episodes[env];
    const simulation = arena.simulations[env];
    const first = env * this.shape.agentCount;
    episode.act(isFirst ? this.orders : undefined, orders, first);
    simulation.step(orders, first);
    weights[env] = isFirst ? 1 : weights[env] * settings.discount;
    ticks[env] = isFirst ? 1 : ticks[env] + 1;
    for (let at = first; at < first + this.shape.agentCount; at++) {
      sums[at] = (isFirst ? 0 : sums[at]) + weights[env] * arena.rewards[at];
      rewards[at] = sums[at];
    }
    if (isObserved) simulation.observe();
    episode.observe();
    const hasEnded = simulation.over || simulation.tick >= settings.stepLimit || this.isLeftToOthers(env);
    if (!hasEnded && !episode.hasChoice) return true;
    this.writeMasks(env);
    return false;
  }

  private isLeftToOthers(env: number): boolean {
    for (const agent of this.agents) if (this.arena.simulations[env].isPlaying(agent)) return false;
    return this.settings.agents !== undefined;
  }

  private writeMasks(env: number): void {
    this.episodes[env].writeMasks(this.masks, (env * this.masks.length) / this.ticks.length);
  }
}

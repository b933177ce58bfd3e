import type { AimedAction, Shape } from "../core/game.js";
import { agentsOf } from "../core/sides.js";
import { type SkillController, skillShape } from "../core/skills.js";
import type { EnvSlot } from "./env-slot.js";
import { type BatchPart, OrderReader } from "./orders.js";
import { skillsOf } from "./skill-controller.js";
import { SkillEpisode } from "./skill-episode.js";

interface Settings {
  readonly discount: number;
  /** Those whose skills the caller gives, if policies may play others. An episode also ends once none is playing. */
  readonly agents?: readonly number[];
  readonly part?: BatchPart;
}

/** Steps envs by skills: each plays ticks until one of the caller's agents has a choice. */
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

  /** `actions` takes the plain actions of each tick. */
  constructor(
    private readonly slots: readonly EnvSlot[],
    private readonly actions: OrderReader,
    private readonly settings: Settings,
  ) {
    const [{ game, shape }] = slots;
    const skills = skillsOf(game);
    const rows = slots.length * shape.agentCount;
    const checkers = slots.map((slot) => ({
      checkTarget: (skill: AimedAction) => skills.checkTarget(skill, slot.config),
    }));
    this.shape = skillShape(skills, shape);
    this.masks = new Uint8Array(rows * this.shape.actions.length);
    this.rewards = new Float32Array(rows);
    this.ticks = new Uint32Array(slots.length);
    this.orders = new OrderReader(this.shape, checkers, "skill", settings.part);
    this.agents = settings.agents ?? agentsOf(shape.agentCount);
    this.sums = new Float64Array(rows);
    this.weights = new Float64Array(slots.length);
  }

  /**
   * Starts the skills of an env that has just been observed. It returns them as their encoding sees them: in a state that
   * is cut off every agent has features, for its value, and once the game is over none has.
   */
  start(env: number): SkillController {
    const slot = this.slots[env];
    const episode = new SkillEpisode(slot, this.agents, slot.log);
    this.episodes[env] = episode;
    this.conclude(env);
    const { controller } = episode;
    const hasFeatures = (at: number): boolean =>
      slot.isCutOff ? slot.simulation.isPlaying(this.agents[at]) : controller.hasChoice(at) && !slot.simulation.over;
    return { ...controller, hasChoice: hasFeatures };
  }

  /** Plays an env's logged ticks again. It yields before each. */
  *recall(env: number): Generator<void> {
    const slot = this.slots[env];
    const episode = this.episodes[env];
    for (const [skills, actions] of episode.ticks()) {
      yield;
      if (episode.hasChoice) episode.steps++;
      episode.repeat(skills);
      for (const [agent, action] of actions.entries()) this.actions.check(slot.first + agent, action);
      slot.step(this.actions);
      slot.observe();
      episode.observe();
    }
    this.conclude(env);
  }

  /** Plays a step with the skills that have been read, where the caller has every agent. */
  play(env: number): void {
    const slot = this.slots[env];
    const isObserved = !slot.game.skills?.readsState || slot.encode !== undefined;
    for (let isFirst = true; this.tick(env, isFirst, isObserved); ) isFirst = false;
  }

  /** Plays a tick of a step, in which other agents do as the env's orders say. It returns whether the step goes on. */
  tick(env: number, isFirst: boolean, isObserved = true): boolean {
    const { rewards, sums, ticks, weights, settings } = this;
    const slot = this.slots[env];
    const { simulation, first } = slot;
    const episode = this.episodes[env];
    if (isFirst) episode.steps++;
    episode.act(isFirst ? this.orders : undefined, this.actions, first);
    slot.step(this.actions);
    weights[env] = isFirst ? 1 : weights[env] * settings.discount;
    ticks[env] = isFirst ? 1 : ticks[env] + 1;
    for (let agent = 0, at = first; agent < this.shape.agentCount; agent++, at++) {
      sums[at] = (isFirst ? 0 : sums[at]) + weights[env] * slot.rewards[agent];
      rewards[at] = sums[at];
    }
    if (isObserved) slot.observe();
    episode.observe();
    const hasEnded = simulation.over || simulation.tick >= slot.stepLimit || this.isLeftToOthers(slot);
    if (!hasEnded && !episode.hasChoice) return true;
    if (!isObserved) slot.observe();
    this.conclude(env);
    return false;
  }

  private isLeftToOthers({ simulation }: EnvSlot): boolean {
    for (const agent of this.agents) if (simulation.isPlaying(agent)) return false;
    return this.settings.agents !== undefined;
  }

  private conclude(env: number): void {
    this.episodes[env].writeMasks(this.masks, this.slots[env].first * this.shape.actions.length);
    this.episodes[env].encode?.();
  }
}

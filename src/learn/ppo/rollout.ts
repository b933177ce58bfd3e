import type { Action } from "../../core/game.js";
import type { Random } from "../../core/random.js";
import type { SkillController } from "../../core/skills.js";
import type { Encoder } from "../../core/training.js";
import { Tile } from "../../networks/layers.js";
import type { Env } from "../../runtime/env.js";
import type { OrderReader } from "../../runtime/orders.js";
import { viewsOf } from "../../runtime/policy-inputs.js";
import { startSkills } from "../../runtime/skill-policy.js";
import type { StartTeacher } from "../algorithm.js";
import type { ActorCritic } from "./actor-critic.js";
import type { Architecture } from "./architecture.js";
import { Choices } from "./choices.js";
import { type Experience, NO_LABEL, NO_SAMPLE } from "./experience.js";

export interface Imitation {
  readonly startTeacher: StartTeacher;
  /** The share of actions that the teacher takes. It labels the rest too, which the learner takes. */
  readonly share: number;
}

/** What the episodes of one shard's update share. */
export interface Recording {
  readonly experience: Experience;
  readonly random: Random;
  readonly valueScale: number;
  readonly discount: number;
  readonly imitation?: Imitation;
}

/** Plays episodes with the network, and writes down a sample for each choice that an agent makes. */
export class Rollout {
  readonly agents: readonly number[];
  /** The undiscounted sum of the agents' rewards in the latest episode. */
  reward = 0;
  private readonly env: Env;
  private readonly architecture: Architecture;
  private readonly networks: ActorCritic;
  private readonly choices: Choices;
  private readonly views: ReturnType<typeof viewsOf>;
  private readonly rows: Float32Array;
  /** The agents that choose at this tick, and their samples. */
  private readonly choosers: Int32Array;
  private readonly samples: Int32Array;
  /** By agent: what it chose at this tick, its latest sample, and what a reward now is worth to that. */
  private readonly actions: Action[];
  private readonly latest: Int32Array;
  private readonly worth: Float64Array;
  private skills: SkillController | undefined;

  constructor(env: Env, architecture: Architecture, networks: ActorCritic, rowSize: number) {
    this.env = env;
    this.architecture = architecture;
    this.networks = networks;
    this.choices = new Choices(architecture.layout);
    this.agents = Array.from({ length: env.agentCount }, (_, agent) => agent);
    this.views = viewsOf(env, this.agents);
    this.rows = new Float32Array(env.agentCount * rowSize);
    this.choosers = new Int32Array(env.agentCount);
    this.samples = new Int32Array(env.agentCount);
    this.actions = this.agents.map(() => 0);
    this.latest = new Int32Array(env.agentCount);
    this.worth = new Float64Array(env.agentCount);
  }

  /** The agents' mean score in the latest episode. */
  get score(): number {
    return this.agents.reduce((sum, agent) => sum + this.env.score(agent), 0) / this.agents.length;
  }

  /** Writes an episode's samples from `start` on, then those of its last state, and returns where the latter begin. */
  async play(recording: Recording, start: number, seed: number): Promise<number> {
    const { env, agents } = this;
    const { encoding } = this.architecture;
    env.reset(seed);
    this.reward = 0;
    this.latest.fill(NO_SAMPLE);
    this.skills = encoding.control === "skills" ? startSkills(env, agents) : undefined;
    const encoder = encoding.create(env.config, env.shape, agents.length, this.skills);
    const teacher = recording.imitation?.startTeacher(env);
    for (let at = start; ; ) {
      const isLast = env.terminated || env.truncated;
      const count = this.record(recording.experience, at, encoder, isLast);
      this.choose(recording, count);
      if (isLast) {
        teacher?.end();
        return at;
      }
      if (teacher !== undefined) {
        const pending = teacher.decide();
        if (pending !== undefined) await pending;
        this.heed(recording, count, teacher.orders);
      }
      this.step();
      this.collectRewards(recording);
      at += count;
    }
  }

  /** Starts a sample for each agent with a choice, and counts them. In the last state every agent has one, for its value. */
  private record(experience: Experience, start: number, encoder: Encoder, isLast: boolean): number {
    const { env, rows, skills, latest } = this;
    const { rowSize, stateSize } = experience;
    const { layout, centralState } = this.architecture;
    skills?.observe(this.views.observations);
    encoder.encode(this.views.observations, rows);
    let count = 0;
    for (const agent of this.agents) {
      const sample = start + count;
      this.actions[agent] = 0;
      if (skills?.hasChoice(agent) === false) {
        if (!isLast) continue;
        if (env.truncated) skills.writeFeatures(agent, rows, agent * rowSize);
      }
      this.writeMask(agent, experience.masks, sample * layout.actions);
      experience.rows.set(rows.subarray(agent * rowSize, (agent + 1) * rowSize), sample * rowSize);
      centralState?.write(env.simulation.state, agent, experience.states, sample * stateSize);
      experience.isPlaying[sample] = +(!env.terminated && env.simulation.isPlaying(agent));
      experience.rewards[sample] = 0;
      experience.ticks[sample] = 0;
      if (latest[agent] !== NO_SAMPLE) experience.next[latest[agent]] = sample;
      latest[agent] = sample;
      this.worth[agent] = 1;
      this.choosers[count] = agent;
      this.samples[count++] = sample;
    }
    return count;
  }

  private writeMask(agent: number, masks: Uint8Array, at: number): void {
    const { actions } = this.architecture.layout;
    if (this.skills !== undefined) this.skills.writeMask(agent, masks, at);
    else for (let id = 0; id < actions; id++) masks[at + id] = this.views.masks[agent][id];
  }

  private choose({ experience, random, valueScale }: Recording, count: number): void {
    const { networks, choices, samples } = this;
    for (let first = 0; first < count; first += Tile.MostRows) {
      const rows = Math.min(Tile.MostRows, count - first);
      networks.forward(experience, samples, first, rows);
      for (let row = 0; row < rows; row++) {
        const sample = samples[first + row];
        choices.read(experience, sample, networks.actor, row);
        const action = choices.draw(random.fraction());
        this.actions[this.choosers[first + row]] = action;
        experience.actions[sample] = action;
        experience.probabilities[sample] = choices.probabilities[action];
        experience.values[sample] = networks.value(row) * valueScale;
      }
    }
  }

  /** A network cannot aim, so it learns an aimed action's id. What it may not choose gives no label. */
  private heed({ experience, random, imitation }: Recording, count: number, advice: OrderReader): void {
    const { labels, masks } = experience;
    const { actions } = this.architecture.layout;
    for (let at = 0; at < count; at++) {
      const [agent, sample] = [this.choosers[at], this.samples[at]];
      const id = advice.ids[agent];
      labels[sample] = id < actions && masks[sample * actions + id] === 1 ? id : NO_LABEL;
      if (random.fraction() < (imitation?.share ?? 0)) this.actions[agent] = advice.actionAt(agent);
    }
  }

  private step(): void {
    const { env, skills, actions } = this;
    if (skills !== undefined) for (const agent of this.agents) skills.start(agent, actions[agent]);
    env.advance(skills?.act() ?? actions);
    if (skills === undefined || !env.game.skills?.readsState) env.simulation.observe();
  }

  /** A choice earns all that comes until the next, discounted by the ticks that have passed. */
  private collectRewards({ experience, discount }: Recording): void {
    const { latest, worth } = this;
    for (const agent of this.agents) {
      const reward = this.env.rewards[agent];
      this.reward += reward;
      if (latest[agent] === NO_SAMPLE) continue;
      experience.rewards[latest[agent]] += worth[agent] * reward;
      experience.ticks[latest[agent]]++;
      worth[agent] *= discount;
    }
  }
}

import type { Action, Observations, Side } from "../../core/game.js";
import type { Random } from "../../core/random.js";
import { agentsOf } from "../../core/sides.js";
import type { SkillController } from "../../core/skills.js";
import type { Encoder } from "../../core/training.js";
import { Tile } from "../../networks/layers.js";
import type { Env } from "../../runtime/env.js";
import type { OrderReader } from "../../runtime/orders.js";
import { viewsOf } from "../../runtime/policy-inputs.js";
import { type Adviser, adviserOn } from "../../runtime/skill-adviser.js";
import { startSkills } from "../../runtime/skill-controller.js";
import { isInPlay, type Lineup, PRESENT } from "../opponents/lineup.js";
import { observeFor, type Player, type StartPlayers, TEACHER } from "../opponents/players.js";
import type { ActorCritic } from "./actor-critic.js";
import type { Architecture } from "./architecture.js";
import { Choices } from "./choices.js";
import { type Experience, NO_LABEL, NO_SAMPLE } from "./experience.js";

/** What the episodes of one shard's update share. */
export interface Recording {
  readonly experience: Experience;
  readonly random: Random;
  readonly valueScale: number;
  readonly discount: number;
  /** While the teacher labels: the share of the actions that it takes too. The learner takes the rest. */
  readonly teacherShare?: number;
  readonly startPlayers: StartPlayers;
}

/** Who has which side. Without one, the learner plays all agents as one team. */
export interface Seating {
  readonly sides: readonly Side[];
  readonly lineup: Lineup;
}

/** Agents of the learner's that share a memory. */
interface Team {
  readonly agents: readonly number[];
  readonly observations: readonly Observations[];
  readonly skills: SkillController | undefined;
  /** Takes a teacher's skills in place of `skills`. */
  readonly adviser: Adviser | undefined;
  readonly encoder: Encoder;
  readonly rows: Float32Array;
}

/** The learner's teams, its own side before those of its present self, and the players of the other sides. */
function divide({ sides, lineup }: Seating): { own: (readonly number[])[]; rivals: Player[] } {
  const own = [sides[lineup.indexOf(null)].agents];
  const rivals: Player[] = [];
  for (const [side, rival] of lineup.entries()) {
    if (rival?.index === PRESENT) own.push(sides[side].agents);
    else if (rival !== null) rivals.push({ policy: rival, agents: sides[side].agents });
  }
  return { own, rivals };
}

/** Plays episodes with the network, and writes down a sample for each choice that an agent makes. */
export class Rollout {
  /** Those that the learner played in the latest episode. */
  agents: readonly number[] = [];
  /** The undiscounted sum of their rewards in the latest episode. */
  reward = 0;
  readonly env: Env;
  private readonly architecture: Architecture;
  private readonly networks: ActorCritic;
  private readonly choices: Choices;
  private readonly views: ReturnType<typeof viewsOf>;
  private readonly rowSize: number;
  /** The agents that choose at this tick, and their samples. */
  private readonly choosers: Int32Array;
  private readonly samples: Int32Array;
  /** By agent: what it chose at this tick, its latest sample, and what a reward now is worth to that. */
  private readonly actions: Action[];
  private readonly latest: Int32Array;
  private readonly worth: Float64Array;
  private teams: readonly Team[] = [];

  constructor(env: Env, architecture: Architecture, networks: ActorCritic, rowSize: number) {
    this.env = env;
    this.architecture = architecture;
    this.networks = networks;
    this.choices = new Choices(architecture.layout);
    this.views = viewsOf(env, agentsOf(env.agentCount));
    this.rowSize = rowSize;
    this.choosers = new Int32Array(env.agentCount);
    this.samples = new Int32Array(env.agentCount);
    this.actions = Array(env.agentCount).fill(0);
    this.latest = new Int32Array(env.agentCount);
    this.worth = new Float64Array(env.agentCount);
  }

  /** The mean score of the learner's own side in the latest episode. */
  get score(): number {
    const [{ agents }] = this.teams;
    return agents.reduce((sum, agent) => sum + this.env.score(agent), 0) / agents.length;
  }

  /** Writes an episode's samples from `start` on, then those of its last state, and returns where the latter begin. */
  async play(recording: Recording, start: number, seed: number, seating?: Seating): Promise<number> {
    const { env } = this;
    const { own, rivals } = seating ? divide(seating) : { own: [agentsOf(env.agentCount)], rivals: [] };
    const isTaught = recording.teacherShare !== undefined;
    env.reset(seed);
    this.reward = 0;
    this.latest.fill(NO_SAMPLE);
    this.agents = own.flat();
    this.teams = own.map((agents) => this.startTeam(agents));
    const teachers = this.teams.map(
      ({ agents, adviser }): Player => ({ policy: TEACHER, agents, controllerOf: adviser?.controllerOf }),
    );
    const players = isTaught ? [...rivals, ...teachers] : rivals;
    const { runner, readers = [] } = players.length > 0 ? recording.startPlayers(env, players) : {};
    const readsState = this.teams[0].skills !== undefined && env.game.skills?.readsState;
    const observed = [...new Set([...readers, ...(readsState ? [] : this.agents)])];
    const rivalAgents = rivals.flatMap(({ agents }) => agents);
    for (let at = start; ; ) {
      const isLast =
        env.terminated || env.truncated || (seating !== undefined && !isInPlay(env.simulation, this.agents));
      let count = 0;
      for (const team of this.teams) count = this.record(recording.experience, at, count, team, isLast);
      this.choose(recording, count);
      if (isLast) {
        runner?.end();
        return at;
      }
      if (runner !== undefined) {
        const pending = runner.decide();
        if (pending !== undefined) await pending;
        if (isTaught) this.heed(recording, count, runner.orders);
        for (const agent of rivalAgents) this.actions[agent] = runner.orders.actionAt(agent);
      }
      this.step();
      observeFor(env, observed);
      this.collectRewards(recording);
      at += count;
    }
  }

  private startTeam(agents: readonly number[]): Team {
    const { env } = this;
    const { encoding } = this.architecture;
    const skills = encoding.control === "skills" ? startSkills(env, agents) : undefined;
    return {
      agents,
      observations: agents.map((agent) => this.views.observations[agent]),
      skills,
      adviser: skills && adviserOn({ controller: skills, agents, env }),
      encoder: encoding.create(env.config, env.shape, agents.length, skills),
      rows: new Float32Array(agents.length * this.rowSize),
    };
  }

  /**
   * Starts a sample for each of a team's agents with a choice, and counts them on from `earlier`. In the last state
   * every agent has one, for its value.
   */
  private record(experience: Experience, start: number, earlier: number, team: Team, isLast: boolean): number {
    const { env, latest } = this;
    const { agents, observations, skills, rows } = team;
    const { rowSize, states, stateSize } = experience;
    const { layout, centralState } = this.architecture;
    skills?.observe(observations);
    team.encoder.encode(observations, rows);
    let count = earlier;
    for (let slot = 0; slot < agents.length; slot++) {
      const agent = agents[slot];
      const sample = start + count;
      this.actions[agent] = 0;
      if (skills?.hasChoice(slot) === false) {
        if (!isLast) continue;
        if (env.truncated) skills.writeFeatures(slot, rows, slot * rowSize);
      }
      this.writeMask(team, slot, experience.masks, sample * layout.actions);
      experience.rows.set(rows.subarray(slot * rowSize, (slot + 1) * rowSize), sample * rowSize);
      if (sample === start) centralState?.write(env.simulation, states, sample * stateSize);
      else states.copyWithin(sample * stateSize, start * stateSize, (start + 1) * stateSize);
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

  private writeMask({ agents, skills }: Team, slot: number, masks: Uint8Array, at: number): void {
    const { actions } = this.architecture.layout;
    if (skills !== undefined) skills.writeMask(slot, masks, at);
    else for (let id = 0; id < actions; id++) masks[at + id] = this.views.masks[agents[slot]][id];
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
  private heed({ experience, random, teacherShare = 0 }: Recording, count: number, orders: OrderReader): void {
    const { labels, masks } = experience;
    const { actions } = this.architecture.layout;
    for (let at = 0; at < count; at++) {
      const [agent, sample] = [this.choosers[at], this.samples[at]];
      const advice = this.adviceFor(agent, orders);
      const id = typeof advice === "number" ? advice : advice.action;
      labels[sample] = id < actions && masks[sample * actions + id] === 1 ? id : NO_LABEL;
      if (random.fraction() < teacherShare) this.actions[agent] = advice;
    }
  }

  private adviceFor(agent: number, orders: OrderReader): Action {
    for (const { agents, adviser } of this.teams) if (adviser && agents.includes(agent)) return adviser.advice[agent];
    return orders.actionAt(agent);
  }

  private step(): void {
    const { actions } = this;
    for (const { agents, skills } of this.teams) {
      if (skills === undefined) continue;
      for (let slot = 0; slot < agents.length; slot++) skills.start(slot, actions[agents[slot]]);
      const plain = skills.act();
      for (let slot = 0; slot < agents.length; slot++) actions[agents[slot]] = plain[slot];
    }
    this.env.advance(actions);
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

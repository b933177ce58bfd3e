import type { Action, Orders } from "../../core/game.js";
import type { Env } from "../../runtime/env.js";
import type { Cast } from "./cast.js";
import { History } from "./history.js";
import { createPlayer, type Player } from "./players.js";

/** One env, with the policies that play beside Python. After each `reset` or `step`, they must `decide`. */
export class Table {
  readonly env: Env;
  /** By agent: what the teachers would do next. */
  readonly advice: Action[];
  history: History;
  /** The episode before this one. */
  previous: History | undefined;
  private readonly cast: Cast;
  private readonly actions: Action[];
  private players: { readonly others: readonly Player[]; readonly teachers: readonly Player[] } | undefined;

  constructor(env: Env, cast: Cast) {
    this.env = env;
    this.cast = cast;
    this.actions = Array.from({ length: env.agentCount }, () => 0);
    this.advice = [...this.actions];
    this.history = new History(env.seed, env.agentCount);
  }

  /** The game is over, or goes on only between others. */
  get terminated(): boolean {
    const { simulation } = this.env;
    if (simulation.over) return true;
    for (const agent of this.cast.controlled) if (simulation.isPlaying(agent)) return false;
    return true;
  }

  get ended(): boolean {
    return this.terminated || this.env.truncated;
  }

  reset(seed: number): void {
    this.env.reset(seed);
    if (this.history.ids.length > 0) this.previous = this.history;
    this.history = new History(seed, this.env.agentCount);
    this.players = undefined;
  }

  /** Plays one tick of an episode that has not ended, with the controlled agents' orders from index `first` on. */
  step(orders: Orders, first: number): void {
    const { actions, env, cast } = this;
    if (cast.others.length === 0) {
      // In a large batch, copying the orders and checking them again would cost a tenth of the time.
      env.simulation.step(orders, first);
      env.simulation.observe();
      this.history.add(orders, first);
      return;
    }
    for (const agent of cast.controlled) actions[agent] = orders.targets[first + agent] ?? orders.ids[first + agent];
    env.step(actions);
    this.history.add(env.orders, 0);
  }

  async decide(): Promise<void> {
    const { env, cast } = this;
    this.advice.fill(0);
    if (this.ended) return;
    if (this.players === undefined) {
      this.actions.fill(0);
      const [others, teachers] = [cast.others, cast.teachers].map((all) => all.map((role) => createPlayer(env, role)));
      this.players = { others, teachers };
    }
    for (const player of this.players.others) await player(this.actions);
    for (const teacher of this.players.teachers) await teacher(this.advice);
    // A policy may write over what it is shown, and Python is shown the same arrays as its teachers.
    if (cast.teachers.length > 0) env.simulation.observe();
  }

  /** A policy's memory is in no snapshot, so it is shown the episode again from the start. */
  async remind(): Promise<void> {
    this.players = undefined;
    if (this.ended) return;
    this.env.reset(this.history.seed);
    for (const actions of this.history.steps()) {
      await this.decide();
      this.env.step(actions);
    }
  }
}

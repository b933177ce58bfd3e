import type { Breakdowns } from "../../core/gauges.js";
import type { Env } from "../../runtime/env.js";

const INTERVALS = 100;
/** Enough for a chart, and it keeps a track's JSON short. */
const SIGNIFICANT_DIGITS = 4;

/** How one episode went over time, as plain JSON data. */
export interface Track {
  /** When the gauges were read: at even intervals from 0, and at the last step. */
  readonly steps: readonly number[];
  /** A reading for each of those steps, by gauge. */
  readonly gauges: Readonly<Record<string, readonly number[]>>;
  readonly breakdowns: Breakdowns;
}

/** Follows one episode from the side of one agent. */
export class EpisodeTracker {
  private readonly env: Env;
  private readonly agent: number;
  private readonly interval: number;
  private readonly chosen: number[];
  private readonly steps: number[] = [];
  private readonly gauges: Record<string, number[]> = {};

  constructor(env: Env, agent = 0) {
    this.env = env;
    this.agent = agent;
    this.interval = Math.ceil(env.config.maxSteps / INTERVALS);
    this.chosen = env.shape.actions.map(() => 0);
  }

  /** Call it after the reset and after each step. */
  sample(): void {
    const { env, agent, chosen } = this;
    const action = env.orders.ids[agent];
    if (env.tick > 0 && action < chosen.length && env.simulation.isPlaying(agent)) chosen[action]++;
    if (env.tick % this.interval === 0) this.read(this.steps, this.gauges);
  }

  /** The episode so far. */
  track(): Track {
    const { steps, gauges } = structuredClone({ steps: this.steps, gauges: this.gauges });
    if (steps.at(-1) !== this.env.tick) this.read(steps, gauges);
    return { steps, gauges, breakdowns: this.env.simulation.breakdowns?.(this.agent, this.chosen) ?? {} };
  }

  private read(steps: number[], gauges: Record<string, number[]>): void {
    steps.push(this.env.tick);
    for (const [name, value] of Object.entries(this.env.simulation.gauges?.(this.agent) ?? {})) {
      gauges[name] ??= [];
      gauges[name].push(Number(value.toPrecision(SIGNIFICANT_DIGITS)));
    }
  }
}

import { isPlainObject } from "../core/config.js";
import { within } from "../core/errors.js";
import type { Simulation, StatPath, Stats, StatValue } from "../core/game.js";
import { resolveName } from "../core/names.js";
import type { EnvView } from "./env-view.js";

/** In a path, it stands for the index of the agent's own entry of a list. */
const OWN = -1;

export interface RewardTerm {
  readonly path: StatPath;
  readonly weight: number;
}

/** Every stat that is a number, a truth value or a list of words, by its dotted name. */
function pathsIn(value: StatValue, name: string, path: StatPath): [name: string, path: StatPath][] {
  const inside = (inner: StatValue, key: string | number): [string, StatPath][] =>
    pathsIn(inner, key === OWN ? name : `${name}${name && "."}${key}`, [...path, key]);
  if (isPlainObject(value)) return Object.entries(value as Stats).flatMap(([key, inner]) => inside(inner, key));
  const hasEntries = Array.isArray(value) && value.length > 0 && typeof value[0] !== "string";
  if (hasEntries) return [...inside(value[0], OWN), ...value.flatMap(inside)];
  return typeof value === "string" || value === null ? [] : [[name, path]];
}

/** Finds each named stat in a sample. A name that gives no index of a list means the agent's own entry. */
export function findRewardTerms(weights: Readonly<Record<string, number>>, sample: Stats): RewardTerm[] {
  const paths = new Map(pathsIn(sample, "", []));
  return Object.entries(weights).map(([name, weight]) => {
    const known = within("Reward terms", () => resolveName("stat", name, [...paths.keys()]));
    return { path: paths.get(known) as StatPath, weight };
  });
}

function statAt(stats: Stats, path: StatPath): StatValue | undefined {
  return path.reduce<StatValue | undefined>((inner, key) => (inner as Stats | undefined)?.[key], stats);
}

/** A list of words counts as its length, and a stat that this config lacks as 0. */
function amountOf(value: StatValue | undefined): number {
  return typeof value === "number" ? value : Array.isArray(value) ? value.length : +(value === true);
}

/** Pays the agents of one episode for each change in some stats. */
export class RewardTerms {
  private readonly simulation: Simulation;
  /** Agent by agent, then term by term: how to read it, and what it was a tick ago. */
  private readonly readers: (() => StatValue | undefined)[] = [];
  private readonly amounts: Float64Array;
  /** By agent: whether it was playing a tick ago. One that is out earns nothing more. */
  private readonly playing: boolean[] = [];
  /** All the stats of this tick, for those that the game has no faster way to read. */
  private stats: Stats | undefined;

  /** The env is in the state from which changes count. */
  constructor(
    private readonly terms: readonly RewardTerm[],
    { game, config, shape, simulation }: EnvView,
  ) {
    this.simulation = simulation;
    for (let agent = 0; agent < shape.agentCount; agent++) {
      this.playing.push(simulation.isPlaying(agent));
      const own = game.statsIndex?.(config, agent) ?? agent;
      for (const term of terms) {
        const path = term.path.map((key) => (key === OWN ? own : key));
        this.readers.push(simulation.statReader?.(path) ?? (() => statAt(this.presentStats(), path)));
      }
    }
    this.amounts = Float64Array.from(this.readers, (read) => amountOf(read()));
  }

  /** Adds to the rewards of the tick that has just been played. */
  pay(rewards: Float32Array): void {
    const { terms, readers, amounts, playing } = this;
    this.stats = undefined;
    for (let agent = 0, at = 0; agent < rewards.length; agent++) {
      let sum = 0;
      for (let term = 0; term < terms.length; term++, at++) {
        const amount = amountOf(readers[at]());
        sum += terms[term].weight * (amount - amounts[at]);
        amounts[at] = amount;
      }
      if (playing[agent]) rewards[agent] += sum;
      playing[agent] = this.simulation.isPlaying(agent);
    }
  }

  private presentStats(): Stats {
    this.stats ??= this.simulation.stats();
    return this.stats;
  }
}

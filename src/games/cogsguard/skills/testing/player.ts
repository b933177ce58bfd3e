import type { Action } from "../../../../core/game.js";
import type { Place } from "../../../../core/policy.js";
import { Random, Stream } from "../../../../core/random.js";
import type { SkillController } from "../../../../core/skills.js";
import type { Env } from "../../../../runtime/env.js";
import type { CogsGuardConfig } from "../../config/schema.js";
import { skills } from "../index.js";

/** No skill on a drawn map lasts longer. */
const MOST_TICKS = 300;

export function skill(name: string, target?: Place): Action {
  const action = skills.names.indexOf(name);
  if (action < 0) throw new Error(`There is no skill "${name}".`);
  return target === undefined ? action : { action, target };
}

/** The skills of all the agents of a real game, stepped one tick at a time. */
export class Player<Game extends Env> {
  readonly game: Game;
  readonly controller: SkillController;
  readonly agents: readonly number[];

  constructor(game: Game) {
    this.game = game;
    this.agents = Array.from({ length: game.agentCount }, (_, agent) => agent);
    const random = new Random().seed(0, Stream.Policy);
    const config = game.config as CogsGuardConfig;
    this.controller = skills.create({ config, agents: this.agents, random, state: undefined });
    this.observe();
  }

  /** Plays a tick, in which the first agents start these skills. The others go on, or wait. */
  tick(...starts: Action[]): this {
    for (const agent of this.agents) this.controller.start(agent, starts[agent] ?? 0);
    this.game.step(Array.from(this.controller.act()));
    this.observe();
    return this;
  }

  /** Starts a skill for agent 0 and plays until it has a choice again. Gives the ticks that this took. */
  run(name: string, target?: Place): number {
    const from = this.game.tick;
    this.tick(skill(name, target));
    while (!this.controller.hasChoice(0)) {
      if (this.game.tick > from + MOST_TICKS) throw new Error(`The skill "${name}" does not end.`);
      this.tick();
    }
    return this.game.tick - from;
  }

  /** The names of the skills that the agent's mask allows. */
  allowed(agent = 0): string[] {
    const mask = new Uint8Array(skills.names.length);
    this.controller.writeMask(agent, mask, 0);
    return skills.names.filter((_, id) => mask[id] === 1);
  }

  /** Written over NaNs, with one to spare at each end, so that a wrong count shows. */
  features(agent = 0): Float32Array {
    const row = new Float32Array(skills.features.inputs.length + 2).fill(Number.NaN);
    this.controller.writeFeatures(agent, row, 1);
    return row;
  }

  feature(name: string, agent = 0): number {
    return this.features(agent)[skills.features.inputs.indexOf(name) + 1];
  }

  private observe(): void {
    const { observations, shape } = this.game;
    const { size } = shape.observation;
    this.controller.observe(this.agents.map((agent) => observations.slice(agent * size, (agent + 1) * size)));
  }
}

import type { Action, Observations, Orders } from "../core/game.js";
import type { SkillController } from "../core/skills.js";
import { ActionLog } from "./action-log.js";
import type { EnvView } from "./env-view.js";
import type { OrderReader } from "./orders.js";
import { viewsOf } from "./policy-inputs.js";
import { anyChoice, closeMask, skillsOf, startSkills } from "./skill-controller.js";

/** The skills of the caller's agents through one episode. */
export class SkillEpisode {
  readonly controller: SkillController;
  /** Writes an encoding's rows at the end of a step. */
  encode: (() => void) | undefined;
  /** The steps that have been played, each of one or more ticks. */
  steps = 0;
  private readonly observations: readonly Observations[];

  /** The env has just been reset. `log` has two rows a tick: the skills that were given, and the plain actions. */
  constructor(
    readonly env: EnvView,
    readonly agents: readonly number[],
    readonly log = new ActionLog(env.seed, env.shape.agentCount),
  ) {
    this.controller = startSkills(env, agents);
    this.observations = viewsOf(env, agents).observations;
    this.observe();
  }

  get hasChoice(): boolean {
    return anyChoice(this.controller, this.agents.length);
  }

  /** Takes in the tick that the env has reached. */
  observe(): void {
    if (!this.env.simulation.over) this.controller.observe(this.observations);
  }

  /** Starts the given skills, and puts this tick's actions among the orders. Both hold this env's from `first` on. */
  act(skills: Orders | undefined, orders: OrderReader, first: number): void {
    const { agents, controller, log } = this;
    for (let slot = 0; skills !== undefined && slot < agents.length; slot++) {
      controller.start(slot, skills.targets[first + agents[slot]] ?? skills.ids[first + agents[slot]]);
    }
    const actions = controller.act();
    for (let slot = 0; slot < agents.length; slot++) orders.check(first + agents[slot], actions[slot]);
    log.add(skills, first);
    log.add(orders, first);
  }

  /** The masks of an env, from `at` on. */
  writeMasks(masks: Uint8Array, at: number): void {
    const { agents, controller, env } = this;
    const size = skillsOf(env.game).names.length;
    for (let slot = 0; slot < agents.length; slot++) {
      if (env.simulation.over) closeMask(masks, at + agents[slot] * size, size);
      else controller.writeMask(slot, masks, at + agents[slot] * size);
    }
  }

  /** The skills and the plain actions of each logged tick. */
  *ticks(): Generator<[skills: Action[], actions: Action[]]> {
    const rows = this.log.steps();
    for (const skills of rows) yield [skills, rows.next().value];
  }

  /**
   * Goes through a logged tick again, to get its memory back. The env is to play the logged actions, so that the game
   * comes out the same even if a later release carries a skill out in another way.
   */
  repeat(skills: readonly Action[]): void {
    for (const [slot, agent] of this.agents.entries()) this.controller.start(slot, skills[agent]);
    this.controller.act();
  }
}

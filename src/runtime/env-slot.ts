import { shareOf } from "../core/arena.js";
import type { Arena, Game, GameConfig, Observations, Orders, Shape, Simulation } from "../core/game.js";
import type { ActionLog } from "./action-log.js";
import type { EnvView } from "./env-view.js";
import type { RecentActions } from "./recent-actions.js";
import type { RewardTerms } from "./reward-terms.js";
import type { Scenario } from "./scenarios.js";
import type { Spare } from "./spare-simulations.js";

interface Envs {
  readonly game: Game;
  readonly shape: Shape;
  readonly arena: Arena;
  readonly seeds: Uint32Array;
  readonly stepLimit: number;
  readonly recent: RecentActions;
}

/** One env's place in an arena, with the game's own shape and outputs, and what belongs to its present episode. */
export class EnvSlot implements EnvView {
  readonly game: Game;
  readonly shape: Shape;
  readonly observations: Observations;
  readonly masks: Uint8Array;
  readonly rewards: Float32Array;
  /** The index of its first agent among all of the arena's. */
  readonly first: number;
  simulation: Simulation;
  scenario: Scenario;
  /** The tick at which the episode is cut off. */
  stepLimit: number;
  /** Plays an episode with a config of its own. Its outputs are copied into the arena's. */
  spare: Spare | undefined;
  terms: RewardTerms | undefined;
  /** Writes an encoding's rows after each `observe`. */
  encode: (() => void) | undefined;
  private ownLog: ActionLog | undefined;

  constructor(
    private readonly envs: Envs,
    private readonly index: number,
    scenario: Scenario,
  ) {
    const { observations, masks, rewards } = shareOf(envs.arena, index, envs.seeds.length);
    this.game = envs.game;
    this.shape = envs.shape;
    this.observations = observations;
    this.masks = masks;
    this.rewards = rewards;
    this.first = index * envs.shape.agentCount;
    this.simulation = envs.arena.simulations[index];
    this.scenario = scenario;
    this.stepLimit = 0;
    this.moveTo(scenario, undefined);
  }

  get config(): GameConfig {
    return this.scenario.config;
  }

  get seed(): number {
    return this.envs.seeds[this.index];
  }

  /** Kept wherever something has a memory that no snapshot holds. */
  get log(): ActionLog | undefined {
    this.envs.recent.moveInto(this.ownLog, this.index);
    return this.ownLog;
  }

  set log(log: ActionLog | undefined) {
    this.envs.recent.moveInto(this.ownLog, this.index);
    this.ownLog = log;
  }

  get isCutOff(): boolean {
    return this.simulation.tick >= this.stepLimit && !this.simulation.over;
  }

  /** Checks targets for whichever simulation plays. */
  checker(): Pick<Simulation, "checkTarget"> {
    if (this.simulation.checkTarget === undefined) return {};
    return { checkTarget: (action) => this.simulation.checkTarget?.(action) ?? action };
  }

  moveTo(scenario: Scenario, spare: Spare | undefined): void {
    const { arena, stepLimit } = this.envs;
    this.scenario = scenario;
    this.spare = spare;
    this.simulation = spare?.simulation ?? arena.simulations[this.index];
    this.stepLimit = Math.min(stepLimit, scenario.stepLimit ?? stepLimit);
  }

  /** Plays one tick, with this env's share of the orders. */
  step(orders: Orders): void {
    this.simulation.step(orders, this.first);
    if (this.spare !== undefined) this.rewards.set(this.spare.rewards);
    this.terms?.pay(this.rewards);
  }

  observe(): void {
    this.simulation.observe();
    if (this.spare !== undefined) {
      this.observations.set(this.spare.observations);
      this.masks.set(this.spare.masks);
    }
    this.encode?.();
  }

  /** What is left to do once the arena has stepped and observed all its own simulations. */
  catchUp(): void {
    this.terms?.pay(this.rewards);
    this.encode?.();
  }
}

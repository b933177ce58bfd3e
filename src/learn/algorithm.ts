import type { z } from "zod";
import type { Game, GameConfig, UnusedKeys } from "../core/game.js";
import type { WorkerPool } from "../core/jobs.js";
import type { Control } from "../core/skills.js";
import type { AlgorithmName } from "../core/training.js";
import type { TrainedPolicy } from "../networks/trained-policy.js";
import type { Meeting, Rival } from "./opponents/lineup.js";
import type { StartPlayers } from "./opponents/players.js";
import type { Opposition } from "./opponents/settings.js";

/** One of the maps and configs that a run was given, as a whole config. Its name is that of its files. */
export interface Scenario {
  readonly name: string;
  readonly config: GameConfig;
}

/** What a run is to learn. */
export interface Experiment {
  readonly game: Game;
  readonly config: GameConfig;
  /** If there are several, each episode draws one. `config` is the first one's. */
  readonly scenarios?: readonly Scenario[];
  /** Decides all of the run's chance. */
  readonly seed: number;
  /** What its networks choose. The default is "actions". */
  readonly control?: Control;
  /** Whether there is a teacher to imitate first. */
  readonly imitates?: boolean;
  /** With this, the learner plays one side, and rivals play the others. */
  readonly opposition?: Opposition;
}

/** The contract between a way of learning and the run that drives it. Settings and state are JSON data. */
export interface Algorithm<Settings = unknown, State = unknown, Job = unknown, Result = unknown> {
  readonly name: AlgorithmName;
  /** What it calls a round. */
  readonly round: "generation" | "update";
  readonly canImitate: boolean;
  /** Whether it learns from scores and objectives alone. */
  readonly ignoresRewards?: boolean;
  /** The settings that change nothing in a run with this many stages, with or without a teacher, and with games this long. */
  unusedSettings?(settings: Settings, run: { stages: number; imitates: boolean; maxSteps: number }): UnusedKeys;
  /** Every key, with its description, range and default. */
  readonly settings: z.ZodType<Settings>;
  readonly state: z.ZodType<State>;
  /** The run validates after round 1, and after each round whose number is a multiple of this. */
  validateEvery(settings: Settings): number;
  /** How a stored state contradicts the settings or the counts of its checkpoint, if it does. */
  contradiction?(settings: Settings, state: State, counts: { round: number; totalSteps: number }): string | undefined;
  /** Throws InputError if the settings or the state do not suit the experiment. */
  createTrainer(
    experiment: Experiment,
    settings: Settings,
    pool: WorkerPool<Job, Result>,
    state?: State,
  ): Trainer<State>;
  /** Called once for each worker of the pool, on its thread. Gives the function that does its jobs, one at a time. */
  createWorker(
    experiment: Experiment,
    settings: Settings,
    startPlayers: StartPlayers,
  ): (job: Job) => Result | Promise<Result>;
}

/** What it does depends on the experiment, the settings and its state alone: never on the clock or the run's length. */
export interface Trainer<State> {
  /** Plays and learns for one round. They are numbered from 1. An experiment with an opposition gives `rivals`. */
  train(round: number, rivals?: readonly Rival[]): Promise<RoundReport & { readonly meetings?: readonly Meeting[] }>;
  /** The policies that are worth validating now, the most promising first. */
  candidates(): readonly TrainedPolicy[];
  state(): State;
}

export interface RoundReport {
  /** The curriculum's stage. */
  readonly stage: string;
  readonly episodes: number;
  /** Agent-steps played. */
  readonly steps: number;
  /** The mean score of the round's episodes. */
  readonly score: number;
  /** Other numbers to chart, by name. */
  readonly figures: Readonly<Record<string, number>>;
  /** NEAT: the members of each species, by its id. */
  readonly species?: Readonly<Record<string, number>>;
  /** NEAT: the objectives, by name, of each genome that no other dominates. */
  readonly front?: readonly Readonly<Record<string, number>>[];
}

/** Learning cannot go on, as when a loss is not finite. The last checkpoint is still good. */
export class TrainingError extends Error {
  override readonly name = "TrainingError";
}

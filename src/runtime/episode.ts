import { z } from "zod";
import { parseInput } from "../core/config.js";
import type { ConfigLayers } from "../core/config-layers.js";
import { InputError } from "../core/errors.js";
import type { Game } from "../core/game.js";
import type { PolicyNote } from "../core/policy.js";
import type { Exchange } from "../core/text.js";
import { type Env, make } from "./env.js";
import { type Group, groupsOf, rosterOf } from "./groups.js";
import { type EpisodeResult, PolicyRunner, type Watchdog } from "./policy-runner.js";
import { type PolicyChoice, resolveLineup } from "./policy-spec.js";
import type { NoteChange } from "./replay-notes.js";
import { Recorder } from "./replay-recorder.js";

export interface EpisodeOptions {
  /** One policy for all agents, or one for each. The default is the game's `defaultPolicy`. */
  readonly policy?: PolicyChoice | readonly PolicyChoice[];
  /** The default is 0. */
  readonly seed?: number;
  /** Whether to keep a replay. */
  readonly record?: boolean;
}

interface Arrangement {
  /** In place of `policy`. */
  readonly groups?: readonly Group[];
  readonly watchdog?: Watchdog;
  /** Whether the policies alone look at the env's observations and masks. */
  readonly isPrivate?: boolean;
}

const NO_NOTES: readonly NoteChange[] = [];

/** Policies playing one episode in an env, which it resets. */
export class Episode {
  readonly env: Env;
  private readonly runner: PolicyRunner;
  private readonly recorder: Recorder | undefined;
  private readonly isObserved: boolean;

  constructor(env: Env, { policy, seed = 0, record = false, watchdog, ...given }: EpisodeOptions & Arrangement = {}) {
    const groups = given.groups ?? groupsOf(resolveLineup(env.game, env.agentCount, policy));
    this.env = env;
    this.isObserved = !given.isPrivate || groups.some(({ definition }) => !definition.ignoresObservations);
    env.reset(seed);
    this.recorder = record ? new Recorder(env, rosterOf(groups, env.agentCount)) : undefined;
    this.runner = new PolicyRunner(env, groups, {
      watchdog,
      takesNotes: record,
      replay: () => this.recorder?.replay(),
    });
  }

  get done(): boolean {
    return this.env.terminated || this.env.truncated;
  }

  /** The notes that have been recorded so far. */
  get noteChanges(): readonly NoteChange[] {
    return this.recorder?.notes.changes ?? NO_NOTES;
  }

  /** By agent, for the last step: the notes that a replay would hold. */
  notes(): (PolicyNote | undefined)[] {
    const notes: (PolicyNote | undefined)[] = [];
    if (this.env.tick === 0) return notes;
    this.runner.takeNotes((agent, note) => {
      notes[agent] = note;
    });
    return notes;
  }

  /** The prompts and answers of the players in text since the last call. */
  takeExchanges(): readonly Exchange[] {
    return this.runner.takeExchanges();
  }

  /** Plays one step. It returns a promise, to await before the next step, only if a policy does. */
  step(): Promise<void> | undefined {
    const pending = this.runner.decide();
    return pending === undefined ? this.advance() : pending.then(() => this.advance());
  }

  /** Plays the steps that are left. */
  async play(afterStep?: () => void): Promise<EpisodeResult> {
    try {
      while (!this.done) {
        const pending = this.runner.decide();
        if (pending !== undefined) await pending;
        this.advance();
        afterStep?.();
      }
    } finally {
      this.end();
    }
    return this.result();
  }

  /** For whoever calls `step`: see `PolicyRunner.end`. */
  end(): void {
    this.runner.end();
  }

  /** The episode so far. */
  result(): EpisodeResult {
    return this.runner.result();
  }

  private advance(): undefined {
    const { env, runner, recorder } = this;
    if (recorder) runner.takeNotes((agent, note) => recorder.notes.add(env.tick, agent, note));
    env.advanceChecked(runner.orders);
    if (this.isObserved) env.simulation.observe();
    recorder?.record();
  }
}

type RunOptions = EpisodeOptions & { readonly game: string | Game; readonly config?: ConfigLayers };

/** All but `record` are checked where they are used. */
const RUN_OPTIONS = z.strictObject({
  game: z.unknown().optional(),
  config: z.unknown().optional(),
  policy: z.unknown().optional(),
  seed: z.unknown().optional(),
  record: z.boolean().optional(),
});

/** Refuses a policy that has no agent to play, since the result would pass for its own. */
export function checkSomeonePlays(env: Env, policy: EpisodeOptions["policy"]): void {
  if (env.agentCount > 0 || policy === undefined) return;
  throw new InputError("The config has no agents, so the policy would not play. Leave it out, or give it an agent.");
}

/** The env that the options of `runEpisode` ask for, and those options checked. */
export function prepareEpisode(given: RunOptions): { env: Env; options: EpisodeOptions } {
  const options = parseInput("options", RUN_OPTIONS, given) as RunOptions;
  const env = make(options.game, options.config);
  checkSomeonePlays(env, options.policy);
  return { env, options };
}

/** Plays one whole episode. Rejects with InputError for bad options, and with PolicyError if a policy fails. */
export async function runEpisode(given: RunOptions): Promise<EpisodeResult> {
  const { env, options } = prepareEpisode(given);
  return new Episode(env, { ...options, isPrivate: true }).play();
}

import { InputError, within } from "../core/errors.js";
import type { Action, Game } from "../core/game.js";
import type { PolicyNote } from "../core/policy.js";
import { findGame } from "../games/registry.js";
import { type Env, make } from "./env.js";
import { type Outcome, outcomeOf } from "./env-view.js";
import { ACTION_RADIX, checkReplay, type Replay } from "./replay.js";
import { type NoteChange, unpackNote } from "./replay-notes.js";

function makeEnvFor(replay: Replay, game: Game): Env {
  if (replay.rulesVersion !== game.rulesVersion) {
    const advice =
      replay.rulesVersion > game.rulesVersion ? "Update Marchland" : "Open it with the release that made it";
    throw new InputError(
      `The replay follows version ${replay.rulesVersion} of the ${game.title} rules, and this Marchland plays version ${game.rulesVersion}. ${advice}.`,
    );
  }
  // The stored map stands in for the generator, which may have changed since.
  const env = within("The replay's config or map", () => make(game, { ...replay.config, map: replay.map }));
  if (env.agentCount !== replay.policies.length) {
    throw new InputError(
      `The replay is damaged: it names ${replay.policies.length} policies for ${env.agentCount} agents.`,
    );
  }
  env.reset(replay.seed);
  return env;
}

/** Plays a replay again step by step, and throws InputError as soon as it differs. It writes no observations. */
export class Playback {
  readonly env: Env;
  private readonly replay: Replay;
  private readonly actions: Action[];
  private nextFullAction = 0;
  private nextHash = 0;

  constructor(replay: Replay, game: Game = findGame(replay.game)) {
    this.replay = replay;
    this.env = makeEnvFor(replay, game);
    this.actions = replay.policies.map(() => 0);
    this.compare();
  }

  get done(): boolean {
    return this.env.tick === this.replay.steps;
  }

  step(): void {
    const { env, actions, replay } = this;
    if (env.terminated) throw this.mismatch(`the game ends at step ${env.tick}, but it holds ${replay.steps} steps`);
    for (let agent = 0; agent < actions.length; agent++) {
      actions[agent] = Number.parseInt(replay.actions[env.tick * actions.length + agent], ACTION_RADIX);
    }
    while (replay.fullActions[this.nextFullAction]?.step === env.tick) {
      const { agent, action } = replay.fullActions[this.nextFullAction++];
      actions[agent] = action;
    }
    within(`The replay is damaged at step ${env.tick}`, () => env.advance(actions));
    this.compare();
  }

  /** By agent: the stored notes of the last step. */
  notes(): (PolicyNote | undefined)[] {
    const notes: (NoteChange["note"] | undefined)[] = [];
    for (const { step, agent, note } of this.replay.notes ?? []) if (step < this.env.tick) notes[agent] = note;
    return notes.map((note) => note && unpackNote(note));
  }

  private compare(): void {
    const { env, replay } = this;
    const { step, hash } = replay.hashes[this.nextHash];
    if (step !== env.tick) return;
    if (env.hash() !== hash) {
      const where = step === 0 ? "at the start" : `between steps ${replay.hashes[this.nextHash - 1].step} and ${step}`;
      throw this.mismatch(`it first differs ${where} (recorded hash ${hash}, replayed ${env.hash()})`);
    }
    this.nextHash++;
    if (!this.done) return;
    const { score, finished } = replay.result;
    if (env.score() !== score)
      throw this.mismatch(`it records a score of ${score}, but its actions score ${env.score()}`);
    if (env.terminated !== finished) throw this.mismatch(`"finished" is ${finished}, but its actions say otherwise`);
  }

  private mismatch(reason: string): InputError {
    return new InputError(`The replay does not match the game: ${reason}.`);
  }
}

/** Plays a whole replay again and returns how it came out. Throws InputError that names where it first differs. */
export function verifyReplay(replay: Replay): Outcome {
  const playback = new Playback(checkReplay(replay));
  while (!playback.done) playback.step();
  return outcomeOf(playback.env);
}

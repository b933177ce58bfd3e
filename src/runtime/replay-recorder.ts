import type { Action } from "../core/game.js";
import { LIMITS } from "../core/limits.js";
import type { Env } from "./env.js";
import { partition, type Roster } from "./groups.js";
import { ACTION_RADIX, REPLAY_FORMAT, type Replay } from "./replay.js";
import { FullActions } from "./replay-actions.js";
import { MARKS, NoteLog } from "./replay-notes.js";

const STEPS_BETWEEN_HASHES = 100;
/** The shares of the limits that actions may take. They leave room for the config, the map, the hashes and the notes. */
const SHARE = { ofRest: 0.7, ofFile: 0.95 };
const ENTRY_BYTES = '{"step":999999,"agent":99,"action":},'.length;

const DIGIT_CODES = Uint8Array.from({ length: ACTION_RADIX }, (_, id) => id.toString(ACTION_RADIX).charCodeAt(0));

/** Records an env from its reset on, for as long as the replay can be read again. */
export class Recorder {
  readonly notes = new NoteLog();
  private readonly env: Env;
  private readonly roster: Omit<Roster, "readsState">;
  private readonly digits: Uint8Array;
  private readonly fullActions = new FullActions();
  private readonly hashes: Replay["hashes"];
  private actionBytes = 0;
  /** The replay as it was when the recording stopped early. */
  private stopped: Replay | undefined;

  constructor(env: Env, roster: Omit<Roster, "readsState">) {
    this.env = env;
    this.roster = roster;
    this.digits = new Uint8Array(env.config.maxSteps * env.agentCount);
    this.hashes = [{ step: 0, hash: env.hash() }];
  }

  /** Notes the step that the env has just taken. */
  record(): void {
    if (this.stopped !== undefined) return;
    const { agentCount, orders, tick } = this.env;
    const step = tick - 1;
    for (let agent = 0; agent < agentCount; agent++) {
      const id = orders.ids[agent];
      const target = orders.targets[agent];
      const isDigit = id >= 0 && id < ACTION_RADIX;
      this.digits[step * agentCount + agent] = DIGIT_CODES[isDigit ? id : 0];
      if (target === undefined && isDigit) continue;
      const json = JSON.stringify(target ?? id);
      this.fullActions.add(step, agent, json);
      this.actionBytes += ENTRY_BYTES + json.length;
    }
    if (tick % STEPS_BETWEEN_HASHES === 0) this.hashes.push({ step: tick, hash: this.env.hash() });
    const digits = tick * agentCount;
    const isLong = digits > SHARE.ofRest * LIMITS.replayRestBytes;
    const isLarge = digits + this.actionBytes > SHARE.ofFile * LIMITS.replayFileBytes;
    if (isLong || isLarge || this.fullActions.isFull) this.stop();
  }

  /** Ends the recording before its episode, with a note that says so. */
  stop(): void {
    if (this.stopped !== undefined || this.env.terminated) return;
    const replay = this.replay();
    const step = Math.max(0, replay.steps - 1);
    const marks = replay.policies.map((_, agent) => ({ step, agent, note: { text: MARKS.steps } }));
    this.stopped = { ...replay, notes: [...(replay.notes ?? []), ...marks] };
  }

  /** The episode so far, whether or not it has ended. */
  replay(): Replay {
    if (this.stopped !== undefined) return this.stopped;
    const env = this.env;
    const { policies, groups } = this.roster;
    const hasUsualGroups = JSON.stringify(groups) === JSON.stringify(partition(policies));
    return {
      format: REPLAY_FORMAT,
      // A replay that needs nothing newer keeps the first version, which every release reads.
      version: hasUsualGroups ? 1 : 2,
      game: env.game.name,
      rulesVersion: env.game.rulesVersion,
      seed: env.seed,
      policies: [...policies],
      ...(!hasUsualGroups && { groups: groups.map((agents) => [...agents]) }),
      steps: env.tick,
      result: { finished: env.terminated, score: env.score(), stats: env.stats() },
      config: { ...structuredClone(env.config), map: null },
      map: env.mapText(),
      hashes: [...this.hashes.filter(({ step }) => step < env.tick), { step: env.tick, hash: env.hash() }],
      actions: new TextDecoder().decode(this.digits.subarray(0, env.tick * env.agentCount)),
      fullActions: [...this.fullActions.entries],
      ...(this.notes.changes.length > 0 && { notes: [...this.notes.changes] }),
    };
  }
}

/** Resets the env, and records it through the actions of some steps. */
export function recordSteps(
  env: Env,
  seed: number,
  roster: Omit<Roster, "readsState">,
  steps: Iterable<ArrayLike<Action>>,
): Recorder {
  env.reset(seed);
  const recorder = new Recorder(env, roster);
  for (const actions of steps) {
    env.advance(actions);
    recorder.record();
  }
  return recorder;
}

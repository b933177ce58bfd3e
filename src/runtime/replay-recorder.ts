import type { Env } from "./env.js";
import { ACTION_RADIX, REPLAY_FORMAT, REPLAY_VERSION, type Replay } from "./replay.js";
import { NoteLog } from "./replay-notes.js";

const STEPS_BETWEEN_HASHES = 100;

const DIGIT_CODES = Uint8Array.from({ length: ACTION_RADIX }, (_, id) => id.toString(ACTION_RADIX).charCodeAt(0));

/** Records an env from its reset on. */
export class Recorder {
  readonly notes = new NoteLog();
  private readonly env: Env;
  private readonly policies: readonly string[];
  private readonly digits: Uint8Array;
  private readonly fullActions: Replay["fullActions"] = [];
  private readonly hashes: Replay["hashes"];

  /** `policies` names who plays each agent. */
  constructor(env: Env, policies: readonly string[]) {
    this.env = env;
    this.policies = policies;
    this.digits = new Uint8Array(env.config.maxSteps * env.agentCount);
    this.hashes = [{ step: 0, hash: env.hash() }];
  }

  /** Notes the step that the env has just taken. */
  record(): void {
    const { agentCount, orders, tick } = this.env;
    const step = tick - 1;
    for (let agent = 0; agent < agentCount; agent++) {
      const id = orders.ids[agent];
      const target = orders.targets[agent];
      const isDigit = id >= 0 && id < ACTION_RADIX;
      this.digits[step * agentCount + agent] = DIGIT_CODES[isDigit ? id : 0];
      if (target !== undefined || !isDigit)
        this.fullActions.push({ step, agent, action: structuredClone(target ?? id) });
    }
    if (tick % STEPS_BETWEEN_HASHES === 0) this.hashes.push({ step: tick, hash: this.env.hash() });
  }

  /** The episode so far, whether or not it has ended. */
  replay(): Replay {
    const env = this.env;
    return {
      format: REPLAY_FORMAT,
      version: REPLAY_VERSION,
      game: env.game.name,
      rulesVersion: env.game.rulesVersion,
      seed: env.seed,
      policies: [...this.policies],
      steps: env.tick,
      result: { finished: env.terminated, score: env.score(), stats: env.stats() },
      config: { ...structuredClone(env.config), map: null },
      map: env.mapText(),
      hashes: [...this.hashes.filter(({ step }) => step < env.tick), { step: env.tick, hash: env.hash() }],
      actions: new TextDecoder().decode(this.digits.subarray(0, env.tick * env.agentCount)),
      fullActions: [...this.fullActions],
      ...(this.notes.changes.length > 0 && { notes: [...this.notes.changes] }),
    };
  }
}

import { sampleMask } from "../../src/core/basic-policies.js";
import { failed } from "../../src/core/checks.js";
import type { Action, ConfigInput, Game, StatValue } from "../../src/core/game.js";
import { Random, Stream } from "../../src/core/random.js";
import { type Env, make } from "../../src/runtime/env.js";
import { randomConfig } from "./random-config.js";
import { SCENARIOS } from "./scenarios.js";

/** A trial plays whole episodes until it has reached either. */
const LENGTH = { steps: 40_000, episodes: 100 };
const STEPS_BETWEEN_CHECKS = 100;
const UNMASKED_PERCENT = 10;
const AIMED_PERCENT = 3;

export interface Tally {
  steps: number;
  agentSteps: number;
  episodes: number;
  checks: number;
}

function isFiniteThroughout(value: StatValue): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  return typeof value !== "object" || value === null || Object.values(value).every(isFiniteThroughout);
}

function isSame(one: ArrayBufferView, other: ArrayBufferView): boolean {
  const bytes = (view: ArrayBufferView): Buffer => Buffer.from(view.buffer, view.byteOffset, view.byteLength);
  return bytes(one).equals(bytes(other));
}

function allFinite(numbers: Float32Array): boolean {
  for (let at = 0; at < numbers.length; at++) if (!Number.isFinite(numbers[at])) return false;
  return true;
}

/** Random play of one random config. All of it follows from the game and the trial's number. */
export class Trial {
  readonly tally: Tally = { steps: 0, agentSteps: 0, episodes: 0, checks: 0 };
  readonly config: ConfigInput;
  readonly env: Env;
  /** Restored from the env's snapshots, so that all its caches are new. */
  private readonly twin: Env;
  private readonly random: Random;
  private readonly masks: Uint8Array[];
  private readonly actions: Action[];

  constructor(game: Game, number: number) {
    this.random = new Random().seed(number, Stream.Policy);
    this.config = randomConfig(game, this.random);
    this.env = make(game, this.config);
    this.twin = make(game, this.config);
    const { agentCount, actionCount, masks } = this.env;
    this.masks = Array.from({ length: agentCount }, (_, at) =>
      masks.subarray(at * actionCount, (at + 1) * actionCount),
    );
    this.actions = this.masks.map(() => 0);
  }

  /** Throws at the first fault, and leaves `env` there. */
  play(): void {
    const { env, tally } = this;
    while (tally.steps < LENGTH.steps && tally.episodes < LENGTH.episodes) {
      env.reset(this.random.bits());
      this.checkState();
      while (!env.terminated) {
        this.step();
        if (++tally.steps % STEPS_BETWEEN_CHECKS === 0 || env.terminated) this.checkState();
      }
      this.checkEnding();
      tally.episodes++;
    }
    tally.agentSteps = tally.steps * env.agentCount;
  }

  private step(): void {
    const { env, random, masks, actions } = this;
    const aim = SCENARIOS[env.game.name]?.aim;
    for (let agent = 0; agent < actions.length; agent++) {
      const id = random.chance(UNMASKED_PERCENT) ? random.below(env.actionCount) : sampleMask(masks[agent], random);
      actions[agent] = aim !== undefined && random.chance(AIMED_PERCENT) ? aim(id, env.config, random) : id;
    }
    const { tick } = env;
    env.step(actions);
    if (env.tick !== tick + 1 || env.tick > env.config.maxSteps) throw new Error("The clock is wrong.");
    if (!allFinite(env.rewards)) throw new Error("A reward is not finite.");
    for (const mask of masks) if (mask[0] !== 1) throw new Error("A mask forbids doing nothing.");
  }

  private checkState(): void {
    const { simulation, observations, masks } = this.env;
    this.tally.checks++;
    this.require([
      ...simulation.violations(),
      ...failed("the env", {
        "has finite observations": observations instanceof Uint8Array || allFinite(observations),
        "has masks of 0 and 1": masks.every((entry) => entry <= 1),
      }),
    ]);
  }

  private checkEnding(): void {
    const { env, twin } = this;
    twin.restore(env.snapshot());
    const scores = this.masks.map((_, agent) => env.score(agent));
    this.require(
      failed("the episode", {
        "has scores from 0 to 1": scores.every((score) => score >= 0 && score <= 1),
        "has finite stats": isFiniteThroughout(env.stats()),
        "has the same hash when restored": twin.hash() === env.hash(),
        "has the same observations when restored": isSame(twin.observations, env.observations),
        "has the same masks when restored": isSame(twin.masks, env.masks),
      }),
    );
  }

  private require(violations: readonly string[]): void {
    if (violations.length > 0) throw new Error(violations.join("; "));
  }
}

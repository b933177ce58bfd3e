import { z } from "zod";
import { isPlainObject, parseInput } from "../core/config.js";
import { InputError, quote } from "../core/errors.js";
import type { ConfigInput, Stats } from "../core/game.js";
import { LIMITS } from "../core/limits.js";
import { MAX_SEED } from "../core/random.js";
import { checkFormat } from "../core/stored-json.js";
import type { Exchange } from "../core/text.js";
import type { FullAction } from "./replay-actions.js";
import { EXCHANGE, exchangesThatFit, type StoredExchange } from "./replay-exchanges.js";
import { NOTE } from "./replay-notes.js";

export const REPLAY_FORMAT = "marchland-replay";
/**
 * Version 2 added `groups`, version 3 `lineups`, `failure`, `digests` and `orders`, and version 4 `exchanges`.
 * A replay has the lowest version that holds it.
 */
export const REPLAY_VERSION = 4;

/** An action is stored as one digit of this base. */
export const ACTION_RADIX = 36;

const MOST_AGENTS = 1000;
const MOST_LINEUPS = 1000;

const agent = z.int().min(0).max(MOST_AGENTS);
const specs = z.array(z.string()).max(MOST_AGENTS);
const digest = z.string().refine((hash) => /^[0-9a-f]{16}$/.test(hash), "must be 16 hexadecimal digits.");
const step = z.int().min(0).max(LIMITS.steps);
const object = <Shape>(): z.ZodType<Shape> => z.custom<Shape>(isPlainObject, "must be a group of keys.");

function isFullAction(entry: unknown): boolean {
  if (!isPlainObject(entry) || Object.keys(entry).length !== 3) return false;
  const isCount = (value: unknown): boolean => Number.isInteger(value) && (value as number) >= 0;
  return isCount(entry.step) && isCount(entry.agent) && (Number.isInteger(entry.action) || isPlainObject(entry.action));
}

const schema = z.strictObject({
  format: z.enum([REPLAY_FORMAT]),
  version: z.int().min(1).max(REPLAY_VERSION),
  game: z.string(),
  rulesVersion: z.int().min(0).max(Number.MAX_SAFE_INTEGER),
  seed: z.int().min(0).max(MAX_SEED),
  policies: specs,
  groups: z.array(z.array(agent).min(1)).optional(),
  lineups: z
    .array(
      z.strictObject({
        step,
        policies: specs,
        starts: z.array(z.strictObject({ policy: z.string(), agents: z.array(agent).min(1) })).max(MOST_AGENTS),
      }),
    )
    .min(1)
    .max(MOST_LINEUPS)
    .optional(),
  failure: z.strictObject({ policy: z.string(), agent, step, reason: z.string() }).optional(),
  digests: z.record(z.string(), digest).optional(),
  orders: z.unknown().optional(),
  steps: step,
  result: z.strictObject({ finished: z.boolean(), score: z.number().min(0).max(1), stats: object<Stats>() }),
  config: object<ConfigInput>(),
  map: z.string(),
  hashes: z.array(z.strictObject({ step, hash: digest })).min(1),
  actions: z.string().refine((digits) => !/[^0-9a-z]/.test(digits), "must hold only the digits 0 to 9 and a to z."),
  // There may be millions, and a schema would copy each several times.
  fullActions: z.custom<FullAction[]>(
    (list) => Array.isArray(list) && list.every(isFullAction),
    "must be a list, each with a step, an agent and an action.",
  ),
  notes: z.array(z.strictObject({ step, agent, note: NOTE })).optional(),
  exchanges: z.array(EXCHANGE).optional(),
});

/** A recorded episode as plain JSON data. docs/reference/library.md describes each key. */
export type Replay = z.output<typeof schema>;

/** The policy whose failure ended an episode, with the first of its agents. */
export type ReplayFailure = NonNullable<Replay["failure"]>;

type LaterKeys = Pick<Replay, "lineups" | "failure" | "digests" | "orders">;

/** The same replay with those of these keys that have a value. They go before its long ones, where a reader sees them. */
export function withKeys(replay: Replay, keys: LaterKeys): Replay {
  const given = Object.fromEntries(Object.entries(keys).filter(([, value]) => value !== undefined));
  if (Object.keys(given).length === 0) return replay;
  const { format, version, game, rulesVersion, seed, policies } = replay;
  const first = { format, version, game, rulesVersion, seed, policies, ...given };
  return { ...first, ...replay, ...given, version: Math.max(version, 3) };
}

/** The same replay with the prompts and answers of its steps, which are in order. */
export function withExchanges(replay: Replay, all: readonly (Exchange | StoredExchange)[]): Replay {
  const exchanges = exchangesThatFit(
    all.filter(({ step }) => step <= replay.steps),
    replay.actions.length,
  );
  return exchanges.length === 0 ? replay : { ...replay, exchanges, version: 4 };
}

/** The sentence that tells of a failure. */
export function failureText({ policy, step, reason }: Omit<ReplayFailure, "agent">, seed: number): string {
  return `The policy ${quote(policy)} failed at step ${step} of seed ${seed}: ${reason}`;
}

function rises(values: readonly number[]): boolean {
  return values.every((value, at) => at === 0 || value > values[at - 1]);
}

function checkParts({ policies, groups, steps, actions, hashes, fullActions }: Replay): void {
  const agentCount = policies.length;
  if (actions.length !== steps * agentCount) {
    throw new InputError(
      `The replay is damaged: it has ${actions.length} actions, not the ${steps * agentCount} of ${agentCount} agents in ${steps} steps.`,
    );
  }
  const isWhole =
    groups
      ?.flat()
      .sort((a, b) => a - b)
      .join() === [...policies.keys()].join();
  const isOnePolicy = (agents: number[]): boolean =>
    rises(agents) && agents.every((agent) => policies[agent] === policies[agents[0]]);
  if (groups && !(isWhole && groups.every(isOnePolicy))) {
    throw new InputError(
      "The replay is damaged: its groups must list each agent once, in order, with others of its policy.",
    );
  }
  const hashed = hashes.map((entry) => entry.step);
  if (hashed[0] !== 0 || hashed.at(-1) !== steps || !rises(hashed)) {
    throw new InputError(`The replay is damaged: its hashes must run in order from step 0 to step ${steps}.`);
  }
  const inside = fullActions.every((entry) => entry.step < steps && entry.agent < agentCount);
  if (!inside || !rises(fullActions.map((entry) => entry.step * agentCount + entry.agent))) {
    throw new InputError("The replay is damaged: its fullActions must be in order and within its steps and agents.");
  }
}

function checkLineups({ policies, steps, lineups }: Replay): void {
  if (lineups === undefined) return;
  const last = lineups[lineups.length - 1];
  const isInOrder = lineups[0].step === 0 && last.step <= steps && rises(lineups.map(({ step }) => step));
  // By agent. `instancesAt` would search every earlier lineup for each agent of each, which a large file makes slow.
  const started = policies.map(() => new Set<string>());
  const isWhole = lineups.every((lineup) => {
    if (lineup.policies.length !== policies.length || lineup.starts.length > policies.length) return false;
    for (const { policy, agents } of lineup.starts) {
      if (!rises(agents) || agents[agents.length - 1] >= policies.length) return false;
      for (const agent of agents) started[agent].add(policy);
    }
    return lineup.policies.every((spec, agent) => started[agent].has(spec));
  });
  if (isInOrder && isWhole && last.policies.every((spec, agent) => spec === policies[agent])) return;
  throw new InputError(
    "The replay is damaged: its lineups must run in order from step 0, start a policy for every agent, and end with its policies.",
  );
}

function checkExchanges({ policies, steps, exchanges = [] }: Replay): void {
  const isInside = ({ step, agents }: StoredExchange, at: number): boolean =>
    step <= steps &&
    step >= (exchanges[at - 1]?.step ?? 0) &&
    rises(agents) &&
    agents[agents.length - 1] < policies.length;
  if (exchanges.every(isInside)) return;
  throw new InputError("The replay is damaged: its exchanges must be in order and within its steps and agents.");
}

/** Returns `data` as a replay if it has a replay's form, without playing it. */
export function checkReplay(data: unknown): Replay {
  checkFormat({ what: "replay", name: REPLAY_FORMAT, version: REPLAY_VERSION }, data);
  const replay = parseInput("replay", schema, data);
  checkParts(replay);
  checkLineups(replay);
  checkExchanges(replay);
  if (replay.failure !== undefined && replay.failure.agent >= replay.policies.length) {
    throw new InputError(`The replay is damaged: its failure names agent ${replay.failure.agent}, which it lacks.`);
  }
  return replay;
}

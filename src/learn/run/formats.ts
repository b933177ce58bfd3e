import { z } from "zod";
import { isPlainObject } from "../../core/config.js";
import { InputError, within } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { filledLines } from "../../core/lines.js";
import { MAX_SEED } from "../../core/random.js";
import {
  checkFormat,
  checkSize,
  checkStored,
  checkStructure,
  checksumOf,
  type Format,
  jsonByLine,
  parseJson,
} from "../../core/stored-json.js";
import { findGame } from "../../games/registry.js";
import { CHECKPOINT, checkChecksum, checkPolicy } from "../../networks/policy-file.js";
import { encodingFor, TRAINED_POLICY } from "../../networks/trained-policy.js";
import { TrainingError } from "../algorithm.js";
import { findAlgorithm } from "../algorithms.js";
import { OPPONENT_POOL } from "../opponents/pool.js";
import { MOST_SCENARIOS } from "../scenarios.js";
import type { Checkpoint } from "./checkpoint.js";
import { ownContradiction } from "./consistency.js";
import { checkPlan, type RunPlan, resolveTuning, tunedKeys } from "./plan.js";
import type { MetricsLine } from "./record.js";

const PLAN: Format = { what: "run config", name: "marchland-run", version: 3 };
const METRICS: Format = { what: "line of metrics", name: "marchland-metrics", version: 1 };

const COUNT = z.int().min(0);
const KEYS = z.custom<Record<string, unknown>>(isPlainObject, "it must be a group of keys");
/** JSON writes NaN as null. */
const FIGURE = z.union([z.number(), z.null().transform(() => Number.NaN)]);
const FIGURES = z.record(z.string(), FIGURE);

const STORED_PLAN = z.strictObject({
  game: z.string(),
  algorithm: z.string(),
  seed: COUNT.max(MAX_SEED),
  imitate: z.string().nullable(),
  selfPlay: z.boolean().optional(),
  opponents: z.array(z.string()).optional(),
  validationSeeds: COUNT,
  settings: KEYS,
  config: KEYS,
  scenarios: z
    .array(z.strictObject({ name: z.string(), config: KEYS }))
    .min(2)
    .max(MOST_SCENARIOS)
    .optional(),
});

const STORED_CHECKPOINT = z.strictObject({
  round: z.int().min(1),
  totalSteps: COUNT,
  plan: STORED_PLAN,
  baselines: FIGURES,
  best: z.strictObject({ round: z.int().min(1), score: z.number(), policy: TRAINED_POLICY }),
  policy: TRAINED_POLICY,
  state: z.unknown(),
  pool: OPPONENT_POOL.optional(),
});

const STORED_LINE = z.object({
  round: z.int().min(1),
  seconds: z.number().min(0),
  totalSteps: COUNT,
  stage: z.string(),
  episodes: COUNT,
  steps: COUNT,
  score: FIGURE,
  figures: FIGURES,
  species: FIGURES.optional(),
  front: z.array(FIGURES).optional(),
  validation: z.object({ score: z.number(), exams: z.array(z.number()), rating: z.number().optional() }).optional(),
});

function stamped({ name, version }: Format, data: object): object {
  return { format: name, version, ...data };
}

function decode<Output>(format: Format, schema: z.ZodType<Output>, bytes: Uint8Array): Output {
  return unstamped(format, schema, parseJson(format.what, bytes));
}

function unstamped<Output>(format: Format, schema: z.ZodType<Output>, stored: unknown): Output {
  const { format: _, version, ...data } = checkFormat(format, stored);
  checkStored(format.what, z.object({ version: z.int().min(1) }), { version });
  return checkStored(format.what, schema, data);
}

/** Keys that are newer than the stored plan take their schema's defaults, which give the old behaviour. */
function resolvePlan({ scenarios, ...stored }: z.output<typeof STORED_PLAN>): RunPlan {
  const game = findGame(stored.game);
  const algorithm = findAlgorithm(stored.algorithm);
  const plan = {
    ...stored,
    ...resolveTuning({}, algorithm, [tunedKeys(stored)]),
    game: game.name,
    algorithm: algorithm.name,
    config: game.resolveConfig(stored.config),
    ...(scenarios && {
      scenarios: scenarios.map(({ name, config }) => ({ name, config: game.resolveConfig(config) })),
    }),
  };
  checkPlan(game, algorithm, plan);
  return plan;
}

export function encodePlan(plan: RunPlan): string {
  return `${JSON.stringify(stamped(PLAN, plan), null, 2)}\n`;
}

export function decodePlan(bytes: Uint8Array): RunPlan {
  return resolvePlan(decode(PLAN, STORED_PLAN, bytes));
}

function checkState({ algorithm }: RunPlan, state: unknown): unknown {
  return checkStored(CHECKPOINT.what, z.object({ state: findAlgorithm(algorithm).state }), { state }).state;
}

/** Refuses a checkpoint that could not be opened again, so that it never replaces one that can. */
export function encodeCheckpoint(checkpoint: Checkpoint): Uint8Array {
  const { round, totalSteps, plan, baselines, best, policy, state, pool } = checkpoint;
  try {
    const policies = { best: { ...best, policy: checkPolicy(best.policy) }, policy: checkPolicy(policy) };
    if (!z.validate(findAlgorithm(plan.algorithm).state, state)) checkState(plan, state);
    const rivals = pool && { pool: checkStored(CHECKPOINT.what, OPPONENT_POOL, pool) };
    const keys = stamped(CHECKPOINT, { round, totalSteps, plan, baselines, ...policies, state, ...rivals });
    const bytes = new TextEncoder().encode(jsonByLine({ ...keys, checksum: checksumOf(keys) }));
    checkSize(CHECKPOINT.what, bytes, LIMITS.trainingFileBytes);
    checkStructure(CHECKPOINT.what, bytes);
    return bytes;
  } catch (cause) {
    if (!(cause instanceof InputError)) throw cause;
    throw new TrainingError(`Round ${round} cannot be saved. ${cause.message}`, { cause });
  }
}

export function decodeCheckpoint(bytes: Uint8Array): Checkpoint {
  const keys = checkChecksum(parseJson(CHECKPOINT.what, bytes));
  const stored = unstamped(CHECKPOINT, STORED_CHECKPOINT, keys);
  const plan = resolvePlan(stored.plan);
  const game = findGame(plan.game);
  const selves = stored.pool?.members.flatMap(({ self }) => self?.policy ?? []) ?? [];
  for (const policy of [stored.policy, stored.best.policy, ...selves]) {
    encodingFor(game, policy, plan.config, game.shape(plan.config));
  }
  const checkpoint = { ...stored, plan, state: checkState(plan, stored.state), isVerified: keys.version !== 1 };
  const fault = ownContradiction(checkpoint);
  if (fault === undefined) return checkpoint;
  throw new InputError(`The checkpoint is damaged or was edited: ${fault}. Put back the file that the run wrote.`);
}

export function encodeMetrics(lines: readonly MetricsLine[]): string {
  return lines.map((line) => `${JSON.stringify(stamped(METRICS, line))}\n`).join("");
}

/** Damage after `savedRound`, or a last line that was cut short, ends the lines and is no error. */
export function decodeMetrics(bytes: Uint8Array, savedRound: number): MetricsLine[] {
  const lines: MetricsLine[] = [];
  for (const row of filledLines(bytes)) {
    try {
      lines.push(within(`line ${row.number}`, () => decode(METRICS, STORED_LINE, row.bytes)));
    } catch (error) {
      const isCutShort = !row.isEnded && ((error as Error).cause as Error)?.cause instanceof SyntaxError;
      if (isCutShort || (lines.at(-1)?.round ?? 0) >= savedRound) break;
      throw error;
    }
  }
  return lines;
}

// The lines of a season's records.jsonl. Each has one key, which says what it tells of.
import { z } from "zod";
import { checkStored, type Format } from "../../core/stored-json.js";

export const RECORDS_FORMAT: Format = { what: "season's record", name: "marchland-league-records", version: 1 };

const count = z.int().min(0);
/** It becomes part of a file's name. */
const word = z.string().regex(/^[\w-]+$/);
const keys = z.record(z.string(), z.unknown());

const TERMS = z.strictObject({
  game: z.string(),
  rulesVersion: count,
  /** As it was given, and with every default filled in. */
  config: keys,
  fullConfig: keys,
  limits: z.record(z.string(), z.number()),
  /** A checksum, so that the records hold no path of the machine. */
  readable: z.string(),
  allowState: z.boolean(),
  allowModels: z.strictObject({ models: z.array(z.string()), maxCalls: count, maxTokens: count }).optional(),
  isTrusted: z.boolean(),
  secretDigest: z.string(),
});

const ROSTER = z.strictObject({
  date: z.string(),
  terms: TERMS,
  entries: z.array(
    z.strictObject({ id: z.string(), name: z.string(), notes: z.string().optional(), refusal: z.string().optional() }),
  ),
  games: count.optional(),
  /** The entries whose failures in rated episodes no longer count or, if they have no such episode, whose check. */
  rechecks: z.array(z.string()),
});

const TASK = z.strictObject({
  id: word,
  kind: z.enum(["check", "solo", "team", "match"]),
  players: z.array(z.string()).readonly(),
  seats: z.array(z.int()).readonly(),
  sides: z.array(z.array(count).readonly()).readonly().optional(),
  draw: count.optional(),
});

const RESULT = z.strictObject({
  /** The id of a task of the last round. */
  task: z.string(),
  scores: z.array(z.number()).readonly(),
  steps: count,
  hash: word,
  failure: z
    .strictObject({
      kind: z.enum(["error", "timeout", "crash", "skipped"]),
      step: count,
      player: count,
      reason: z.string(),
      traceback: z.string().optional(),
    })
    .optional(),
});

const RECORD = z.strictObject({
  roster: ROSTER.optional(),
  /** Its tasks come before any is played, so that a later call finishes the very same round. */
  round: z.array(TASK).readonly().optional(),
  result: RESULT.optional(),
  /** The date. */
  ended: z.string().optional(),
});

/** All that decides how a season's episodes go, apart from who plays them. */
export type Terms = z.output<typeof TERMS>;
export type StoredRoster = z.output<typeof ROSTER>;
export type SeasonRecord = z.output<typeof RECORD>;

export function checkRecord(data: unknown): SeasonRecord {
  return checkStored(RECORDS_FORMAT.what, RECORD, data);
}

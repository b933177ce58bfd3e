import { isPlainObject } from "../core/config.js";
import { InputError } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import {
  checkFormat,
  checkSize,
  checkStored,
  checkStructure,
  checksumOf,
  type Format,
  jsonByLine,
  parseJson,
} from "../core/stored-json.js";
import { POLICY_FORMAT, POLICY_VERSION, TRAINED_POLICY, type TrainedPolicy } from "./trained-policy.js";

const POLICY: Format = { what: "trained policy", name: POLICY_FORMAT, version: POLICY_VERSION };

/** A checkpoint is a policy file too: it holds its run's latest policy under the key `policy`. */
export const CHECKPOINT: Format = { what: "checkpoint", name: "marchland-checkpoint", version: 4 };

/** Returns a checkpoint's keys, and refuses them if they do not match their checksum. Version 1 has none. */
export function checkChecksum(data: unknown): Record<string, unknown> {
  const { checksum, ...keys } = checkFormat(CHECKPOINT, data);
  if (checksum === undefined ? keys.version === 1 : checksum === checksumOf(keys)) return keys;
  throw new InputError(
    "The checkpoint is damaged or was edited: it does not match its checksum. Put back the file that the run wrote.",
  );
}

/** Returns `data` as a trained policy if it has that form, with its keys in their standard order. */
export function checkPolicy(data: unknown): TrainedPolicy {
  return checkStored(POLICY.what, TRAINED_POLICY, checkFormat(POLICY, data));
}

export function encodePolicy(policy: TrainedPolicy): Uint8Array {
  return new TextEncoder().encode(jsonByLine(checkPolicy(policy)));
}

/** Checks the limits alone, which is quick. */
export function checkPolicyExtent(bytes: Uint8Array): void {
  checkStructure(POLICY.what, bytes);
}

/** Reads the bytes of a run's best.json or checkpoint.json. */
export function decodePolicy(bytes: Uint8Array): TrainedPolicy {
  checkSize(POLICY.what, bytes, LIMITS.trainingFileBytes);
  const data = parseJson(POLICY.what, bytes);
  const isCheckpoint = isPlainObject(data) && data.format === CHECKPOINT.name;
  return checkPolicy(isCheckpoint ? checkChecksum(data).policy : data);
}

/** Input past one of these is refused before any work is done on it. Games add their own, such as map sizes. */
export const LIMITS = {
  steps: 1_000_000,
  batchEnvs: 16_384,
  batchBytes: 2_000_000_000,
  /** A config or a map, in bytes of a file or characters of a string. */
  textSize: 1_000_000,
  nesting: 16,
  modelFileBytes: 256_000_000,
  /** A trained policy, or any file of a training run. */
  trainingFileBytes: 256_000_000,
  replayFileBytes: 64_000_000,
  replayUnpackedBytes: 128_000_000,
} as const;

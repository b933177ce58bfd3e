/** Input past one of these is refused before any work is done on it. Games add their own, such as map sizes. */
export const LIMITS = {
  steps: 1_000_000,
  batchEnvs: 16_384,
  /** In the list from which episodes take their configs. */
  episodeConfigs: 100_000,
  batchBytes: 2_000_000_000,
  /** A config or a map, in bytes of a file or characters of a string. */
  textSize: 1_000_000,
  /** In a config: words, signs, runs of spaces and line ends. A whole map is one. */
  configTokens: 50_000,
  nesting: 16,
  /** In a stored file: room for a large population. A replay's `fullActions` are counted apart. */
  jsonValues: 5_000_000,
  modelFileBytes: 256_000_000,
  /** A trained policy, or any file of a training run. The largest network gives a checkpoint of about 55 MB. */
  trainingFileBytes: 128_000_000,
  /** As a file, and unzipped: room for every Empire seat to aim at every step. */
  replayFileBytes: 400_000_000,
  /** All of a replay but its `fullActions`. */
  replayRestBytes: 64_000_000,
  replayPageBytes: 160_000_000,
  /** In the actions of `fullActions`, where one that repeats counts once. */
  actionValues: 20_000_000,
} as const;

// What a sandbox is asked to be. All of it is plain data, which travels to workers and clusters.

/** For one entrant in one episode, and all of its processes together. */
export interface SandboxLimits {
  /** For one answer. */
  readonly stepSeconds: number;
  /** For all of its answers, and also for the processor time that it uses, between answers too. */
  readonly episodeSeconds: number;
  readonly memoryMegabytes: number;
  /** Each thread counts as one. */
  readonly processes: number;
  /** In each process. */
  readonly openFiles: number;
  readonly scratchMegabytes: number;
  /** For all that it prints, and also for each answer. */
  readonly outputMegabytes: number;
}

export const DEFAULT_LIMITS: SandboxLimits = {
  stepSeconds: 5,
  episodeSeconds: 60,
  memoryMegabytes: 512,
  processes: 64,
  openFiles: 256,
  scratchMegabytes: 64,
  outputMegabytes: 4,
};

export const MEGABYTE = 2 ** 20;

/** What is the same for every entrant of a league. */
export interface SandboxSettings {
  readonly limits: SandboxLimits;
  /** Paths that stay out of sight even inside a folder that is shown. The home folder always does. */
  readonly hidden?: readonly string[];
  /** The organiser's further paths to show, read-only and where they are. The `bin` of each joins PATH. */
  readonly readable?: readonly string[];
  /** Runs it without bubblewrap, so that nothing is hidden and only some limits hold. */
  readonly isTrusted?: boolean;
}

export interface SandboxOptions extends SandboxSettings {
  /** The entrant's own, in which it starts. */
  readonly folder: string;
  /** What the command needs beyond the system's folders and Node, shown read-only and where it is. */
  readonly runtime?: readonly string[];
}

export const ENTRANT_FOLDER = "/entrant";
export const SCRATCH_FOLDER = "/scratch";

/** Where the entrant finds its own folder. */
export function folderInside({ folder, isTrusted }: SandboxOptions): string {
  return isTrusted ? folder : ENTRANT_FOLDER;
}

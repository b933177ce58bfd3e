// The words for each broken limit.
import type { Fault } from "../../evaluate/ledger.js";
import type { SandboxLimits } from "./options.js";

export type Breach = Pick<Fault, "kind" | "reason">;

const WORDS: Readonly<Record<keyof SandboxLimits, string>> = {
  stepSeconds: "s for a step",
  episodeSeconds: "s for an episode",
  memoryMegabytes: "MB of memory",
  processes: "processes and threads",
  openFiles: "open files",
  scratchMegabytes: "MB of scratch space",
  outputMegabytes: "MB of output",
};

/** The kernel keeps some limits by refusing a call, and this is how programs report that. */
const REFUSALS: readonly (readonly [RegExp, keyof SandboxLimits])[] = [
  [/EMFILE|too many open files/i, "openFiles"],
  [/ENOSPC|EFBIG|SIGXFSZ|no space left on device|file too large/i, "scratchMegabytes"],
  [/EAGAIN|resource temporarily unavailable|can(no|')t fork|(start|create) (new|native|new OS) thread/i, "processes"],
  [/ENOMEM|MemoryError|cannot allocate memory|out of memory/i, "memoryMegabytes"],
];

export function limitText(limits: SandboxLimits, name: keyof SandboxLimits): string {
  return `${limits[name]} ${WORDS[name]} (${name})`;
}

/** `how` ends the sentence. */
export function breachOf(limits: SandboxLimits, name: keyof SandboxLimits, how = ""): Breach {
  const kind = name === "episodeSeconds" ? "timeout" : "crash";
  return { kind, reason: `It went over the limit of ${limitText(limits, name)}${how}.` };
}

/** An entrant's reason for failing, with the limit or the guard that its words point to, if they point to one. */
export function withLimit(reason: string, limits: SandboxLimits): string {
  const name = REFUSALS.find(([words]) => words.test(reason))?.[1];
  const ended = /[.!?]$/.test(reason) ? reason : `${reason}.`;
  if (name !== undefined)
    return reason.includes(`(${name})`) ? reason : `${ended} The limit is ${limitText(limits, name)}.`;
  const advice = "An entrant may write only in its scratch folder, which TMPDIR names.";
  return /EROFS|read-only file system/i.test(reason) && !reason.includes(advice) ? `${ended} ${advice}` : reason;
}

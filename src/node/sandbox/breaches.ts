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

/** Likewise for what a sandbox refuses outright. */
const GUARDS: readonly (readonly [RegExp, string])[] = [
  [/EROFS|read-only file system/i, "An entrant may write only in its scratch folder, which TMPDIR names."],
  [/ENOMEM|cannot allocate memory/i, "In a sandbox, shared memory must be a file in TMPDIR."],
  [/ENOSYS|function not implemented/i, "A sandbox refuses some system calls, such as memfd_create and shmget."],
  [
    /ENETUNREACH|ECONNREFUSED|EAI_AGAIN|network is unreachable|connection refused|name resolution/i,
    "A sandbox has no network.",
  ],
  [
    /\bexec: .*: not found|bad interpreter|required file not found/,
    "The interpreter in its #! line, or the loader that it was built for, is not where an entrant can see it.",
  ],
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
  const limit = name === undefined || reason.includes(`(${name})`) ? [] : [`The limit is ${limitText(limits, name)}.`];
  const guards = GUARDS.filter(([words, advice]) => words.test(reason) && !reason.includes(advice));
  const notes = [...limit, ...guards.map(([, advice]) => advice)];
  return notes.length === 0 ? reason : [/[.!?]$/.test(reason) ? reason : `${reason}.`, ...notes].join(" ");
}

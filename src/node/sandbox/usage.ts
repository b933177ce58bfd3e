// What processes use, from Linux's /proc. Any of them may end while it is being read.
import { readdirSync, readFileSync, statfsSync } from "node:fs";
import { sum } from "../../core/lists.js";

/** Fixed for programs, whatever the kernel's own clock. */
const CLOCK_TICKS_A_SECOND = 100;
/** So that empty files, which take the kernel's memory, count too. */
const BYTES_A_FILE = 1024;

export interface ProcessUsage {
  readonly threads: number;
  /** With that of the children that it has waited for. */
  readonly cpuSeconds: number;
  /** For which its living threads have waited for a processor. */
  readonly queuedSeconds: number;
  /** In memory or swapped out, without the pages of files on disk. */
  readonly bytes: number;
  /** The same, with each shared page split among those that share it. This is slow to find. */
  ownBytes(): number;
}

function read(path: string): string {
  try {
    return readFileSync(path, "latin1");
  } catch {
    return "";
  }
}

export function numberedIn(folder: string): string[] {
  try {
    return readdirSync(folder).filter((name) => /^\d+$/.test(name));
  } catch {
    return [];
  }
}

function bytesIn(text: string, fields: RegExp): number | undefined {
  const found = [...text.matchAll(fields)];
  return found.length === 0 ? undefined : 1024 * sum(found.map(([, kilobytes]) => Number(kilobytes)));
}

/** The fields from the third on. The second is a name, in which anything may stand. */
function statOf(folder: string): number[] {
  const stat = read(`${folder}/stat`);
  return stat
    .slice(stat.lastIndexOf(")") + 2)
    .split(" ")
    .map(Number);
}

function memoryOf(folder: string): Pick<ProcessUsage, "bytes" | "ownBytes"> | undefined {
  const status = read(`${folder}/status`);
  const pages = bytesIn(status, /^(?:RssAnon|RssShmem|VmSwap):\s+(\d+)/gm);
  if (pages === undefined) return undefined;
  const tables = bytesIn(status, /^VmPTE:\s+(\d+)/gm) ?? 0;
  function ownBytes(): number {
    const shares = read(`${folder}/smaps_rollup`);
    const own = shares.includes("Pss_Anon") ? bytesIn(shares, /^(?:Pss_Anon|Pss_Shmem|SwapPss):\s+(\d+)/gm) : pages;
    return (own ?? 0) + tables;
  }
  return { bytes: pages + tables, ownBytes };
}

/** How long a thread has waited for a processor, or 0 if the system does not tell. `folder` is its own in /proc. */
export function queuedSecondsOf(folder: string): number {
  return Number(read(`${folder}/schedstat`).split(" ")[1] ?? 0) / 1e9;
}

/** `folder` is the process's in /proc. */
export function usageOf(folder: string): ProcessUsage {
  const stat = statOf(folder);
  const threads = numberedIn(`${folder}/task`).map((thread) => `${folder}/task/${thread}`);
  let memory = memoryOf(folder);
  // A process whose first thread has ended shows its memory only under the others.
  for (const thread of threads) memory ??= memoryOf(thread);
  const cpuSeconds = sum(stat.slice(11, 15)) / CLOCK_TICKS_A_SECOND;
  const queuedSeconds = sum(threads.map(queuedSecondsOf));
  return { threads: stat[17] ?? 0, cpuSeconds, queuedSeconds, bytes: 0, ownBytes: () => 0, ...memory };
}

export function childrenOf(pid: number): number[] {
  const lists = numberedIn(`/proc/${pid}/task`).map((thread) => read(`/proc/${pid}/task/${thread}/children`));
  return (lists.join(" ").match(/\d+/g) ?? []).map(Number);
}

/** Of a process that is known to have one, also on a kernel that lists no children. */
export function firstChildOf(pid: number): number | undefined {
  const found = childrenOf(pid)[0] ?? numberedIn("/proc").find((other) => statOf(`/proc/${other}`)[1] === pid);
  return found === undefined ? undefined : Number(found);
}

/** What the file system at `path` holds. */
export function storedBytes(path: string): number {
  try {
    const { blocks, bfree, bsize, files, ffree } = statfsSync(path);
    return (blocks - bfree) * bsize + (files - ffree) * BYTES_A_FILE;
  } catch {
    return 0;
  }
}

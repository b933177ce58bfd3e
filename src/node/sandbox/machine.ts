// What this machine offers for a sandbox, and what to tell the organiser where that is not enough.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { release } from "node:os";
import { delimiter, join } from "node:path";
import { InputError } from "../../core/errors.js";
import { PROCESSORS } from "./seccomp.js";

export const NOBODY = 65534;
export const SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin";
const CLOSE_ON_EXEC = 0o2000000;

export interface Machine {
  readonly bwrap: string;
  /** Whether this bubblewrap can give a tmpfs a size. */
  readonly hasSize: boolean;
  /** Before Linux 5.14, the limit on processes counts all of the user's, in the sandbox or not. */
  readonly countsOwnProcesses: boolean;
  /** For root, whose entrants run as nobody: the programs for that, and maps that keep every id as it is. */
  readonly root?: { readonly unshare: string; readonly setpriv: string; readonly uids: string; readonly gids: string };
  /** Descriptors that this process inherited, and that its children would inherit in turn. */
  readonly inherited: readonly number[];
}

/** This machine cannot make a sandbox, which is no entrant's fault. */
export class SandboxError extends InputError {}

export function noSandbox(cause: string): SandboxError {
  const otherwise = "If you trust every entrant with your files and your network, run with --trust-entrants.";
  return new SandboxError(`Entrants cannot be put in a sandbox here. ${cause} ${otherwise}`);
}

/** The error for a sandbox that ended, with these words, before its command began. */
export function setupFailure(printed: string): SandboxError {
  const said = printed.trim().split("\n")[0].replace(/\.$/, "") || "it ended without a word";
  const isForbidden = /namespace|[ug]id.map|unshare|RTM_NEWADDR|mount proc|make \/ slave|pivot_root/i.test(said);
  const advice =
    " It needs user namespaces. In Docker, add --security-opt seccomp=unconfined --security-opt apparmor=unconfined" +
    " --security-opt systempaths=unconfined. On Ubuntu 24.04 or later, give bwrap an AppArmor profile that allows" +
    " userns, or run sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0. Elsewhere, set the sysctl" +
    " user.max_user_namespaces above 0.";
  return noSandbox(`Bubblewrap could not make one (${said}).${isForbidden ? advice : ""}`);
}

function find(program: string, path: string, advice: string): string {
  const folders = path.split(delimiter).filter((folder) => folder.startsWith("/"));
  const found = folders.map((folder) => join(folder, program)).find((file) => existsSync(file));
  if (found === undefined) throw noSandbox(`There is no ${program} on PATH. ${advice}`);
  return found;
}

/** The ranges of ids that exist here, each as its first and its count. */
function idRanges(map: string): number[][] {
  const lines = existsSync(map) ? readFileSync(map, "utf8").matchAll(/(\d+) +\d+ +(\d+)/g) : [];
  return [...lines].map(([, first, count]) => [Number(first), Number(count)]);
}

function rootsWay(help: string): Machine["root"] {
  const maps = [idRanges("/proc/self/uid_map"), idRanges("/proc/self/gid_map")];
  const hasNobody = maps.every((map) => map.some(([first, count]) => first <= NOBODY && NOBODY < first + count));
  // Without that user, this is the root of an ordinary user's container.
  if (process.getuid?.() !== 0 || !hasNobody) return undefined;
  if (!help.includes("--perms")) throw noSandbox("As root, it takes bubblewrap 0.5 or later. Run as another user.");
  const [uids, gids] = maps.map((map) => map.map(([first, count]) => `${first} ${first} ${count}\n`).join(""));
  const advice = "Install util-linux, or run as a user other than root.";
  return { unshare: find("unshare", SYSTEM_PATH, advice), setpriv: find("setpriv", SYSTEM_PATH, advice), uids, gids };
}

function isInherited(descriptor: number): boolean {
  try {
    const flags = /^flags:\s+(\d+)/m.exec(readFileSync(`/proc/self/fdinfo/${descriptor}`, "utf8"))?.[1] ?? "0";
    return (Number.parseInt(flags, 8) & CLOSE_ON_EXEC) === 0;
  } catch {
    return false;
  }
}

function helpOf(bwrap: string): string {
  try {
    return execFileSync(bwrap, ["--help"], { encoding: "utf8", stdio: "pipe" });
  } catch (error) {
    throw noSandbox(`${bwrap} does not run (${(error as Error).message.split("\n")[0]}). Install bubblewrap again.`);
  }
}

function examine(path: string): Machine {
  if (process.platform !== "linux") {
    throw noSandbox("The sandbox needs Linux. On macOS use a Linux virtual machine, and on Windows use WSL 2.");
  }
  if (!PROCESSORS.includes(process.arch)) throw noSandbox(`The sandbox needs ${PROCESSORS.join(" or ")}.`);
  const bwrap = find("bwrap", path, "Install bubblewrap, as with sudo apt install bubblewrap, or from conda-forge.");
  const help = helpOf(bwrap);
  const [major, minor] = release().split(".").map(Number);
  return {
    bwrap,
    hasSize: help.includes("--size"),
    countsOwnProcesses: major > 5 || (major === 5 && minor >= 14),
    root: rootsWay(help),
    inherited: readdirSync("/proc/self/fd").map(Number).filter(isInherited),
  };
}

const examined = new Map<string, Machine>();

/** Throws SandboxError if it can have no sandbox. */
export function thisMachine(): Machine {
  const path = process.env.PATH ?? SYSTEM_PATH;
  const machine = examined.get(path) ?? examine(path);
  examined.set(path, machine);
  return machine;
}

// Starts an entrant in a sandbox. docs/reference/sandbox.md says what that keeps out.
import { type ChildProcess, spawn } from "node:child_process";
import { closeSync, openSync, writeFileSync } from "node:fs";
import { behindGate, type Command, cleanEnvironment, GATE, type Launch, openGate, pipeOf } from "./launch.js";
import { type Machine, NOBODY, noSandbox, SYSTEM_PATH, setupFailure, thisMachine } from "./machine.js";
import { mountArguments } from "./mounts.js";
import { ENTRANT_FOLDER, MEGABYTE, type SandboxOptions, SCRATCH_FOLDER } from "./options.js";
import { seccompFilter } from "./seccomp.js";
import { firstChildOf, numberedIn, storedBytes, usageOf } from "./usage.js";

/** Bubblewrap reads its options from a descriptor, since the entrant can see its command line. */
const OPTIONS = GATE + 1;
const FILTER = GATE + 2;
/** Bubblewrap's own process may count, and the watcher must be able to see one too many. */
const SPARE_THREADS = 2;

function optionsFor(options: SandboxOptions, { root, hasSize }: Machine): string[] {
  const scratchBytes = Math.ceil(options.limits.scratchMegabytes * MEGABYTE);
  return [
    ...["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"],
    ...["--hostname", "sandbox", "--new-session", "--die-with-parent", "--seccomp", String(FILTER)],
    ...["--cap-drop", "ALL"],
    ...(root ? ["SETUID", "SETGID", "SETPCAP"].flatMap((name) => ["--cap-add", `CAP_${name}`]) : ["--unshare-user"]),
    ...(root ? ["--perms", "1777"] : []),
    ...(hasSize ? ["--size", String(scratchBytes)] : []),
    ...["--tmpfs", SCRATCH_FOLDER, ...mountArguments(options), "--chdir", ENTRANT_FOLDER],
  ];
}

/**
 * Bubblewrap alone would leave root's entrant the owner of root's files and devices, and free of the limit on processes.
 * So root makes the user namespace first, with every id in it, and becomes nobody once the mounts are made.
 */
function commandLine(inside: readonly string[], { bwrap, root }: Machine): string[] {
  const sandbox = [bwrap, "--args", String(OPTIONS)];
  if (root === undefined) return [...sandbox, ...inside];
  const awaitMaps = `echo unmapped >&${GATE} && read -r _ <&${GATE} && exec "$@"`;
  const nobody = [`--reuid=${NOBODY}`, `--regid=${NOBODY}`, "--clear-groups", "--inh-caps=-all", "--bounding-set=-all"];
  return [root.unshare, "--user", "/bin/sh", "-c", awaitMaps, "sh", ...sandbox, root.setpriv, ...nobody, ...inside];
}

function spawnAlone(line: readonly string[], command: Command, env: NodeJS.ProcessEnv, machine: Machine): ChildProcess {
  const stdio: Command["stdio"][number][] = [...command.stdio, "pipe", "pipe", "pipe"];
  // Node cannot close a descriptor for its child, but it can put another in its place.
  const nothing = openSync("/dev/null", "r");
  for (const descriptor of machine.inherited) stdio[descriptor] ??= nothing;
  try {
    const filled = Array.from(stdio, (each) => each ?? "ignore");
    return spawn(line[0], line.slice(1), { cwd: "/", env, stdio: filled, detached: true });
  } finally {
    closeSync(nothing);
  }
}

function attempt(action: () => void): void {
  try {
    action();
  } catch {
    // The process has ended, which is reported by itself.
  }
}

function mapIds(pid: number | undefined, { root }: Machine): void {
  try {
    writeFileSync(`/proc/${pid}/uid_map`, root?.uids ?? "");
    writeFileSync(`/proc/${pid}/gid_map`, root?.gids ?? "");
  } catch (error) {
    throw setupFailure((error as Error).message);
  }
}

function initOf(bwrap: number): number | undefined {
  const init = firstChildOf(bwrap);
  if (numberedIn(`/proc/${init}/root/proc`).length > 0) return init;
  throw noSandbox("Its processes cannot be seen in /proc, so no limit on their memory would hold.");
}

/** Throws SandboxError if this machine can have no sandbox. */
export function launchSandboxed(command: Command, options: SandboxOptions): Launch {
  const machine = thisMachine();
  const { limits } = options;
  const inside = behindGate(command, limits, machine.countsOwnProcesses ? limits.processes + SPARE_THREADS : undefined);
  const env = cleanEnvironment(command, options, SCRATCH_FOLDER, SYSTEM_PATH);
  const bwrapOptions = `${optionsFor(options, machine).join("\0")}\0`;
  const child = spawnAlone(commandLine(inside, machine), command, env, machine);
  const { pid = Number.NaN } = child;
  const exited = new Promise((resolve) => child.on("exit", resolve).on("error", resolve));
  const hasExited = (): boolean => child.exitCode !== null || child.signalCode !== null;
  // If the machine runs out of memory between two looks of the watcher, the kernel ends an entrant first.
  attempt(() => writeFileSync(`/proc/${pid}/oom_score_adj`, "1000"));
  const send = (to: number, data: string | Buffer): unknown =>
    pipeOf(child, to)
      ?.on("error", () => undefined)
      .end(data);
  send(OPTIONS, bwrapOptions);
  send(FILTER, seccompFilter());

  /** The sandbox's first process, which is bubblewrap's. All the others end with it. */
  let init: number | undefined;
  let isKilled = false;
  function prepare(word: string): void {
    if (isKilled) throw new Error("It was stopped");
    if (word === "unmapped") mapIds(pid, machine);
    else init = initOf(pid);
  }

  async function start(): Promise<void> {
    let complaint = "";
    const errors = pipeOf(child, 2);
    const listen = (text: unknown): string => (complaint += text);
    const silent = new Promise((resolve) => errors?.on("data", listen).on("close", resolve));
    const isOpen = await openGate(child, command.command, prepare).catch((error: Error) => {
      throw child.pid === undefined ? setupFailure(error.message) : error;
    });
    if (isOpen) return void errors.off("data", listen);
    await silent;
    throw isKilled ? new Error("It was stopped") : setupFailure(complaint);
  }

  const started = start();
  return {
    process: child,
    started,
    signal(name) {
      const own = init === undefined || hasExited() ? undefined : firstChildOf(init);
      if (own !== undefined) attempt(() => process.kill(own, name));
    },
    async killAll() {
      isKilled = true;
      // Killed halfway, bubblewrap can leave a process that waits for ever. At the gate it ends by itself.
      const impatience = setTimeout(() => attempt(() => process.kill(-pid, "SIGKILL")), 2000);
      // Bubblewrap then ends last, so that nothing is left when this returns.
      if (init !== undefined && !hasExited()) attempt(() => process.kill(Number(init), "SIGKILL"));
      await exited;
      clearTimeout(impatience);
    },
    usage() {
      if (init === undefined || hasExited()) return undefined;
      const root = `/proc/${init}/root`;
      const entrants = numberedIn(`${root}/proc`).filter((each) => each !== "1");
      const processes = entrants.map((each) => usageOf(`${root}/proc/${each}`));
      return { processes, scratchBytes: storedBytes(root + SCRATCH_FOLDER) };
    },
  };
}

import { spawn } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Reaper } from "../policies/processes/reaper.js";
import { behindGate, type Command, cleanEnvironment, type Launch, openGate, spawned } from "./launch.js";
import type { SandboxOptions } from "./options.js";
import { childrenOf, usageOf } from "./usage.js";

function withDescendants(pid: number): number[] {
  return [pid, ...childrenOf(pid).flatMap(withDescendants)];
}

/** Starts an entrant with no sandbox, but with a clean environment, a scratch folder and the limits that still work. */
export function launchTrusted(command: Command, options: SandboxOptions): Launch {
  const scratch = mkdtempSync(join(tmpdir(), "marchland-scratch-"));
  const reaper = new Reaper(scratch);
  const hasShell = process.platform !== "win32";
  const [program, ...args] = hasShell ? behindGate(command, options.limits) : [command.command, ...command.args];
  const child = spawn(program, args, {
    cwd: options.folder,
    stdio: [...command.stdio, hasShell ? "pipe" : "ignore"],
    env: { ...cleanEnvironment(command, options, scratch, process.env.PATH ?? ""), ...reaper.mark },
    detached: hasShell,
  });
  const { pid } = child;
  if (pid !== undefined) reaper.adopt(pid);
  return {
    process: child,
    started: hasShell ? openGate(child, command.command).then(() => undefined) : spawned(child),
    signal: (name) => child.kill(name),
    async killAll() {
      child.kill("SIGKILL");
      await reaper.reap();
      await rm(scratch, { recursive: true, force: true }).catch(() => undefined);
    },
    usage() {
      if (pid === undefined || process.platform !== "linux") return undefined;
      return { processes: withDescendants(pid).map((each) => usageOf(`/proc/${each}`)) };
    },
  };
}

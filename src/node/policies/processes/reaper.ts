import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import type { Socket } from "node:net";

/**
 * Waits for the end of its input, and kills the process group that the input named. On Linux it also kills every process
 * whose environment has the variable $0, which finds those that have left the group. They may still be forking.
 * Then it removes the folder $1, if there is one.
 */
const SCRIPT = `
group=$(cat)
[ -n "$group" ] && kill -9 "-$group"
for round in 1 2 3 4 5; do
  marked=$(grep -ls "$0=" /proc/[0-9]*/environ | cut -d/ -f3)
  [ -n "$marked" ] && kill -9 $marked || break
done
[ -z "$1" ] || rm -rf "$1"`;

/** Kills what a policy started. It is a process of its own, so it acts even if this one is killed. Windows has none. */
export class Reaper {
  /** To add to the environment of whatever is to be killed. */
  readonly mark: Readonly<Record<string, string>>;
  private readonly shell: ChildProcess | undefined;
  private readonly ended: Promise<unknown> | undefined;

  constructor(scratchFolder = "") {
    const name = `MARCHLAND_OWNER_${randomUUID().replaceAll("-", "")}`;
    this.mark = { [name]: "1" };
    if (process.platform === "win32") return;
    // Without this thread's environment, so that no other reaper kills it first.
    const env = { PATH: `${process.env.PATH}:/usr/bin:/bin` };
    const shell = spawn("/bin/sh", ["-c", SCRIPT, name, scratchFolder], {
      stdio: ["pipe", "ignore", "ignore"],
      detached: true,
      env,
    });
    this.shell = shell;
    this.ended = new Promise((resolve) => shell.on("exit", resolve).on("error", resolve));
    shell.unref();
    (shell.stdin as Socket | null)?.on("error", () => undefined).unref();
  }

  /** The group of a process that leads one. */
  adopt(pid: number): void {
    this.shell?.stdin?.write(String(pid));
  }

  async reap(): Promise<void> {
    this.shell?.ref();
    this.shell?.stdin?.end();
    await this.ended;
  }
}

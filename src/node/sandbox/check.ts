import { chmodSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { InputError, quote } from "../../core/errors.js";
import { Child } from "../policies/processes/child.js";
import { STARTING_SECONDS } from "../policies/processes/settings.js";
import { noSandbox } from "./machine.js";
import { DEFAULT_LIMITS, type SandboxSettings } from "./options.js";

/** Prints the first of its arguments that it cannot read, or else an empty line. */
const PROBE = 'for path; do [ -r "$path" ] || { echo "$path"; read -r _; }; done; echo; read -r _';

/** Makes a sandbox with these settings. If it cannot, it throws an InputError that says what to install or allow. */
export async function checkSandbox(settings: SandboxSettings = { limits: DEFAULT_LIMITS }): Promise<void> {
  const { readable = [], isTrusted } = settings;
  const missing = readable.find((path) => !existsSync(path));
  if (missing !== undefined) throw new InputError(`Entrants are to read ${quote(missing)}, but there is no such path.`);
  if (isTrusted) return;
  const folder = mkdtempSync(join(tmpdir(), "marchland-"));
  chmodSync(folder, 0o755);
  try {
    const unreadable = await probe(folder, settings, [process.execPath, ...readable.map((path) => resolve(path))]);
    if (unreadable === "") return;
    throw new InputError(
      `Entrants cannot read ${quote(unreadable)}. It must not be the root, the home folder or the league's own. ` +
        "If you are root, entrants run as the user nobody, so let everyone read it (chmod -R a+rX).",
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function probe(folder: string, settings: SandboxSettings, paths: readonly string[]): Promise<string> {
  const child = new Child<string>({
    command: "/bin/sh",
    args: ["-c", PROBE, "sh", ...paths],
    defaults: {},
    sandbox: { ...settings, limits: DEFAULT_LIMITS, folder },
    explain: (printed) => ({ detail: printed.trim() }),
  });
  child.output.setEncoding("utf8").on("data", (line: string) => child.answer(line.trim()));
  try {
    return await child.expect(STARTING_SECONDS);
  } catch (error) {
    await child.started.catch((cause) => (cause instanceof InputError ? Promise.reject(cause) : undefined));
    throw noSandbox(`A shell did not run in one. ${(error as Error).message}`);
  } finally {
    await child.stop("It has answered.");
  }
}

import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { shell, startShell, type Terminal } from "./projects.js";

/** Every step of `npm test` up to the tests themselves, which CI has run on the same bytes, and one file of those. */
const QUICK_TESTS = manifest.scripts.test.replace(/vitest run.*/, "npx vitest run src/cli/launcher.test.ts");

/** The same work, but less of it. */
function shortened(command: string): string {
  const oneGeneration = `${command.replace(/ --generations \d+/, "")} --generations 1`;
  if (/ train --resume\b/.test(command)) return oneGeneration;
  if (/ train empire\b/.test(command)) return `${oneGeneration} --tune validationSeeds=4`;
  if (/ train cogsguard\b/.test(command)) return `${command} --updates 1 --tune validationSeeds=1 --set maxSteps=200`;
  if (/ eval .*llm\?/.test(command)) return `${command.replace(/--seeds \S+/, "--seeds 0")} --set maxSteps=60`;
  return command.replace(/--seeds \S+/, "--seeds 0..1").replace(/\bnpm test$/, QUICK_TESTS);
}

/** Fetches the page of a command that serves one until it is stopped. */
async function servedPage(command: string, terminal: Terminal): Promise<string> {
  const server = startShell(command, terminal);
  try {
    for await (const line of createInterface(server.stdout)) {
      const address = line.match(/http:\S+/)?.[0];
      if (address !== undefined) return await (await fetch(address)).text();
    }
    throw new Error(`"${command}" ended without an address.`);
  } finally {
    if (server.pid !== undefined && server.exitCode === null) {
      process.kill(-server.pid, "SIGINT");
      await once(server, "close");
    }
  }
}

/** Runs a command of the manual, and checks that it did its work. */
export async function follow(command: string, terminal: Terminal): Promise<void> {
  if (/ play\b/.test(command)) expect(await servedPage(command, terminal)).toContain("<title>Marchland</title>");
  else
    expect(await shell(shortened(command), terminal)).toMatch(
      /npm test/.test(command) ? /passed/ : /cogsguard|empire|season \d/i,
    );
}

import { wholeNumber } from "../core/errors.js";
import { type Site, servePage } from "../node/server/server.js";
import type { Env } from "../runtime/env.js";
import { printJson, printLines, warnOfNoEffect } from "./output.js";
import { warnOfPolicies } from "./workers.js";

export interface ServeOptions {
  readonly port?: number;
  readonly open: boolean;
  readonly json?: boolean;
  readonly policy?: readonly string[];
  readonly timeout?: number;
}

const DEFAULT_PORT = 7420;
const LAST_PORT = 65_535;

function warnOfTimeout({ timeout }: ServeOptions): void {
  if (timeout !== undefined) warnOfNoEffect("--timeout", "only a policy file or a language model is timed");
}

async function announce(site: string | Site, port: number, fragment: string, options: ServeOptions): Promise<void> {
  const address = (await servePage(site, port)).address + fragment;
  if (options.json) printJson({ address });
  else printLines([`Marchland is at ${address}`, "Press Ctrl-C to stop."]);
  if (options.open && process.stdout.isTTY) {
    const { default: open } = await import("open");
    // The address is printed, so a machine without a browser loses nothing.
    await open(address).catch(() => undefined);
  }
}

/**
 * Serves a page until Ctrl-C, and opens it in the browser if a person is at the terminal.
 * Any `--policy` is first loaded for the game, the config and the agents of the env that `makeEnv` gives.
 */
export async function serve(page: string, fragment: string, options: ServeOptions, makeEnv?: () => Env): Promise<void> {
  const port = wholeNumber("The port", options.port ?? DEFAULT_PORT, 0, LAST_PORT);
  if (options.policy === undefined || makeEnv === undefined) {
    warnOfTimeout(options);
    return announce(page, port, fragment, options);
  }
  const [{ LiveGames }, { LiveSite }, { checkSomeonePlays }] = await Promise.all([
    import("../node/server/live-games.js"),
    import("../node/server/live-site.js"),
    import("../runtime/episode.js"),
  ]);
  const env = makeEnv();
  checkSomeonePlays(env, options.policy);
  const game = env.game.name;
  const teams = options.policy.map((spec) => ({ spec, size: env.agentCount }));
  const games = new LiveGames({ game, config: { ...env.config }, teams, timeout: options.timeout });
  const loaded = await games.load();
  warnOfPolicies(loaded);
  const lineups = loaded.map(({ members }) => members);
  if (lineups.flat().every(({ isBuiltIn }) => isBuiltIn)) warnOfTimeout(options);
  await announce(new LiveSite(page, { game, teams: lineups }, games), port, fragment, options).catch(async (error) => {
    await games.close();
    throw error;
  });
}

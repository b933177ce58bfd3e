import { hostname } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { InputError } from "../../../core/errors.js";
import type { EpisodeJob } from "../../../evaluate/episode-player.js";
import type { EntrantSettings } from "../../policies/entrants/settings.js";
import { loadUserGames } from "../../policies/user-games.js";
import { errorReply } from "../messages.js";
import { Worker } from "../worker.js";
import type { EngineSetup } from "./cluster.js";
import { codecFor } from "./lines.js";
import { Mirror } from "./policy-files.js";

const SIGN_OF_LIFE_MS = 1000;

/** Each entrant sees its own folder of the mirror, and no more of it. */
function movedInto({ root }: Mirror, { byId, sandbox, ...rest }: EntrantSettings): EntrantSettings {
  const moved = Object.entries(byId).map(([id, { folder, spec }]) => [id, { folder: join(root, folder), spec }]);
  return {
    ...rest,
    byId: Object.fromEntries(moved),
    sandbox: { ...sandbox, hidden: [...(sandbox.hidden ?? []), root] },
  };
}

/** Gives the function that does a job, with its paths moved to where the files that were sent now lie. */
async function startWorker(
  { setup, games }: EngineSetup,
  mirror: Mirror | undefined,
): Promise<(job: unknown) => unknown> {
  const locate = (spec: string): string => mirror?.locate(spec) ?? spec;
  process.env.MARCHLAND_GAMES = games.map(locate).join(delimiter);
  try {
    await loadUserGames();
    const teams = setup.teams.map(({ spec, size }) => ({ spec: locate(spec), size }));
    const callables = setup.callables && "file" in setup.callables ? { file: locate(setup.callables.file) } : undefined;
    const entrants = setup.kind === "episodes" && setup.entrants && mirror && movedInto(mirror, setup.entrants);
    const worker = new Worker({ ...setup, teams, callables, ...(entrants && { entrants }) });
    await worker.load();
    const moved = (job: EpisodeJob): EpisodeJob => ({
      ...job,
      lineup: { ...job.lineup, specs: job.lineup.specs.map(locate) },
    });
    return (job) => worker.run(setup.kind === "episodes" ? (job as EpisodeJob[]).map(moved) : job);
  } catch (cause) {
    // What loads on the driver and not here is the cluster's fault, and must not score 0 for it.
    if (!(cause instanceof InputError)) throw cause;
    const what = setup.teams.length > 0 ? "A policy" : "A game";
    throw new InputError(`${what} loads here, but not on the cluster's machine ${hostname()}: ${cause.message}`);
  }
}

/**
 * What a core of a cluster keeps running. It reads a setup and then jobs, a JSON line each, and writes a reply to
 * each job. Games are played on another thread, so that this one can write a blank line every second as a sign of
 * life, and can end as soon as its input does.
 */
export async function serveJobs(): Promise<void> {
  const lines = createInterface({ input: process.stdin }).on("close", () => process.exit());
  process.on("SIGTERM", () => process.exit());
  setInterval(() => process.stdout.write("\n"), SIGN_OF_LIFE_MS).unref();
  let given: EngineSetup | undefined;
  let mirror: Mirror | undefined;
  let worker: ReturnType<typeof startWorker> | undefined;
  for await (const line of lines) {
    if (given === undefined) {
      given = JSON.parse(line) as EngineSetup;
      mirror = given.files.sources.length + given.files.folders.length === 0 ? undefined : new Mirror(given.files);
      continue;
    }
    worker ??= startWorker(given, mirror);
    const codec = codecFor(given.setup);
    const reply = await worker.then(async (run) => ({ result: await run(codec.decode(line)) })).catch(errorReply);
    const text = codec.encode(reply);
    process.stdout.write(`${mirror?.conceal(text) ?? text}\n`);
  }
}

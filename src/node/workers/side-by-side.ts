// A trip to Python costs far more than a step, so episodes that are played side by side share their trips.
import type { EpisodeJob, EpisodePlayer } from "../../evaluate/episode-player.js";
import type { Played } from "../../evaluate/ledger.js";
import { ActionLog } from "../../runtime/action-log.js";
import type { Episode } from "../../runtime/episode.js";
import { PolicyError } from "../../runtime/policy-runner.js";
import { isBuiltIn } from "../../runtime/policy-spec.js";
import { recordSteps } from "../../runtime/replay-recorder.js";
import { faultOf } from "../policies/fault.js";
import { ProcessError } from "../policies/processes/process-error.js";

/** Plays a job in the env of a lane, and calls `afterStep` after each step. */
type Play = (job: EpisodeJob, lane: number, afterStep: (episode: Episode) => void) => Promise<Played>;

/** A module's episodes never overlap, since its top-level variables would then be shared. Exchanges need the journal. */
async function choose(player: EpisodePlayer, jobs: readonly EpisodeJob[]): Promise<boolean[]> {
  const lineups = jobs.map((job) =>
    player
      .groupsFor(job)
      .flatMap(({ definition }) => (isBuiltIn(definition) && !definition.readsText ? [] : [definition])),
  );
  const fit = new Set<unknown>();
  for (const definition of new Set(lineups.flat())) if (await definition.interleaves?.()) fit.add(definition);
  return lineups.map((lineup) => lineup.length > 0 && lineup.every((definition) => fit.has(definition)));
}

async function playLogged(play: Play, job: EpisodeJob, lane: number, player: EpisodePlayer): Promise<Played | null> {
  const log = new ActionLog(job.seed, job.lineup.seats.length);
  try {
    return await play(job, lane, ({ env }) => log.add(env.orders, 0));
  } catch (error) {
    // A process that hangs or dies takes all its episodes with it, and only playing them apart shows whose fault it is.
    if (!(error instanceof PolicyError) || (error.cause instanceof ProcessError && error.cause.isFatal)) return null;
    const { result } = error;
    const replay = result.replay ?? recordSteps(player.envFor(job, lane), job.seed, result, log.steps()).replay();
    return { result: { ...result, replay }, fault: faultOf(error) };
  }
}

/** Gives null for each episode that is still to be played on its own. Their teams have been loaded. */
export async function playSideBySide(
  player: EpisodePlayer,
  jobs: readonly EpisodeJob[],
  play: Play,
): Promise<(Played | null)[]> {
  const isChosen = await choose(player, jobs);
  return Promise.all(jobs.map((job, lane) => (isChosen[lane] ? playLogged(play, job, lane, player) : null)));
}

// What a worker thread does with its jobs.
import type { Game } from "../../core/game.js";
import { type EpisodeJob, EpisodePlayer, type Loaded } from "../../evaluate/episode-player.js";
import type { Played } from "../../evaluate/ledger.js";
import { EpisodeTracker } from "../../evaluate/report/tracker.js";
import { groupsFor, type Team, teamsOf } from "../../evaluate/seating.js";
import { findGame } from "../../games/registry.js";
import type { Episode } from "../../runtime/episode.js";
import { type Group, rosterOf } from "../../runtime/groups.js";
import { PolicyError } from "../../runtime/policy-runner.js";
import { type EntrantSettings, entrantOf } from "../policies/entrants/settings.js";
import { faultOf } from "../policies/fault.js";
import { loadLineup } from "../policies/policy-loader.js";
import { Activity, type Heartbeat } from "./heartbeat.js";
import { Journal } from "./journal.js";
import { type EpisodeSetup, PolicyFault } from "./messages.js";
import { playSideBySide } from "./side-by-side.js";
import type { ThreadData } from "./thread.js";

interface ThreadService {
  load(team: Team): Promise<Loaded>;
  perform(job: never): Promise<unknown>;
  performTogether?(jobs: readonly EpisodeJob[]): Promise<(Played | null)[]>;
}

function episodeService(
  game: Game,
  { configs, keeps, entrants }: EpisodeSetup,
  watchdog: Heartbeat,
  journal: Journal,
): ThreadService {
  const player = new EpisodePlayer(game, configs, ({ spec, size }) => loadLineup(game, spec, size));
  function load(team: Team, agent = 0): Promise<Loaded> {
    watchdog.enter(agent, Activity.Loading);
    return player.load(team);
  }
  /** A thread that replaces another has loaded nothing yet. */
  async function loadTeams({ lineup }: EpisodeJob): Promise<void> {
    for (const team of teamsOf(lineup)) if (!entrantOf(entrants, team.spec)) await load(team, team.agents[0]);
  }
  async function play(
    job: EpisodeJob,
    lane: number,
    afterStep: (episode: Episode) => void,
    onFailure?: (episode: Episode) => void,
    groups?: readonly Group[],
  ): Promise<Played> {
    const episode = player.start(job, { record: keeps.replay, watchdog, lane, groups });
    const tracker = keeps.track ? new EpisodeTracker(episode.env) : undefined;
    tracker?.sample();
    const result = await episode
      .play(() => {
        afterStep(episode);
        tracker?.sample();
      })
      .catch((error) => {
        onFailure?.(episode);
        throw error;
      });
    return { result: keeps.stats ? result : { ...result, stats: {} }, track: tracker?.track() };
  }
  function playAlone(job: EpisodeJob, groups: readonly Group[]): Promise<Played> {
    journal.begin(rosterOf(groups, job.lineup.seats.length));
    const keepExchanges = (episode: Episode): void => journal.addExchanges(episode.takeExchanges());
    function keepStep(episode: Episode): void {
      keepExchanges(episode);
      journal.record(episode.env, episode.noteChanges);
    }
    // The step that fails may have answers too.
    return play(job, 0, keepStep, keepExchanges, groups);
  }
  async function playEntrants(job: EpisodeJob, settings: EntrantSettings): Promise<Played> {
    watchdog.enter(0, Activity.Sandboxing);
    const { EpisodeEntrants } = await import("../policies/entrants/episode-entrants.js");
    const seated = new EpisodeEntrants(game, settings, job);
    async function loadAndPlay(): Promise<Played> {
      const fault = await seated.load();
      if (fault) throw new PolicyFault(fault);
      return playAlone(
        job,
        groupsFor(job.lineup, (team) => seated.lineupOf(team) ?? player.lineupOf(team)),
      );
    }
    const [outcome] = await Promise.allSettled([loadAndPlay()]);
    watchdog.enter(0, Activity.Sandboxing);
    const report = await seated.close();
    if (outcome.status === "fulfilled") return { ...outcome.value, ...report };
    const error = outcome.reason;
    if (!(error instanceof PolicyFault || error instanceof PolicyError)) throw error;
    throw new PolicyFault(seated.publishable(error instanceof PolicyError ? faultOf(error) : error.fault), report);
  }
  async function perform(job: EpisodeJob): Promise<Played> {
    await loadTeams(job);
    const hasEntrants = entrants && job.lineup.specs.some((spec) => entrantOf(entrants, spec));
    return hasEntrants ? playEntrants(job, entrants) : playAlone(job, player.groupsFor(job));
  }
  async function performTogether(jobs: readonly EpisodeJob[]): Promise<(Played | null)[]> {
    for (const job of jobs) await loadTeams(job);
    return playSideBySide(player, jobs, play);
  }
  return { load, perform, performTogether };
}

export async function serviceFor({ setup, journal }: ThreadData, heartbeat: Heartbeat): Promise<ThreadService> {
  const game = findGame(setup.game);
  if (setup.kind === "training") {
    // Threads that only play episodes start sooner without the learners' code.
    const { TrainingService } = await import("./training-service.js");
    return new TrainingService(game, setup, heartbeat);
  }
  if (setup.live !== undefined) {
    const { LiveService } = await import("./live-service.js");
    return new LiveService(game, setup, setup.live, heartbeat);
  }
  return episodeService(game, setup, heartbeat, new Journal(journal as SharedArrayBuffer));
}

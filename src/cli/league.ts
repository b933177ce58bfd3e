import { join } from "node:path";
import { DiskFullError, InputError } from "../core/errors.js";
import type { Game } from "../core/game.js";
import { counted, shellWord } from "../core/words.js";
import { hasFailed } from "../evaluate/league/field.js";
import type { LeagueResult } from "../evaluate/league/records.js";
import type { SiteSeason } from "../evaluate/league/site/site.js";
import { leagueConfig } from "../evaluate/league/tasks.js";
import { findGame } from "../games/registry.js";
import { prepareLeague } from "../node/league/league.js";
import { LeagueFolder, partOf } from "../node/league/league-folder.js";
import { publish, summarise } from "../node/league/seasons.js";
import { readSettings } from "../node/league/settings.js";
import { sandboxOf } from "../node/league/task-pool.js";
import { ModelError } from "../node/llm/model-error.js";
import { checkSandbox } from "../node/sandbox/check.js";
import { ClusterError } from "../node/workers/cluster/cluster.js";
import { workplaceOf } from "../node/workers/pool.js";
import { episodeBar } from "./episode-bar.js";
import { documentOf } from "./league-json.js";
import { failureLines, leagueLines } from "./league-text.js";
import { fail, printable, printJson, printLines, reportError, warn, warnOfNoEffect } from "./output.js";
import { PROGRAM } from "./program-name.js";
import { listenForStop, stopped } from "./stopping.js";
import { warnOfUnusedKeys } from "./unused-keys.js";

interface LeagueCommandOptions {
  readonly workers?: number;
  readonly cluster?: string;
  readonly trustEntrants?: boolean;
  readonly recheck?: boolean;
  readonly endSeason?: boolean;
  readonly newSeason?: boolean;
  readonly check?: string;
  readonly replay?: string;
  readonly force?: boolean;
  readonly json?: boolean;
}

/** It draws only on a terminal. Its total is an estimate, which each round's results may change. */
class Progress {
  readonly results: LeagueResult[] = [];
  private readonly bar = episodeBar();

  expect(owed: number): void {
    if (this.bar.isActive) this.bar.setTotal(this.results.length + owed);
    else this.bar.start(owed, 0);
  }

  advance(result: LeagueResult): void {
    this.results.push(result);
    this.bar.increment();
  }

  stop(): void {
    this.bar.stop();
  }
}

function adviceOn(game: Game, path: string, { standings, results, ended, number }: SiteSeason): string[] {
  const entrants = partOf(path, "entrants");
  if (ended !== undefined)
    return [`The site shows the season's seeds and replays. --new-season begins season ${number + 1}.`];
  if (standings.length === 0) {
    const starter = `${PROGRAM} new ${game.name} ${shellWord(join(entrants, "starter.ts"))}`;
    return [`Put a file or a folder for each entrant in ${entrants}, and run this again. To try it: ${starter}`];
  }
  const out = standings.filter(({ status }) => status !== "ok");
  return out.some(({ id }) => results.some((result) => hasFailed(result, id)))
    ? [
        "An entrant that is out plays again once it is changed. If the fault was this machine's, mend it and add --recheck.",
      ]
    : [];
}

function reportLoss(loss: unknown): void {
  if (loss instanceof ClusterError || loss instanceof ModelError) fail(loss.message);
  else reportError(loss);
}

async function playLeague(game: Game, path: string, options: LeagueCommandOptions): Promise<void> {
  const settings = readSettings(game, path);
  warnOfUnusedKeys(game, [{ source: settings.path, keys: settings.config }], {
    instead: { configs: [leagueConfig(game, settings.config)], reason: "a league seats the players itself" },
  });
  const workplace = workplaceOf(options);
  const isTrusted = options.trustEntrants === true;
  await checkSandbox(sandboxOf(settings, path, isTrusted));
  if (isTrusted) warn("--trust-entrants: Entrants run without a sandbox, and can do all that you can.");

  const folder = new LeagueFolder(path);
  const progress = new Progress();
  const play = prepareLeague(folder, {
    ...options,
    game,
    settings,
    workplace,
    isTrusted,
    signal: stopped,
    warn,
    onRound: (owed) => progress.expect(owed),
    onPlayed: (result) => progress.advance(result),
  });
  listenForStop();
  const loss: unknown = await play().catch((error) => error);
  progress.stop();
  const interrupted = loss !== undefined || stopped.aborted;
  if (loss !== undefined) reportLoss(loss);

  const seasons = folder.seasons.map((season) => summarise(game, season));
  const season = seasons[seasons.length - 1];
  let site: string | undefined;
  try {
    publish(folder, game, settings.title, seasons).forEach(warn);
    site = join(partOf(path, "site"), "index.html");
  } catch (error) {
    if (!(loss instanceof DiskFullError && error instanceof DiskFullError)) reportError(error);
  }

  const played = progress.results.length;
  const advice = interrupted ? [] : adviceOn(game, path, season).map(printable);
  if (options.json) {
    printJson(documentOf(game, settings.title, season, { played, interrupted, site }));
    if (season.standings.length === 0) for (const line of advice) console.error(line);
  } else
    printLines([
      ...leagueLines(settings.title, season, played),
      ...(site ? [printable(`The site is ${site}.`)] : []),
      ...advice,
    ]);
  const failures = failureLines(season, progress.results, (result) => folder.season.replayPath(result));
  for (const line of failures) console.error(line);
  if (interrupted) {
    console.error(
      `Stopped after ${counted(played, "episode")}. All that was finished is kept, and the same command goes on from there.`,
    );
  }
}

export async function leagueCommand(
  name: string,
  path: string | undefined,
  options: LeagueCommandOptions,
): Promise<void> {
  const game = findGame(name);
  const { check } = options;
  if (check !== undefined) {
    for (const flag of ["workers", "cluster"] as const) {
      if (options[flag] !== undefined) warnOfNoEffect(`--${flag}`, "--check plays one episode, on this machine");
    }
    return (await import("./league-check.js")).checkCommand(game, check, path, options);
  }
  if (path === undefined) {
    throw new InputError(`Name the league's folder, as in "league ${game.name} my-league", or an entry with --check.`);
  }
  if (options.replay !== undefined) warnOfNoEffect("--replay", "it saves the episode of --check");
  if (options.force) warnOfNoEffect("--force", "it replaces the file of --check --replay");
  return playLeague(game, path, options);
}

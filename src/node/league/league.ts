// One call of `marchland league`: it brings the season's roster up to date, and plays what is owed.
import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import type { Entry, LeagueResult, LeagueTask, Season } from "../../evaluate/league/records.js";
import { episodesOwed, nextRound } from "../../evaluate/league/rounds.js";
import type { Workplace } from "../workers/pool.js";
import { type FrozenEntry, freeze, readEntrants } from "./entrants.js";
import { type LeagueFolder, partOf } from "./league-folder.js";
import type { StoredRoster } from "./record-format.js";
import type { SeasonFolder } from "./season-folder.js";
import { SETTINGS_FILE, type Settings } from "./settings.js";
import { TaskPool } from "./task-pool.js";
import { conflictOf, rechecksFor, termsOf } from "./terms.js";

export interface LeagueOptions {
  readonly game: Game;
  readonly settings: Settings;
  readonly isTrusted: boolean;
  readonly workplace: Workplace;
  readonly endSeason?: boolean;
  readonly newSeason?: boolean;
  /** Whether entries that failures have put out get another try. */
  readonly recheck?: boolean;
  /** Stops the work, and keeps what is finished. */
  readonly signal: AbortSignal;
  warn(message: string): void;
  /** Hears before each round of about how many episodes are left, and then of the end of each. */
  onRound(owed: number): void;
  onPlayed(result: LeagueResult): void;
}

export function seasonOf(game: Game, folder: SeasonFolder): Season {
  return { game, config: folder.terms?.config ?? {}, rosters: folder.rosters };
}

function entryOf({ id, name, notes, refusal }: Entry): Entry {
  return { id, name, ...(notes !== undefined && { notes }), ...(refusal !== undefined && { refusal }) };
}

/** A folder's site shows all its seasons, so they share one game. */
function refuseOtherGame({ path, seasons }: LeagueFolder, game: Game): void {
  const other = seasons.find(({ terms, hasRated, ended }) => (hasRated || ended) && terms?.game !== game.name);
  if (other === undefined) return;
  throw new InputError(
    `${path}: This is a league of ${other.terms?.game}. Name that game, or give ${game.name} a folder of its own.`,
  );
}

function beginSeason(folder: LeagueFolder, { warn }: LeagueOptions): void {
  const { ended, number, rosters, hasRated } = folder.season;
  if (ended !== undefined) folder.beginSeason();
  // So a call that was killed can be given again as it was.
  else if (!hasRated || (number > 1 && rosters.length === 1)) {
    warn(`--new-season has no effect, since season ${number} is new and has not ended.`);
  } else throw new InputError(`Season ${number} has not ended. First run with --end-season, which reveals its seeds.`);
}

function refuseKnownSecret({ seasons, season }: LeagueFolder): void {
  const earlier = seasons.find((other) => other !== season && other.secret === season.secret);
  if (earlier === undefined) return;
  throw new InputError(
    `${season.secretPath}: This was the secret of season ${earlier.number}, so it is public. Give another, or delete the file.`,
  );
}

/** The settings to play under. A season that is to end is finished under its own, if the present ones do not fit it. */
function settingsFor(season: SeasonFolder, { game, settings, isTrusted, endSeason, warn }: LeagueOptions): Settings {
  const { ratedTerms, terms } = season;
  const now = termsOf(game, settings, isTrusted, season.secret);
  const conflict = ratedTerms && conflictOf(game, ratedTerms, now);
  if (terms === undefined || conflict === undefined) return settings;
  const place = settings.path ?? SETTINGS_FILE;
  if (!endSeason) {
    const undo = terms.rulesVersion === game.rulesVersion ? "Undo the change" : "Use the earlier Marchland";
    throw new InputError(
      `${place}: New results would not compare with those of season ${season.number}, since ${conflict}. ` +
        `${undo}, or run with --end-season and then with --new-season.`,
    );
  }
  warn(`${place}: Season ${season.number} ends under its own settings, since ${conflict}.`);
  const { config, limits, allowState, allowModels } = terms;
  return { ...settings, config, limits: { ...settings.limits, ...limits }, allowState, allowModels };
}

function owedIn(game: Game, season: SeasonFolder): readonly LeagueTask[] {
  const { unplayed } = season;
  return unplayed.length > 0 ? unplayed : nextRound(seasonOf(game, season));
}

async function playOwed(season: SeasonFolder, pool: TaskPool, options: LeagueOptions): Promise<void> {
  const { game, signal, onRound, onPlayed } = options;
  while (!signal.aborted) {
    const tasks = owedIn(game, season);
    if (tasks.length === 0) return;
    if (season.unplayed.length === 0) season.addRound(tasks);
    onRound(Math.max(tasks.length, episodesOwed(seasonOf(game, season))));
    await pool.play(tasks, (result, replay) => {
      season.addResult(result, replay);
      onPlayed(result);
    });
  }
}

/** Whether all that the last roster may still be owed is wanted under the next one too. */
function carriesOn(last: StoredRoster, { terms, games, entries }: Omit<StoredRoster, "date" | "rechecks">): boolean {
  const stays = ({ id, refusal }: Entry): boolean => refusal !== undefined || entries.some((entry) => entry.id === id);
  return isDeepStrictEqual(last.terms, terms) && last.games === games && last.entries.every(stays);
}

async function playSeason(folder: LeagueFolder, entries: FrozenEntry[], options: LeagueOptions): Promise<void> {
  const { game, settings, isTrusted, signal, warn } = options;
  const { season } = folder;
  const { secret, roster: last } = season;
  const terms = termsOf(game, settings, isTrusted, secret);
  const next = { terms, games: settings.games, entries: entries.map(entryOf) };
  const pool = new TaskPool({ ...options, entries, folder: folder.path, secret });
  try {
    const isCarriedOn = last !== undefined && carriesOn(last, next);
    // The same call again, after a kill, must not begin its checks once more.
    const isRechecking = isCarriedOn && last.rechecks.length > 0 && owedIn(game, season).length > 0;
    // A call that was cut short is finished first, so that a late entrant finds what an unbroken one would have left.
    if (isCarriedOn) await playOwed(season, pool, options);
    if (signal.aborted && last !== undefined) return;
    const rechecks = rechecksFor(seasonOf(game, season), last?.terms, terms, options.recheck === true && !isRechecking);
    if (options.recheck && !isRechecking && rechecks.length === 0) {
      warn("--recheck has no effect, since no failure has put an entrant out.");
    }
    if (isCarriedOn && rechecks.length === 0 && isDeepStrictEqual(last.entries, next.entries)) return;
    season.addRoster({ date: new Date().toISOString(), ...next, rechecks });
    await playOwed(season, pool, options);
  } finally {
    await pool.close();
  }
}

/**
 * Refuses what the folder cannot take, and freezes its entrants. What it returns plays the episodes that are owed. If
 * that rejects or is stopped, the folder holds all that was finished.
 */
export function prepareLeague(folder: LeagueFolder, options: LeagueOptions): () => Promise<void> {
  const { game, endSeason, signal, warn } = options;
  refuseOtherGame(folder, game);
  if (options.newSeason) beginSeason(folder, options);
  refuseKnownSecret(folder);
  const { season } = folder;
  const entrants = readEntrants(partOf(folder.path, "entrants"), (name) =>
    warn(`"${name}" is passed over, since it is a README, or the source or archive of another entrant.`),
  );
  if (season.ended !== undefined) {
    const isNew = entrants.some(({ id }) => !season.roster?.entries.some((entry) => entry.id === id));
    if (isNew || options.recheck) warn(`Season ${season.number} has ended, so nobody plays until --new-season.`);
    return async () => undefined;
  }
  const settings = settingsFor(season, options);
  const canPlay = (season.ratedTerms?.rulesVersion ?? game.rulesVersion) === game.rulesVersion;
  const entries = entrants.map((entrant) => freeze(entrant, partOf(folder.path, "entries")));
  return async () => {
    if (canPlay) await playSeason(folder, entries, { ...options, settings });
    if (!endSeason || signal.aborted) return;
    // It cannot be undone, and here it is more likely a slip, such as a mistyped folder.
    if (season.results.length === 0)
      warn(`--end-season has no effect, since nobody has played in season ${season.number}.`);
    else season.end(new Date().toISOString());
  };
}

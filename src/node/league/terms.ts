// Which changes a season can take. Its rated episodes must all be ones that the present terms would give too.
import { isDeepStrictEqual } from "node:util";
import { keysIn, valueAt } from "../../core/config.js";
import { quote } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import { checksumOf } from "../../core/stored-json.js";
import { Field, ratedPlayers, resultsOf } from "../../evaluate/league/field.js";
import type { Season } from "../../evaluate/league/records.js";
import { leagueConfig } from "../../evaluate/league/tasks.js";
import type { Terms } from "./record-format.js";
import { digestOf } from "./secret.js";
import type { Settings } from "./settings.js";

export function termsOf(game: Game, settings: Settings, isTrusted: boolean, secret: string): Terms {
  const { config, limits, readable, allowState, allowModels } = settings;
  const terms: Terms = {
    game: game.name,
    rulesVersion: game.rulesVersion,
    config,
    fullConfig: leagueConfig(game, config),
    limits: { ...limits },
    readable: checksumOf(readable),
    allowState,
    allowModels,
    isTrusted,
    secretDigest: digestOf(secret),
  };
  return JSON.parse(JSON.stringify(terms));
}

/** How the episodes themselves would differ, if they would. */
function gameChange(game: Game, before: Terms, now: Terms): string | undefined {
  if (before.game !== now.game) return `the game was ${before.game}`;
  if (before.rulesVersion !== now.rulesVersion) {
    return `the game's rules had version ${before.rulesVersion}, and now have version ${now.rulesVersion}`;
  }
  // A later release may know more keys.
  const configs = [before, now].map(({ fullConfig }) => ({ ...game.resolveConfig(fullConfig) }));
  for (const key of configs.flatMap(keysIn)) {
    const [was, is] = configs.map((config) => valueAt(config, key));
    if (isDeepStrictEqual(was, is)) continue;
    return typeof was === "object" || key === "map"
      ? `the config key "${key}" had another value`
      : `the config key "${key}" was ${quote(was)}, and is now ${quote(is)}`;
  }
  return undefined;
}

/** Each limit and cap that both have, with its two values. */
function limitsIn(before: Terms, now: Terms): { key: string; was: number; is: number }[] {
  const [old, present] = [before, now].map(
    ({ limits, allowModels }): Record<string, number | undefined> => ({
      ...limits,
      maxCalls: allowModels?.maxCalls,
      maxTokens: allowModels?.maxTokens,
    }),
  );
  return Object.entries(old).flatMap(([key, was]) => {
    const is = present[key];
    return was === undefined || is === undefined ? [] : [{ key, was, is }];
  });
}

/** What an entrant could do before and cannot now, if there is anything. */
function tightening(before: Terms, now: Terms): string | undefined {
  if (before.allowState && !now.allowState) return '"allowState" was true, and is now false';
  const model = before.allowModels?.models.find((name) => !now.allowModels?.models.includes(name));
  if (model !== undefined) return `the model ${quote(model)} was allowed`;
  const lowered = limitsIn(before, now).find(({ was, is }) => is < was);
  return lowered && `the limit "${lowered.key}" was ${lowered.was}, and is now ${lowered.is}`;
}

/** Why a season with rated episodes cannot go on under new terms, in words that follow "since". */
export function conflictOf(game: Game, before: Terms, now: Terms): string | undefined {
  return gameChange(game, before, now) ?? tightening(before, now);
}

/** The present entries whose failures in rated episodes may be owed to a limit that is now higher, or to the machine. */
function ratedRechecks(field: Field, isRaised: boolean, isAsked: boolean): string[] {
  const ids = new Set(field.entries.map(({ id }) => id));
  const hasFailures = (id: string): boolean => field.failuresOf(id, field.allGamesOf(id)).length > 0;
  return [...ids].filter((id) => hasFailures(id) && (isRaised || (isAsked && !field.isIn(id))));
}

/**
 * The entries that get another try. Any change of terms may let in those that failed their check, and so may whatever
 * made the organiser ask. Another game or tighter terms may also keep out those that passed and have played nothing since.
 */
export function rechecksFor(season: Season, before: Terms | undefined, now: Terms, isAsked: boolean): string[] {
  if (before === undefined) return [];
  const { game } = season;
  const results = resultsOf(season);
  const rated = ratedPlayers(results);
  const isHarder = (gameChange(game, before, now) ?? tightening(before, now)) !== undefined;
  const allowances = ({ limits, readable, allowState, allowModels, isTrusted }: Terms): unknown[] => [
    limits,
    readable,
    allowState,
    allowModels,
    isTrusted,
  ];
  const isOther = isAsked || !isDeepStrictEqual(allowances(before), allowances(now));
  const checks = results
    .filter(({ task, failure }) => task.kind === "check" && (isHarder || (isOther && failure !== undefined)))
    .map(({ task }) => task.players[0])
    .filter((id) => !rated.has(id));
  if (rated.size === 0) return checks;
  const isRaised = limitsIn(before, now).some(({ was, is }) => is > was);
  return [...checks, ...ratedRechecks(new Field(season), isRaised, isAsked)];
}

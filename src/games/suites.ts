// Apart from the games and their registry, so that neither the page nor the library carries any suite.

import type { DrillSuite } from "../core/drills.js";
import { InputError, quote } from "../core/errors.js";
import type { Game } from "../core/game.js";
import { matchName, suggest } from "../core/names.js";
import { type Suite, type SuiteTitle, versionedName } from "../core/suite.js";
import { DRILLS as COGSGUARD_DRILLS } from "./cogsguard/suites/drills.js";
import { SUITES as COGSGUARD } from "./cogsguard/suites/index.js";
import { DRILLS as EMPIRE_DRILLS } from "./empire/suites/drills.js";
import { SUITES as EMPIRE } from "./empire/suites/index.js";

const SUITES = new Map<string, readonly (Suite | DrillSuite)[]>([
  ["cogsguard", [...COGSGUARD, COGSGUARD_DRILLS]],
  ["empire", [...EMPIRE, EMPIRE_DRILLS]],
]);

export function hasCases(suite: SuiteTitle): suite is Suite {
  return "cases" in suite;
}

/** Every version of each. A user's game has none. */
export function suitesOf(game: Game): readonly (Suite | DrillSuite)[] {
  return SUITES.get(game.name) ?? [];
}

/** Without versions. */
export function suiteNamesOf(game: Game): string[] {
  return [...new Set(suitesOf(game).flatMap(({ name, alias }) => [name, alias ?? name]))];
}

function namesOf({ name, alias, version }: SuiteTitle): string[] {
  return (alias === undefined ? [name] : [name, alias]).flatMap((each) => [each, `${each}-v${version}`]);
}

/** `NAME` is the latest version, and `NAME-v1` that one. */
export function findSuite(game: Game, given: string): Suite | DrillSuite {
  const suites = suitesOf(game).toSorted((a, b) => b.version - a.version);
  const found = suites.find((suite) => matchName(given, namesOf(suite)) !== undefined);
  if (found) return found;
  if (suites.length === 0) throw new InputError(`${game.title} has no suites. Only the built-in games have them.`);
  const versions = suites.filter(({ name }) => matchName(given.replace(/v\d+\s*$/i, ""), [name]) !== undefined);
  const names = versions.length > 0 ? versions.map(versionedName) : suiteNamesOf(game);
  throw new InputError(`Unknown suite ${quote(given)} of ${game.title}. ${suggest(given, names)}`);
}

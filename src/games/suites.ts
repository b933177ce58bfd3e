// Apart from the games and their registry, so that neither the page nor the library carries any suite.
import { InputError, quote } from "../core/errors.js";
import type { Game } from "../core/game.js";
import { matchName, suggest } from "../core/names.js";
import { type Suite, type SuiteTitle, versionedName } from "../core/suite.js";
import { SUITES as COGSGUARD } from "./cogsguard/suites/index.js";
import { SUITES as EMPIRE } from "./empire/suites/index.js";

/** Drills have verdicts in place of scores, so only their title is here. */
const DRILLS: SuiteTitle = {
  name: "drills",
  version: 1,
  about: "Small drawn scenarios, one ability each. It says what a policy cannot do yet.",
};

const SUITES = new Map([
  ["cogsguard", [...COGSGUARD, DRILLS]],
  ["empire", [...EMPIRE, DRILLS]],
]);

export function hasCases(suite: SuiteTitle): suite is Suite {
  return "cases" in suite;
}

/** Every version of each. A user's game has none. */
export function suitesOf(game: Game): readonly SuiteTitle[] {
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
export function findSuite(game: Game, given: string): SuiteTitle {
  const suites = suitesOf(game).toSorted((a, b) => b.version - a.version);
  const found = suites.find((suite) => matchName(given, namesOf(suite)) !== undefined);
  if (found) return found;
  if (suites.length === 0) throw new InputError(`${game.title} has no suites. Only the built-in games have them.`);
  const versions = suites.filter(({ name }) => matchName(given.replace(/v\d+\s*$/i, ""), [name]) !== undefined);
  const names = versions.length > 0 ? versions.map(versionedName) : suiteNamesOf(game);
  throw new InputError(`Unknown suite ${quote(given)} of ${game.title}. ${suggest(given, names)}`);
}

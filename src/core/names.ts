import { distance } from "fastest-levenshtein";
import { InputError, quote } from "./errors.js";

const MOST_NAMES_LISTED = 20;
const LONGEST_COMPARED = 100;

/** `maxSteps`, `MaxSteps` and `max_steps` are one name. */
function fold(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

/** The entry of `names` that `given` spells, whatever its letter case, spaces, hyphens and underscores. */
export function matchName<Name extends string>(given: string, names: readonly Name[]): Name | undefined {
  const folded = fold(given);
  return names.find((name) => fold(name) === folded);
}

/** The entry of `names` that `given` is most likely a typo of, if any is close. */
function nearestName(given: string, names: readonly string[]): string | undefined {
  const typed = fold(given.slice(0, LONGEST_COMPARED));
  const [best] = names
    .map((name) => ({ name, edits: distance(typed, fold(name)) }))
    .filter(
      ({ name, edits }) => edits <= Math.max(2, name.length / 3) || (typed.length > 2 && fold(name).includes(typed)),
    )
    .sort((a, b) => a.edits - b.edits);
  return best?.name;
}

/** The sentences that follow "Unknown ...": the nearest valid name, and the valid ones. */
export function suggest(given: string, names: readonly string[]): string {
  if (names.length === 0) return "There are none here.";
  const nearest = nearestName(given, names);
  const more = names.length > MOST_NAMES_LISTED ? ", ..." : ".";
  const choices = `Choose from: ${names.slice(0, MOST_NAMES_LISTED).join(", ")}${more}`;
  return nearest === undefined ? choices : `Did you mean "${nearest}"? ${choices}`;
}

/** Like `matchName`, but refuses an unknown name. `what` is its kind, such as "game" or "policy". */
export function resolveName<Name extends string>(what: string, given: unknown, names: readonly Name[]): Name {
  const name = typeof given === "string" ? matchName(given, names) : undefined;
  if (name !== undefined) return name;
  throw new InputError(`Unknown ${what} ${quote(given)}. ${suggest(typeof given === "string" ? given : "", names)}`);
}

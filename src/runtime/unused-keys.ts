// Reads what a game says of the config keys that change nothing, for the command line and the page.
import type { Game, UnusedKeys } from "../core/game.js";
import { matchName } from "../core/names.js";
import { sourcesIn } from "./policy-spec.js";

/** What `unused` says of a key, or of a group that holds it. */
export function reasonFor(key: string, unused: UnusedKeys = {}): string | undefined {
  return Object.entries(unused).find(([name, reason]) => reason && `${key}.`.startsWith(`${name}.`))?.[1] || undefined;
}

/** The built-in policies that some specs name. Without specs, any of them may play. */
export function builtInPolicies(game: Game, specs: readonly string[] | undefined): string[] {
  const names = game.policies.map(({ name }) => name);
  return specs?.flatMap(sourcesIn).flatMap((source) => matchName(source, names) ?? []) ?? names;
}

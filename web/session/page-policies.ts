// The policies that the page runs itself: those that are built in, and the trained files that the user has opened.
import { InputError, quote, within } from "../../src/core/errors.js";
import type { Game } from "../../src/core/game.js";
import type { PolicyDefinition } from "../../src/core/policy.js";
import { trainedPolicy } from "../../src/networks/trained-policy.js";
import { bindParams, isPath, parsePolicySpec, resolvePolicy } from "../../src/runtime/policy-spec.js";
import { WEIGHTS } from "../../src/runtime/replay-page.js";
import type { Trained } from "./protocol.js";

/** A page that was exported with a replay holds the network of that replay's game alone. */
function builtInPolicy(game: Game, spec: string): PolicyDefinition {
  const definition = resolvePolicy(game, spec);
  if (definition.readsText)
    throw new InputError(
      `This page cannot run ${quote(spec)}, which plays in text. Give it to marchland play with --policy.`,
    );
  const weights: Readonly<Record<string, string>> | undefined = Reflect.get(globalThis, WEIGHTS);
  if (weights?.[game.name] !== "" || parsePolicySpec(definition.name).source !== "trained") return definition;
  throw new InputError(
    `This exported page does not have ${game.title}'s trained network. Run: marchland play ${game.name}`,
  );
}

export function findPolicy(game: Game, spec: string, trained: Trained): PolicyDefinition {
  const { source, params } = parsePolicySpec(spec);
  if (!isPath(source)) return builtInPolicy(game, spec);
  const stored = trained.get(source) ?? trained.get(source.replace(/^\.\//, ""));
  if (stored === undefined) {
    const remedy = /\.json$/i.test(source)
      ? "Drop a trained file on it"
      : "Give it to marchland play or marchland replay with --policy";
    throw new InputError(
      `This page does not have the policy file ${quote(spec)}. ${remedy}, or choose another policy.`,
    );
  }
  const definition = bindParams(game, trainedPolicy(game, source, "A trained network.", stored), params);
  return { ...definition, create: (setup) => within(source, () => definition.create(setup)) };
}

/** The same, with the refusal given back and not thrown. Without `trained`, it finds built-in policies alone. */
export function tryPolicy(game: Game, spec: string, trained: Trained = new Map()): PolicyDefinition | InputError {
  try {
    return findPolicy(game, spec, trained);
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** Whether a spec names a file. A replay's may be any text. */
export function isFile(spec: string): boolean {
  return isPath(spec.split("?")[0]);
}

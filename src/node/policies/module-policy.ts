import type { Game } from "../../core/game.js";
import type { PolicyDefinition } from "../../core/policy.js";
import { declaredSettings } from "./declared-settings.js";
import { exportsOf } from "./module-exports.js";
import { paramsSchema } from "./params-schema.js";

/** `paramNames` are the keys that follow the `?` of its spec. */
export function modulePolicy(
  game: Game,
  path: string,
  module: Record<string, unknown>,
  paramNames: readonly string[],
): PolicyDefinition {
  const { params, readsState, create, ...declared } = exportsOf(path, module);
  return {
    name: path,
    about: "A module.",
    params: paramsSchema(path, params, paramNames),
    readsState,
    ...declaredSettings(game, path, declared, params),
    create,
  };
}

import { keysIn } from "../../src/core/config.js";
import { mergeLayers } from "../../src/core/config-layers.js";
import { InputError } from "../../src/core/errors.js";
import { findGame } from "../../src/games/registry.js";
import { builtInPolicies, reasonFor } from "../../src/runtime/unused-keys.js";
import { type Choices, configOf, settingLayers, setupOf, withSeatsFilled } from "./choices.js";

/** A sentence for each setting that has no effect under either Play or Watch. */
export function unusedSettings(choices: Choices): string[] {
  const game = findGame(choices.game);
  try {
    const given = configOf(choices);
    const unused = [true, false].map((withPerson) => {
      const { config, lineup } = setupOf(withSeatsFilled(choices, withPerson));
      const usage = { given, policies: builtInPolicies(game, lineup), ignoresRewards: false };
      return game.unusedKeys?.(game.resolveConfig(config), usage);
    });
    return keysIn(mergeLayers("config", game.schema, settingLayers(choices))).flatMap((key) => {
      const [played, watched] = unused.map((each) => reasonFor(key, each));
      return played && watched ? `The key "${key}" has no effect, since ${played}.` : [];
    });
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

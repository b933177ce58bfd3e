// The part of the host that needs the whole engine. It is slow to load, so `main.ts` imports it only on demand.
import type { Observations } from "../../../core/game.js";
import type { Policy, PolicyDefinition, PolicySetup } from "../../../core/policy.js";
import type { SkillController } from "../../../core/skills.js";
import { findGame } from "../../../games/registry.js";
import { SKILLS_ENCODING } from "../../../networks/encodings.js";
import { readSpec } from "../../../runtime/policy-spec.js";
import { modulePolicy } from "../module-policy.js";
import { loadFile, runEpisode } from "../policy-loader.js";
import { loadUserGames } from "../user-games.js";
import type { Hosted } from "./hosted.js";

export async function packageModules(): Promise<Record<string, unknown>> {
  return (await import("../user-module.js")).packageModules({ runEpisode });
}

/** The skills stay outside, and their features come in place of observations. A busy agent's are all 0. */
function playOnFeatures(definition: PolicyDefinition, setup: PolicySetup): Policy {
  let features: readonly Observations[] = [];
  const skills: Pick<SkillController, "hasChoice" | "writeFeatures"> = {
    hasChoice: (slot) => features[slot].some((value) => value !== 0),
    writeFeatures: (slot, rows, at) => rows.set(features[slot], at),
  };
  const policy = definition.create({ ...setup, skills: skills as SkillController });
  return {
    act(rows, masks) {
      features = rows;
      return policy.act(rows, masks);
    },
  };
}

/** Loads a network, or else takes a `module` that has been imported, and reads the spec's `given` parameters for it. */
export async function loadWithEngine(
  gameName: string,
  path: string,
  given: Readonly<Record<string, string>>,
  module?: Record<string, unknown>,
): Promise<Hosted> {
  await loadUserGames();
  const game = findGame(gameName);
  const names = Object.keys(given);
  const definition = module ? modulePolicy(game, path, module, names) : await loadFile(game, path, names);
  const { readsState = false, readsFeatures } = definition;
  const { control = null, encoding = null, readParams } = readSpec(game, definition, given);
  return {
    facts: {
      params: null,
      takesParams: true,
      hasReadSpec: true,
      readsState,
      control,
      encoding: readsFeatures ? SKILLS_ENCODING : encoding,
    },
    create(setup) {
      const own = { ...setup, params: readParams() };
      return readsFeatures ? playOnFeatures(definition, own) : definition.create(own);
    },
  };
}

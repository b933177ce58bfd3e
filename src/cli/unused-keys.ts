// Warns of keys that a user gave and that change nothing. Games and algorithms say which those are.
import { isDeepStrictEqual } from "node:util";
import type { z } from "zod";
import { keysIn, valueAt } from "../core/config.js";
import { type ConfigLayer, mergeLayers } from "../core/config-layers.js";
import type { ConfigInput, Game, GameConfig } from "../core/game.js";
import type { TextGameOptions } from "../node/policies/text-game.js";
import { builtInPolicies, reasonFor } from "../runtime/unused-keys.js";
import { warnOfNoEffect } from "./output.js";

/** What a command does with a config. */
export interface Purpose {
  /** The specs that play. Without it, any policy may. */
  readonly policies?: readonly string[];
  /** The configs that the command plays in place of the given one, and why they differ from it. */
  readonly instead?: { readonly configs: readonly ConfigInput[]; readonly reason: string };
  readonly ignoresRewards?: boolean;
  /** The layers to warn of. The default is all. */
  readonly judged?: readonly ConfigLayer[];
  /** Takes the warnings, in place of standard error. */
  readonly report?: typeof warnOfNoEffect;
}

/** Why a key has no effect, or undefined if it has one. */
type Verdict = (key: string, isTyped: boolean) => string | undefined;

function agreeOn(key: string, first: unknown, second: unknown): boolean {
  return isDeepStrictEqual(valueAt(first, key), valueAt(second, key));
}

/** Asks for a verdict on each key that the layers leave in force. Only a file's keys are meant to be overridden. */
export function warnOfKeys(
  schema: z.ZodType,
  layers: readonly ConfigLayer[],
  verdict: Verdict,
  judged = layers,
  report = warnOfNoEffect,
): void {
  const merged = mergeLayers("config", schema, layers);
  for (const layer of judged) {
    const isTyped = layer.source === "--set" || layer.source === "--tune";
    const own = mergeLayers("config", schema, [layer]);
    for (const key of keysIn(own)) {
      const overridden = isTyped ? "a later option sets it again" : undefined;
      const reason = agreeOn(key, own, merged) ? verdict(key, isTyped) : overridden;
      if (reason !== undefined) report(`${layer.source}: The key "${key}"`, reason);
    }
  }
}

/** A key is unused only if it is so in every config that is played. */
export function warnOfUnusedKeys(game: Game, layers: readonly ConfigLayer[], purpose: Purpose): void {
  const { instead, ignoresRewards = false } = purpose;
  const given = mergeLayers("config", game.schema, layers);
  if (keysIn(given).length === 0) return;
  const usage = { given, ignoresRewards, policies: builtInPolicies(game, purpose.policies) };
  const asked = game.resolveConfig(given);
  const played = instead?.configs ?? [given];
  // There may be thousands, and the first mostly settles it.
  const resolved: GameConfig[] = [];
  let presets: readonly unknown[] | undefined;
  const isInAPreset = (key: string): boolean => {
    presets ??= Object.values(game.presets).map((preset) => game.resolveConfig(preset));
    return presets.some((preset) => agreeOn(key, asked, preset));
  };

  const verdict: Verdict = (key, isTyped) => {
    let firstReason: string | undefined;
    for (const [at, config] of played.entries()) {
      resolved[at] ??= game.resolveConfig(config);
      if (!agreeOn(key, asked, resolved[at])) continue;
      const reason = reasonFor(key, game.unusedKeys?.(resolved[at], usage));
      if (reason === undefined) return undefined;
      firstReason ??= reason;
    }
    // A file may list every key, as a stored config does.
    return !isTyped && isInAPreset(key) ? undefined : (firstReason ?? instead?.reason);
  };
  warnOfKeys(game.schema, layers, verdict, purpose.judged, purpose.report);
}

/** The purpose of a game in text, which plays `config`. */
export function textPurpose(config: GameConfig, { teammates, opponents }: TextGameOptions): Purpose {
  const policies = [teammates, opponents].filter((spec) => spec !== undefined);
  if (opponents === undefined) return { policies };
  return { policies, instead: { configs: [{ ...config }], reason: "the opponents take every other seat" } };
}

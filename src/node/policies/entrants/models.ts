// An entrant that is a language model runs none of its own code, so it plays outside the sandbox.
import { InputError, quote } from "../../../core/errors.js";
import type { Game } from "../../../core/game.js";
import { matchName } from "../../../core/names.js";
import type { PolicyDefinition } from "../../../core/policy.js";
import { parsePolicySpec } from "../../../runtime/policy-spec.js";
import { readEndpoint } from "../../llm/http.js";
import { loadModel } from "../../llm/llm-policy.js";
import { ModelError } from "../../llm/model-error.js";
import { paramsOf } from "../../llm/params.js";
import type { EntrantSettings } from "./settings.js";

const ENTRANTS_OWN = [
  "model",
  "prompt",
  "tools",
  "temperature",
  "reasoningEffort",
  "answerTokens",
  "historyTokens",
  "seating",
] as const;

/** `locate` gives the path of one of the entrant's files, and refuses any other. It is for one episode. */
export function loadEntrantModel(
  game: Game,
  spec: string,
  allowance: EntrantSettings["allowModels"],
  locate: (path: string) => string,
): PolicyDefinition {
  if (!allowance) throw new InputError("It is a language model, which this league does not allow (allowModels).");
  const { model, prompt } = paramsOf(spec);
  if (!allowance.models.includes(model))
    throw new InputError(
      `This league does not allow the model ${quote(model)}. Choose from: ${allowance.models.join(", ")}.`,
    );
  const query = new URLSearchParams();
  for (const [key, value] of Object.entries(parsePolicySpec(spec).params)) {
    const name = matchName(key, ENTRANTS_OWN);
    if (name === undefined)
      throw new InputError(`The parameter ${quote(key)} is the organiser's to set. Leave it out.`);
    query.set(name, value);
  }
  if (prompt !== undefined) query.set("prompt", locate(prompt));
  query.set("cache", allowance.cache ?? "off");
  for (const cap of ["maxCalls", "maxTokens"] as const)
    if (allowance[cap] !== undefined) query.set(cap, String(allowance[cap]));
  try {
    readEndpoint();
  } catch (cause) {
    throw new ModelError((cause as Error).message, { cause });
  }
  return loadModel(game, `llm?${query}`, true);
}

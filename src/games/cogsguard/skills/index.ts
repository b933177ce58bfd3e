import { InputError, quote } from "../../../core/errors.js";
import type { AimedAction } from "../../../core/game.js";
import { resolveName } from "../../../core/names.js";
import type { Skills } from "../../../core/skills.js";
import type { CogsGuardConfig } from "../config/schema.js";
import { CogsGuardSkills } from "./controller.js";
import { INPUTS } from "./features.js";
import { SKILLS } from "./list.js";

function checkTarget({ action, ...keys }: AimedAction): AimedAction {
  const given = Object.entries(keys).filter(([, value]) => value !== undefined);
  for (const [key] of given) resolveName("key", key, ["target"]);
  if (given.length === 0) return { action };
  if (given.length > 1) throw new InputError('"target" is given twice. Keep one.');
  if (action === 0) throw new InputError("The skill 0 (wait) takes no target. Use guard to wait at a place.");
  const [[, target]] = given;
  if (Array.isArray(target) && target.length === 2 && target.every(Number.isInteger)) {
    return { action, target: [...target] };
  }
  throw new InputError(
    `A target is [columns east, rows south] of the agent, as two whole numbers, not ${quote(target)}.`,
  );
}

export const skills: Skills<CogsGuardConfig> = {
  names: SKILLS.map(({ name }) => name),
  about: SKILLS.map(({ about }) => about),
  features: { inputs: INPUTS, cues: [] },
  checkTarget,
  create: (setup) => new CogsGuardSkills(setup),
};

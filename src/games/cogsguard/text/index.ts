// The only way into this folder, so that the page's build can leave all of it out.
import type { PolicyDefinition } from "../../../core/policy.js";
import type { GameText } from "../../../core/text.js";
import type { CogsGuardConfig } from "../config/schema.js";
import { commands } from "./commands.js";
import { CogsGuardText } from "./controller.js";
import { reader } from "./reader.js";
import { rules } from "./rules.js";

export const text: GameText<CogsGuardConfig> = { rules, commands, create: (setup) => new CogsGuardText(setup) };

export const TEXT_POLICIES: readonly PolicyDefinition[] = [reader];

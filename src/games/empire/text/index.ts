// The only way into this folder, so that the browser app's bundle can leave it out.
import type { PolicyDefinition } from "../../../core/policy.js";
import type { GameText } from "../../../core/text.js";
import type { EmpireConfig } from "../config/schema.js";
import { COMMANDS } from "./commands.js";
import { reader } from "./reader.js";
import { rulesText } from "./rules.js";
import { SeatText } from "./seat-text.js";

export const TEXT_POLICIES: readonly PolicyDefinition<EmpireConfig>[] = [reader];

export const text: GameText<EmpireConfig> = {
  readsState: true,
  rules: rulesText,
  commands: () => COMMANDS,
  create: (setup) => new SeatText(setup),
};

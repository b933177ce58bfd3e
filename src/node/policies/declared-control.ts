import { z } from "zod";
import { isPlainObject } from "../../core/config.js";
import { quote } from "../../core/errors.js";
import { matchName } from "../../core/names.js";
import type { PolicyDefinition } from "../../core/policy.js";
import { CONTROLS } from "../../core/skills.js";

/** A schema that is not a fixed group of keys may take any. */
function hasOwnControl(params: unknown): boolean {
  if (params instanceof z.ZodType && !(params instanceof z.ZodObject)) return true;
  const keys = params instanceof z.ZodObject ? params.shape : params;
  return isPlainObject(keys) && matchName("control", Object.keys(keys)) !== undefined;
}

/** What a user's `control` and `params` say. Code may have another use for the name, so no value is refused. */
export function declaredControl(
  path: string,
  declared: unknown,
  params: unknown,
): Required<Pick<PolicyDefinition, "takesControl" | "warnings">> & Pick<PolicyDefinition, "control"> {
  const control = typeof declared === "string" ? matchName(declared, CONTROLS) : undefined;
  const isUnknown = typeof declared === "string" && control === undefined;
  const warning = `${path}: Its control ${quote(declared)} has no effect. Choose from: ${CONTROLS.join(", ")}.`;
  return { control, takesControl: !hasOwnControl(params), warnings: isUnknown ? [warning] : [] };
}

import { BASIC_POLICIES } from "../../../core/basic-policies.js";
import type { PolicyDefinition } from "../../../core/policy.js";
import type { CogsGuardConfig } from "../config/schema.js";
import { TEXT_POLICIES } from "../text/index.js";
import { trained } from "../training/trained.js";
import { marshal } from "./marshal/index.js";
import { SCRIPTED_POLICIES } from "./scripted/index.js";

/** Every built-in policy that can play CogsGuard. */
export const POLICIES: readonly PolicyDefinition<CogsGuardConfig>[] = [
  ...BASIC_POLICIES,
  marshal,
  ...SCRIPTED_POLICIES,
  trained,
  ...TEXT_POLICIES,
];

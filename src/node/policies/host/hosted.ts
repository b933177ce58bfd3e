import type { Policy, PolicySetup } from "../../../core/policy.js";
import type { Facts } from "../processes/answers.js";

/** A policy that the host has loaded, with what its proxy must know. */
export interface Hosted {
  readonly facts: Facts;
  create(setup: PolicySetup): Policy;
}

import type { Policy, PolicyDefinition, PolicySetup } from "../../../../core/policy.js";
import type { CogsGuardConfig } from "../../config/schema.js";
import { noteOn } from "../../skills/notes.js";
import { Teams } from "../../skills/teams.js";
import { giveOrders } from "./orders.js";
import { type MarshalParams, params } from "./params.js";
import { TUNING, type Tuning } from "./tuning.js";

export function tunedMarshal(setup: PolicySetup<CogsGuardConfig>, tuning: Tuning): Policy {
  const teams = new Teams(setup, tuning);
  return {
    act(observations) {
      for (const team of teams.observe(observations)) giveOrders(team);
      return teams.members.map((member) => member.order);
    },
    notes: () => teams.members.map(noteOn),
  };
}

export const marshal: PolicyDefinition<CogsGuardConfig, MarshalParams> = {
  name: "marshal",
  about: "Our own team: it explores, mines, gears up, takes the map, then patrols it by the Clips' timetable.",
  params,
  create(setup) {
    // Node gives an object that starts with a spread a hidden class of its own, and would compile the policy again.
    const { miners, scouts, scramblers, guards } = setup.params;
    return tunedMarshal(setup, { miners, scouts, scramblers, guards, ...TUNING });
  },
};

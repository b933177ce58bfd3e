// An Empire policy that chooses skills: it settles and builds, and then raises an army and marches on the nearest capital.
//   marchland run empire --policy examples/policies/by-skills.ts
import type { Policy, PolicySetup } from "marchland";
import { decode, type View } from "marchland/empire";

export const control = "skills";

const LAND = ["claim_timber", "claim_grain", "claim_ore", "claim_plains"];
const BUILDINGS = ["build_barracks", "build_colony_barracks", "build_granary", "build_marketplace", "build_library"];
const TECHS = ["research_bronze_working", "research_archery", "research_iron_working"];

/** What it would like to do, best first. */
function wishes({ tiles, settlements, capital, stocks, units }: View): string[] {
  const recruit = stocks.wood >= 30 ? "raise_archer" : "raise_warrior";
  return [
    units.warrior + units.archer >= 14 ? "attack_capital_1" : "guard_front",
    ...(settlements >= 4 ? [recruit] : []),
    ...(tiles < 6 * settlements ? LAND : []),
    ...(capital.stage === "hut" ? ["upgrade_capital"] : []),
    ...["settle_forward", ...LAND, ...BUILDINGS, ...TECHS, "raise_worker", "collect_wood"],
  ];
}

export default function create(setup: PolicySetup): Policy {
  const idOf = (view: View): number => setup.shape.actions.indexOf(wishes(view).find(view.allows) ?? "wait");
  // It is called only when there is a choice to make.
  return { act: (observations, masks) => decode(setup, observations, masks).map(idOf) };
}

import { NONE } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import type { World } from "../state/world.js";
import { atLeastZero } from "../whole.js";

/** The gold that starting a tech costs. */
export function researchPrice({ rules, config }: World, seat: Seat, tech: number): number {
  return rules.techBases[tech] * atLeastZero(config.research.gold - seat.bonus.researchDiscount);
}

/** Science beyond a tech's price, or with no research under way, is lost. */
export function research(world: World, seat: Seat, science: number): void {
  const tech = seat.researching;
  if (tech === NONE) return;
  seat.science += science;
  if (seat.science < world.rules.scienceFor(tech)) return;
  world.setTechs(seat, seat.techs | (1 << tech));
  seat.researching = NONE;
  seat.science = 0;
}

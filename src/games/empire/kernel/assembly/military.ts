// As `rules/military.ts`.
import { Building } from "../../vocabulary";
import { Bonus, Setting } from "../layout";
import type { Seat } from "./seat";
import { built, remoteness, setting, tileOfRank } from "./tables";

export const FARTHER_THAN_ANY = 1 << 20;

export function defenceOf(seat: Seat, slot: i32): i32 {
  const settlement = seat.settlement(slot);
  const barracks = built(settlement.buildings, Building.Barracks) * setting(Setting.BarracksDefence);
  return setting(Setting.Defence) * (settlement.stage + 1) + barracks + seat.bonus(Bonus.Defence);
}

export function fullHealthOf(seat: Seat, slot: i32): i32 {
  return setting(Setting.HealthPerDefence) * defenceOf(seat, slot) + i32(slot === 0) * setting(Setting.CapitalHealth);
}

/** The least remoteness of an owner's settlements, or FARTHER_THAN_ANY. */
export function remotenessOf(seat: Seat, from: i32, owner: Seat): i32 {
  let least = FARTHER_THAN_ANY;
  for (let slot = 0; slot < owner.state.settlementCount; slot++) {
    least = min(least, remoteness(seat.index, from, owner.settlement(slot).tile));
  }
  return least;
}

export function nearestSettlementOf(seat: Seat, owner: Seat): i32 {
  return tileOfRank(seat.index, remotenessOf(seat, seat.capital.tile, owner));
}

import type { UnitKind } from "../vocabulary.js";
import { NONE } from "./fields.js";
import type { Settlement } from "./settlement.js";
import { Unit } from "./unit.js";

/** One soldier's or settlement's strike. `seat` and `victim` are seats, and `from` and `to` are tiles. */
export interface Strike {
  readonly seat: number;
  readonly from: number;
  readonly victim: number;
  readonly to: number;
  readonly damage: number;
  readonly isOnSettlement: boolean;
}

/** A unit is killed by a strike or with the settlement that it stands in, and disbanded when its seat is out. */
export type Fate = "killed" | "deserted" | "disbanded";

export interface Loss {
  readonly seat: number;
  readonly kind: UnitKind;
  readonly tile: number;
  readonly fate: Fate;
  /** The seat that caused it, or NONE. */
  readonly by: number;
}

export interface Fall {
  readonly seat: number;
  readonly tile: number;
  readonly isCapital: boolean;
  /** The seat that struck the last blow. */
  readonly by: number;
}

/**
 * Who struck whom in the latest turn, and what was lost. The state does not tell, so the rules note it here, but only
 * in a world that has been asked to keep one. It decides nothing.
 */
export class WarRecord {
  strikes: Strike[] = [];
  losses: Loss[] = [];
  falls: Fall[] = [];

  noteStrike(seat: number, from: number, target: Unit | Settlement, damage: number): void {
    const isOnSettlement = !(target instanceof Unit);
    this.strikes.push({ seat, from, victim: target.owner, to: target.tile, damage, isOnSettlement });
  }

  noteLoss({ owner, kind, tile }: Unit, fate: Fate, by = NONE): void {
    this.losses.push({ seat: owner, kind, tile, fate, by });
  }

  noteFall({ owner, tile, slot, struckBy }: Settlement): void {
    this.falls.push({ seat: owner, tile, isCapital: slot === 0, by: struckBy });
  }

  clear(): void {
    this.strikes = [];
    this.losses = [];
    this.falls = [];
  }
}

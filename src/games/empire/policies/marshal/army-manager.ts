import { affords } from "../../rules/formulas.js";
import { defenceOf, enemyTileOf, nearestSettlementOf } from "../../rules/military.js";
import { lacksOrder } from "../../skills/army.js";
import { nearestBarracks } from "../../skills/survey.js";
import { NONE, Order } from "../../state/fields.js";
import type { Seat } from "../../state/seat.js";
import { Act, isMilitary, UnitKind } from "../../vocabulary.js";
import { Manager } from "./manager.js";
import { Objective, type Tuning } from "./tuning.js";

const PERCENT = 100;

export const enum Stance {
  Guard,
  Defend,
  Attack,
}

/** Raises the army and leads it as one body. */
export class ArmyManager extends Manager {
  stance = Stance.Guard;
  /** The tile that the army is bound for. */
  target = NONE;
  /** A rival that is about to win. It is attacked in place of the one that the tuning picks. */
  quarry: Seat | undefined = undefined;
  private order = Order.Guard;
  /** The size of the largest rival army. */
  private threat = 0;
  /** The nearest rival soldier's tile, and the strength of all intruders. */
  private nearest = NONE;
  private intrusion = 0;

  /** Decides where the army belongs. The other methods go by what it finds. */
  surveys(tuning: Tuning): void {
    const { world, seat } = this;
    this.scout(tuning);
    const front = enemyTileOf(world, seat);
    if (front === NONE) return;
    const victim = this.quarry ?? this.victim(tuning, front);
    const prize = this.dares(tuning, victim) ? this.prizeOf(victim, tuning.objective) : NONE;
    const attacks = prize !== NONE;
    if (this.intrusion > 0 && !(attacks && this.stance === Stance.Attack)) {
      if (PERCENT * seat.strength >= tuning.sallyOdds * this.intrusion) {
        this.resolve(Stance.Defend, Order.March, this.nearest);
      } else if (PERCENT * seat.strength >= tuning.guardOdds * this.intrusion) {
        this.resolve(Stance.Defend, Order.Guard, this.homeOf(this.nearest));
      } else this.resolve(Stance.Defend, Order.Guard, seat.capital.tile);
    } else if (attacks) {
      this.resolve(Stance.Attack, tuning.objective === Objective.Hunt ? Order.Hunt : Order.March, prize);
    } else this.resolve(Stance.Guard, Order.Guard, this.homeOf(this.nearest === NONE ? front : this.nearest));
  }

  /** Gives the army its order, unless every soldier has it. */
  commands(tuning: Tuning): boolean {
    const { seat, order, target } = this;
    if (tuning.orderGap > 0 && this.ticksSinceOrder() < tuning.orderGap) return false;
    const goal = order === Order.Hunt ? NONE : target;
    for (let slot = 0; slot < seat.unitCount; slot++) {
      if (!lacksOrder(seat.units[slot], order, goal)) continue;
      if (order !== Order.Guard) return this.tries(Act.MoveUnitsAggressive, NONE, NONE, goal);
      return this.tries(Act.MoveUnitsDefensive, seat.settlements[seat.homes[target]].id);
    }
    return false;
  }

  /** Whether production should go to soldiers before anything else. */
  wantsSoldier(tuning: Tuning): boolean {
    const { world, seat } = this;
    const isBuildingUp = world.tick >= tuning.buildUpTick || this.intrusion > seat.strength;
    if (seat.army >= world.config.army.most) return false;
    if (PERCENT * seat.army >= Math.max(isBuildingUp ? PERCENT * tuning.fullArmy : 0, tuning.match * this.threat)) {
      return false;
    }
    const deficit = seat.upkeepOf(seat.army + 1) - seat.lastGoldRate;
    return seat.gold >= deficit * tuning.paidTurns && nearestBarracks(world, seat, this.target) !== NONE;
  }

  recruits(tuning: Tuning): boolean {
    const { world, seat } = this;
    const wantsArcher = PERCENT * seat.unitCounts.archers < tuning.archerPercent * seat.army;
    const { cost } = world.config.units.archer;
    if (wantsArcher && seat.wood >= cost.wood && !affords(seat, cost)) return false;
    const barracks = nearestBarracks(world, seat, this.target);
    return (
      (wantsArcher && this.tries(Act.SpawnSoldier, barracks, UnitKind.Archer)) ||
      this.tries(Act.SpawnSoldier, barracks, UnitKind.Warrior)
    );
  }

  private resolve(stance: Stance, order: Order, target: number): void {
    this.stance = stance;
    this.order = order;
    this.target = target;
  }

  private dares(tuning: Tuning, victim: Seat): boolean {
    const { world, seat } = this;
    const { most } = world.config.army;
    const isAttacking = this.stance === Stance.Attack;
    if (world.tick < tuning.attackTick || (!isAttacking && seat.army < Math.min(tuning.attackArmy, most))) return false;
    // A full army gains nothing by waiting while its quarry wins.
    if (victim === this.quarry && seat.army >= (isAttacking ? most >> 1 : most)) return true;
    const opposition = victim.strength + defenceOf(world, victim, victim.capital);
    return PERCENT * seat.strength >= (isAttacking ? tuning.holdOdds : tuning.attackOdds) * opposition;
  }

  private ticksSinceOrder(): number {
    const { world, seat } = this;
    const { attack, defend } = world.config.cooldowns;
    const attackedAt = seat.readyAt(Act.MoveUnitsAggressive) - attack;
    return world.tick - Math.max(attackedAt, seat.readyAt(Act.MoveUnitsDefensive) - defend);
  }

  /** The tile of the victim's settlement that an attack makes for, or NONE. */
  private prizeOf(victim: Seat, objective: Objective): number {
    const { world, seat } = this;
    if (objective === Objective.Capital) return victim.capital.tile;
    if (objective !== Objective.Land) return nearestSettlementOf(world, seat, victim);
    for (const other of world.seats) if (other.alive && other !== seat && other !== victim) return victim.capital.tile;
    const nearest = nearestSettlementOf(world, seat, victim);
    return nearest === victim.capital.tile && world.seats.length === 2 ? NONE : nearest;
  }

  private homeOf(tile: number): number {
    return this.seat.settlements[this.seat.homes[tile]].tile;
  }

  private scout(tuning: Tuning): void {
    const { seat } = this;
    const { homeDistances } = seat;
    this.threat = 0;
    this.nearest = NONE;
    this.intrusion = 0;
    for (const rival of this.world.seats) {
      if (rival === seat || rival.army === 0) continue;
      let intruders = 0;
      for (let slot = 0, count = rival.unitCount; slot < count; slot++) {
        const { kind, tile } = rival.units[slot];
        if (!isMilitary(kind)) continue;
        if (this.nearest === NONE || homeDistances[tile] < homeDistances[this.nearest]) this.nearest = tile;
        if (homeDistances[tile] <= tuning.alarm && this.world.settled[tile] === 0) intruders++;
      }
      this.threat = Math.max(this.threat, rival.army);
      this.intrusion += ((intruders * rival.strength) / rival.army) | 0;
    }
  }

  private victim(tuning: Tuning, front: number): Seat {
    const { seats, occupancy } = this.world;
    let index = occupancy.holders[front];
    for (let left = tuning.victim; left > 0; ) {
      index = (index + 1) % seats.length;
      if (seats[index].alive && index !== this.seat.index) left--;
    }
    return seats[index];
  }
}

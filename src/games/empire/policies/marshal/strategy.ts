import type { Move } from "../../rules/tick.js";
import { NONE, Result } from "../../state/fields.js";
import type { Seat } from "../../state/seat.js";
import type { World } from "../../state/world.js";
import { Act } from "../../vocabulary.js";
import { ArmyManager, type Stance } from "./army-manager.js";
import { BuildManager } from "./build-manager.js";
import { GrowthManager } from "./growth-manager.js";
import type { Tuning } from "./tuning.js";

/** The base strategy: it plays one seat by a tuning, with no look-ahead and no chance. It never changes the world. */
export class Strategy {
  readonly army: ArmyManager;
  private readonly building: BuildManager;
  private readonly growth: GrowthManager;
  private readonly world: World;
  private readonly seat: Seat;
  private readonly move: Move;
  /** Stocks and positions change only between turns, so it surveys once a turn, and rests once nothing is left to do. */
  private surveyedTurn = NONE;
  private rests = false;

  constructor(world: World, seat: Seat, move: Move) {
    this.army = new ArmyManager(world, seat, move);
    this.building = new BuildManager(world, seat, move);
    this.growth = new GrowthManager(world, seat, move);
    this.world = world;
    this.seat = seat;
    this.move = move;
  }

  /** Takes up a new position. */
  resume(stance: Stance): void {
    this.army.stance = stance;
    this.surveyedTurn = NONE;
  }

  /** Overwrites its move with what it does in this tick. */
  decide(tuning: Tuning): void {
    const { army, building, growth } = this;
    const { turn } = this.world;
    this.move.action = Act.Idle;
    if (this.seat.result !== Result.Undecided) return;
    if (turn !== this.surveyedTurn) {
      this.surveyedTurn = turn;
      army.surveys(tuning);
    } else if (this.rests) return;
    this.rests = !(
      army.commands(tuning) ||
      this.spends(tuning) ||
      growth.hires(tuning) ||
      building.builds(tuning) ||
      building.studies(tuning)
    );
  }

  private spends(tuning: Tuning): boolean {
    const { army, growth } = this;
    if (!army.wantsSoldier(tuning)) return growth.grows(tuning);
    return army.recruits(tuning) || (this.seat.production > tuning.spareProduction && growth.grows(tuning));
  }
}

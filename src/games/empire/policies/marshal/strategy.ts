import type { Move } from "../../rules/tick.js";
import { NONE, Result } from "../../state/fields.js";
import type { Seat } from "../../state/seat.js";
import type { World } from "../../state/world.js";
import { Act } from "../../vocabulary.js";
import { Builder } from "./builder.js";
import type { Doctrine } from "./doctrine.js";
import { General, type Stance } from "./general.js";
import { Steward } from "./steward.js";

/** The base strategy: it plays one seat by a doctrine, with no look-ahead and no chance. It never changes the world. */
export class Strategy {
  readonly general: General;
  private readonly builder: Builder;
  private readonly steward: Steward;
  private readonly world: World;
  private readonly seat: Seat;
  private readonly move: Move;
  /** Stocks and positions change only between turns, so it surveys once a turn, and rests once nothing is left to do. */
  private surveyedTurn = NONE;
  private rests = false;

  constructor(world: World, seat: Seat, move: Move) {
    this.general = new General(world, seat, move);
    this.builder = new Builder(world, seat, move);
    this.steward = new Steward(world, seat, move);
    this.world = world;
    this.seat = seat;
    this.move = move;
  }

  /** Takes up a new position. */
  resume(stance: Stance): void {
    this.general.stance = stance;
    this.surveyedTurn = NONE;
  }

  /** Overwrites its move with what it does in this tick. */
  decide(doctrine: Doctrine): void {
    const { general, builder, steward } = this;
    const { turn } = this.world;
    this.move.action = Act.Idle;
    if (this.seat.result !== Result.Undecided) return;
    if (turn !== this.surveyedTurn) {
      this.surveyedTurn = turn;
      general.surveys(doctrine);
    } else if (this.rests) return;
    this.rests = !(
      general.commands() ||
      (general.wantsSoldier(doctrine) ? general.recruits(doctrine) : steward.grows(doctrine)) ||
      steward.hires(doctrine) ||
      builder.builds(doctrine) ||
      builder.studies(doctrine)
    );
  }
}

import { TECHS } from "../rules/techs.js";
import { Result } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import { Stage } from "../vocabulary.js";

/** The potential is the mean of three shares: of the map, of the techs and of the stages. */
const TERMS = 3;

function potentialOf(seat: Seat): number {
  if (seat.result !== Result.Undecided) return 0;
  const progress = seat.techCount * Stage.Empire + seat.capital.stage * TECHS.length;
  return seat.tiles * TECHS.length * Stage.Empire + progress * seat.rules.board.tileCount;
}

/** Pays one seat its result when that is decided, plus the weighted change in its potential. */
export class Rewards {
  private readonly seat: Seat;
  /** As of the last step. Potentials are kept over a common denominator, and so are exact. */
  private potential = 0;
  private result = Result.Undecided;

  constructor(seat: Seat) {
    this.seat = seat;
  }

  refresh(): void {
    this.potential = potentialOf(this.seat);
    this.result = this.seat.result;
  }

  /** Writes the reward for the step that has just been played. */
  write(into: Float32Array, at: number): void {
    const { result, rules } = this.seat;
    const potential = potentialOf(this.seat);
    const paid = result === this.result ? 0 : Number(result === Result.Won) - Number(result === Result.Lost);
    const change = (potential - this.potential) / (TERMS * rules.board.tileCount * TECHS.length * Stage.Empire);
    into[at] = paid + rules.config.shaping * change;
    this.potential = potential;
    this.result = result;
  }
}

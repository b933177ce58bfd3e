// Two tunings against each other. Every call takes seeds that no earlier call has seen.
import type { ConfigInput } from "../../src/core/game.js";
import { mean, sum } from "../../src/core/lists.js";
import type { Tuning } from "../../src/games/empire/policies/marshal/tuning.js";
import { scoreOf } from "../../src/games/empire/rules/endings.js";
import { ENDING_NAMES, Tally } from "../../src/games/empire/state/fields.js";
import type { Seat } from "../../src/games/empire/state/seat.js";
import type { World } from "../../src/games/empire/state/world.js";
import { UnitKind } from "../../src/games/empire/vocabulary.js";
import { basePlayer, Games } from "./games.js";

const percent = (part: number, whole: number): string => `${Math.round((100 * part) / Math.max(1, whole))}%`;

/** What a strategy was seen to do, since its name says only how its search began. */
class Habits {
  private games = 0;
  private warriors = 0;
  private archers = 0;
  private readonly wins = ENDING_NAMES.map(() => 0);

  add(world: World, seat: Seat): void {
    this.games++;
    this.warriors += seat.tally(Tally.Raised + UnitKind.Warrior);
    this.archers += seat.tally(Tally.Raised + UnitKind.Archer);
    if (scoreOf(seat) === 1) this.wins[world.ending]++;
  }

  /** Soldiers raised in a game, the archers' share of them, and its most usual win. */
  cells(): string[] {
    const { games, warriors, archers, wins } = this;
    const most = Math.max(...wins);
    const usual = `${ENDING_NAMES[wins.indexOf(most)]} ${percent(most, sum(wins))}`;
    return [((warriors + archers) / games).toFixed(0), percent(archers, warriors + archers), most === 0 ? "" : usual];
  }
}

export class Duels extends Games {
  private nextSeed: number;

  constructor(config: ConfigInput, firstSeed: number) {
    super(config);
    this.nextSeed = firstSeed;
  }

  /** Measures any number of tunings on the same games, one against each rival. */
  fitnessAgainst(rivals: readonly Tuning[]): (tuning: Tuning) => number {
    const first = this.take(rivals.length);
    return (tuning) => sum(rivals.map((rival, at) => this.fitness(this.duel(tuning, rival, first + at, at))));
  }

  /** The mean of one game against each rival, in each seat by turns. */
  score(tuning: Tuning, rivals: readonly Tuning[]): number {
    const first = this.take(rivals.length);
    return mean(rivals.map((rival, at) => scoreOf(this.duel(tuning, rival, first + at, at))));
  }

  /** The first one's score, with both seatings on each seed. */
  pair(one: Tuning, other: Tuning, seeds: number, habits: readonly Habits[] = []): number {
    const first = this.take(seeds);
    let total = 0;
    for (let game = 0; game < 2 * seeds; game++) {
      const seat = this.duel(one, other, first + (game >> 1), game);
      total += scoreOf(seat);
      habits[0]?.add(this.world, seat);
      habits[1]?.add(this.world, this.world.seats[1 - seat.index]);
    }
    return total / (2 * seeds);
  }

  roundRobin(tunings: readonly Tuning[], seeds: number): { scores: number[][]; habits: Habits[] } {
    const scores = tunings.map(() => tunings.map(() => 0.5));
    const habits = tunings.map(() => new Habits());
    for (let row = 0; row < tunings.length; row++) {
      for (let column = 0; column < row; column++) {
        scores[row][column] = this.pair(tunings[row], tunings[column], seeds, [habits[row], habits[column]]);
        scores[column][row] = 1 - scores[row][column];
      }
    }
    return { scores, habits };
  }

  private duel(tuning: Tuning, rival: Tuning, seed: number, place: number): Seat {
    return this.play(basePlayer(tuning), basePlayer(rival), seed, place);
  }

  private take(seeds: number): number {
    this.nextSeed += seeds;
    return this.nextSeed - seeds;
  }
}

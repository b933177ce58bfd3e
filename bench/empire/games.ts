// Plays Empire between tunings and CPUs on the bare rules, with no observations, for searches that need many games.
import type { ConfigInput } from "../../src/core/game.js";
import { Stream } from "../../src/core/random.js";
import { resolveConfig } from "../../src/games/empire/config/resolve.js";
import { generateMap } from "../../src/games/empire/map/generate.js";
import { type EmpireMap, emptyMap } from "../../src/games/empire/map/terrain.js";
import { parseMap } from "../../src/games/empire/map/text.js";
import { landProgress, techProgress } from "../../src/games/empire/policies/expert/race.js";
import { Stance } from "../../src/games/empire/policies/marshal/army-manager.js";
import { Strategy } from "../../src/games/empire/policies/marshal/strategy.js";
import type { Tuning } from "../../src/games/empire/policies/marshal/tuning.js";
import { scoreOf } from "../../src/games/empire/rules/endings.js";
import { Rulebook } from "../../src/games/empire/rules/rulebook.js";
import { startEpisode } from "../../src/games/empire/rules/start.js";
import { Move, playTick } from "../../src/games/empire/rules/tick.js";
import { Ending } from "../../src/games/empire/state/fields.js";
import type { Seat } from "../../src/games/empire/state/seat.js";
import { World } from "../../src/games/empire/state/world.js";

const PERCENT = 100;
const GUIDANCE = 0.2;

/** Takes a seat for one game, and returns what overwrites `move` in each tick. */
export type Player = (world: World, seat: Seat, move: Move, seed: number) => () => void;

/** The marshal's base strategy. With `OPENING` it is `marshal?budget=0`. */
export function basePlayer(tuning: Tuning): Player {
  return (world, seat, move) => {
    const strategy = new Strategy(world, seat, move);
    strategy.resume(Stance.Guard);
    return () => strategy.decide(tuning);
  };
}

export class Games {
  /** Games played so far. */
  count = 0;
  readonly world: World;
  private readonly map: EmpireMap;
  private readonly moves: readonly Move[];

  constructor(input: ConfigInput) {
    const rules = new Rulebook(resolveConfig({ ...input, agents: 0 }));
    this.world = new World(rules);
    this.map = rules.config.map === null ? emptyMap(rules.board) : parseMap(rules.config.map);
    this.moves = rules.board.starts.map(() => new Move());
  }

  /** Plays `player` in one seat and `field` in the others. The seat that it returns holds until the next game. */
  play(player: Player, field: Player, seed: number, place: number): Seat {
    const { world, map, moves } = this;
    startEpisode(world, world.config.map === null ? generateMap(map, world.config.generator, seed) : map);
    world.random.seed(seed, Stream.Game);
    const own = world.seats[place % moves.length];
    const deciders = world.seats.map((seat) => (seat === own ? player : field)(world, seat, moves[seat.index], seed));
    while (world.ending === Ending.None && own.alive) {
      for (const decide of deciders) decide();
      playTick(world, moves);
    }
    this.count++;
    return own;
  }

  /** The last game's score, with a little more for an earlier win or a nearer miss, which guides a search that always loses. */
  fitness(seat: Seat): number {
    const time = this.world.tick / this.world.config.maxSteps;
    const score = scoreOf(seat);
    if (score === 1) return 1 + GUIDANCE * (1 - time);
    return score + GUIDANCE * (time + Math.max(this.techProgress(seat), this.landProgress(seat)));
  }

  /** The share that a seat has of the techs that win. */
  techProgress(seat: Seat): number {
    return Math.min(1, techProgress(this.world, seat) / PERCENT);
  }

  /** The same for tiles. A conquest hands them all over, so it does not count. */
  landProgress(seat: Seat): number {
    return this.world.ending === Ending.Conquest ? 0 : Math.min(1, landProgress(this.world, seat) / PERCENT);
  }
}

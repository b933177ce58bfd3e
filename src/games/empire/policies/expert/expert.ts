import { RANDOM_WORDS, Random, Stream } from "../../../../core/random.js";
import { Move } from "../../rules/tick.js";
import { MemoryField } from "../../state/fields.js";
import type { Seat } from "../../state/seat.js";
import type { World } from "../../state/world.js";
import { Act } from "../../vocabulary.js";
import { FIRST_LANE } from "../cpu.js";
import { Stance } from "../marshal/army-manager.js";
import { Strategy } from "../marshal/strategy.js";
import type { Tuning } from "../marshal/tuning.js";
import { raceLeader } from "./race.js";
import { STRATEGY_NAMES, type StrategyName, tuningsFor } from "./strategies.js";

/** Ticks from one action to the next, at least. It is `hard`'s default, so the expert has no more actions than that. */
const PAUSE = 2;
const RUSH = STRATEGY_NAMES.indexOf("rush");

/** The strongest CPU: the marshal's base strategy under one of several tunings. It never changes the world. */
export class Expert {
  private readonly world: World;
  private readonly seat: Seat;
  private readonly memory: Int32Array;
  private readonly tunings: readonly Tuning[];
  private readonly move = new Move();
  private readonly base: Strategy;

  /** All that it remembers is in `memory`: by default the seat's own part of the flat state. */
  constructor(world: World, seat: Seat, memory: Int32Array = seat.memory, tunings = tuningsFor(world.config)) {
    this.world = world;
    this.seat = seat;
    this.memory = memory;
    this.tunings = tunings;
    this.base = new Strategy(world, seat, this.move);
  }

  get strategy(): StrategyName {
    return STRATEGY_NAMES[this.memory[MemoryField.Temper]];
  }

  /** Draws the game's strategy from the seed, unless one is given. */
  reset(seed: number, strategy?: StrategyName): void {
    const { memory } = this;
    memory.fill(0);
    const random = new Random(memory.subarray(MemoryField.Random, MemoryField.Random + RANDOM_WORDS));
    random.seed(seed, Stream.Policy, FIRST_LANE + this.seat.index);
    memory[MemoryField.Temper] = strategy ? STRATEGY_NAMES.indexOf(strategy) : random.below(STRATEGY_NAMES.length);
  }

  /** Overwrites `move` with what it does in this tick. */
  decide(move: Move): void {
    const { world, memory, base } = this;
    move.action = Act.Idle;
    if (world.tick < memory[MemoryField.PausedUntil]) return;
    // The base strategy starts afresh each time, so that it carries over nothing that a snapshot lacks.
    base.resume(memory[MemoryField.Attacking] === 1 ? Stance.Attack : Stance.Guard);
    // Only war can stop a rival that is about to win.
    base.army.quarry = raceLeader(world, this.seat);
    base.decide(this.tunings[base.army.quarry ? RUSH : memory[MemoryField.Temper]]);
    memory[MemoryField.Attacking] = Number(base.army.stance === Stance.Attack);
    const { action, aim } = this.move;
    if (action === Act.Idle) {
      // Stocks and positions stay as they are until the next turn.
      memory[MemoryField.PausedUntil] = (world.turn + 1) * world.config.ticksPerTurn;
      return;
    }
    memory[MemoryField.PausedUntil] = world.tick + PAUSE;
    move.action = action;
    move.aim.clear();
    move.aim.tile = aim.tile;
    move.aim.settlement = aim.settlement;
    move.aim.choice = aim.choice;
  }
}

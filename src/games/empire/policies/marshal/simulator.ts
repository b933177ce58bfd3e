import { Random, Stream } from "../../../../core/random.js";
import type { Rulebook } from "../../rules/rulebook.js";
import { Move, playTick } from "../../rules/tick.js";
import { Ending, MemoryField, Result } from "../../state/fields.js";
import type { Seat } from "../../state/seat.js";
import { World } from "../../state/world.js";
import { type AnyCpu, createCpu } from "../create-cpu.js";
import { Stance } from "./army-manager.js";
import { Strategy } from "./strategy.js";
import { OPENING, type Tuning } from "./tuning.js";

/** The most ticks that one rollout plays. */
export const HORIZON = 800;
/** What a win is worth. A tick is worth 1, so that of two wins the sooner is better, and of two losses the later. */
const WIN = 2 * HORIZON;
/** How often an agent's seat is imagined to play like the marshal rather than like the hard CPU. */
const MARSHAL_PERCENT = 50;
/** What a tech counts for, in tiles, when a rollout ends with the game still open. */
const TECH_POWER = 5;

function powerOf(seat: Seat): number {
  return seat.tiles + seat.lastGoldRate + seat.army + TECH_POWER * seat.techCount;
}

/** A private world in which futures are played out. None of the live game's chance reaches it. */
export class Simulator {
  /** Ticks simulated so far. */
  steps = 0;
  private readonly world: World;
  private readonly moves: readonly Move[];
  private readonly cpus: readonly AnyCpu[];
  private readonly strategies: readonly Strategy[];
  /** By seat: whether the base strategy plays it in this rollout, or else a CPU. */
  private readonly marshals: boolean[];
  private readonly random = new Random();

  constructor(rules: Rulebook) {
    const world = new World(rules);
    this.world = world;
    this.moves = world.seats.map(() => new Move());
    this.cpus = world.seats.map((seat) => {
      const player = rules.config.seats?.[seat.index] ?? "agent";
      return createCpu(world, seat, player === "agent" ? "hard" : player);
    });
    this.strategies = world.seats.map((seat) => new Strategy(world, seat, this.moves[seat.index]));
    this.marshals = world.seats.map(() => false);
  }

  /** How well a seat fares from a state if it follows a tuning, in the future that a seed stands for. */
  rollOut(state: Int32Array, index: number, stance: Stance, tuning: Tuning, seed: number): number {
    const { world, moves, cpus, strategies, marshals } = this;
    const seat = world.seats[index];
    this.imagine(state, seed);
    marshals[index] = true;
    strategies[index].resume(stance);
    let left = HORIZON;
    for (; left > 0 && world.ending === Ending.None && seat.alive; left--) {
      for (let each = 0; each < moves.length; each++) {
        if (marshals[each]) strategies[each].decide(each === index ? tuning : OPENING);
        else cpus[each].decide(moves[each]);
      }
      playTick(world, moves);
    }
    this.steps += HORIZON - left;
    return this.valueFor(seat, left);
  }

  /** Copies a state, and replaces the game's generator and all that the CPUs remember. */
  private imagine(state: Int32Array, seed: number): void {
    const { world } = this;
    world.words.set(state);
    world.refresh();
    world.random.seed(seed, Stream.Game);
    this.random.seed(seed, Stream.Policy);
    for (const seat of world.seats) {
      const { index } = seat;
      const isAttacking = seat.unitCounts.attacking > 0;
      this.cpus[index].reset(seed);
      seat.memory[MemoryField.Attacking] = Number(isAttacking);
      this.strategies[index].resume(isAttacking ? Stance.Attack : Stance.Guard);
      this.marshals[index] = world.rules.agentSeats.includes(index) && this.random.chance(MARSHAL_PERCENT);
    }
  }

  private valueFor(seat: Seat, ticksLeft: number): number {
    if (seat.result === Result.Won) return WIN + ticksLeft;
    if (seat.result === Result.Drew) return 0;
    if (seat.result === Result.Lost) return -WIN - ticksLeft;
    const own = powerOf(seat);
    const rival = Math.max(...this.world.seats.map((each) => (each === seat ? 0 : powerOf(each))));
    return ((WIN * (own - rival)) / (own + rival)) | 0;
  }
}

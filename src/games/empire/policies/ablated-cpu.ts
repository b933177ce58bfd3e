import type { BasicDifficulty } from "../config/schema.js";
import { choiceFor } from "../rules/defaults.js";
import type { Move } from "../rules/tick.js";
import { isValid } from "../rules/validity.js";
import { NONE } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import type { World } from "../state/world.js";
import { Act, BUILDING_NAMES, Building, UNIT_NAMES, UnitKind } from "../vocabulary.js";
import { Cpu } from "./cpu.js";

export const FORGOABLE = [...BUILDING_NAMES, ...UNIT_NAMES] as const;
export type Forgoable = (typeof FORGOABLE)[number];

const SOLE_ACTIONS: Partial<Record<Forgoable, Act>> = {
  granary: Act.BuildGranary,
  barracks: Act.BuildBarracks,
  settler: Act.SpawnSettler,
  worker: Act.SpawnWorker,
};

/** A CPU that does without one building or unit, and makes the best of the others. It shows what that one is worth. */
export class AblatedCpu extends Cpu {
  private readonly without: Forgoable;

  constructor(world: World, seat: Seat, difficulty: BasicDifficulty, memory: Int32Array, without: Forgoable) {
    super(world, seat, difficulty, memory);
    this.without = without;
  }

  protected override tries(move: Move, action: Act): boolean {
    const { without } = this;
    if (action === SOLE_ACTIONS[without] || !this.triesAimed(move, action, NONE)) return false;
    const choice = choiceFor(this.world, this.seat, action, move.aim);
    if (action === Act.SpawnSoldier && UNIT_NAMES[choice] === without) {
      return this.triesAimed(move, action, without === "archer" ? UnitKind.Warrior : UnitKind.Archer);
    }
    if (action !== Act.BuildCivic || BUILDING_NAMES[choice] !== without) return true;
    for (let building: number = Building.Marketplace; building < BUILDING_NAMES.length; building++) {
      if (BUILDING_NAMES[building] !== without && this.triesAimed(move, action, building)) return true;
    }
    return false;
  }

  protected override wantsSettler(): boolean {
    return this.without !== "settler" && super.wantsSettler();
  }

  private triesAimed(move: Move, action: Act, choice: number): boolean {
    move.aim.choice = choice;
    const valid = isValid(this.world, this.seat, action, move.aim);
    move.action = valid ? action : Act.Idle;
    return valid;
  }
}

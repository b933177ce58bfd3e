import { RANDOM_WORDS, Random, Stream } from "../../../core/random.js";
import type { BasicDifficulty, Character, EmpireConfig } from "../config/schema.js";
import { meetsStage } from "../rules/formulas.js";
import { nearestSettlementOf } from "../rules/military.js";
import { TECHS } from "../rules/techs.js";
import { hasSite } from "../rules/territory.js";
import type { Move } from "../rules/tick.js";
import { isValid } from "../rules/validity.js";
import { MemoryField, NONE, Result } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import { isValidByDefault } from "../state/valid-actions.js";
import type { World } from "../state/world.js";
import { Act, Stage } from "../vocabulary.js";
import { max, min } from "../whole.js";
import { largestRivalArmy, victimOf } from "./victim.js";

const PERCENT = 100;
const LONG_AGO = -(2 ** 24);
/** Past the lanes of the agents' policies, which are their numbers. */
export const FIRST_LANE = 256;
export const MILITARY_TECHS = TECHS.flatMap(({ gives }, id) =>
  gives.warriorStrength || gives.archerStrength ? [id] : [],
);

export const enum Temper {
  /** Goes to war later, spends less on its army, and saves up for an Empire. */
  Scholar,
  Raider,
  /** Studies war first, and marches on its victim's capital. */
  Warlord,
  Count,
}

/** A CPU: a list of rules of thumb that plays one seat through the ordinary actions. It never changes the world. */
export class Cpu {
  protected readonly world: World;
  protected readonly seat: Seat;
  private readonly memory: Int32Array;
  private readonly random: Random;
  private readonly habits: EmpireConfig["cpu"];
  private readonly character: Character;

  /** All that it remembers is in `memory`: by default the seat's own part of the flat state. */
  constructor(world: World, seat: Seat, difficulty: BasicDifficulty, memory: Int32Array = seat.memory) {
    this.world = world;
    this.seat = seat;
    this.memory = memory;
    this.random = new Random(memory.subarray(MemoryField.Random, MemoryField.Random + RANDOM_WORDS));
    this.habits = world.config.cpu;
    this.character = world.config.cpu[difficulty];
  }

  reset(seed: number): void {
    const { memory } = this;
    memory.fill(0);
    this.random.seed(seed, Stream.Policy, FIRST_LANE + this.seat.index);
    memory[MemoryField.Temper] = this.random.below(Temper.Count);
    memory[MemoryField.LastOrderAt] = LONG_AGO;
    memory[MemoryField.LastClaimAt] = LONG_AGO;
  }

  /** Overwrites `move` with what it does in this tick. */
  decide(move: Move): void {
    const { memory, character } = this;
    const { tick } = this.world;
    move.action = Act.Idle;
    if (tick < memory[MemoryField.PausedUntil] || this.seat.result !== Result.Undecided) return;
    if (this.random.chance(character.skip)) return;
    move.aim.clear();
    if (this.commands(move)) memory[MemoryField.LastOrderAt] = tick;
    else if (!this.defends(move) && !this.develops(move) && !this.spends(move)) return;
    memory[MemoryField.PausedUntil] = tick + character.pause;
  }

  /** Takes an action as its move if it is valid. */
  protected tries(move: Move, action: Act): boolean {
    if (!isValidByDefault(this.world, this.seat, action)) return false;
    move.action = action;
    return true;
  }

  protected wantsSettler(): boolean {
    const { seat, world } = this;
    if (seat.settlementCount > 1 || seat.unitCounts.settlers > 0) return false;
    const { units, settlements, civilians } = world.config;
    if (settlements.most === 1 || civilians.settlers === 0) return false;
    return seat.capital.population > units.settler.populationAbove && hasSite(world, seat);
  }

  private get isScholar(): boolean {
    return this.memory[MemoryField.Temper] === Temper.Scholar;
  }

  private get warTick(): number {
    return this.character.warTick + (this.isScholar ? this.habits.scholarDelay : 0);
  }

  private commands(move: Move): boolean {
    const { world, seat, memory, habits } = this;
    const sinceOrder = world.tick - memory[MemoryField.LastOrderAt];
    if (seat.army === 0 || sinceOrder < habits.orderGap) return false;
    if (memory[MemoryField.Attacking] === 0) {
      if (seat.hasIntruder && this.tries(move, Act.MoveUnitsDefensive)) return true;
      return this.isReadyForWar() && this.attacks(move);
    }
    if (seat.army >= habits.retreatArmy) return sinceOrder >= habits.renewalGap && this.attacks(move);
    if (!this.tries(move, Act.MoveUnitsDefensive)) return false;
    memory[MemoryField.Attacking] = 0;
    return true;
  }

  private isReadyForWar(): boolean {
    const { world, seat, character } = this;
    if (world.tick < this.warTick || seat.army < this.habits.attackArmy) return false;
    if (!this.isScholar && seat.army >= this.fullArmy) return true;
    return PERCENT * seat.strength >= character.odds * victimOf(world, seat, character.focused).strength;
  }

  private attacks(move: Move): boolean {
    const { world, seat, memory } = this;
    const { focused } = this.character;
    if (!this.tries(move, Act.MoveUnitsAggressive)) return false;
    const victim = victimOf(world, seat, focused);
    if (memory[MemoryField.Temper] === Temper.Warlord) move.aim.tile = victim.capital.tile;
    else if (focused) move.aim.tile = nearestSettlementOf(world, seat, victim);
    memory[MemoryField.Attacking] = 1;
    return true;
  }

  private defends(move: Move): boolean {
    if (!this.seat.hasIntruder) return false;
    return (this.seat.gold >= this.habits.emergencyGold || this.isSolvent()) && this.tries(move, Act.SpawnSoldier);
  }

  private develops(move: Move): boolean {
    const { seat } = this;
    const wantsWorker = seat.unitCounts.workers < min(this.character.workers, seat.settlementCount);
    return (
      (seat.lastScienceRate > 0 && this.studies(move)) ||
      this.tries(move, Act.UpgradeSettlement) ||
      this.tries(move, Act.BuildGranary) ||
      (wantsWorker && this.tries(move, Act.SpawnWorker)) ||
      this.tries(move, Act.SpawnSettler) ||
      this.tries(move, Act.BuildBarracks) ||
      this.tries(move, Act.BuildCivic)
    );
  }

  private studies(move: Move): boolean {
    if (!this.tries(move, Act.ResearchNextTech)) return false;
    if (this.memory[MemoryField.Temper] !== Temper.Warlord) return true;
    for (let place = 0; place < MILITARY_TECHS.length; place++) {
      move.aim.choice = MILITARY_TECHS[place];
      if (isValid(this.world, this.seat, move.action, move.aim)) return true;
    }
    move.aim.choice = NONE;
    return true;
  }

  private spends(move: Move): boolean {
    const { world, seat, memory, habits } = this;
    const saving = this.isSaving();
    const rivalArmy = largestRivalArmy(world, seat);
    const recruits = seat.army < this.wantedArmy(rivalArmy) && (!saving || 2 * seat.army < rivalArmy);
    if (recruits && this.isSolvent() && this.tries(move, Act.SpawnSoldier)) return true;
    const claims = !saving && world.tick - memory[MemoryField.LastClaimAt] >= this.character.claimGap;
    if (claims && this.tries(move, Act.ExpandTerritory)) {
      memory[MemoryField.LastClaimAt] = world.tick;
      return true;
    }
    const isShort = min(min(seat.wood, seat.stone), seat.gold) < habits.shortage;
    return isShort && seat.food >= habits.spareFood && this.tries(move, Act.CollectResources);
  }

  private get fullArmy(): number {
    return min(this.character.fullArmy, this.world.config.army.most);
  }

  private wantedArmy(rivalArmy: number): number {
    const { habits, fullArmy } = this;
    const { tick } = this.world;
    if (tick >= this.warTick - habits.musterTicks) return fullArmy;
    const guard = tick >= habits.guardTick ? habits.guardArmy : 0;
    return min(fullArmy, max(guard, ((this.character.match * rivalArmy) / PERCENT) | 0));
  }

  private isSolvent(): boolean {
    const { seat, habits } = this;
    const share = this.isScholar ? habits.scholarUpkeepPercent : habits.upkeepPercent;
    return seat.gold >= habits.richGold || PERCENT * seat.upkeepOf(seat.army + 1) <= share * seat.lastGoldRate;
  }

  /** Whether it keeps its production for the capital's next stage or for its first settler. */
  private isSaving(): boolean {
    const { stage, buildings, upgradeTurns } = this.seat.capital;
    const aspires = upgradeTurns === 0 && stage < (this.isScholar ? Stage.Empire : Stage.City);
    return (aspires && meetsStage(this.world.config, stage + 1, buildings, this.seat.tiles)) || this.wantsSettler();
  }
}

import type { EventReader, GameEvent } from "../../../core/events.js";
import { mostExposed } from "../rules/defaults.js";
import { threatTo } from "../rules/military.js";
import { TECH_NAMES } from "../rules/techs.js";
import { Ending, Result } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import type { WarRecord } from "../state/war-record.js";
import { World } from "../state/world.js";
import { BUILDING_NAMES, built, STAGE_NAMES, Stage } from "../vocabulary.js";
import { agentsIn } from "./audience.js";
import { Battles } from "./battles.js";
import { lossesIn } from "./losses.js";
import { endingText, nameOf, settlementName, titled } from "./words.js";

/** A warning that comes and goes is given again only after this many turns without it. */
const QUIET_TURNS = 15;

function stageText(stage: number): string {
  return `${stage === Stage.Empire ? "an" : "a"} ${titled(STAGE_NAMES[stage])}`;
}

/** Finds a tick's events in the rules' record of the war, and by comparing the world with how it last was. */
class EventFinder {
  private readonly world: World;
  /** The state at the last call. Its caches are never filled, so only what the state itself holds may be read. */
  private readonly past: World;
  private readonly record: WarRecord;
  private readonly battles: Battles;
  private readonly lastWarned = new Map<string, number>();

  constructor(world: World) {
    this.world = world;
    this.past = new World(world.rules, world.words.slice());
    this.record = world.keepWarRecord();
    this.battles = new Battles(world);
  }

  events(): GameEvent[] {
    const { world, past, record, battles } = this;
    const events = world.seats.flatMap((seat) => [...this.growth(seat), ...this.wars(seat)]);
    if (world.tick % world.config.ticksPerTurn === 0)
      events.push(...battles.beginnings(record), ...lossesIn(world, record));
    events.push(...battles.endings());
    if (world.ending === Ending.None)
      events.push(...world.rules.agentSeats.flatMap((seat) => [...this.warnings(world.seats[seat])]));
    else if (past.ending === Ending.None) events.push(this.ending());
    past.words.set(world.words);
    return events;
  }

  private *growth(seat: Seat): Iterable<GameEvent> {
    const { world } = this;
    const was = this.past.seats[seat.index];
    const goodFor = agentsIn(world, seat.index);
    for (const settlement of seat.settlements.slice(0, seat.settlementCount)) {
      const { id, stage, buildings } = settlement;
      const old = was.settlements.slice(0, was.settlementCount).find((each) => each.id === id);
      if (old?.stage === stage && old.buildings === buildings) continue;
      const name = settlementName(world, settlement.tile);
      const tile = world.board.hexOf(settlement.tile);
      if (old === undefined) {
        yield { kind: "founding", text: `${nameOf(seat)} founds ${name}`, goodFor, tile };
        continue;
      }
      if (stage > old.stage) {
        const text = `${nameOf(seat)}'s ${name} becomes ${stageText(stage)}`;
        yield { kind: "upgrade", text, goodFor, tile, minor: settlement.slot > 0 };
      }
      for (const [building, word] of BUILDING_NAMES.entries()) {
        if (built(buildings, building) === built(old.buildings, building)) continue;
        yield { kind: "building", text: `${nameOf(seat)} builds a ${word} in ${name}`, goodFor, tile, minor: true };
      }
    }
    for (const [tech, name] of TECH_NAMES.entries()) {
      if (((seat.techs & ~was.techs) >> tech) & 1)
        yield { kind: "tech", text: `${nameOf(seat)} learns ${titled(name)}`, goodFor, minor: true };
    }
  }

  private *wars(seat: Seat): Iterable<GameEvent> {
    const { world } = this;
    for (const rival of world.seats.slice(seat.index + 1)) {
      const [then, now] = [this.past.seats[seat.index], seat].map((each) => each.clashTurn(rival.index));
      if (now === then || (then > 0 && now - then <= world.config.economy.conflictTurns)) continue;
      const text = `War ${then > 0 ? "flares again" : "breaks out"} between ${nameOf(seat)} and ${nameOf(rival)}`;
      const both = agentsIn(world, seat.index, rival.index);
      yield { kind: "war", text, badFor: both, alarms: both, minor: then > 0 };
    }
  }

  private *warnings(seat: Seat): Iterable<GameEvent> {
    const { world } = this;
    if (!seat.alive) return;
    const badFor = agentsIn(world, seat.index);
    const warning = { badFor, alarms: badFor, minor: true };
    const enemy = threatTo(world, seat);
    if (enemy !== undefined && this.isNews(`threat to ${seat.index} from ${enemy.index}`)) {
      const text = `${nameOf(enemy)} threatens ${nameOf(seat)}, with strength ${enemy.strength} to ${seat.strength}`;
      yield { kind: "threat", text, tile: world.board.hexOf(enemy.capital.tile), ...warning };
    }
    if (seat.hasIntruder && this.isNews(`intruder near ${seat.index}`)) {
      const { tile } = mostExposed(world, seat);
      const text = `Rival soldiers are near ${nameOf(seat)}'s ${settlementName(world, tile)}`;
      yield { kind: "intruder", text, tile: world.board.hexOf(tile), ...warning };
    }
  }

  private ending(): GameEvent {
    const { world } = this;
    const agentsWho = (wanted: Result): number[] =>
      agentsIn(world, ...world.seats.filter(({ result }) => result === wanted).map(({ index }) => index));
    return { kind: "ending", text: endingText(world), goodFor: agentsWho(Result.Won), badFor: agentsWho(Result.Lost) };
  }

  private isNews(warning: string): boolean {
    const { turn } = this.world;
    const last = this.lastWarned.get(warning);
    this.lastWarned.set(warning, turn);
    return last === undefined || turn - last > QUIET_TURNS;
  }
}

export function readEvents(world: World): EventReader {
  const finder = new EventFinder(world);
  return () => finder.events();
}

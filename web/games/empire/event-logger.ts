import type { GameEvent as Told, Tone } from "../../../src/core/events.js";
import { TECH_NAMES } from "../../../src/games/empire/rules/techs.js";
import { ENDING_NAMES, Ending, Result } from "../../../src/games/empire/state/fields.js";
import type { Seat } from "../../../src/games/empire/state/seat.js";
import { World } from "../../../src/games/empire/state/world.js";
import { BUILDING_NAMES, built, Stage } from "../../../src/games/empire/vocabulary.js";
import type { Env } from "../../../src/runtime/env.js";
import type { EventLogger } from "../../session/events.js";
import { placesOf } from "./places.js";
import { threatTo } from "./threats.js";
import { nameOf, seatOf, settlementName, settlementsOf, stageName, titled, worldOf } from "./world.js";

type GameEvent = Omit<Told, "kind"> & { tone: Tone };

/** A warning that comes and goes is given again only after this many turns without it. */
const QUIET_TURNS = 15;

export function endingText({ ending, seats }: World): string {
  if (ending === Ending.Defeat) return "The game ends: every agent is out";
  const way = ending === Ending.Time ? "on tiles as time runs out" : `by ${ENDING_NAMES[ending]}`;
  const winner = seats.find(({ result }) => result === Result.Won);
  if (winner !== undefined) return `${nameOf(winner)} wins ${way}`;
  return `${seats
    .filter(({ result }) => result === Result.Drew)
    .map(nameOf)
    .join(" and ")} draw ${way}`;
}

export class EmpireEventLogger implements EventLogger {
  private readonly world: World;
  /** The state at the last call. Its caches are never filled, so only what the state itself holds may be read. */
  private readonly past: World;
  private readonly own: Seat;
  private readonly lastWarned = new Map<string, number>();

  constructor(env: Env) {
    this.world = worldOf(env);
    this.past = new World(this.world.rules, this.world.words.slice());
    this.own = seatOf(env, 0);
  }

  events(): Told[] {
    const { world, past } = this;
    const events = world.seats.flatMap((seat) => [...this.growth(seat), ...this.wars(seat), ...this.losses(seat)]);
    if (world.ending === Ending.None) events.push(...this.warnings());
    else if (past.ending === Ending.None) {
      const { result } = this.own;
      const tone = result === Result.Won ? "good" : result === Result.Drew ? "neutral" : "bad";
      events.push({ text: endingText(world), tone });
    }
    past.words.set(world.words);
    return events.map(({ tone, ...event }) => ({ kind: "news", ...event, [`${tone}For`]: [0] }));
  }

  places(): number[] {
    return placesOf(this.world);
  }

  private *growth(seat: Seat): Iterable<GameEvent> {
    const { world, own } = this;
    const was = this.past.seats[seat.index];
    const tone = seat === own ? "good" : "neutral";
    for (const settlement of settlementsOf(seat)) {
      const { id, stage, buildings } = settlement;
      const old = settlementsOf(was).find((each) => each.id === id);
      if (old?.stage === stage && old.buildings === buildings) continue;
      const name = settlementName(world, settlement.tile);
      const tile = world.board.hexOf(settlement.tile);
      if (old === undefined) {
        yield { text: `${nameOf(seat)} founds ${name}`, tone, tile, minor: seat !== own };
        continue;
      }
      if (stage > old.stage) {
        const text = `${nameOf(seat)}'s ${name} becomes ${stage === Stage.Empire ? "an" : "a"} ${titled(stageName(stage))}`;
        yield { text, tone, tile, minor: seat !== own || settlement.slot > 0 };
      }
      for (const [building, word] of BUILDING_NAMES.entries()) {
        if (built(buildings, building) === built(old.buildings, building)) continue;
        yield { text: `${nameOf(seat)} builds a ${word} in ${name}`, tone, tile, minor: true };
      }
    }
    if (seat.techs !== was.techs) {
      yield { text: `${nameOf(seat)} learns ${titled(TECH_NAMES[was.researching])}`, tone, minor: true };
    }
  }

  private *wars(seat: Seat): Iterable<GameEvent> {
    const { world, own } = this;
    for (const rival of world.seats.slice(seat.index + 1)) {
      const [then, now] = [this.past.seats[seat.index], seat].map((each) => each.clashTurn(rival.index));
      if (now === then || (then > 0 && now - then <= world.config.economy.conflictTurns)) continue;
      const isOurs = seat === own || rival === own;
      const text = `War ${then > 0 ? "flares again" : "breaks out"} between ${nameOf(seat)} and ${nameOf(rival)}`;
      yield { text, tone: isOurs ? "bad" : "neutral", minor: then > 0 };
    }
  }

  private *losses(seat: Seat): Iterable<GameEvent> {
    const { world, own } = this;
    const was = this.past.seats[seat.index];
    const tone = seat === own ? "bad" : seat.clashTurn(own.index) === world.turn ? "good" : "neutral";
    for (const { id, tile, slot } of settlementsOf(was)) {
      if (settlementsOf(seat).some((each) => each.id === id) || (!seat.alive && slot > 0)) continue;
      const name = settlementName(world, tile);
      const text = seat.alive ? `${nameOf(seat)}'s ${name} falls` : `${name} falls, and ${nameOf(seat)} is out`;
      yield { text, tone, tile: world.board.hexOf(tile) };
    }
  }

  private *warnings(): Iterable<GameEvent> {
    const { world, own } = this;
    if (!own.alive) return;
    const enemy = threatTo(world, own);
    if (enemy !== undefined && this.isNews(`threat ${enemy.index}`)) {
      const text = `${nameOf(enemy)} threatens ${nameOf(own)}, with strength ${enemy.strength} to ${own.strength}`;
      yield { text, tone: "bad", minor: true, tile: world.board.hexOf(enemy.capital.tile) };
    }
    if (own.hasIntruder && this.isNews("intruder")) {
      yield { text: `Rival soldiers are near ${nameOf(own)}'s settlements`, tone: "bad", minor: true };
    }
  }

  private isNews(warning: string): boolean {
    const { turn } = this.world;
    const last = this.lastWarned.get(warning);
    this.lastWarned.set(warning, turn);
    return last === undefined || turn - last > QUIET_TURNS;
  }
}

import type { GameEvent } from "../../../core/events.js";
import { counted } from "../../../core/words.js";
import { Ending } from "../state/fields.js";
import type { Strike, WarRecord } from "../state/war-record.js";
import type { World } from "../state/world.js";
import { agentsIn } from "./audience.js";
import { nameOf, placeName, settlementName } from "./words.js";

/** A strike this near to a battle's last one, between the same seats, is part of it. */
const BATTLE_RADIUS = 3;
/** A battle is over after so many turns without a strike. */
const LULL_TURNS = 3;

interface Battle {
  /** The lower first. */
  readonly seats: readonly [number, number];
  readonly place: string;
  /** In the order of `seats`. */
  readonly losses: [number, number];
  /** The tiles of the settlements that have been struck in it. */
  readonly besieged: Set<number>;
  /** The seat whose settlement fell in it, if one did. */
  razed?: number;
  tile: number;
  lastTurn: number;
}

/** Such as "at Elmford", "near Elmford" or "at [3, 4]". */
export function whereabouts(world: World, tile: number): string {
  const { board, seats } = world;
  const [nearest] = seats
    .flatMap((seat) => seat.settlements.slice(0, seat.settlementCount).map((settlement) => settlement.tile))
    .sort((a, b) => board.distance(tile, a) - board.distance(tile, b));
  const isNear = nearest !== undefined && nearest !== tile && board.distance(tile, nearest) <= BATTLE_RADIUS;
  return isNear ? `near ${settlementName(world, nearest)}` : `at ${placeName(world, tile)}`;
}

/** Gathers each turn's strikes into battles, and tells when one begins, reaches a settlement and ends. */
export class Battles {
  private readonly world: World;
  private battles: Battle[] = [];

  constructor(world: World) {
    this.world = world;
  }

  /** Call it once a turn, before `endings`. */
  *beginnings({ strikes, losses, falls }: WarRecord): Iterable<GameEvent> {
    // A battle that begins with a strike on a settlement is told as that attack alone.
    for (const strike of [...strikes].sort((a, b) => Number(b.isOnSettlement) - Number(a.isOnSettlement))) {
      const known = this.find(strike.seat, strike.victim, strike.to);
      const battle = known ?? this.begin(strike);
      battle.tile = strike.to;
      battle.lastTurn = this.world.turn;
      if (strike.isOnSettlement && !battle.besieged.has(strike.to)) {
        battle.besieged.add(strike.to);
        yield this.attack(strike);
      } else if (known === undefined) {
        const [one, other] = battle.seats.map((index) => nameOf({ index }));
        yield this.eventOf(battle, "battle", `${one} and ${other} join battle ${battle.place}`);
      }
    }
    for (const { seat, by, tile, fate } of losses) {
      const battle = fate === "killed" ? this.find(seat, by, tile) : undefined;
      if (battle !== undefined) battle.losses[battle.seats.indexOf(seat)]++;
    }
    for (const { seat, by, tile } of falls) {
      const battle = this.find(seat, by, tile);
      if (battle !== undefined) battle.razed = seat;
    }
  }

  *endings(): Iterable<GameEvent> {
    const { world } = this;
    const hasDiedDown = ({ lastTurn }: Battle): boolean => world.turn - lastTurn >= LULL_TURNS;
    const isOver = (battle: Battle): boolean =>
      hasDiedDown(battle) || world.ending !== Ending.None || battle.seats.some((seat) => !world.seats[seat].alive);
    for (const battle of this.battles.filter(isOver)) {
      const [one, other] = battle.seats.map((index) => nameOf({ index }));
      if (battle.losses.some((count) => count > 0)) yield this.toll(battle);
      else if (hasDiedDown(battle))
        yield {
          ...this.eventOf(battle, "aftermath", `${one} and ${other} stop fighting ${battle.place}`),
          minor: true,
        };
    }
    this.battles = this.battles.filter((battle) => !isOver(battle));
  }

  /** The nearest, if several are near enough. */
  private find(one: number, other: number, tile: number): Battle | undefined {
    const distance = (battle: Battle): number => this.world.board.distance(battle.tile, tile);
    return this.battles
      .filter((battle) => battle.seats.includes(one) && battle.seats.includes(other))
      .filter((battle) => distance(battle) <= BATTLE_RADIUS)
      .sort((a, b) => distance(a) - distance(b))[0];
  }

  private begin({ seat, victim, to, isOnSettlement }: Strike): Battle {
    const battle: Battle = {
      seats: [Math.min(seat, victim), Math.max(seat, victim)],
      place: isOnSettlement ? `at ${settlementName(this.world, to)}` : whereabouts(this.world, to),
      losses: [0, 0],
      besieged: new Set(),
      tile: to,
      lastTurn: this.world.turn,
    };
    this.battles.push(battle);
    return battle;
  }

  private attack({ seat, victim, to }: Strike): GameEvent {
    const { world } = this;
    return {
      kind: "attack",
      text: `${nameOf({ index: seat })} attacks ${nameOf({ index: victim })}'s ${settlementName(world, to)}`,
      tile: world.board.hexOf(to),
      badFor: agentsIn(world, victim),
      alarms: agentsIn(world, seat, victim),
    };
  }

  /** It is good news for whoever took a settlement, or else lost fewer units. */
  private toll(battle: Battle): GameEvent {
    const { seats, losses, place, razed } = battle;
    const [one, other] = seats.map((index) => nameOf({ index }));
    const text = `The battle ${place} is over: ${one} lost ${counted(losses[0], "unit")}, and ${other} lost ${losses[1]}`;
    const event = this.eventOf(battle, "aftermath", text);
    if (razed === undefined && losses[0] === losses[1]) return event;
    const isFirstAhead = razed === undefined ? losses[0] < losses[1] : razed === seats[1];
    const [ahead, behind] = isFirstAhead ? seats : [seats[1], seats[0]];
    return { ...event, goodFor: agentsIn(this.world, ahead), badFor: agentsIn(this.world, behind) };
  }

  private eventOf({ seats, tile }: Battle, kind: string, text: string): GameEvent {
    return { kind, text, tile: this.world.board.hexOf(tile), alarms: agentsIn(this.world, ...seats) };
  }
}

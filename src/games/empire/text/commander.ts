import { counted } from "../../../core/words.js";
import { nameOf } from "../events/words.js";
import { REASON_TEXTS } from "../rules/reasons.js";
import type { Aimer } from "../skills/aimer.js";
import { Army } from "../skills/army.js";
import { Target } from "../skills/catalogue.js";
import { type Command, obstacleTo, type Realm } from "../skills/command.js";
import { CommandQueue } from "../skills/command-queue.js";
import type { Intent } from "../skills/intent.js";
import { homeOf, INTRUDER_DISTANCE, mainStackOf, type Survey } from "../skills/survey.js";
import { NONE } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import { UNIT_NAMES, UnitKind } from "../vocabulary.js";
import { type Arguments, Refusal } from "./arguments.js";
import { intentOf, namedSettlement, ownPlace, settlementsOf, soldiersOf } from "./targets.js";
import { placeText } from "./words.js";

const SOLDIER_NAMES = UNIT_NAMES.slice(0, UnitKind.Settler);

/** Turns the commands to soldiers into the army's skills. */
export class Commander {
  readonly army: Army;
  /** The command that gave the army its standing order, while that lasts. */
  order: string | undefined;
  private readonly realm: Realm;
  private readonly survey: Survey;
  private readonly aimer: Aimer;
  private readonly queue = new CommandQueue();
  private readonly report: (ending: string) => void;

  constructor(realm: Realm, survey: Survey, aimer: Aimer, report: (ending: string) => void) {
    this.army = new Army(realm, survey, this.queue);
    this.realm = realm;
    this.survey = survey;
    this.aimer = aimer;
    this.report = report;
  }

  /** Call it whenever the world has changed. */
  update(): void {
    const { army, realm } = this;
    const { target } = army.standing.skill;
    if (army.update()) {
      this.report(`The army's order (${this.order}) has ended: ${this.endingOf(target)}`);
      this.order = undefined;
    }
    this.queue.prune(realm);
  }

  take(): Command | undefined {
    return this.queue.takeReady(this.realm);
  }

  attack(words: Arguments): void {
    const { world, seat } = this.realm;
    const tile = this.rivalPlace(words);
    const isSally = tile === NONE && words.has("intruders");
    const own = tile === NONE ? namedSettlement(this.realm, words.copy(), settlementsOf(seat)) : undefined;
    if (own !== undefined) throw new Refusal("That settlement is yours. Use guard for it.");
    this.end(words);
    if (isSally) {
      if (this.survey.intruder === NONE) {
        throw new Refusal(`No rival soldier is in the open within ${INTRUDER_DISTANCE} of your settlements.`);
      }
      this.start("attack intruders", intentOf("sally"));
    } else if (tile === NONE) {
      const rivals = this.survey.rivals.map(nameOf).join(", ");
      throw new Refusal(`Name a target: a rival (${rivals}), one of its settlements, a tile, or intruders.`);
    } else this.start(`attack ${placeText(world, tile)}`, this.marchOn(tile));
  }

  hunt(words: Arguments): void {
    this.end(words);
    this.start("hunt", intentOf("hunt"));
  }

  gather(words: Arguments): void {
    const { world, seat } = this.realm;
    this.end(words);
    this.start(`gather at ${placeText(world, mainStackOf(seat))}`, intentOf("gather"));
  }

  guard(words: Arguments): void {
    const tile = this.placeToGuard(words);
    if (tile === NONE) words.has("front");
    this.end(words);
    if (tile === NONE) this.start("guard front", intentOf("guard_front"));
    else this.start(`guard ${placeText(this.realm.world, tile)}`, this.guardOf(tile));
  }

  retreat(words: Arguments): void {
    const { world, seat } = this.realm;
    const named = this.placeToGuard(words);
    this.end(words);
    const tile = named === NONE ? homeOf(seat, mainStackOf(seat)).tile : named;
    this.start(`guard ${placeText(world, tile)}`, this.guardOf(tile));
  }

  split(words: Arguments): void {
    const { world, seat } = this.realm;
    const abroad = this.rivalPlace(words);
    const tile = abroad === NONE ? ownPlace(this.realm, words) : abroad;
    if (world.settled[tile] === 1) words.skip(placeText(world, tile).toLowerCase());
    const kind = words.name(SOLDIER_NAMES);
    const count = words.number();
    words.skip("soldier", "soldiers", "guard", "attack");
    words.end();
    if (count === undefined || tile === NONE) throw new Refusal("Give a count and a place, as in: split 3 capital.");
    const body = this.army.mainBody();
    const free = soldiersOf(seat).filter((unit) => body.includes(unit.id) && (kind === NONE || unit.kind === kind));
    if (free.length < count) {
      throw new Refusal(`The army has ${counted(free.length, SOLDIER_NAMES[kind] ?? "soldier")} to split off.`);
    }
    const holder = world.occupancy.holders[tile];
    const isOwn = world.owners[tile] === seat.index && (holder === NONE || holder === seat.index);
    const intent = isOwn ? this.guardOf(tile) : this.marchOn(tile);
    free.sort((a, b) => world.board.distance(a.tile, tile) - world.board.distance(b.tile, tile));
    intent.aim.units = free.slice(0, count).map(({ id }) => id);
    this.start(this.order, intent);
  }

  private start(order: string | undefined, intent: Intent): void {
    const wasAimed = intent.hasTarget;
    if (!this.aimer.aim(intent, this.army.goal)) throw new Refusal(REASON_TEXTS[obstacleTo(this.realm, intent)]);
    this.army.start(intent, wasAimed);
    this.order = order;
  }

  /** An order for the whole army takes no count. */
  private end(words: Arguments): void {
    words.skip("army", "all", "soldier", "soldiers");
    if (words.rest().some((word) => /^\d/.test(word))) {
      throw new Refusal("This order is for the whole army. Use split for a part of it, and column,row for a tile.");
    }
    words.end();
  }

  /** A tile of the seat's own, or NONE. */
  private placeToGuard(words: Arguments): number {
    const { world, seat } = this.realm;
    const tile = ownPlace(this.realm, words);
    if (tile === NONE || world.owners[tile] === seat.index) return tile;
    throw new Refusal("That tile is not yours. Use attack to march there.");
  }

  /** The tile of a rival's settlement, of a rival's capital or that is given, or NONE. */
  private rivalPlace(words: Arguments): number {
    const { rivals } = this.survey;
    const tile = words.tile(this.realm.world.board);
    const settlement = namedSettlement(this.realm, words, rivals.flatMap(settlementsOf), tile);
    const rival: Seat | undefined = rivals[words.name(rivals.map(nameOf))];
    if (rival !== undefined && settlement !== undefined && settlement.owner !== rival.index) {
      throw new Refusal(`That settlement is not ${nameOf(rival)}'s. Give one target.`);
    }
    if (settlement === undefined && rival === undefined) return tile;
    words.skip("capital");
    return settlement?.tile ?? (tile === NONE ? rival.capital.tile : tile);
  }

  /** A march on a rival's settlement ends when that falls. Any other holds its tile. */
  private marchOn(tile: number): Intent {
    const { world, seat } = this.realm;
    const isSiege = world.settled[tile] === 1 && world.owners[tile] !== seat.index;
    const intent = intentOf(isSiege ? "attack_settlement_1" : "gather");
    intent.aim.tile = tile;
    return intent;
  }

  private guardOf(tile: number): Intent {
    const intent = intentOf("guard_capital");
    const home = homeOf(this.realm.seat, tile);
    if (home.tile === tile) intent.aim.settlement = home.id;
    else intent.aim.tile = tile;
    return intent;
  }

  private endingOf(target: Target): string {
    if (this.realm.seat.army === 0) return "no soldier is left.";
    if (target === Target.Intruder) return "no intruder is left.";
    return target === Target.RivalSettlement ? "the settlement has fallen." : "the place is no longer yours.";
  }
}

import { Unit } from "../../../../src/games/empire/vocabulary.js";
import type { Session } from "../../../session/session.js";
import type { Viewpoint } from "../../../viewpoint.js";
import { Commander } from "./commander.js";
import { Hand } from "./hand.js";
import { armyOffers, type Offer, realmOffers, settlementOffers } from "./offers.js";
import { STANDING_ORDERS } from "./standing.js";

export const KEYS = {
  nextTurn: "N",
  wait: "B",
  techTree: "T",
  nextSettlement: "V",
  army: "E",
  warriors: "Z",
  archers: "X",
  nextStack: "Q",
  pausing: "Shift+P",
} as const;

/** All that the controls remember for one person in one session. */
export class Desk {
  readonly commander: Commander;
  readonly hand: Hand;
  showsTechs = false;
  private readonly session: Session;

  constructor(session: Session, viewpoint: Viewpoint) {
    this.session = session;
    this.commander = new Commander(session);
    this.hand = new Hand(this.commander, viewpoint);
  }

  showTechs(shows: boolean): void {
    this.showsTechs = shows;
    this.commander.say(undefined);
  }

  /** The offers for the settlement and the soldiers in hand. */
  offers(): Offer[] {
    const { realm } = this.commander;
    const { settlement, job, units } = this.hand;
    return [
      ...realmOffers(realm),
      ...settlementOffers(realm, settlement, job),
      ...armyOffers(realm, settlement, units),
    ];
  }

  /** Returns whether the key is one of the controls'. */
  press(event: KeyboardEvent): boolean {
    if (event.ctrlKey || event.metaKey || event.altKey || this.showsTechs || this.session.ended) return false;
    if (event.key === "Escape") return this.hand.release();
    // Some keyboards need Shift for their digits.
    const isShifted = event.shiftKey && /^[a-z]$/i.test(event.key);
    const binding = this.bindings().get(`${isShifted ? "Shift+" : ""}${event.key.toUpperCase()}`);
    binding?.();
    return binding !== undefined;
  }

  private bindings(): Map<string, () => void> {
    const { commander, hand } = this;
    const takeKind = (wanted: Unit) => () => hand.takeSoldiers(hand.army.filter(({ kind }) => kind === wanted));
    return new Map<string, () => void>([
      ...this.offers().map(({ key, command }) => [key, () => hand.use(command)] as const),
      ...STANDING_ORDERS.map((order) => [order.key, () => commander.toggle(order)] as const),
      [KEYS.nextTurn, () => commander.nextTurn()],
      [KEYS.wait, () => commander.toggleWaiting()],
      [KEYS.techTree, () => this.showTechs(true)],
      [KEYS.nextSettlement, () => hand.takeNextSettlement()],
      [KEYS.army, () => hand.takeSoldiers(hand.army)],
      [KEYS.warriors, takeKind(Unit.Warrior)],
      [KEYS.archers, takeKind(Unit.Archer)],
      [KEYS.nextStack, () => hand.takeNextStack()],
      [KEYS.pausing, () => commander.togglePausing()],
      ["BACKSPACE", () => commander.cancel(commander.agenda.queue.at(-1))],
    ]);
  }
}

const desks = new WeakMap<Session, Desk[]>();

/** The steered agent's desk. It outlives the panel, so that orders stand while that is hidden. */
export function deskOf(session: Session, viewpoint: Viewpoint): Desk {
  const byAgent = desks.get(session) ?? [];
  desks.set(session, byAgent);
  byAgent[session.agent] ??= new Desk(session, viewpoint);
  return byAgent[session.agent];
}

import { UnitKind } from "../../../../src/games/empire/vocabulary.js";
import type { Session } from "../../../session/session.js";
import type { ViewState } from "../../../view-state.js";
import { type Dispatcher, dispatcherOf } from "./dispatcher.js";
import { armyOffers, type Offer, realmOffers, settlementOffers } from "./offers.js";
import { Picker } from "./picker.js";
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
export class ControlState {
  readonly dispatcher: Dispatcher;
  readonly picker: Picker;
  showsTechs = false;
  private readonly session: Session;

  constructor(session: Session, viewState: ViewState) {
    this.session = session;
    this.dispatcher = dispatcherOf(session, session.agent);
    this.picker = new Picker(this.dispatcher, viewState);
  }

  showTechs(shows: boolean): void {
    this.showsTechs = shows;
    this.dispatcher.say(undefined);
  }

  /** The offers for the settlement and the soldiers that are picked. */
  offers(): Offer[] {
    const { realm } = this.dispatcher;
    const { settlement, job, units } = this.picker;
    return [
      ...realmOffers(realm),
      ...settlementOffers(realm, settlement, job),
      ...armyOffers(realm, settlement, units),
    ];
  }

  /** Returns whether the key is one of the controls'. */
  press(event: KeyboardEvent): boolean {
    if (event.ctrlKey || event.metaKey || event.altKey || this.showsTechs || this.session.ended) return false;
    if (event.key === "Escape") return this.picker.release();
    // Some keyboards need Shift for their digits.
    const isShifted = event.shiftKey && /^[a-z]$/i.test(event.key);
    const binding = this.bindings().get(`${isShifted ? "Shift+" : ""}${event.key.toUpperCase()}`);
    binding?.();
    return binding !== undefined;
  }

  private bindings(): Map<string, () => void> {
    const { dispatcher, picker } = this;
    const takeKind = (wanted: UnitKind) => () => picker.takeSoldiers(picker.army.filter(({ kind }) => kind === wanted));
    return new Map<string, () => void>([
      ...this.offers().map(({ key, command }) => [key, () => picker.use(command)] as const),
      ...STANDING_ORDERS.map((order) => [order.key, () => dispatcher.toggle(order)] as const),
      [KEYS.nextTurn, () => dispatcher.nextTurn()],
      [KEYS.wait, () => dispatcher.toggleWaiting()],
      [KEYS.techTree, () => this.showTechs(true)],
      [KEYS.nextSettlement, () => picker.takeNextSettlement()],
      [KEYS.army, () => picker.takeSoldiers(picker.army)],
      [KEYS.warriors, takeKind(UnitKind.Warrior)],
      [KEYS.archers, takeKind(UnitKind.Archer)],
      [KEYS.nextStack, () => picker.takeNextStack()],
      [KEYS.pausing, () => dispatcher.togglePausing()],
      ["BACKSPACE", () => dispatcher.cancel(dispatcher.orders.queue.at(-1))],
    ]);
  }
}

const controlStates = new WeakMap<Session, ControlState[]>();

/** The steered agent's control state. It outlives the panel, so that orders stand while that is hidden. */
export function controlStateOf(session: Session, viewState: ViewState): ControlState {
  const byAgent = controlStates.get(session) ?? [];
  controlStates.set(session, byAgent);
  byAgent[session.agent] ??= new ControlState(session, viewState);
  return byAgent[session.agent];
}

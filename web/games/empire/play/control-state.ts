import { UnitKind } from "../../../../src/games/empire/vocabulary.js";
import type { Session } from "../../../session/session.js";
import type { ViewState } from "../../../view-state.js";
import { soldiersOf } from "./army-orders.js";
import type { Clock } from "./clock.js";
import { type Dispatcher, dispatcherOf } from "./dispatcher.js";
import type { Notice } from "./notice.js";
import { armyOffers, type Offer, realmOffers, settlementOffers } from "./offers.js";
import { ofKind } from "./picked-soldiers.js";
import { Picker } from "./picker.js";
import { STANDING_ORDERS } from "./standing.js";

export const KEYS = {
  nextTurn: "N",
  wait: "B",
  fightOn: "Shift+B",
  techTree: "T",
  nextSettlement: "V",
  army: "E",
  warriors: "Z",
  archers: "X",
  nextStack: "Q",
  one: "O",
  half: "D",
  /** By `UnitKind`. */
  fewer: ["J", "L"],
  more: ["Shift+J", "Shift+L"],
  pausing: "Shift+P",
} as const;

export const SOLDIER_KINDS = [UnitKind.Warrior, UnitKind.Archer] as const;

/** All that the controls remember for one person in one session. */
export class ControlState {
  readonly dispatcher: Dispatcher;
  readonly picker: Picker;
  showsTechs = false;
  private readonly session: Session;
  /** The offer under the pointer or with the focus, and the notice that it covered. */
  private preview: { readonly id: string; readonly over: Notice | undefined } | undefined;

  constructor(session: Session, viewState: ViewState) {
    this.session = session;
    this.dispatcher = dispatcherOf(session, session.agent);
    this.picker = new Picker(this.dispatcher, viewState);
  }

  /** A preview gives way to any key, and to any newer notice. */
  get previewed(): Offer | undefined {
    const { preview } = this;
    if (preview === undefined || preview.over !== this.dispatcher.notice) return undefined;
    return this.offers().find(({ id }) => id === preview.id);
  }

  setPreview(id: string | undefined): void {
    this.preview = id === undefined ? undefined : { id, over: this.dispatcher.notice };
    this.session.notify();
  }

  showTechs(shows: boolean): void {
    this.showsTechs = shows;
    this.picker.proposal = undefined;
    if (shows) this.dispatcher.say(undefined);
    else this.session.notify();
  }

  passTime(how: keyof Pick<Clock, "nextTurn" | "toggleWaiting" | "fightOn">): void {
    if (this.dispatcher.isLookingBack) return;
    this.picker.proposal = undefined;
    this.dispatcher.clock[how]();
  }

  /** The offers for the settlement and the soldiers that are picked. */
  offers(): Offer[] {
    const { realm } = this.dispatcher;
    const { settlement, job, soldiers } = this.picker;
    return [
      ...realmOffers(realm),
      ...settlementOffers(realm, settlement, job),
      ...armyOffers(realm, settlement, soldiers.units),
    ];
  }

  /** Returns whether the key is one of the controls'. */
  press(event: KeyboardEvent): boolean {
    if (event.ctrlKey || event.metaKey || event.altKey || this.showsTechs || this.session.ended) return false;
    if (event.key === "Escape") return this.picker.cancel();
    // Some keyboards need Shift for their digits.
    const isShifted = event.shiftKey && /^[a-z]$/i.test(event.key);
    const binding = this.bindings().get(`${isShifted ? "Shift+" : ""}${event.key.toUpperCase()}`);
    if (binding === undefined) return false;
    this.preview = undefined;
    binding();
    return true;
  }

  private bindings(): Map<string, () => void> {
    const { dispatcher, picker } = this;
    const army = soldiersOf(dispatcher.realm);
    return new Map<string, () => void>([
      ...this.offers().map((offer) => [offer.key, () => picker.use(offer)] as const),
      ...STANDING_ORDERS.map((order) => [order.key, () => dispatcher.toggle(order)] as const),
      ...SOLDIER_KINDS.flatMap((kind) => [
        [KEYS.fewer[kind], () => picker.split((soldiers) => soldiers.change(kind, -1))] as const,
        [KEYS.more[kind], () => picker.split((soldiers) => soldiers.change(kind, 1))] as const,
      ]),
      [KEYS.nextTurn, () => this.passTime("nextTurn")],
      [KEYS.wait, () => this.passTime("toggleWaiting")],
      [KEYS.fightOn, () => this.passTime("fightOn")],
      [KEYS.techTree, () => this.showTechs(true)],
      [KEYS.nextSettlement, () => picker.takeNextSettlement()],
      [KEYS.army, () => picker.takeSoldiers(army)],
      [KEYS.warriors, () => picker.takeSoldiers(ofKind(army, UnitKind.Warrior))],
      [KEYS.archers, () => picker.takeSoldiers(ofKind(army, UnitKind.Archer))],
      [KEYS.nextStack, () => picker.takeNextStack()],
      [KEYS.one, () => picker.split((soldiers) => soldiers.chooseOne())],
      [KEYS.half, () => picker.split((soldiers) => soldiers.halve())],
      [KEYS.pausing, () => dispatcher.togglePausing()],
      ["BACKSPACE", () => dispatcher.cancel(dispatcher.orders.queue.at(-1))],
    ]);
  }
}

const controlStates = new WeakMap<ViewState, ControlState[]>();

/** The steered agent's control state. A session that is shown again has a new view state, and so new picks. */
export function controlStateOf(session: Session, viewState: ViewState): ControlState {
  const byAgent = controlStates.get(viewState) ?? [];
  controlStates.set(viewState, byAgent);
  byAgent[session.agent] ??= new ControlState(session, viewState);
  return byAgent[session.agent];
}

import type { JSX } from "preact";
import { TECH_NAMES, TECHS } from "../../../../src/games/empire/rules/techs.js";
import { NONE } from "../../../../src/games/empire/state/fields.js";
import type { Unit } from "../../../../src/games/empire/state/unit.js";
import { UnitKind } from "../../../../src/games/empire/vocabulary.js";
import { Icon } from "../icons.js";
import { settlementName, settlementsOf, stageName, titled } from "../world.js";
import { doingsOf, soldiersOf } from "./army-orders.js";
import { Button } from "./button.js";
import { KEYS } from "./control-state.js";
import { OfferButton, type PanelProps, Progress } from "./offer-button.js";
import {
  armyOffers,
  buildingOffers,
  claimOffer,
  collectOffers,
  type Offer,
  researchOffer,
  unitOffers,
  upgradeOffer,
} from "./offers.js";
import { ofKind } from "./picked-soldiers.js";
import { STANDING_ORDERS } from "./standing.js";

function buttons(offers: readonly Offer[], props: PanelProps): JSX.Element[] {
  return offers.map((offer) => <OfferButton key={offer.id} offer={offer} {...props} />);
}

export function RealmPanel(props: PanelProps): JSX.Element {
  const { controls } = props;
  const { realm } = controls.dispatcher;
  const { researching, science, techCount } = realm.seat;
  return (
    <section class="offers" aria-label="Realm">
      {buttons([claimOffer(), researchOffer(realm)], props)}
      <button type="button" class="offer" aria-keyshortcuts={KEYS.techTree} onClick={() => controls.showTechs(true)}>
        <span class="name">Tech tree</span>
        <span class="price">
          {researching === NONE ? `${techCount} of ${TECHS.length}` : titled(TECH_NAMES[researching])}
        </span>
        <kbd>{KEYS.techTree}</kbd>
        {researching !== NONE && <Progress share={science / realm.world.rules.scienceFor(researching)} />}
      </button>
      {buttons(collectOffers(realm), props)}
    </section>
  );
}

export function SettlementPanel(props: PanelProps): JSX.Element {
  const { picker, dispatcher } = props.controls;
  const { realm } = dispatcher;
  const { settlement } = picker;
  const all = settlementsOf(realm.seat);
  return (
    <section aria-label="Settlement">
      <div class="strip">
        {all.map((one) => (
          <Button
            key={one.id}
            isPressed={one === settlement}
            title={`${one.slot === 0 ? "Your capital, a" : "A"} ${stageName(one.stage)} of ${one.population}`}
            onClick={() => picker.takeSettlement(one)}
          >
            <Icon name={stageName(one.stage)} />
            {settlementName(realm.world, one.tile)}
          </Button>
        ))}
        {all.length > 1 && <kbd title="Next settlement">{KEYS.nextSettlement}</kbd>}
      </div>
      <div class="offers">{buttons(buildingOffers(realm, settlement), props)}</div>
      <div class="offers single">{buttons([upgradeOffer(realm, settlement)], props)}</div>
      <div class="offers fours">{buttons(unitOffers(realm, settlement, picker.job), props)}</div>
    </section>
  );
}

export function ArmyPanel(props: PanelProps): JSX.Element {
  const { picker, dispatcher } = props.controls;
  const { realm, isLookingBack } = dispatcher;
  const army = soldiersOf(realm);
  const group = (label: JSX.Element | string, key: string, members: readonly Unit[]): JSX.Element => (
    <Button
      shortcut={key}
      isPressed={picker.soldiers.holdsExactly(members)}
      isDisabled={isLookingBack || members.length === 0}
      onClick={() => picker.takeSoldiers(members)}
    >
      {label} {members.length}
    </Button>
  );
  return (
    <section aria-label="Army">
      <h3 class="panel-title">Army: {doingsOf(realm.world, army)}</h3>
      <div class="strip">
        {group("All", KEYS.army, army)}
        {group(<Icon name="warrior" label="Warriors" />, KEYS.warriors, ofKind(army, UnitKind.Warrior))}
        {group(<Icon name="archer" label="Archers" />, KEYS.archers, ofKind(army, UnitKind.Archer))}
        <Button shortcut={KEYS.nextStack} isDisabled={isLookingBack} onClick={() => picker.takeNextStack()}>
          Next stack
        </Button>
      </div>
      <div class="offers free">{buttons(armyOffers(realm, picker.settlement, picker.soldiers.units), props)}</div>
    </section>
  );
}

export function StandingPanel({ controls: { dispatcher } }: PanelProps): JSX.Element {
  return (
    <section aria-label="Standing orders">
      <h3 class="panel-title">Standing orders</h3>
      <div class="strip even">
        {STANDING_ORDERS.map((order) => (
          <Button
            key={order.label}
            shortcut={order.key}
            title={order.about}
            isPressed={dispatcher.orders.standing.has(order)}
            isDisabled={dispatcher.isLookingBack}
            onClick={() => dispatcher.toggle(order)}
          >
            {order.label}
          </Button>
        ))}
      </div>
    </section>
  );
}

import type { JSX } from "preact";
import { Reason } from "../../../../src/games/empire/rules/reasons.js";
import type { Realm } from "../../../../src/games/empire/skills/command.js";
import { priceOf } from "../../../../src/games/empire/skills/command.js";
import { STOCK_NAMES } from "../../../../src/games/empire/state/fields.js";
import { Icon } from "../icons.js";
import { type Command, isSame } from "./command.js";
import type { ControlState } from "./control-state.js";
import type { Offer } from "./offers.js";

const PERCENT = 100;

/** What stands in for the price of something that is past buying. */
const STATUSES: Partial<Record<Reason, string>> = {
  [Reason.AlreadyBuilt]: "✓ Built",
  [Reason.Upgrading]: "Under way",
  [Reason.Researching]: "Under way",
  [Reason.LastStage]: "✓ Reached",
};

export interface PanelProps {
  readonly controls: ControlState;
  /** The id of the offer that the guide points at. */
  readonly pointsAt: string | undefined;
}

export function Price({ realm, command }: { realm: Realm; command: Command }): JSX.Element {
  const price = priceOf(realm, command);
  return (
    <span class="price">
      {STOCK_NAMES.filter((name) => price[name] > 0).map((name) => (
        <span key={name} class={realm.seat[name] < price[name] ? "lacking" : undefined}>
          <Icon name={name} label={name} />
          {price[name]}
        </span>
      ))}
    </span>
  );
}

export function Progress({ share }: { share: number }): JSX.Element {
  return <span class="progress" style={{ width: `${PERCENT * share}%` }} />;
}

export function OfferButton({ offer, controls, pointsAt }: PanelProps & { offer: Offer }): JSX.Element {
  const { dispatcher, picker } = controls;
  const { realm, orders, isLookingBack } = dispatcher;
  const { id, command } = offer;
  const { state, reason, ticksLeft, why } = dispatcher.availabilityOf(command);
  const queued = !isLookingBack && orders.queue.some((other) => isSame(other, command));
  const cools = ticksLeft > 0 && state !== "barred";
  return (
    <button
      type="button"
      class={`offer${id === pointsAt ? " pointed" : ""}${queued ? " queued" : ""}`}
      data-offer={id}
      data-state={reason === Reason.AlreadyBuilt ? "built" : state}
      aria-disabled={isLookingBack || state === "barred" || reason === Reason.CannotPay}
      data-proposed={picker.proposal && isSame(picker.proposal.command, command)}
      aria-keyshortcuts={offer.key}
      aria-description={`${why} ${offer.about}`}
      onClick={() => {
        controls.setPreview(undefined);
        picker.use(offer);
      }}
      onPointerEnter={({ pointerType }) => pointerType === "mouse" && controls.setPreview(id)}
      onPointerLeave={() => controls.setPreview(undefined)}
      onFocus={() => controls.setPreview(id)}
      onBlur={() => controls.setPreview(undefined)}
    >
      <span class="name">
        <Icon name={offer.icon} />
        {command.label}
      </span>
      {STATUSES[reason] === undefined ? (
        <Price realm={realm} command={command} />
      ) : (
        <span class="price">{STATUSES[reason]}</span>
      )}
      <kbd>{offer.key}</kbd>
      {cools && <Progress share={ticksLeft / realm.world.rules.cooldowns[command.action]} />}
    </button>
  );
}

// The dock's middle row: the answers to its message, or else the queue and what can be bought.
import type { JSX, TargetedWheelEvent } from "preact";
import { Reason } from "../../../../src/games/empire/rules/reasons.js";
import { settlementOf } from "../../../../src/games/empire/skills/command.js";
import { NONE } from "../../../../src/games/empire/state/fields.js";
import { Icon } from "../icons.js";
import { settlementName, unitName } from "../world.js";
import { isInFight, soldiersOf } from "./army-orders.js";
import { Button } from "./button.js";
import { readyOffers } from "./chances.js";
import { type ControlState, KEYS, SOLDIER_KINDS } from "./control-state.js";
import type { Lesson } from "./lessons.js";
import { WhenLowered } from "./lowered.js";
import { Price } from "./offer-button.js";
import { armyOffers, type Offer, type Proposal } from "./offers.js";

/** What matters most comes first, since the row scrolls. Buildings come before all of these but the upgrade. */
const LATER = ["settler", "research", "warrior", "archer", "claim", "worker", "wood", "stone", "gold"];

interface Props {
  readonly controls: ControlState;
}

export interface DockProps {
  readonly controls: ControlState;
  /** The guide's next step. */
  readonly lesson: Lesson | undefined;
}

/** Gives an order that the person has been shown, or saves up for it. */
export function Confirmation({ controls, proposal }: Props & { readonly proposal: Proposal }): JSX.Element {
  const { dispatcher, picker } = controls;
  const { command } = proposal;
  const { state, reason } = dispatcher.availabilityOf(command);
  const confirm = (insistence: "saveUp" | "first") => () => {
    if (picker.confirm(proposal, insistence)) controls.showTechs(false);
  };
  const price = <Price realm={dispatcher.realm} command={command} />;
  if (state === "barred") {
    return (
      <span class="chip">
        {command.label} {price}
      </span>
    );
  }
  if (state !== "short") {
    return (
      <Button class="confirm" onClick={confirm("saveUp")}>
        Confirm: {command.label} {price}
      </Button>
    );
  }
  return (
    <>
      <Button class="confirm" title="Or give the order again" onClick={confirm("saveUp")}>
        Save up
      </Button>
      {reason === Reason.None && <Button onClick={confirm("first")}>Do it first</Button>}
      {price}
    </>
  );
}

function Splitter({ controls: { picker } }: Props): JSX.Element {
  return (
    <>
      {SOLDIER_KINDS.map((kind) => {
        const { chosen, most } = picker.soldiers.countOf(kind);
        const name = unitName(kind);
        const step = (word: "fewer" | "more", by: 1 | -1): JSX.Element => (
          <Button
            label={`One ${name} ${word}`}
            title={`One ${name} ${word} (${KEYS[word][kind]})`}
            isDisabled={by === 1 ? chosen === most : chosen === 0 || picker.soldiers.chosen.length === 1}
            onClick={() => picker.split((soldiers) => soldiers.change(kind, by))}
          >
            {by === 1 ? "+" : "−"}
          </Button>
        );
        return (
          most > 0 && (
            <span key={kind} class="stepper">
              {step("fewer", -1)}
              <span>
                <Icon name={name} label={`${name}s`} />
                {chosen}/{most}
              </span>
              {step("more", 1)}
            </span>
          )
        );
      })}
      <Button title={`Only one soldier (${KEYS.one})`} onClick={() => picker.split((soldiers) => soldiers.chooseOne())}>
        One
      </Button>
      <Button title={`Half of them (${KEYS.half})`} onClick={() => picker.split((soldiers) => soldiers.halve())}>
        Half
      </Button>
    </>
  );
}

function Shortcut({ controls, offer, isPointed }: Props & { offer: Offer; isPointed?: boolean }): JSX.Element {
  const { world, seat } = controls.dispatcher.realm;
  const { label, aim } = offer.command;
  const hasPlace = aim.settlement !== NONE && seat.settlementCount > 1;
  return (
    <Button class={isPointed ? "shortcut pointed" : "shortcut"} onClick={() => controls.picker.use(offer)}>
      <Icon name={offer.icon} />
      <span>
        {label} {hasPlace && <small>{settlementName(world, settlementOf(seat, aim.settlement).tile)}</small>}
      </span>
    </Button>
  );
}

/** What a phone's lowered sheet offers in place of the panels: all that is ready, and what the guide asks for. */
function Shortcuts({ controls, lesson }: DockProps): JSX.Element {
  const { picker, dispatcher } = controls;
  const { realm, orders } = dispatcher;
  const army = soldiersOf(realm);
  const ready = readyOffers(realm, orders).sort((a, b) => LATER.indexOf(a.id) - LATER.indexOf(b.id));
  // Units are offered once, by the selected settlement if it can raise them.
  const offerOf = (id: string): Offer | undefined => {
    const alike = ready.filter((offer) => offer.id === id);
    return alike.find(({ command }) => command.aim.settlement === picker.settlement.id) ?? alike[0];
  };
  const taught = lesson && (offerOf(lesson.offer) ?? controls.offers().find(({ id }) => id === lesson.offer));
  const pointed = orders.queue.some(({ action }) => action === taught?.command.action) ? undefined : taught;
  const others = ready.filter(
    (offer) => offer !== pointed && (!LATER.includes(offer.id) || offer === offerOf(offer.id)),
  );
  return (
    <>
      {army.length > 0 && <Button onClick={() => picker.takeSoldiers(army)}>Army {army.length}</Button>}
      {pointed && <Shortcut controls={controls} offer={pointed} isPointed />}
      {others.map((offer) => (
        <Shortcut key={`${offer.id} ${offer.command.aim.settlement}`} controls={controls} offer={offer} />
      ))}
    </>
  );
}

function Queue({ controls: { dispatcher } }: Props): JSX.Element {
  const { queue } = dispatcher.orders;
  return (
    <>
      <span class={queue.length === 0 ? "muted unless-lowered" : "muted"}>
        {queue.length === 0 ? "Nothing queued" : "Queued"}
      </span>
      {queue.map((command, place) => (
        <Button
          key={place}
          class="queued"
          label={`Cancel ${command.label}`}
          title={`${dispatcher.availabilityOf(command).why} Click or Backspace cancels.`}
          onClick={() => dispatcher.cancel(command)}
        >
          {command.label} ×
        </Button>
      ))}
    </>
  );
}

function contentOf(props: DockProps): [mode: string, content: JSX.Element] {
  const { controls } = props;
  const { dispatcher, picker } = controls;
  const { realm, notice } = dispatcher;
  const { placing, soldiers } = picker;
  if (dispatcher.isLookingBack) {
    return [
      "past",
      <Button class="confirm" shortcut="End" onClick={() => dispatcher.returnToPresent()}>
        Back to the present
      </Button>,
    ];
  }
  const refused = notice?.unaffordable && { command: notice.unaffordable, about: "" };
  const proposal = picker.proposal ?? refused;
  // The tech tree has its own.
  if (proposal !== undefined && !controls.showsTechs)
    return ["proposal", <Confirmation controls={controls} proposal={proposal} />];
  if (placing !== undefined) {
    return [
      "site",
      <Button class="confirm" onClick={() => picker.confirm(placing, "none")}>
        Settle the best site <Price realm={realm} command={placing.command} />
      </Button>,
    ];
  }
  if (soldiers.chosen.length > 0) {
    const offers = armyOffers(realm, picker.settlement, soldiers.units);
    // The way out of a fight must not be scrolled out of sight.
    if (isInFight(realm, soldiers.units)) offers.reverse();
    return [
      "soldiers",
      <>
        <Splitter controls={controls} />
        <WhenLowered>
          {offers.map((offer) => (
            <Shortcut key={offer.id} controls={controls} offer={offer} />
          ))}
        </WhenLowered>
      </>,
    ];
  }
  return [
    dispatcher.clock.isWaiting ? "waiting" : "idle",
    <>
      {!dispatcher.clock.isWaiting && (notice?.isFighting || isInFight(realm)) && (
        <Button
          class="confirm"
          shortcut={KEYS.fightOn}
          title="Play on until the battle ends, or half your army has fallen"
          onClick={() => controls.passTime("fightOn")}
        >
          Fight on
        </Button>
      )}
      {!dispatcher.clock.isWaiting && (
        <WhenLowered>
          <Shortcuts {...props} />
        </WhenLowered>
      )}
      <Queue controls={controls} />
    </>,
  ];
}

/** Most mice have no sideways wheel. */
function scrollSideways(event: TargetedWheelEvent<HTMLElement>): void {
  const row = event.currentTarget;
  if (row.scrollWidth <= row.clientWidth || event.deltaX !== 0 || event.ctrlKey) return;
  event.preventDefault();
  row.scrollLeft += event.deltaY;
}

export function Choices(props: DockProps): JSX.Element {
  const [mode, content] = contentOf(props);
  // A new row starts unscrolled.
  return (
    <div key={mode} class="choices" onWheel={scrollSideways}>
      {content}
    </div>
  );
}

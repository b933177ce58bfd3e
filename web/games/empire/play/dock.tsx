// The part of the panel that stays in sight: what the controls have to say, the answers to it, and time.
import type { JSX } from "preact";
import { unitsText } from "../../../../src/games/empire/events/words.js";
import { claimPrice } from "../../../../src/games/empire/rules/territory.js";
import { activityOf } from "../world.js";
import { doingsOf, soldiersOf } from "./army-orders.js";
import { Button } from "./button.js";
import { Choices, type DockProps } from "./choices.js";
import { type ControlState, KEYS } from "./control-state.js";
import { WhenLowered } from "./lowered.js";
import "./dock.css";

export function lookingBackText({ dispatcher }: ControlState): string {
  return `You are looking back at turn ${dispatcher.realm.world.turn}. Orders can be given only in the present.`;
}

function Prompt({ controls: { picker, dispatcher }, lesson }: DockProps): JSX.Element {
  const { realm } = dispatcher;
  const { world, seat } = realm;
  const { chosen, group } = picker.soldiers;
  if (picker.placing !== undefined) return <>Pick a lit site for the settler. The ringed one is the best.</>;
  if (chosen.length > 0) {
    const others = chosen.length < group.length ? `, leaving ${group.length - chosen.length}` : "";
    return <>{`${unitsText(chosen)} selected${others}. Pick a tile to march or attack, or one of yours to retreat.`}</>;
  }
  const army = soldiersOf(realm);
  if (army.some((unit) => activityOf(world, unit).doing !== "on guard")) {
    return <>Your soldiers: {doingsOf(world, army)}.</>;
  }
  const [next] = dispatcher.orders.queue;
  if (next !== undefined) return <>{`${next.label} is queued. ${dispatcher.availabilityOf(next).why}`}</>;
  const claiming = `Pick a lit tile to claim it for ${claimPrice(world, seat)} production.`;
  if (lesson === undefined) return <>{claiming}</>;
  // A phone's lowered sheet hides the guide.
  return (
    <>
      <WhenLowered>{`${lesson.title}. ${lesson.text}`}</WhenLowered>
      <span class="unless-lowered">{claiming}</span>
    </>
  );
}

function messageOf(props: DockProps): [tone: string, words: JSX.Element | string] {
  const { controls } = props;
  const { dispatcher, picker } = controls;
  const { notice } = dispatcher;
  if (dispatcher.isLookingBack) return ["refusal", lookingBackText(controls)];
  const offer = controls.previewed ?? (notice?.tone === "alarm" ? undefined : picker.proposal);
  if (offer !== undefined) {
    const { why } = dispatcher.availabilityOf(offer.command);
    return [
      "plain",
      <>
        {offer.command.label}: <b>{why}</b> {offer.about}
      </>,
    ];
  }
  if (notice !== undefined) return [notice.tone, notice.text];
  return dispatcher.clock.isWaiting ? ["prompt", "Time passes…"] : ["prompt", <Prompt {...props} />];
}

export function Dock(props: DockProps): JSX.Element {
  const { controls } = props;
  const { dispatcher, picker } = controls;
  const { isLookingBack, clock } = dispatcher;
  const [tone, words] = messageOf(props);
  return (
    <div class="dock">
      <div class={`message ${tone}`}>
        <p role="status">{words}</p>
        {picker.isHolding && !isLookingBack && (
          <Button shortcut="Escape" onClick={() => picker.cancel()}>
            Cancel
          </Button>
        )}
      </div>
      <Choices {...props} />
      <div class="strip even">
        <Button shortcut={KEYS.nextTurn} isDisabled={isLookingBack} onClick={() => controls.passTime("nextTurn")}>
          Next turn
        </Button>
        <Button
          class="primary"
          shortcut={KEYS.wait}
          title="Play on until something happens, or something new can be done"
          isDisabled={isLookingBack}
          onClick={() => controls.passTime("toggleWaiting")}
        >
          {clock.isWaiting ? "Stop waiting" : "Wait for a chance"}
        </Button>
      </div>
    </div>
  );
}

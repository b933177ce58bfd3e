import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { counted } from "../../../../src/core/words.js";
import { Reason } from "../../../../src/games/empire/rules/reasons.js";
import { isOpen, TECH_NAMES, TECHS } from "../../../../src/games/empire/rules/techs.js";
import { NONE } from "../../../../src/games/empire/state/fields.js";
import type { Seat } from "../../../../src/games/empire/state/seat.js";
import { Act } from "../../../../src/games/empire/vocabulary.js";
import { Icon } from "../icons.js";
import { titled } from "../world.js";
import { Confirmation } from "./choices.js";
import { type Command, command } from "./command.js";
import { type ControlState, KEYS } from "./control-state.js";
import type { Dispatcher } from "./dispatcher.js";
import { lookingBackText } from "./dock.js";
import { Price, Progress } from "./offer-button.js";
import { NO_SCIENCE, scienceRateOf } from "./offers.js";
import { CELLS, effectOf, techToward } from "./tech-layout.js";

/** In CSS pixels: a card, and the distance from one to the next. */
const CARD = { width: 172, height: 62 };
const PITCH = { x: 212, y: 70 };
const SIZE = {
  width: Math.max(...CELLS.map(({ column }) => column)) * PITCH.x + CARD.width,
  height: Math.max(...CELLS.map(({ row }) => row)) * PITCH.y + CARD.height,
};

const ARROWS: Readonly<Record<string, readonly [number, number] | undefined>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function study(tech: number): Command {
  return command(titled(TECH_NAMES[tech]), Act.ResearchNextTech, { choice: tech });
}

function stateOf({ techs, researching }: Seat, tech: number): "known" | "studied" | "open" | "locked" {
  if ((techs >> tech) & 1) return "known";
  if (tech === researching) return "studied";
  return isOpen(tech, techs) ? "open" : "locked";
}

/** It bends in the gap just before the later tech. */
function lineBetween(need: number, tech: number): string {
  const gap = PITCH.x - CARD.width;
  const middleOf = (one: number): number => CELLS[one].row * PITCH.y + CARD.height / 2;
  const end = CELLS[tech].column * PITCH.x;
  const bend = `C${end - gap / 2} ${middleOf(need)} ${end - gap / 2} ${middleOf(tech)} ${end} ${middleOf(tech)}`;
  return `M${CELLS[need].column * PITCH.x + CARD.width} ${middleOf(need)}H${end - gap}${bend}`;
}

function Lines({ seat }: { seat: Seat }): JSX.Element {
  return (
    <svg {...SIZE} aria-hidden="true">
      {TECHS.flatMap(({ needs }, tech) =>
        needs
          .map((name) => TECH_NAMES.indexOf(name))
          .map((need) => <path key={`${need} ${tech}`} class={stateOf(seat, need)} d={lineBetween(need, tech)} />),
      )}
    </svg>
  );
}

function summaryOf(dispatcher: Dispatcher, tech: number): string {
  const { realm } = dispatcher;
  const { world, seat } = realm;
  const rate = scienceRateOf(realm);
  const state = stateOf(seat, tech);
  if (state === "known") return "Unlocked.";
  const left = world.rules.scienceFor(tech) - (state === "studied" ? seat.science : 0);
  const time = rate > 0 ? `${counted(Math.ceil(left / rate), "turn")} at this rate.` : NO_SCIENCE;
  return `${state === "studied" ? "Under way." : dispatcher.availabilityOf(study(tech)).why} ${time}`;
}

function Card({
  controls,
  tech,
  onPreview,
}: {
  controls: ControlState;
  tech: number;
  onPreview: () => void;
}): JSX.Element {
  const { dispatcher, picker } = controls;
  const { realm } = dispatcher;
  const { seat } = realm;
  const state = stateOf(seat, tech);
  const order = study(tech);
  const availability = dispatcher.availabilityOf(order);
  const science = realm.world.rules.scienceFor(tech);
  return (
    <button
      type="button"
      class={`offer tech ${state}`}
      style={{
        left: `${CELLS[tech].column * PITCH.x}px`,
        top: `${CELLS[tech].row * PITCH.y}px`,
        width: `${CARD.width}px`,
        height: `${CARD.height}px`,
      }}
      data-state={availability.state}
      aria-disabled={dispatcher.isLookingBack || availability.reason !== Reason.None}
      data-proposed={picker.proposal?.command.aim.choice === tech}
      aria-description={summaryOf(dispatcher, tech)}
      onClick={() => picker.use({ command: order, about: "" }) && controls.showTechs(false)}
      onFocus={onPreview}
      onPointerEnter={onPreview}
    >
      <span class="name">{order.label}</span>
      <span class="price">{effectOf(realm, tech)}</span>
      <span class="price">
        {state === "known" && "✓ Unlocked"}
        {(state === "open" || state === "locked") && <Price realm={realm} command={order} />}
        {state !== "known" && (
          <span>
            <Icon name="science" label="science" />
            {state === "studied" ? `${seat.science} of ${science}` : science}
          </span>
        )}
      </span>
      {state === "studied" && <Progress share={seat.science / science} />}
    </button>
  );
}

export function TechTree({ controls }: { controls: ControlState }): JSX.Element {
  const { dispatcher, picker } = controls;
  const { realm, notice, isLookingBack } = dispatcher;
  const { seat } = realm;
  const dialog = useRef<HTMLDialogElement>(null);
  const [previewed, setPreviewed] = useState(seat.researching === NONE ? Math.max(0, seat.nextTech) : seat.researching);
  const cards = (): HTMLElement[] => [...(dialog.current?.querySelectorAll<HTMLElement>(".tech") ?? [])];
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    cards()[previewed].focus();
    return () => element?.close();
  }, []);
  const chosen = picker.proposal?.command ?? notice?.unaffordable;
  const onKeyDown = (event: KeyboardEvent): void => {
    event.stopPropagation();
    if (event.key.toUpperCase() === KEYS.techTree) controls.showTechs(false);
    const arrow = ARROWS[event.key];
    if (arrow === undefined) return;
    event.preventDefault();
    const focused = Math.max(0, cards().indexOf(event.target as HTMLElement));
    cards()[techToward(focused, ...arrow)].focus();
  };
  return (
    <dialog
      ref={dialog}
      class="tech-tree"
      aria-label="Tech tree"
      onCancel={() => controls.showTechs(false)}
      onKeyDown={onKeyDown}
    >
      <header class="row">
        <h2>Tech tree</h2>
        <span class="muted">
          {seat.techCount} of {TECHS.length} unlocked · {seat.gold} gold · {scienceRateOf(realm)} science a turn
        </span>
        <button type="button" class="button" onClick={() => controls.showTechs(false)}>
          Close <kbd>Esc</kbd>
        </button>
      </header>
      <div class="scroller">
        <div style={{ width: `${SIZE.width}px`, height: `${SIZE.height}px` }}>
          <Lines seat={seat} />
          {TECH_NAMES.map((name, tech) => (
            <Card key={name} controls={controls} tech={tech} onPreview={() => setPreviewed(tech)} />
          ))}
        </div>
      </div>
      <div class="message">
        <p role="status">
          {isLookingBack && <b>{lookingBackText(controls)} </b>}
          <b>{titled(TECH_NAMES[previewed])}:</b> {summaryOf(dispatcher, previewed)}
        </p>
        {chosen?.aim.choice === previewed && (
          <div class="choices">
            <Confirmation controls={controls} proposal={{ command: chosen, about: "" }} />
          </div>
        )}
      </div>
    </dialog>
  );
}

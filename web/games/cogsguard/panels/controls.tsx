import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { counted } from "../../../../src/core/words.js";
import { Tally } from "../../../../src/games/cogsguard/state/fields.js";
import { ACTION_NAMES, Act, Gear, VIBE_NAMES } from "../../../../src/games/cogsguard/vocabulary.js";
import type { ViewProps } from "../../../view.js";
import { MOVE_ICONS, VIBE_ICONS } from "../art/icons.js";
import { Controller } from "../play/controller.js";
import { Task } from "../play/hint.js";
import { bumpObstacle } from "../play/obstacles.js";
import { buildingAt, worldOf } from "../tiles.js";
import { BUMP, buildingLabel, GOAL } from "../words.js";
import { Glyph } from "./parts.js";
import "./controls.css";

type Props = ViewProps & { readonly controller: Controller };

/** What went wrong, or else what would go wrong at the building that is pointed at or walked to. */
function warningOf({ session, viewState, controller }: Props): string | undefined {
  const world = worldOf(session.env);
  // The hint allows for what will have changed by the time of the bump.
  const tile =
    controller.walk === undefined ? viewState.hover?.tile : controller.advice ? undefined : controller.walk.target;
  const building = tile && buildingAt(world, tile);
  const obstacle = building && bumpObstacle(world, world.agents[session.agent], building);
  return controller.trouble ?? (building && obstacle && `${buildingLabel(building)}: a bump would fail. ${obstacle}`);
}

/** How a walk is going, or else what a newcomer needs to know for the hint to make sense. */
function asideOf({ session, controller }: Props): string | undefined {
  const { walk, advice, hasBumped } = controller;
  if (walk !== undefined) {
    const { length } = walk.route;
    return length > 1 ? `On the way: ${counted(length, "step")} to go.` : length === 1 ? "At the target." : "Waiting.";
  }
  if (advice === undefined) return undefined;
  if (!hasBumped) return `${GOAL} ${BUMP}`;
  const isFirst = worldOf(session.env).agents[session.agent].tally(Tally.Aligned) === 0;
  const isAligning = advice.task === Task.Capture && advice.role === Gear.Aligner;
  return isFirst && isAligning ? "It then scores at every tick, and spreads a blue aura that heals." : undefined;
}

function Words(props: Props): JSX.Element {
  const { session, controller } = props;
  const idle = session.ended ? "The game is over." : "You are looking at the past. A move takes you back to the game.";
  const [warning, aside] = [warningOf(props), asideOf(props)];
  const hint = session.isLive ? controller.advice?.text : idle;
  return (
    <div class="cogs-words">
      <p class="cogs-hint">{hint ?? aside}</p>
      <p class="cogs-warning" role="status">
        {warning}
      </p>
      {hint !== undefined && warning === undefined && <p class="muted">{aside}</p>}
    </div>
  );
}

/** On a phone the inspector is out of sight, so these fill the pad's corners. */
function Vitals({ session }: ViewProps): JSX.Element {
  const { hp, energy, influence, hearts } = worldOf(session.env).agents[session.agent];
  return (
    <>
      {Object.entries({ hp, energy, "infl.": influence, hearts }).map(([name, amount]) => (
        <span key={name} class="cogs-vital phone-only">
          <strong>{amount}</strong> {name}
        </span>
      ))}
    </>
  );
}

function Pad(props: Props): JSX.Element {
  const { session, controller } = props;
  return (
    <fieldset class="cogs-pad" disabled={session.ended} aria-label="Moves">
      <Vitals {...props} />
      {MOVE_ICONS.map((icon, action) => {
        const name = action === Act.Noop ? "Wait" : `Move ${ACTION_NAMES[action]}`;
        return (
          <button
            type="button"
            key={name}
            class="button"
            style={{ gridArea: ACTION_NAMES[action] }}
            title={name}
            onClick={() => controller.press(action)}
          >
            <Glyph icon={icon} name={name} />
          </button>
        );
      })}
    </fieldset>
  );
}

function Vibes({ session, controller }: Props): JSX.Element {
  const { vibe } = worldOf(session.env).agents[session.agent];
  return (
    <fieldset class="cogs-vibes" disabled={session.ended}>
      <legend class="panel-title">Vibes: signals to teammates</legend>
      {VIBE_NAMES.map((name, at) => (
        <button
          type="button"
          key={name}
          class="button"
          title={`Vibe: ${name}`}
          aria-pressed={vibe === at}
          onClick={() => controller.press(Act.FirstVibe + at)}
        >
          <Glyph icon={VIBE_ICONS[at]} name={`Vibe: ${name}`} size={20} />
        </button>
      ))}
    </fieldset>
  );
}

export function Controls({ session, viewState }: ViewProps): JSX.Element {
  const controller = useMemo(() => new Controller(session, viewState), [session, viewState]);
  useLayoutEffect(() => controller.attach(), [controller]);
  useLayoutEffect(() => controller.listenTo(window), [controller]);
  const props = { session, viewState, controller };
  const isWalking = controller.walk !== undefined;
  return (
    <div class="stack cogs-controls">
      <h3 class="panel-title wide-only">What to do next</h3>
      <div class="dock cogs-dock">
        <Words {...props} />
        <button
          type="button"
          class={isWalking ? "button cogs-go" : "button primary cogs-go"}
          disabled={!session.isLive}
          onClick={() => (isWalking ? controller.stop() : controller.takeAdvice())}
        >
          {isWalking ? "Stop" : "Go there"}
        </button>
        <Pad {...props} />
      </div>
      <p class="muted cogs-help">
        <span class="cogs-by-keys">
          Arrows or <kbd>WASD</kbd> move and bump, <kbd>X</kbd> waits, <kbd>G</kbd> follows the hint. Click a place to
          walk there.
        </span>
        <span class="cogs-by-touch">Tap a place to walk there. Press and hold it to inspect it.</span>
      </p>
      <Vibes {...props} />
    </div>
  );
}

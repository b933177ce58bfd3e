import type { JSX, TargetedPointerEvent } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Session } from "../session/session.js";
import type { Board } from "./board.js";
import { Icon } from "./icon.js";
import { PlaybackBar } from "./playback-bar.js";
import { SidePanel } from "./side-panel.js";
import "./phone.css";

/** A press that moves up or down further than this many pixels drags the sheet. */
const DRAG_PIXELS = 12;
/** These have their own use for a finger that moves. So has whatever scrolls, in a raised sheet. */
const UNDRAGGED = "input, select, dialog, .dock button";

interface Props {
  readonly board: Board;
  /** The session from which the board's branched. */
  readonly original?: Session;
}

/** Reports the height to which a press drags the sheet, and at its end whether it went up. */
function trackDrag(
  sheet: HTMLElement,
  press: PointerEvent,
  onDrag: (height: number) => void,
  onDrop: (isUp: boolean) => void,
): void {
  const listening = new AbortController();
  const startHeight = sheet.offsetHeight;
  let rise: number | undefined;
  const move = ({ pointerId, clientY }: PointerEvent): void => {
    if (pointerId !== press.pointerId) return;
    if (rise === undefined && Math.abs(press.clientY - clientY) < DRAG_PIXELS) return;
    // The button on which the drag began then gets no click.
    sheet.setPointerCapture(pointerId);
    rise = press.clientY - clientY;
    onDrag(startHeight + rise);
  };
  const end = (): void => {
    listening.abort();
    if (rise !== undefined) onDrop(rise > 0);
  };
  addEventListener("pointermove", move, listening);
  addEventListener("pointerup", end, listening);
  addEventListener("pointercancel", end, listening);
}

/** The playback bar and the side panel. On a phone they are a sheet over the board, which is raised and lowered. */
export function Sheet({ board, original }: Props): JSX.Element {
  const { session, view, viewState } = board;
  const [isRaised, setRaised] = useState(false);
  const [draggedHeight, setDraggedHeight] = useState<number>();
  const [prefersControls, setPrefersControls] = useState(true);
  const isOpen = isRaised || draggedHeight !== undefined;
  const showsControls = session.people.length > 0 && (isOpen ? prefersControls : !session.ended);

  const raise = (withControls: boolean): void => {
    setPrefersControls(withControls);
    setRaised(true);
  };
  useLayoutEffect(() => {
    viewState.showBoard = () => setRaised(false);
    viewState.showControls = () => raise(true);
  }, [viewState]);

  const press = (event: TargetedPointerEvent<HTMLElement>): void => {
    const { target, currentTarget } = event;
    if (!board.isOnPhone || !event.isPrimary || !(target instanceof Element) || target.closest(UNDRAGGED)) return;
    if (isRaised && target.closest(".side")) return;
    trackDrag(currentTarget, event, setDraggedHeight, (isUp) => {
      setDraggedHeight(undefined);
      setRaised(isUp);
    });
  };
  return (
    <div
      class="sheet"
      data-raised={isOpen}
      data-controls={showsControls}
      style={draggedHeight === undefined ? undefined : { height: `${Math.max(0, draggedHeight)}px` }}
      onPointerDown={press}
    >
      <PlaybackBar session={session} view={view} />
      <button
        type="button"
        class="button quiet sheet-handle phone-only"
        aria-label={isRaised ? "Lower the panel" : "Raise the panel"}
        aria-expanded={isRaised}
        onClick={() => setRaised(!isRaised)}
      >
        {showsControls && (isRaised ? "Map" : "More")}
        <Icon name={isRaised ? "down" : "up"} />
      </button>
      <SidePanel board={board} original={original} showsControls={showsControls} onChoose={raise} />
    </div>
  );
}

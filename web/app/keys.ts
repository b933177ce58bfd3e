import { type Session, SPEEDS } from "../session/session.js";
import { type Board, ZOOM_STEP } from "./board.js";
import { routeKeys } from "./focus.js";

const PAN_PIXELS = 80;
const LONG_STEP_TICKS = 10;

const ARROWS: Readonly<Record<string, readonly [right: number, down: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function shiftSpeed(session: Session, by: number): void {
  const speeds: readonly number[] = SPEEDS;
  session.setSpeed(speeds[speeds.indexOf(session.speed) + by] ?? session.speed);
}

const COMMANDS: Readonly<Record<string, (board: Board) => void>> = {
  " ": ({ session }) => session.setPlaying(!session.playing),
  ",": ({ session }) => session.stepBy(-1),
  ".": ({ session }) => session.stepBy(1),
  "<": ({ session }) => session.stepBy(-LONG_STEP_TICKS),
  ">": ({ session }) => session.stepBy(LONG_STEP_TICKS),
  "[": ({ session }) => shiftSpeed(session, -1),
  "]": ({ session }) => shiftSpeed(session, 1),
  Home: ({ session }) => session.seek(0),
  End: ({ session }) => session.seek(session.timeline.length),
  "+": ({ camera }) => camera.zoomBy(ZOOM_STEP),
  "=": ({ camera }) => camera.zoomBy(ZOOM_STEP),
  "-": ({ camera }) => camera.zoomBy(1 / ZOOM_STEP),
  "0": (board) => board.fit(),
  f: (board) => board.setFollowing(!board.viewState.follows),
  Escape: ({ viewState }) => viewState.select(undefined),
};

function obey(board: Board, { key, shiftKey }: KeyboardEvent, showHelp: () => void): boolean {
  if (key in ARROWS) {
    const [right, down] = ARROWS[key];
    if (shiftKey) board.pan(-right * PAN_PIXELS, -down * PAN_PIXELS);
    else board.nudge(right, down);
  } else if (key === "Enter") board.pick(board.viewState.selection, shiftKey);
  else if (key === "?") showHelp();
  else if (key in COMMANDS) COMMANDS[key](board);
  else return false;
  return true;
}

/** The game's own controls get each key first. */
function handleKey(board: Board, event: KeyboardEvent, showHelp: () => void): void {
  if (board.viewState.onKey?.(event)) {
    event.preventDefault();
    board.viewState.notify();
  } else if (document.querySelector("dialog:modal") === null && obey(board, event, showHelp)) event.preventDefault();
}

/** Works the board by keyboard, until the returned function is called. */
export function listenForKeys(board: Board, showHelp: () => void): () => void {
  const listening = new AbortController();
  routeKeys((event) => handleKey(board, event, showHelp), listening.signal);
  return () => listening.abort();
}

/** The lines of a long log that are shown: from `first` up to, but not including, `end`. */
export interface EventWindow {
  readonly first: number;
  readonly end: number;
}

/**
 * Keeps the cursor's place in a window. `reached` counts the events up to the cursor. The window moves only when the
 * cursor leaves it, so going to one of its lines hides no other.
 */
export function followCursor(window: EventWindow, reached: number, size: number): EventWindow {
  if (reached > window.end) {
    const first = Math.max(0, reached - Math.max(size, window.end - window.first));
    return { first, end: reached };
  }
  if (reached > window.first || window.first === 0) return window;
  const first = Math.max(0, reached - Math.ceil(size / 2));
  return { first, end: Math.min(window.end, first + size) };
}

// Whether a key belongs to the control that has the focus, or to the game.

const CONTROLS = "button, a, summary, input, select";
/** These keep every key, however they came by the focus. */
const TYPED_IN = ".app-dialog, textarea, input[type=text], input[type=number], input[type=search]";
const MOVES = /^(Arrow|Page|Home|End)/;

function controlAt(target: EventTarget | null): Element | undefined {
  if (!(target instanceof Element) || target.closest(`dialog, ${TYPED_IN}`)) return undefined;
  return target.closest(CONTROLS) ?? target.closest("label")?.control ?? undefined;
}

/** Whether an element has its own use for a key. */
function uses(element: Element, key: string): boolean {
  if (element.closest(TYPED_IN)) return true;
  if (element.matches("input[type=range]")) return MOVES.test(key);
  if (element.matches("select, input[type=radio]") && (MOVES.test(key) || /^\d$/.test(key))) return true;
  return element.matches(CONTROLS) && (key === " " || key === "Enter");
}

function focusBoard(): void {
  document.getElementById("board")?.focus({ preventScroll: true });
}

/**
 * Gives `take` each key that is the game's. A control that was reached by keyboard keeps the keys that work it, and
 * one that was used by pointer keeps none.
 */
export function routeKeys(take: (event: KeyboardEvent) => void, signal: AbortSignal): void {
  let pointed: Element | undefined;
  let keyed: EventTarget | null = null;
  const watch = <Type extends keyof WindowEventMap>(type: Type, see: (event: WindowEventMap[Type]) => void): void =>
    addEventListener(type, see, { capture: true, signal });

  watch("pointerdown", ({ target }) => {
    pointed = controlAt(target);
    keyed = null;
  });
  // Speech and switches change a control with neither a pointer nor a key.
  watch("input", ({ target }) => {
    if (target !== keyed) pointed = controlAt(target);
  });
  watch("focusout", ({ target }) => {
    // A control keeps the focus while another window or tab is in front.
    if (target === pointed && target !== document.activeElement) pointed = undefined;
  });
  // A list would close if it lost the focus at the click that opens it.
  watch("click", ({ detail, target }) => {
    if (detail > 0 && controlAt(target)?.matches("select") === false) focusBoard();
  });
  watch("change", ({ target }) => {
    if (target === pointed && pointed?.matches("select")) focusBoard();
  });

  const route = (event: KeyboardEvent): void => {
    const { target, key } = event;
    keyed = target;
    if (key === "Tab") pointed = undefined;
    // Some layouts type brackets with AltGr, which also reports Control and Alt.
    const isChord = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    if (isChord || event.defaultPrevented) return;
    const isUsed = target instanceof Element && uses(target, key);
    const isPointed = target === pointed;
    if (isUsed && !isPointed) return;
    if (isPointed && key !== "Shift") focusBoard();
    take(event);
    if (isUsed) event.preventDefault();
  };
  addEventListener("keydown", route, { signal });
}

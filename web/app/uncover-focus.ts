import type { TargetedFocusEvent } from "preact";

/** Leaves room for the focus ring. */
const GAP_PIXELS = 6;

/** Scrolls a control that the keyboard has reached out from under sticky bars, which browsers count as showing it. */
export function uncoverFocus({ currentTarget: scroller, target }: TargetedFocusEvent<HTMLElement>): void {
  if (!(target instanceof Element) || !target.matches(":focus-visible") || target.closest("dialog") !== null) return;
  const bars = [...scroller.querySelectorAll("*")].filter((each) => getComputedStyle(each).position === "sticky");
  if (bars.some((bar) => bar.contains(target))) return;
  target.scrollIntoView({ block: "nearest" });
  const frame = scroller.getBoundingClientRect();
  for (const bar of bars) {
    const [cover, control] = [bar.getBoundingClientRect(), target.getBoundingClientRect()];
    if (cover.bottom <= control.top || cover.top >= control.bottom) continue;
    const isAtTop = cover.top - frame.top < frame.bottom - cover.bottom;
    scroller.scrollTop += isAtTop ? control.top - cover.bottom - GAP_PIXELS : control.bottom - cover.top + GAP_PIXELS;
  }
}

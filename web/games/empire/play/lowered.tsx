import type { ComponentChildren, JSX } from "preact";

/** As in the style sheets. */
const PHONE = "(max-width: 760px), (max-height: 500px)";

/** What a phone's lowered sheet shows in place of the panels that it hides. Larger screens are spared the copies. */
export function WhenLowered({ children }: { readonly children: ComponentChildren }): JSX.Element | null {
  return matchMedia(PHONE).matches ? <span class="lowered-only">{children}</span> : null;
}

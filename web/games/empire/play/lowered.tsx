import type { ComponentChildren, JSX } from "preact";
import { PHONE } from "../../../phone.js";

/** What a phone's lowered sheet shows in place of the panels that it hides. Larger screens are spared the copies. */
export function WhenLowered({ children }: { readonly children: ComponentChildren }): JSX.Element | null {
  return matchMedia(PHONE).matches ? <span class="lowered-only">{children}</span> : null;
}

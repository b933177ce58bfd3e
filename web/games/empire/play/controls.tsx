import type { JSX } from "preact";
import type { ViewProps } from "../../../view.js";

export function Controls({ session }: ViewProps): JSX.Element {
  return (
    <button type="button" class="button" onClick={() => session.act(0)}>
      Pass
    </button>
  );
}

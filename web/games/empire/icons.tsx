import type { JSX } from "preact";
import { ICON_SIDE, ICONS, type IconName } from "./icon-shapes.js";

export type { IconName };

interface IconProps {
  readonly name: IconName;
  readonly colour?: string;
  /** For screen readers, where no word stands beside the icon. */
  readonly label?: string;
}

/** As tall as the text around it. */
export function Icon({ name, colour, label }: IconProps): JSX.Element {
  return (
    <svg
      class="empire-icon"
      viewBox={`0 0 ${ICON_SIDE} ${ICON_SIDE}`}
      role="img"
      aria-label={label}
      aria-hidden={label === undefined}
    >
      <path d={ICONS[name].path} fill={colour ?? ICONS[name].colour ?? "currentColor"} fill-rule="evenodd" />
    </svg>
  );
}

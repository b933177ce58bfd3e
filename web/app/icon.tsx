import type { JSX } from "preact";

/** Outlines on a grid of 24. */
const PATHS = {
  play: "M7 4.5v15l12-7.5z",
  pause: "M7 5h3v14H7zM14 5h3v14h-3z",
  back: "M14.5 6l-6 6 6 6",
  forward: "M9.5 6l6 6-6 6",
  first: "M6 6v12M17 6l-6 6 6 6",
  last: "M18 6v12M7 6l6 6-6 6",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  follow: "M12 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12M12 2v6M12 16v6M2 12h6M16 12h6",
  branch: "M7 21V3M7 16c0-6 11-2 11-11M15 7l3-3 3 3",
  save: "M12 4v11M7 10l5 5 5-5M5 20h14",
  open: "M3 19V5h6l2 3h10v11z",
  link: "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
  keys: "M3 6h18v12H3zM7 10h.1M12 10h.1M17 10h.1M8 14h8",
  dice: "M6 4h12l2 2v12l-2 2H6l-2-2V6zM8.5 8.5h.1M15.5 8.5h.1M12 12h.1M8.5 15.5h.1M15.5 15.5h.1",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  close: "M6 6l12 12M18 6L6 18",
  tick: "M5 12l5 5 9-10",
  menu: "M4 7h16M4 12h16M4 17h16",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
} as const;

type IconName = keyof typeof PATHS;

export function Icon({ name }: { readonly name: IconName }): JSX.Element {
  return (
    <svg class="app-icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} fill={name === "play" || name === "pause" ? "currentColor" : "none"} />
    </svg>
  );
}

interface IconButtonProps {
  readonly icon: IconName;
  readonly label: string;
  readonly onClick: () => void;
  readonly shortcut?: string;
  /** Whether the label is written out where there is room. */
  readonly isWorded?: boolean;
  readonly isPressed?: boolean;
  readonly class?: string;
}

export function IconButton(props: IconButtonProps): JSX.Element {
  const { icon, label, onClick, shortcut, isWorded, isPressed } = props;
  return (
    <button
      type="button"
      class={`button icon-button ${props.class ?? ""}`}
      aria-label={label}
      aria-pressed={isPressed}
      title={shortcut === undefined ? label : `${label} (${shortcut})`}
      onClick={onClick}
    >
      <Icon name={icon} />
      {isWorded && <span class="icon-word">{label}</span>}
    </button>
  );
}

/** A hex, parted by a border between two realms. */
export function Emblem(): JSX.Element {
  return (
    <svg class="app-emblem" viewBox="0 0 32 32" aria-hidden="true">
      <path d="M16 1l13 7.5v15L16 31 3 23.5v-15z" fill="#0072b2" />
      <path d="M29 12v11.5L16 31 3 23.5V12l6-1 7 7 7-7z" fill="#e69f00" />
      <path d="M3 12l6-1 7 7 7-7 6 1M9 11v15M23 11v15" fill="none" stroke="var(--bg)" stroke-width="2.4" />
    </svg>
  );
}

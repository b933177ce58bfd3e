import type { ComponentChildren, JSX } from "preact";

interface ButtonProps {
  readonly onClick: () => void;
  readonly children: ComponentChildren;
  readonly class?: string;
  /** For a button whose content is not its name. */
  readonly label?: string;
  /** As `aria-keyshortcuts` spells it. */
  readonly shortcut?: string;
  readonly title?: string;
  readonly isPressed?: boolean;
  /** It keeps its place in the tab order, and its handler must refuse. */
  readonly isDisabled?: boolean;
}

export function Button(props: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={`button ${props.class ?? ""}`}
      title={props.title}
      aria-label={props.label}
      aria-keyshortcuts={props.shortcut}
      aria-pressed={props.isPressed}
      aria-disabled={props.isDisabled}
      onClick={props.onClick}
    >
      {props.children} {props.shortcut && <kbd>{props.shortcut.replace("Shift+", "⇧").replace("Escape", "Esc")}</kbd>}
    </button>
  );
}

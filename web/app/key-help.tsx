import { Fragment, type JSX } from "preact";
import { Dialog } from "./dialog.js";

const KEYS: readonly (readonly [keys: readonly string[], effect: string])[] = [
  [["Space"], "Play or pause"],
  [[",", "."], "One tick back or forward"],
  [["<", ">"], "Ten ticks back or forward"],
  [["[", "]"], "Slower or faster"],
  [["Home", "End"], "First or last tick"],
  [["←", "↑", "↓", "→"], "Move the selection; with Shift, pan"],
  [["Enter"], "Click the selection; with Shift, right-click it"],
  [["Esc"], "Select nothing"],
  [["+", "-"], "Zoom in or out"],
  [["0"], "Fit the whole map"],
  [["f"], "Follow the selection"],
  [["?"], "Show these keys"],
];

export function KeyHelp({ onClose }: { readonly onClose: () => void }): JSX.Element {
  return (
    <Dialog title="Keys" onClose={onClose}>
      <dl class="facts app-keys">
        {KEYS.map(([keys, effect]) => (
          <Fragment key={effect}>
            <dt>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{effect}</dd>
          </Fragment>
        ))}
      </dl>
      <p class="muted">When you play, the game's own keys come first. They are shown with its controls.</p>
    </Dialog>
  );
}

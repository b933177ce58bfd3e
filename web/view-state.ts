import type { Place } from "../src/core/policy.js";
import { Notifier } from "./notifier.js";

export interface Selection {
  /** `[column, row]`, when it was picked. */
  readonly tile: Place;
  /** The agent or unit that stood there, by an id that the game's view chooses. The selection moves with it. */
  readonly piece?: number;
}

/** Tiles that a game's controls ask its scene to light up. */
export interface Highlight {
  readonly style: "choice" | "path" | "target";
  readonly tiles: readonly Place[];
}

/** What the viewer is looking at and pointing to, as opposed to what the game is doing. */
export class ViewState extends Notifier {
  selection: Selection | undefined;
  hover: Selection | undefined;
  /** Whether the camera follows the selection. */
  follows = false;
  highlights: readonly Highlight[] = [];
  /** The ids of the overlays that are on. */
  readonly overlays = new Set<string>();
  /** A game's controls get each click on the board (or Enter on the selection) first, and return true to keep it. */
  onPick: ((picked: Selection, isSecondary: boolean) => boolean) | undefined;
  /** Likewise each key that is not typed into a field. */
  onKey: ((event: KeyboardEvent) => boolean) | undefined;
  /** Brings a place into the uncovered part of the board, as selecting it would. The screen sets this and the next two. */
  reveal: (selection: Selection) => void = () => {};
  /** Lowers a phone's sheet, so that a tile can be picked. */
  showBoard: () => void = () => {};
  /** Raises a phone's sheet, with the game's controls in it. */
  showControls: () => void = () => {};

  select(selection: Selection | undefined): void {
    this.selection = selection;
    this.notify();
  }
}

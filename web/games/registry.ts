import { resolveName } from "../../src/core/names.js";
import type { GameView } from "../view.js";
import { cogsguardView } from "./cogsguard/index.js";
import { empireView } from "./empire/index.js";

export const VIEWS: readonly GameView[] = [cogsguardView, empireView];

export function findView(game: string): GameView {
  const names = VIEWS.map((view) => view.game);
  return VIEWS[names.indexOf(resolveName("game", game, names))];
}

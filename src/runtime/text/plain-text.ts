// The text of a game that has none of its own.
import type { Game } from "../../core/game.js";
import type { GameText } from "../../core/text.js";

export function plainText(game: Game): GameText {
  return {
    rules: () => game.summary,
    commands: () => [],
    create() {
      throw new Error(`The game ${game.name} has no text.`);
    },
  };
}

import type { GameView } from "../../../view.js";

export const storedOrders: GameView["orders"] = undefined;

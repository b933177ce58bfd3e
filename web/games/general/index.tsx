// The view of any game that has none of its own. It uses the `Game` contract and nothing more.
import type { Game } from "../../../src/core/game.js";
import { agentLabel, agentSeating } from "../../agent-seating.js";
import { loggerOf } from "../../session/events.js";
import type { GameView } from "../../view.js";
import { Controls } from "./controls.js";
import { Inspector, Status } from "./panels.js";
import { createScene } from "./scene.js";
import "./general.css";

export function generalView(game: Game): GameView {
  return {
    game: game.name,
    ticksPerSecond: 4,
    seating: agentSeating(game),
    overlays: [],
    agentLabel: (_, agent) => agentLabel(agent),
    createEventLogger: (env) => loggerOf(env, () => []),
    createScene,
    Status,
    Controls,
    Inspector,
    Legend: () => <p>{game.summary}</p>,
  };
}

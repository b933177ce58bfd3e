// The view of any game that has none of its own. It uses the `Game` contract and nothing more.
import type { Game } from "../../../src/core/game.js";
import type { Env } from "../../../src/runtime/env.js";
import { agentLabel, agentSeating } from "../../agent-seating.js";
import type { EventLogger } from "../../session/events.js";
import type { GameView } from "../../view.js";
import { Controls } from "./controls.js";
import { Inspector, Status } from "./panels.js";
import { createScene } from "./scene.js";
import "./general.css";

/** The one event that the contract tells of is an agent's leaving a game that goes on. */
function createEventLogger(env: Env): EventLogger {
  let playing = [...Array(env.agentCount).keys()].filter((agent) => env.isPlaying(agent));
  return {
    events() {
      const out = env.terminated ? [] : playing.filter((agent) => !env.isPlaying(agent));
      playing = playing.filter((agent) => !out.includes(agent));
      return out.map((agent) => ({ kind: "out", text: `${agentLabel(agent)} is out.`, badFor: [agent] }));
    },
    places: () => [],
  };
}

export function generalView(game: Game): GameView {
  return {
    game: game.name,
    ticksPerSecond: 4,
    seating: agentSeating(game),
    overlays: [],
    agentLabel: (_, agent) => agentLabel(agent),
    createEventLogger,
    createScene,
    Status,
    Controls,
    Inspector,
    Legend: () => <p>{game.summary}</p>,
  };
}

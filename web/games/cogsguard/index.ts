import { cogsguard } from "../../../src/games/cogsguard/index.js";
import type { World } from "../../../src/games/cogsguard/state/world.js";
import { agentLabel, agentSeating } from "../../agent-seating.js";
import { loggerOf } from "../../session/events.js";
import type { GameView } from "../../view.js";
import { Controls } from "./panels/controls.js";
import { Inspector } from "./panels/inspector.js";
import { Legend } from "./panels/legend.js";
import { Status } from "./panels/status.js";
import { OVERLAYS } from "./scene/overlays.js";
import { CogsGuardScene } from "./scene/scene.js";
import { worldOf } from "./tiles.js";

/** Each agent's tile, as its number in reading order. */
function placesOf({ agents, dimensions }: World): number[] {
  return agents.map(({ row, column }) => row * dimensions.width + column);
}

export const cogsguardView: GameView = {
  game: "cogsguard",
  ticksPerSecond: 6,
  seating: agentSeating(cogsguard),
  overlays: OVERLAYS,
  agentLabel: (_, agent) => agentLabel(agent),
  createEventLogger: (env) => loggerOf(env, () => placesOf(worldOf(env))),
  createScene: (session, viewState) => new CogsGuardScene(session, viewState),
  Status,
  Controls,
  Inspector,
  Legend,
};

import type { GameView } from "../../view.js";
import { EmpireChronicler } from "./chronicler.js";
import { Controls } from "./play/controls.js";
import { EmpireScene } from "./scene/index.js";
import { seating } from "./seating.js";
import { nameOf, seatOf } from "./world.js";
import "./empire.css";

export const empireView: GameView = {
  game: "empire",
  ticksPerSecond: 3,
  seating,
  overlays: [{ id: "territory", label: "Territory", initially: true }],
  agentLabel: (env, agent) => nameOf(seatOf(env, agent)),
  createChronicler: (env) => new EmpireChronicler(env),
  createScene: (session, viewpoint) => new EmpireScene(session, viewpoint),
  Status: () => null,
  Controls,
  Inspector: () => null,
  Legend: () => null,
};

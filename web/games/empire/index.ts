import type { GameView } from "../../view.js";
import { EmpireChronicler, endingText } from "./chronicler.js";
import { Inspector } from "./panels/inspector.js";
import { Legend } from "./panels/legend.js";
import { Status } from "./panels/status.js";
import { Controls } from "./play/controls.js";
import { EmpireScene } from "./scene/index.js";
import { OVERLAYS } from "./scene/overlays.js";
import { seating } from "./seating.js";
import { nameOf, seatOf, worldOf } from "./world.js";
import "./empire.css";

export const empireView: GameView = {
  game: "empire",
  ticksPerSecond: 3,
  seating,
  overlays: OVERLAYS,
  agentLabel: (env, agent) => nameOf(seatOf(env, agent)),
  outcome(env) {
    const world = worldOf(env);
    // The summary ends with a line for each seat, which it calls by number.
    const lines = env.game.summarise(env.stats()).slice(-world.seats.length);
    return { title: endingText(world), facts: lines.map(([, text], seat) => [nameOf(world.seats[seat]), text]) };
  },
  createChronicler: (env) => new EmpireChronicler(env),
  createScene: (session, viewpoint) => new EmpireScene(session, viewpoint),
  Status,
  Controls,
  Inspector,
  Legend,
};

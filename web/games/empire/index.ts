import { loggerOf } from "../../session/events.js";
import type { GameView } from "../../view.js";
import { clock } from "./clock.js";
import { outcomeOf } from "./outcome.js";
import { Inspector } from "./panels/inspector.js";
import { Legend } from "./panels/legend.js";
import { Status } from "./panels/status.js";
import { placesOf } from "./places.js";
import { Controls } from "./play/controls.js";
import { storedOrders } from "./play/stored-orders.js";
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
  ...clock,
  orders: storedOrders,
  outcome: outcomeOf,
  createEventLogger: (env) => loggerOf(env, () => placesOf(worldOf(env))),
  createScene: (session, viewState) => new EmpireScene(session, viewState),
  Status,
  Controls,
  Inspector,
  Legend,
};

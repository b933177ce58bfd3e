import { endingText } from "../../../src/games/empire/events/words.js";
import { loggerOf } from "../../session/events.js";
import type { GameView } from "../../view.js";
import { Inspector } from "./panels/inspector.js";
import { Legend } from "./panels/legend.js";
import { playerOf } from "./panels/standings.js";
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
  when: (env, tick) => `Turn ${Math.floor(tick / worldOf(env).config.ticksPerTurn)}`,
  orders: storedOrders,
  outcome(session) {
    const { env } = session;
    const world = worldOf(env);
    // The summary ends with a line for each seat, which it calls by number, and whose player it may know only as "agent".
    const lines = env.game.summarise(env.stats()).slice(-world.seats.length);
    return {
      title: endingText(world),
      facts: world.seats.map((seat) => {
        const [, text] = lines[seat.index];
        return [nameOf(seat), playerOf(session, world, seat) + text.slice(text.indexOf(":"))];
      }),
    };
  },
  createEventLogger: (env) => loggerOf(env, () => placesOf(worldOf(env))),
  createScene: (session, viewState) => new EmpireScene(session, viewState),
  Status,
  Controls,
  Inspector,
  Legend,
};

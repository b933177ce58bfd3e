import type { ConfigInput } from "../../../src/core/game.js";
import { DIFFICULTIES } from "../../../src/games/empire/config/schema.js";
import { empire } from "../../../src/games/empire/index.js";
import { boardFor } from "../../../src/games/empire/map/board.js";
import { PERSON } from "../../session/protocol.js";
import type { Seating } from "../../view.js";
import { SEAT_STYLES } from "./world.js";

/** A loaded map decides the size. */
function sized(config: ConfigInput): ConfigInput {
  const { map } = config;
  return typeof map === "string" ? { ...config, size: empire.resolveConfig({ map }).size } : config;
}

function labels(config: ConfigInput): string[] {
  const { size } = empire.resolveConfig(sized(config));
  return SEAT_STYLES.slice(0, boardFor(size).seats).map(({ name }) => name);
}

/** As on the command line, a CPU's name in a seat that the config gives to an agent is that agent's policy. */
export const seating: Seating = {
  labels,
  defaults: (config, withPerson) => {
    const namesRivals = ["difficulty", "seats", "agents"].some((key) => key in config);
    const gentle = withPerson && !namesRivals ? { difficulty: "easy" } : {};
    const seats = empire.resolveConfig({ ...sized(config), ...gentle }).seats ?? [];
    return seats.map((player, seat) => {
      if (player !== "agent") return player;
      return seat === seats.indexOf("agent") && withPerson ? PERSON : empire.defaultPolicy;
    });
  },
  seat: (config, players) => {
    const { size, seats: given } = empire.resolveConfig(sized(config));
    const seats = players.map(
      (player, seat) => (given?.[seat] !== "agent" && DIFFICULTIES.find((name) => name === player)) || "agent",
    );
    const lineup = players.filter((_, seat) => seats[seat] === "agent");
    return { config: { ...config, size, seats, agents: lineup.length }, lineup };
  },
};

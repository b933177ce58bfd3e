import type { CentralState } from "../../../core/training.js";
import { SEAT_COLOURS } from "../config/sides.js";
import { Full } from "../observation/entries.js";
import { TECHS } from "../rules/techs.js";
import { STOCK_NAMES } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import type { World } from "../state/world.js";
import { Stage } from "../vocabulary.js";

type Input = readonly [name: string, share: (seat: Seat, world: World) => number];

const SEAT_INPUTS: readonly Input[] = [
  ["alive", () => 1],
  ["isAgent", ({ index }, { rules }) => +rules.agentSeats.includes(index)],
  ["land", ({ tiles }, { board }) => tiles / board.tileCount],
  ["settlements", ({ settlementCount }) => settlementCount / Full.Settlements],
  ["stage", ({ capital }) => capital.stage / Stage.Empire],
  ["population", ({ capital }) => capital.population / Full.Population],
  ["army", ({ army }) => army / Full.Soldiers],
  ["strength", ({ strength }) => strength / Full.Strength],
  ["techs", ({ techCount }) => techCount / TECHS.length],
  ["culture", ({ culture }) => culture / Full.Culture],
  ["conflicts", ({ conflicts }) => conflicts / Full.Conflicts],
  ["intruder", ({ hasIntruder }) => +hasIntruder],
  ...STOCK_NAMES.map((name, stock): Input => [name, (seat) => seat.stock(stock) / Full.Stock]),
];

/** The time, and how every seat stands, a CPU's too. A seat that is out, or that the map lacks, is all zeros. */
export const STATE: CentralState = {
  inputs: ["time", ...SEAT_COLOURS.flatMap((_, seat) => SEAT_INPUTS.map(([name]) => `seat${seat}.${name}`))],
  write({ presentWorld: world }: { readonly state: Int32Array; readonly presentWorld: World }, to, at) {
    to[at++] = world.tick / world.config.maxSteps;
    for (let index = 0; index < SEAT_COLOURS.length; index++) {
      const seat = world.seats[index];
      for (const [, share] of SEAT_INPUTS) to[at++] = seat?.alive ? Math.min(1, share(seat, world)) : 0;
    }
  },
};

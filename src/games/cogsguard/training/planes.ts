import { byteOf, planesEncoding } from "../../../networks/planes.js";
import type { CogsGuardConfig } from "../config/schema.js";
import { denseReader } from "../observation/decode.js";
import { AgentRow, Channel, Dense, Status } from "../observation/dense.js";
import { readLarge } from "../policies/common/cog.js";
import {
  ACTION_NAMES,
  Act,
  ELEMENT_NAMES,
  EXTRACTOR_KINDS,
  GEAR_NAMES,
  Gear,
  Kind,
  OWNER_NAMES,
  Sight,
  STATION_KINDS,
} from "../vocabulary.js";

const ON = 255;
/** What counts as 1 in a plane. */
const FULL = { hearts: 10, influence: 20, energy: 20, hp: 255, cargo: 44, stock: 64, offset: 64 };

/** By plane. Each marks the cells that hold such a thing. */
const KINDS = [Kind.Wall, Kind.Agent, Kind.Hub, Kind.Chest, ...STATION_KINDS, ...EXTRACTOR_KINDS];
const CELL_NAMES = [
  ...["wall", "agent", "hub", "chest"],
  ...GEAR_NAMES.map((gear) => `station.${gear}`),
  ...ELEMENT_NAMES.map((element) => `extractor.${element}`),
  "extractor.ready",
  ...OWNER_NAMES.map((owner) => `junction.${owner}`),
  ...GEAR_NAMES.map((gear) => `agent.${gear}`),
  "agent.hearts",
];
const [READY, JUNCTIONS, GEARS, HEARTS] = ["extractor.ready", "junction.neutral", "agent.aligner", "agent.hearts"].map(
  (name) => CELL_NAMES.indexOf(name),
);
const PLANE_OF_KIND = Int8Array.from({ length: Kind.Wall + 1 }, (_, kind) => KINDS.indexOf(kind));
const FIRST_EXTRACTOR = KINDS.indexOf(EXTRACTOR_KINDS[0]);

type Fact = readonly [name: string, share: (view: Uint8Array) => number];

/** What belongs to no cell fills a whole plane. These come last. */
const FACTS: readonly Fact[] = [
  ["time", (view) => view[Dense.Status + Status.Time] / ON],
  ...GEAR_NAMES.map(
    (gear, at): Fact => [`self.${gear}`, (view) => +(view[Dense.Agents + AgentRow.Gear] === Gear.Aligner + at)],
  ),
  ["self.hasHeart", (view) => view[Dense.Agents + AgentRow.Heart]],
  ["self.hearts", (view) => view[Dense.Agents + AgentRow.Heart] / FULL.hearts],
  ["self.influence", (view) => view[Dense.Agents + AgentRow.Influence] / FULL.influence],
  ["self.energy", (view) => readLarge(view, Dense.Agents + AgentRow.Energy) / FULL.energy],
  ["self.hp", (view) => readLarge(view, Dense.Agents + AgentRow.Hp) / FULL.hp],
  ["self.cargo", (view) => view[Dense.Agents + AgentRow.Cargo] / FULL.cargo],
  ...ELEMENT_NAMES.map(
    (element, at): Fact => [
      `stock.${element}`,
      (view) => readLarge(view, Dense.Status + Status.Stock + 2 * at) / FULL.stock,
    ],
  ),
  ...["east", "west", "north", "south"].map(
    (way, at): Fact => [`offset.${way}`, (view) => view[Dense.Status + Status.East + at] / FULL.offset],
  ),
  ...[Act.North, Act.South, Act.West, Act.East].map(
    (act): Fact => [`lastAction.${ACTION_NAMES[act]}`, (view) => +(view[Dense.Status + Status.LastAction] === act)],
  ),
];

function paintCells(view: Uint8Array, isSimple: boolean, bytes: Uint8Array, first: number): void {
  for (let cell = 0; cell < Sight.Cells; cell++) {
    const from = Dense.Window + cell * Channel.Count;
    const kind = view[from + Channel.Kind];
    if (kind === Kind.Empty) continue;
    const at = first + cell;
    const plane = kind === Kind.Junction ? JUNCTIONS + view[from + Channel.Owner] : PLANE_OF_KIND[kind];
    bytes[at + plane * Sight.Cells] = ON;
    if (kind === Kind.Agent) {
      const gear = view[from + Channel.Gear];
      if (gear !== Gear.None) bytes[at + (GEARS + gear - Gear.Aligner) * Sight.Cells] = ON;
      bytes[at + HEARTS * Sight.Cells] = byteOf(view[from + Channel.Hearts] / FULL.hearts);
    } else if (plane >= FIRST_EXTRACTOR && plane < READY) {
      const isReady = isSimple
        ? readLarge(view, from + Channel.Amount) > 0
        : view[from + Channel.Uses] > 0 && view[from + Channel.Wait] === 0;
      if (isReady) bytes[at + READY * Sight.Cells] = ON;
    }
  }
}

/** The agent's window, with the agent in its centre. It remembers nothing, and suits every team size and both formats. */
export const PLANES = planesEncoding<CogsGuardConfig>({
  names: [...CELL_NAMES, ...FACTS.map(([name]) => name)],
  actions: Act.FirstVibe,
  side: () => Sight.Width,
  painter(config) {
    const toDense = denseReader(config);
    const isSimple = config.extractors.model === "simple";
    return (observation, slot, bytes, first) => {
      const view = toDense(observation, slot);
      paintCells(view, isSimple, bytes, first);
      for (let fact = 0; fact < FACTS.length; fact++) {
        const value = byteOf(FACTS[fact][1](view));
        const at = first + (CELL_NAMES.length + fact) * Sight.Cells;
        if (value > 0) bytes.fill(value, at, at + Sight.Cells);
      }
    };
  },
});

// An observation and the actions by name, for users. python/src/marchland/cogsguard/_view.py gives the same.
import { actionId, agentInputs, checkSource, type PerAgent, type Source } from "../../../core/agent-inputs.js";
import { wholeNumber } from "../../../core/errors.js";
import type { Observations } from "../../../core/game.js";
import type { Place } from "../../../core/policy.js";
import type { CogsGuardConfig } from "../config/schema.js";
import { earliestTick, readLarge, windowAt } from "../policies/common/cog.js";
import {
  ACTION_NAMES,
  ELEMENT_NAMES,
  type ElementName,
  EXTRACTOR_KINDS,
  GEAR_NAMES,
  Gear,
  type GearName,
  KIND_NAMES,
  Kind,
  OWNER_NAMES,
  Sight,
  VIBE_NAMES,
} from "../vocabulary.js";
import { denseReader } from "./decode.js";
import { AgentRow, Channel, Dense, Status } from "./dense.js";

export type KindName = (typeof KIND_NAMES)[number];
export type BuildingKind = Exclude<KindName, "empty" | "agent" | "wall">;
export type OwnerName = (typeof OWNER_NAMES)[number];
type VibeName = (typeof VIBE_NAMES)[number];
export type ActionName = "noop" | "north" | "south" | "west" | "east" | `vibe_${VibeName}`;

/** What an agent wears and holds. */
interface Inventory {
  readonly gear: GearName | undefined;
  readonly vibe: VibeName;
  readonly hearts: number;
  readonly energy: number;
  readonly hp: number;
  readonly influence: number;
  /** The sum of `elements`. */
  readonly cargo: number;
  readonly elements: Readonly<Record<ElementName, number>>;
}

export interface Teammate extends Inventory {
  /** `[east, south]` of the viewer. */
  readonly offset: Place;
}

export interface Building {
  readonly kind: BuildingKind;
  /** `[east, south]` of the viewer. */
  readonly offset: Place;
  /** An extractor is neutral. */
  readonly owner: OwnerName;
  /** An extractor's uses left, or under `classic` rules the amount that it holds. */
  readonly left: number;
  /** What one use of an extractor gives without miner gear. */
  readonly output: number;
  /** The ticks until an extractor's cooldown ends, at most 255. */
  readonly wait: number;
}

/** What one agent sees at one tick. */
export interface View extends Inventory {
  /** `[east, south]` of the agent's own start, each from -255 to 255. */
  readonly position: Place;
  /** The earliest tick that the observation allows: it gives the time in 256ths of the episode. */
  readonly tick: number;
  /** "noop" if the last action failed. */
  readonly lastAction: ActionName;
  readonly stock: Readonly<Record<ElementName, number>>;
  /** Those in sight, in reading order. */
  readonly buildings: readonly Building[];
  readonly teammates: readonly Teammate[];
  /** What stands at an offset from the agent, each part of which is from -5 to 5. */
  kindAt(east: number, south: number): KindName;
  allows(action: ActionName | (string & {})): boolean;
}

/** The id of an action, which `act` returns and `step` takes. */
export function action(name: ActionName): number {
  return actionId(ACTION_NAMES, name);
}

function byName(amount: (element: number) => number): Record<ElementName, number> {
  const amounts = {} as Record<ElementName, number>;
  for (const [element, name] of ELEMENT_NAMES.entries()) amounts[name] = amount(element);
  return amounts;
}

function inventoryAt(dense: Uint8Array, row: number): Inventory {
  const gear: Gear = dense[row + AgentRow.Gear];
  return {
    gear: gear === Gear.None ? undefined : GEAR_NAMES[gear - Gear.Aligner],
    vibe: VIBE_NAMES[dense[row + AgentRow.Vibe]],
    hearts: dense[row + AgentRow.Heart],
    energy: readLarge(dense, row + AgentRow.Energy),
    hp: readLarge(dense, row + AgentRow.Hp),
    influence: dense[row + AgentRow.Influence],
    cargo: dense[row + AgentRow.Cargo],
    elements: byName((element) => dense[row + AgentRow.Elements + element]),
  };
}

function teammatesOf(dense: Uint8Array): Teammate[] {
  const teammates: Teammate[] = [];
  for (let row = Dense.Agents + AgentRow.Size; dense[row + AgentRow.Present] === 1; row += AgentRow.Size) {
    const offset: Place = [dense[row + AgentRow.Column] - Sight.Radius, dense[row + AgentRow.Row] - Sight.Radius];
    teammates.push({ offset, ...inventoryAt(dense, row) });
  }
  return teammates;
}

function buildingAt({ extractors }: CogsGuardConfig, dense: Uint8Array, offset: Place): Building {
  const at = windowAt(offset[1], offset[0]);
  const kind = KIND_NAMES[dense[at]] as BuildingKind;
  if (!EXTRACTOR_KINDS.includes(dense[at])) {
    return { kind, offset, owner: OWNER_NAMES[dense[at + Channel.Owner]], left: 0, output: 0, wait: 0 };
  }
  const [left, output, wait] =
    extractors.model === "simple"
      ? [readLarge(dense, at + Channel.Amount), extractors.simple.output, 0]
      : [dense[at + Channel.Uses], dense[at + Channel.Output], dense[at + Channel.Wait]];
  return { kind, offset, owner: "neutral", left, output, wait };
}

function buildingsOf(config: CogsGuardConfig, dense: Uint8Array): Building[] {
  const buildings: Building[] = [];
  for (let south = -Sight.Radius; south <= Sight.Radius; south++) {
    for (let east = -Sight.Radius; east <= Sight.Radius; east++) {
      const kind: Kind = dense[windowAt(south, east)];
      if (kind > Kind.Agent && kind < Kind.Wall) buildings.push(buildingAt(config, dense, [east, south]));
    }
  }
  return buildings;
}

function inSight(what: string, offset: number): number {
  return wholeNumber(what, offset, -Sight.Radius, Sight.Radius);
}

/** The view keeps `dense`, so nothing may write to it afterwards. */
function viewOf(config: CogsGuardConfig, dense: Uint8Array, allows: View["allows"]): View {
  const status = (field: Status): number => dense[Dense.Status + field];
  return {
    position: [status(Status.East) - status(Status.West), status(Status.South) - status(Status.North)],
    tick: earliestTick(dense, config.maxSteps),
    lastAction: ACTION_NAMES[status(Status.LastAction)] as ActionName,
    ...inventoryAt(dense, Dense.Agents),
    stock: byName((element) => readLarge(dense, Dense.Status + Status.Stock + 2 * element)),
    buildings: buildingsOf(config, dense),
    teammates: teammatesOf(dense),
    kindAt: (east, south) => KIND_NAMES[dense[windowAt(inSight("south", south), inSight("east", east))]],
    allows,
  };
}

/** @internal The config of a source that must be CogsGuard's. */
export function configOf(source: Source): CogsGuardConfig {
  checkSource("CogsGuard", ACTION_NAMES, source);
  return source.config as CogsGuardConfig;
}

/** @internal Each agent's view, with its observation in the `dense` format. */
export function readAll(
  source: Source,
  observations: PerAgent<Observations>,
  masks?: PerAgent<Uint8Array>,
): { view: View; dense: Uint8Array }[] {
  const config = configOf(source);
  const toDense = denseReader(config);
  return agentInputs(source.shape, observations, masks).map(({ observation, allows }) => {
    const dense = toDense(observation, 0).slice();
    return { view: viewOf(config, dense, allows), dense };
  });
}

/** A view for each agent, in either observation format. `source` is a policy's setup or an env. */
export function decode(source: Source, observations: PerAgent<Observations>, masks?: PerAgent<Uint8Array>): View[] {
  return readAll(source, observations, masks).map(({ view }) => view);
}

import type { EventReader, GameEvent } from "../../core/events.js";
import type { Place } from "../../core/policy-note.js";
import { agentsOf } from "../../core/sides.js";
import { Tally } from "./state/fields.js";
import type { World } from "./state/world.js";
import { COLUMN_STEP, GEAR_NAMES, Gear, Kind, Owner, ROW_STEP } from "./vocabulary.js";

interface AgentRecord {
  readonly gear: Gear;
  readonly hp: number;
  readonly aligned: number;
  readonly scrambled: number;
}

function recordsOf(world: World): AgentRecord[] {
  return world.agents.map((agent) => ({
    gear: agent.gear,
    hp: agent.hp,
    aligned: agent.tally(Tally.Aligned),
    scrambled: agent.tally(Tally.Scrambled),
  }));
}

function* eventsOfAgent(world: World, index: number, was: AgentRecord, now: AgentRecord): Iterable<GameEvent> {
  const { row, column, lastAction } = world.agents[index];
  const name = `Agent ${index}`;
  const tile: Place = [column, row];
  const deed = (text: string): GameEvent => ({
    kind: "junction",
    text: `${name} ${text}`,
    goodFor: agentsOf(world.agents.length),
    tile: [column + COLUMN_STEP[lastAction], row + ROW_STEP[lastAction]],
  });
  if (now.aligned > was.aligned) yield deed("aligned a junction");
  if (now.scrambled > was.scrambled) yield deed("scrambled a Clips' junction");
  if (now.gear !== was.gear && now.gear !== Gear.None)
    yield { kind: "gear", text: `${name} bought ${GEAR_NAMES[now.gear - Gear.Aligner]} gear`, minor: true, tile };
  if (now.hp === 0 && was.hp > 0) {
    yield { kind: "fall", text: `${name} fell to 0 hp`, badFor: agentsOf(world.agents.length), alarms: [index], tile };
  }
}

/** Finds each tick's events by comparing the world with how it last was. */
export function readEvents(world: World): EventReader {
  const junctions = world.list(Kind.Junction);
  const owners = junctions.map(({ owner }) => owner);
  let records = recordsOf(world);
  return () => {
    const earlier = records;
    records = recordsOf(world);
    const deeds = records.flatMap((record, agent) => [...eventsOfAgent(world, agent, earlier[agent], record)]);
    const events: GameEvent[] = [];
    for (const [at, { owner, row, column }] of junctions.entries()) {
      if (owner === owners[at]) continue;
      owners[at] = owner;
      if (deeds.some(({ kind, tile }) => kind === "junction" && tile?.[0] === column && tile[1] === row)) continue;
      const text = owner === Owner.Clips ? "Clips took a junction" : "Clips struck a Cogs' junction";
      events.push({ kind: "junction", text, badFor: agentsOf(records.length), tile: [column, row] });
    }
    return [...events, ...deeds];
  };
}

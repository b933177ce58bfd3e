import type { GameEvent } from "../../../src/core/events.js";
import type { Building } from "../../../src/games/cogsguard/state/building.js";
import { Tally } from "../../../src/games/cogsguard/state/fields.js";
import type { World } from "../../../src/games/cogsguard/state/world.js";
import { Gear, Kind, Owner } from "../../../src/games/cogsguard/vocabulary.js";
import { agentLabel } from "../../agent-seating.js";
import type { EventLogger } from "../../session/events.js";
import { stepsBetween, tileAfter, tileOf } from "./tiles.js";
import { gearName } from "./words.js";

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

/** Finds a tick's events by comparing the world with how it last was. */
export class CogsGuardEventLogger implements EventLogger {
  private readonly world: World;
  private readonly junctions: readonly Building[];
  private readonly owners: Owner[];
  private records: readonly AgentRecord[];

  constructor(world: World) {
    this.world = world;
    this.junctions = world.list(Kind.Junction);
    this.owners = this.junctions.map(({ owner }) => owner);
    this.records = recordsOf(world);
  }

  events(): GameEvent[] {
    const records = recordsOf(this.world);
    const deeds = records.flatMap((record, agent) => this.eventsOfAgent(agent, this.records[agent], record));
    this.records = records;
    const events: GameEvent[] = [];
    for (const [at, junction] of this.junctions.entries()) {
      if (junction.owner === this.owners[at]) continue;
      const tile = tileOf(junction);
      const isDeed = deeds.some((deed) => deed.goodFor && deed.tile && stepsBetween(deed.tile, tile) === 0);
      const text = junction.owner === Owner.Clips ? "Clips took a junction" : "Clips struck a Cogs' junction";
      if (!isDeed) events.push({ text, kind: "junction", badFor: [...this.world.agents.keys()], tile });
      this.owners[at] = junction.owner;
    }
    return [...events, ...deeds];
  }

  /** Each agent's tile, as its number in reading order. */
  places(): number[] {
    return this.world.agents.map(({ row, column }) => row * this.world.dimensions.width + column);
  }

  private eventsOfAgent(index: number, was: AgentRecord, now: AgentRecord): GameEvent[] {
    const agent = this.world.agents[index];
    const [name, tile] = [agentLabel(index), tileOf(agent)];
    const bumped = tileAfter(tile, agent.lastAction);
    const events: GameEvent[] = [];
    if (now.aligned > was.aligned)
      events.push({
        text: `${name} aligned a junction`,
        kind: "junction",
        goodFor: [...this.world.agents.keys()],
        tile: bumped,
      });
    if (now.scrambled > was.scrambled)
      events.push({
        text: `${name} scrambled a Clips' junction`,
        kind: "junction",
        goodFor: [...this.world.agents.keys()],
        tile: bumped,
      });
    if (now.gear !== was.gear && now.gear !== Gear.None) {
      events.push({ text: `${name} bought ${gearName(now.gear)} gear`, kind: "gear", minor: true, tile });
    }
    if (now.hp === 0 && was.hp > 0)
      events.push({ text: `${name} fell to 0 hp`, kind: "junction", badFor: [...this.world.agents.keys()], tile });
    return events;
  }
}

// Skills plan on what a team knows. A person sees the whole map, so here that is copied from the world.
import type { Place } from "../../../../src/core/policy.js";
import { Random, Stream } from "../../../../src/core/random.js";
import { columnOf, LocalGrid, rowOf, shifted } from "../../../../src/games/cogsguard/policies/common/local-grid.js";
import { MemoryMap } from "../../../../src/games/cogsguard/policies/common/memory-map.js";
import { PathFinder } from "../../../../src/games/cogsguard/policies/common/path-finder.js";
import { Member, type Team } from "../../../../src/games/cogsguard/skills/team.js";
import { newTeam } from "../../../../src/games/cogsguard/skills/teams.js";
import { SKILL_TUNING } from "../../../../src/games/cogsguard/skills/tuning.js";
import type { Agent } from "../../../../src/games/cogsguard/state/agent.js";
import type { World } from "../../../../src/games/cogsguard/state/world.js";
import { Act, Kind, Owner } from "../../../../src/games/cogsguard/vocabulary.js";
import { kindAt, MOVES, tileOf } from "../tiles.js";

/** A person mines until the hold is full. */
const TUNING = { ...SKILL_TUNING, portion: 100 };
/** A person's teammates may stand still for good, so a way round one is worth this many ticks. */
const DETOUR_TICKS = 8;

export function cellOf([column, row]: Place): number {
  return shifted(LocalGrid.Centre, row, column);
}

export function tileAt(cell: number): Place {
  return [columnOf(cell) - columnOf(LocalGrid.Centre), rowOf(cell) - rowOf(LocalGrid.Centre)];
}

/** The walls and buildings of a world, with the means to search among them. */
interface Terrain {
  readonly grid: Uint8Array;
  readonly map: MemoryMap;
  readonly finder: PathFinder;
}

const terrains = new WeakMap<World, Terrain>();

/** Whether two grids differ only in where the agents stand. */
function isSameGround(one: Uint8Array, other: Uint8Array): boolean {
  for (let cell = 0; cell < one.length; cell++) {
    if (one[cell] !== other[cell] && Math.max(one[cell], other[cell]) > Kind.Agent) return false;
  }
  return true;
}

/** A map is megabytes large and a hint needs one at every tick, so it is kept until the world lays another. */
function terrainOf(world: World): Terrain {
  const kept = terrains.get(world);
  if (kept !== undefined && isSameGround(kept.grid, world.grid)) return kept;
  const { config } = world.rules;
  const { width, height } = world.dimensions;
  const map = new MemoryMap(config);
  for (let row = -1; row <= height; row++) {
    for (let column = -1; column <= width; column++) map.record(cellOf([column, row]), kindAt(world, [column, row]));
  }
  const terrain = { grid: world.grid.slice(), map, finder: new PathFinder(config, DETOUR_TICKS) };
  terrains.set(world, terrain);
  return terrain;
}

/** It takes no step aside at random, which a person would not have asked for. */
class Person extends Member {
  protected override readonly patience = Number.POSITIVE_INFINITY;
}

/** A person's agent as a team of one that knows everything. */
export class KnownWorld {
  readonly member: Member = new Person();
  readonly team: Team;
  private readonly world: World;
  private readonly agent: Agent;

  constructor(world: World, agent: Agent) {
    this.world = world;
    this.agent = agent;
    const { map, finder } = terrainOf(world);
    const setup = { config: world.rules.config, random: new Random().seed(0, Stream.Policy) };
    this.team = newTeam(setup, TUNING, finder, { map, members: [this.member] });
    this.update();
  }

  /** Takes in the world's present tick. */
  update(): void {
    const { world, agent, team, member } = this;
    const { map } = team;
    team.tick = world.tick;
    for (const building of world.buildings.slice(0, world.buildingCount)) {
      const { kind, left, readyAt } = building;
      const owner = building.source < 0 ? Owner.Neutral : building.owner;
      map.record(cellOf(tileOf(building)), kind, { seenAt: world.tick, owner, left, readyAt });
    }
    map.occupied.splice(0, map.occupied.length, ...world.agents.map((each) => cellOf(tileOf(each))));
    member.before.cell = member.cell;
    member.cell = cellOf(tileOf(agent));
    member.role = member.gear = agent.gear;
    member.energy = agent.energy;
    member.influence = agent.influence;
    member.cargo = agent.cargo;
    // What it did, not what it tried: so a bump that failed does not end a walk.
    member.order = MOVES.includes(agent.lastAction) ? agent.lastAction : Act.Noop;
    member.advance();
  }
}

// Skills plan on what a team knows. A person sees the whole map, so here that is copied from the world.
import type { Place } from "../../../../src/core/policy.js";
import { Random, Stream } from "../../../../src/core/random.js";
import {
  CELL_STEP,
  columnOf,
  LocalGrid,
  nearest,
  rowOf,
  shifted,
} from "../../../../src/games/cogsguard/policies/common/local-grid.js";
import { type Building, Ground, MemoryMap } from "../../../../src/games/cogsguard/policies/common/memory-map.js";
import { PathFinder } from "../../../../src/games/cogsguard/policies/common/path-finder.js";
import { ELEMENTS } from "../../../../src/games/cogsguard/policies/common/rules.js";
import { Member, type Team } from "../../../../src/games/cogsguard/skills/team.js";
import { newTeam } from "../../../../src/games/cogsguard/skills/teams.js";
import { SKILL_TUNING } from "../../../../src/games/cogsguard/skills/tuning.js";
import type { Agent } from "../../../../src/games/cogsguard/state/agent.js";
import type { World } from "../../../../src/games/cogsguard/state/world.js";
import { Act, Item, Kind, Owner } from "../../../../src/games/cogsguard/vocabulary.js";
import { kindAt, MOVES, tileOf } from "../tiles.js";
import { Sightings } from "./sightings.js";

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
  readonly finders: readonly [PathFinder, PathFinder];
  readonly sightings: Sightings;
  /** The open cells that the map has as walls, since parked teammates stand there. */
  readonly closed: number[];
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
  const finders = [new PathFinder(config, DETOUR_TICKS), new PathFinder(config, DETOUR_TICKS)] as const;
  const terrain = { grid: world.grid.slice(), map, finders, sightings: new Sightings(world), closed: [] };
  terrains.set(world, terrain);
  return terrain;
}

/** It takes no step aside at random, which a person would not have asked for. */
class Person extends Member {
  protected override readonly patience = Number.POSITIVE_INFINITY;

  /** It holds its course for a tick when it meets a teammate. If both stepped aside at once, they would meet again. */
  override canFollow(map: MemoryMap): boolean {
    const next = this.route[this.route.length - 1];
    const isBeside = CELL_STEP.includes(next - this.cell) && map.ground[next] !== Ground.Wall;
    return isBeside && (this.order !== Act.Noop || super.canFollow(map));
  }
}

/** By agent, the tile that its policy's note names as its target, if it names one. */
export type Aims = readonly (Place | undefined)[];

/** A person's agent as a team of one that knows everything. */
export class KnownWorld {
  readonly world: World;
  readonly agent: Agent;
  readonly teammates: readonly Agent[];
  readonly sightings: Sightings;
  readonly member: Member = new Person();
  readonly team: Team;
  /** The same team with a finder of its own, for a search in the middle of another. */
  readonly aside: Team;
  private readonly closed: number[];
  private readonly aims: Aims;

  constructor(world: World, agent: Agent, aims: Aims = []) {
    this.aims = aims;
    this.world = world;
    this.agent = agent;
    this.teammates = world.agents.filter((each) => each !== agent);
    const { map, finders, sightings, closed } = terrainOf(world);
    this.sightings = sightings;
    this.closed = closed;
    const setup = { config: world.rules.config, random: new Random().seed(0, Stream.Policy) };
    [this.team, this.aside] = finders.map((finder) => newTeam(setup, TUNING, finder, { map, members: [this.member] }));
    this.update();
  }

  /** Takes in the world's present tick. */
  update(): void {
    const { world, agent, team, member, sightings } = this;
    const { map } = team;
    team.tick = world.tick;
    team.stockHearts = world.stock.amount(Item.Heart);
    for (const element of ELEMENTS) team.stock[element] = world.stock.amount(Item.Oxygen + element);
    for (const building of world.buildings.slice(0, world.buildingCount)) {
      const { kind, left, readyAt } = building;
      const owner = building.source < 0 ? Owner.Neutral : building.owner;
      map.record(cellOf(tileOf(building)), kind, { seenAt: world.tick, owner, left, readyAt });
    }
    map.occupied.splice(0, map.occupied.length, ...world.agents.map((each) => cellOf(tileOf(each))));
    sightings.update();
    this.ignoreParked();
    this.closed.push(...this.teammates.filter((mate) => sightings.isParked(mate)).map((mate) => cellOf(tileOf(mate))));
    for (const cell of this.closed) map.ground[cell] = Ground.Wall;
    member.before.cell = member.cell;
    member.cell = cellOf(tileOf(agent));
    member.role = member.gear = agent.gear;
    member.hp = agent.hp;
    member.energy = agent.energy;
    member.influence = agent.influence;
    member.hearts = agent.hearts;
    member.cargo = agent.cargo;
    // What it did, not what it tried: so a bump that failed does not end a walk.
    member.order = MOVES.includes(agent.lastAction) ? agent.lastAction : Act.Noop;
    member.advance();
  }

  /** Which of some buildings a teammate is heading for: the one in its note, or without a note the nearest. */
  aimOf(mate: Agent, buildings: readonly Building[]): Building | undefined {
    const aim = this.aims[this.world.agents.indexOf(mate)];
    return aim === undefined
      ? nearest(buildings, cellOf(tileOf(mate)))
      : buildings.find(({ cell }) => cell === cellOf(aim));
  }

  /** Until the next update, routes may lead through parked teammates. */
  ignoreParked(): void {
    for (const cell of this.closed.splice(0)) this.team.map.ground[cell] = Ground.Open;
  }
}

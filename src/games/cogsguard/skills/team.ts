import type { Random } from "../../../core/random.js";
import type { CogsGuardConfig } from "../config/schema.js";
import { NO_CELL, steps } from "../policies/common/local-grid.js";
import type { Building, MemoryMap } from "../policies/common/memory-map.js";
import type { PathFinder } from "../policies/common/path-finder.js";
import { Walker } from "../policies/common/walker.js";
import { Act, Gear, Kind, type Owner } from "../vocabulary.js";
import type { Frontier } from "./frontier.js";
import type { SkillTuning } from "./tuning.js";

export const enum Activity {
  Rest,
  Retreat,
  Equip,
  Load,
  Mine,
  Help,
  Deposit,
  Align,
  Scramble,
  Explore,
  Patrol,
  Walk,
}

/** What an agent is doing. Teammates read each other's intents, so as not to do the same. */
export interface Intent {
  readonly activity: Activity;
  /** The cell that the intent is about, which need not be where the route ends. */
  readonly target: number;
  /** The tick at which the agent expects to be there. */
  readonly arrival: number;
  /** The tick at which the agent thinks again, whatever has happened. */
  readonly expires: number;
  /** The cargo that it expects to gain. */
  readonly amount: number;
  readonly isDone: () => boolean;
  readonly mustWait: () => boolean;
}

const never = (): boolean => false;
export const NO_INTENT: Intent = {
  activity: Activity.Rest,
  target: NO_CELL,
  arrival: 0,
  expires: 0,
  amount: 0,
  isDone: never,
  mustWait: never,
};

export class Member extends Walker {
  intent = NO_INTENT;
  /** Its latest action. */
  order: Act = Act.Noop;
  /** The gear that it should wear. */
  role: Gear = Gear.None;
  /** Where and when it felt a Clips' aura whose source it is looking for, and the cells that may hold it. */
  trace: { readonly felt: number; readonly since: number; readonly suspects: readonly number[] } | undefined;
  tracesAt = 0;

  override shift(offset: number): void {
    super.shift(offset);
    this.intent = NO_INTENT;
    this.trace = undefined;
  }
}

/** What the intents of one party are planned from. */
export interface Team {
  readonly config: CogsGuardConfig;
  readonly tuning: SkillTuning;
  readonly random: Random;
  readonly finder: PathFinder;
  readonly map: MemoryMap;
  readonly frontier: Frontier;
  readonly members: readonly Member[];
  readonly stock: number[];
  /** By junction, the cell from which an aligner can dash to it, as far as searched for at this tick. */
  readonly launches: Map<Building, number>;
  tick: number;
  /** The stock's hearts are unseen, so they are counted down from the config. */
  stockHearts: number;
  /** Whether a search has found no unknown ground within reach. */
  isExplored: boolean;
  /** After such a search, there is no other before this tick. */
  exploresAt: number;
  /** The most junctions that it has held at once. */
  mostHeld: number;
}

/**
 * Looks for one kind of intent, at a target cell if one is given. If it returns one, it has set the member's route. A
 * caller whose own search has listed the target calls the skill's job instead, such as `depositJob`, and saves a search.
 */
export type Planner = (team: Team, member: Member, target?: number) => Intent | undefined;

/** The buildings that a skill may choose from: all of them, or the one at its target. */
export function aimedAt(buildings: readonly Building[], target: number | undefined): readonly Building[] {
  return target === undefined ? buildings : buildings.filter(({ cell }) => cell === target);
}

/** An intent outlasts the expected walk by this many ticks. */
const SPARE_TICKS = 12;
/** A search heads for this many of the nearest buildings, though it takes any other that it meets. */
export const MOST_GOALS = 4;

/** An intent that sends the member to a cell which the present search has listed. */
export function intentAt(team: Team, member: Member, cell: number, details: Partial<Intent>): Intent {
  const arrival = team.tick + team.finder.ticksTo(cell);
  member.route = team.finder.routeTo(cell);
  return { ...NO_INTENT, target: cell, arrival, expires: arrival + SPARE_TICKS, ...details };
}

/** The same intent, with one more reason to end. */
export function until(intent: Intent, isOver: () => boolean): Intent {
  const { isDone } = intent;
  return { ...intent, isDone: () => isDone() || isOver() };
}

/** Searches for the one of some buildings that the member can reach soonest, among those that it accepts. */
export function soonest(
  { finder, map }: Team,
  member: Member,
  buildings: readonly Building[],
  accepts: (building: Building) => boolean = () => true,
  horizon = Number.POSITIVE_INFINITY,
): Building | undefined {
  let unseen = buildings.length;
  if (unseen === 0) return undefined;
  const cells = buildings
    .map(({ cell }) => cell)
    .sort((one, other) => steps(one, member.cell) - steps(other, member.cell));
  finder.aim(map, member, cells.slice(0, MOST_GOALS));
  for (let cell = finder.next(); cell !== NO_CELL; cell = finder.next()) {
    if (finder.ticksSearched() > horizon) break;
    const building = map.at(cell);
    if (building === undefined || !buildings.includes(building)) continue;
    if (accepts(building)) return building;
    if (--unseen === 0) break;
  }
  return undefined;
}

/** The teammate, if any, that does this activity at this cell. */
export function claimant(team: Team, member: Member, activity: Activity, cell: number): Member | undefined {
  return team.members.find(
    (other) => other !== member && other.intent.activity === activity && other.intent.target === cell,
  );
}

export function junctionsOf({ map }: Team, owner: Owner): Building[] {
  return map.all(Kind.Junction).filter((junction) => junction.owner === owner);
}

// python/src/marchland/cogsguard/_agent.py makes the same moves, so the two change together.
import { InputError, quote, wholeNumber } from "../../../../core/errors.js";
import { resolveName } from "../../../../core/names.js";
import type { Place, PolicyNote } from "../../../../core/policy.js";
import type { Random } from "../../../../core/random.js";
import { BYTE } from "../../config/schema.js";
import type { ActionName, BuildingKind, OwnerName, View } from "../../observation/view.js";
import { ACTION_NAMES, Act, KIND_NAMES, Kind, Sight } from "../../vocabulary.js";
import { canReturnFrom, HP_BUFFER, mustReturn, type Surroundings, safeRange } from "../common/cover.js";
import { CELL_STEP, columnOf, distance, LocalGrid, NO_CELL, rowOf, shifted } from "../common/local-grid.js";
import { Ground, type MemoryMap } from "../common/memory-map.js";
import type { Party } from "../common/parties.js";
import { Walker } from "../common/walker.js";
import type { Agent, KnownBuilding, Target, TripOptions } from "./agent.js";
import { NamedBuilding, placeOf } from "./known-building.js";

const BUILDING_KINDS = KIND_NAMES.slice(Kind.AlignerStation, Kind.Wall);
const GROUND_NAMES = ["unknown", "open", "wall", "building"] as const;
/** What was out of reach, or refused a bump, is left alone for this many ticks. A search that fails is the dearest. */
const RETRY_TICKS = 20;
/** A search heads for its targets if there are at most this many. With more, that costs more than it saves. */
const MOST_GOALS = 4;
/** In ticks of walking: what an explorer gives to keep apart from the others. */
const COMPANY_PENALTY = 20;
/** An explorer's goal is seen long before it is reached. It is kept for this many ticks at least. */
const GOAL_TICKS = 4;

/** What a team shares with its agents. */
export type Tools = Omit<Surroundings, "map"> & { readonly random: Random };

interface Trip {
  readonly purpose: "go to" | "explore" | "retreat";
  readonly goal: number;
  readonly since: number;
}

/** A walker with a purpose. */
export class Traveller extends Walker {
  trip: Trip | undefined;
  /** By cell, the tick until which it is left alone. */
  readonly avoids = new Map<number, number>();

  override shift(offset: number): void {
    super.shift(offset);
    this.trip = undefined;
    this.avoids.clear();
  }
}

function isPlace(value: unknown): value is Place {
  return Array.isArray(value) && value.length === 2 && Number.isInteger(value[0]) && Number.isInteger(value[1]);
}

/** A place outside the frame is taken for the frame's corner, which no map reaches. */
function cellOf(target: Target): number {
  const place = target instanceof NamedBuilding ? target.cell : target;
  if (!isPlace(place)) {
    throw new InputError(
      `A place must be a building from known(), or a cell as two whole numbers, not ${quote(target)}.`,
    );
  }
  const [east, south] = place;
  return Math.max(Math.abs(east), Math.abs(south)) < LocalGrid.Side / 2 ? shifted(LocalGrid.Centre, south, east) : 0;
}

function influenceOf({ influence = 0, ...others }: TripOptions): number {
  for (const key of Object.keys(others)) resolveName("option", key, ["influence"]);
  return wholeNumber("influence", influence, 0, BYTE);
}

export class Navigator implements Agent {
  readonly walker = new Traveller();
  /** These two are set by `update`, before a user has the agent. */
  view!: View;
  private party!: Party<Traveller>;
  private around!: Surroundings;
  private tick = 0;
  private hasWalked = false;
  private hasBumped = false;
  private exploresAt = 0;

  constructor(
    readonly index: number,
    readonly tools: Tools,
  ) {}

  get map(): MemoryMap {
    return this.party.map;
  }

  get cell(): Place {
    return placeOf(this.walker.cell);
  }

  get target(): KnownBuilding | undefined {
    const { trip } = this.walker;
    const building = trip?.purpose === "go to" ? this.map.at(trip.goal) : undefined;
    return building && NamedBuilding.of(building);
  }

  get isInDanger(): boolean {
    const { walker } = this;
    return (
      (walker.trip?.purpose === "retreat" && !this.isCovered(walker.cell)) || mustReturn(this.around, walker, HP_BUFFER)
    );
  }

  /** Starts a tick, once the map has taken in every observation. A trip that was not pursued at the last is over. */
  update(view: View, party: Party<Traveller>, tick: number): void {
    const { walker } = this;
    if (party !== this.party) this.around = { ...this.tools, map: party.map };
    [this.view, this.party, this.tick] = [view, party, tick];
    const wasRefused = this.hasBumped && walker.lastAction === Act.Noop;
    if (wasRefused && walker.trip !== undefined) walker.avoids.set(walker.trip.goal, tick + RETRY_TICKS);
    if (wasRefused || !this.hasWalked || walker.route.length === 0) walker.trip = undefined;
    this.hasWalked = this.hasBumped = false;
  }

  known(...kinds: BuildingKind[]): KnownBuilding[] {
    return (kinds.length > 0 ? kinds : BUILDING_KINDS).flatMap((name) => {
      const kind = BUILDING_KINDS.includes(name) ? name : resolveName("building", name, BUILDING_KINDS);
      return this.map.all(KIND_NAMES.indexOf(kind)).map(NamedBuilding.of);
    });
  }

  groundAt(cell: Place): (typeof GROUND_NAMES)[number] {
    return GROUND_NAMES[this.map.ground[cellOf(cell)]];
  }

  auraAt(cell: Place): OwnerName {
    if (this.map.hostile[cellOf(cell)] > 0) return "clips";
    return this.isCovered(cellOf(cell)) ? "cogs" : "neutral";
  }

  nearest<Each extends Target>(targets: readonly Each[], options: TripOptions = {}): Each | undefined {
    const cells = targets.map(cellOf);
    return targets[cells.indexOf(this.search(cells, influenceOf(options)))];
  }

  goTo(targets: Target | readonly Target[] = [], options: TripOptions = {}): ActionName | undefined {
    const { walker, tick } = this;
    const influence = influenceOf(options);
    const isList = Array.isArray(targets) && typeof targets[0] !== "number";
    const cells = ((isList ? targets : [targets]) as Target[]).map(cellOf);
    if (walker.trip?.purpose === "go to" && cells.includes(walker.trip.goal)) return this.walk();
    const open = cells.filter((cell) => (walker.avoids.get(cell) ?? 0) <= tick);
    const goal = this.search(open, influence);
    if (goal !== NO_CELL) return this.setOut("go to", goal);
    for (const cell of open) walker.avoids.set(cell, tick + RETRY_TICKS);
    return undefined;
  }

  explore(): ActionName | undefined {
    const { walker, map, tick, tools } = this;
    const { trip } = walker;
    if (trip?.purpose === "explore") {
      const isFresh = tick < trip.since + GOAL_TICKS && walker.route.length > 1;
      if (isFresh || map.ground[trip.goal] === Ground.Unknown) return this.walk();
    }
    if (tick < this.exploresAt) return undefined;
    const others = this.party.members.flatMap((other) =>
      other !== walker && other.trip?.purpose === "explore" ? [other.trip.goal] : [],
    );
    tools.finder.begin(map, walker, safeRange(this.around, walker));
    const goal = tools.finder.findBest((cell) => {
      if (map.ground[cell] !== Ground.Unknown || !canReturnFrom(this.around, walker, cell, HP_BUFFER)) return Infinity;
      return others.some((other) => distance(other, cell) < Sight.Width) ? COMPANY_PENALTY : 0;
    });
    if (goal !== NO_CELL) return this.setOut("explore", goal);
    this.exploresAt = tick + RETRY_TICKS;
    return undefined;
  }

  retreat(): ActionName | undefined {
    const { walker, map, tools } = this;
    if (this.isCovered(walker.cell) || map.depots.length === 0) return undefined;
    if (walker.trip?.purpose === "retreat" && this.isCovered(walker.trip.goal)) return this.walk();
    tools.finder.begin(map, walker);
    const goal = tools.finder.find((cell) => this.isCovered(cell) && map.ground[cell] === Ground.Open);
    return goal === NO_CELL ? undefined : this.setOut("retreat", goal);
  }

  /** What it is doing at this tick. */
  note(): PolicyNote {
    const { trip, route, cell: from } = this.walker;
    const role = this.view.gear === undefined ? {} : { role: this.view.gear };
    if (trip === undefined || !this.hasWalked) return role;
    const offsetOf = (cell: number): Place => [columnOf(cell) - columnOf(from), rowOf(cell) - rowOf(from)];
    const text = trip.purpose === "go to" ? `go to ${this.target?.kind ?? "cell"}` : trip.purpose;
    return { ...role, text, target: offsetOf(trip.goal), path: route.map(offsetOf).reverse() };
  }

  private isCovered(cell: number): boolean {
    return this.map.friendly[cell] > 0;
  }

  private search(cells: readonly number[], influence: number): number {
    const { walker, map } = this;
    const { finder } = this.tools;
    const unlisted = new Set(cells);
    if (unlisted.size === 0) return NO_CELL;
    finder.aim(map, walker, unlisted.size <= MOST_GOALS ? [...unlisted] : [], safeRange(this.around, walker));
    while (unlisted.size > 0) {
      const cell = finder.find((listed) => unlisted.delete(listed));
      if (cell === NO_CELL) break;
      if (finder.influenceAt(cell) >= influence && canReturnFrom(this.around, walker, cell, HP_BUFFER)) return cell;
    }
    return NO_CELL;
  }

  /** The goal is one that the latest search has listed. */
  private setOut(purpose: Trip["purpose"], goal: number): ActionName {
    this.walker.trip = { purpose, goal, since: this.tick };
    this.walker.route = this.tools.finder.routeTo(goal);
    return this.walk();
  }

  private walk(): ActionName {
    const { walker, map } = this;
    const { config, finder, random } = this.tools;
    const move = walker.energy < config.agent.moveEnergy ? Act.Noop : walker.step(map, finder, random);
    this.hasWalked = true;
    this.hasBumped = map.ground[walker.cell + CELL_STEP[move]] === Ground.Building;
    return ACTION_NAMES[move] as ActionName;
  }
}

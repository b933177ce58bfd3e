import { NO_CELL, steps } from "../../../../src/games/cogsguard/policies/common/local-grid.js";
import { type Building, Ground } from "../../../../src/games/cogsguard/policies/common/memory-map.js";
import { cargoRoom } from "../../../../src/games/cogsguard/rules/inventory.js";
import { elementOf, yieldOf } from "../../../../src/games/cogsguard/skills/mining.js";
import { junctionsOf, soonest } from "../../../../src/games/cogsguard/skills/team.js";
import { canBeAligned, launchFor } from "../../../../src/games/cogsguard/skills/territory.js";
import { EXTRACTOR_KINDS, Gear, Owner } from "../../../../src/games/cogsguard/vocabulary.js";
import { tileOf } from "../tiles.js";
import { Forecast, SPARE_TICKS } from "./forecast.js";
import type { Hint } from "./hint.js";
import { cellOf, type KnownWorld } from "./known-world.js";
import { Risk, Rivals } from "./rivals.js";

/** By `Risk`: the ticks of walking that it is worth to avoid it. */
const RISK_TICKS = [0, 12, 36, Number.POSITIVE_INFINITY];

/** Another junction must be this many ticks better to replace the one that is kept to. */
const KEPT_TICKS = 20;

/** A way to a building that the agent can walk, and come back from. */
export interface Trip {
  readonly building: Building;
  /** The next cell last. It ends short of a junction if influence must be gathered there first. */
  readonly route: readonly number[];
  readonly end: Forecast;
  /** For a junction, that a teammate takes it first. */
  readonly risk?: Risk;
}

/** Finds the trips that are worth making. It keeps to the `last` hint's building and route, so as not to waver. */
export class Trips {
  private readonly known: KnownWorld;
  private readonly kept: number;
  private readonly keptRoute: readonly number[];

  constructor(known: KnownWorld, last: Hint | undefined) {
    const { member, team } = known;
    this.known = known;
    this.kept = last?.cell ?? NO_CELL;
    member.route = [...(last?.route ?? [])];
    member.advance();
    const isOpen = member.canFollow(team.map) && member.route.every((cell) => team.map.ground[cell] !== Ground.Wall);
    this.keptRoute = isOpen ? member.route : [];
  }

  /** To the soonest of some buildings. */
  to(buildings: readonly Building[], from = new Forecast(this.known)): Trip | undefined {
    return this.keptTo(buildings, from, (trip) => trip) ?? this.search(buildings, from, (trip) => trip);
  }

  /** To an extractor of a wanted element that is ready now, and that no miner is about to set cooling. */
  toExtractor(wanted: readonly number[]): Trip | undefined {
    const { world, team, member, teammates, sightings } = this.known;
    const miners = teammates.filter((mate) => sightings.isMining(mate) && cargoRoom(world.rules, mate) > 0);
    const isReady = (extractor: Building): boolean =>
      extractor.readyAt <= world.tick && yieldOf(team, member, extractor, world.tick) > 0;
    const ready = wanted.flatMap((element) => team.map.all(EXTRACTOR_KINDS[element])).filter(isReady);
    const taken = miners.flatMap((miner) => {
      const cell = cellOf(tileOf(miner));
      const next = this.known.aimOf(miner, ready);
      return next !== undefined && steps(cell, next.cell) < steps(member.cell, next.cell) ? [next] : [];
    });
    const rulesOf = (extractor: Building) =>
      world.rules.tableExtractors ? world.rules.extractorOf[EXTRACTOR_KINDS[elementOf(extractor)]] : undefined;
    const free = ready.filter((extractor) => !rulesOf(extractor)?.cooldown || !taken.includes(extractor));
    const pay = (trip: Trip): Trip => {
      const energy = rulesOf(trip.building)?.energy ?? 0;
      trip.end.rest("energy", energy).energy -= energy;
      return trip;
    };
    const from = new Forecast(this.known);
    return this.keptTo(free, from, pay) ?? this.search(free, from, pay);
  }

  /** To the junction that the gear of `from` works on that is best for the walk and for the risk of coming second. */
  toJunction(from: Forecast): Trip | undefined {
    const { team, world } = this.known;
    const isAligner = from.gear === Gear.Aligner;
    const all = junctionsOf(team, isAligner ? Owner.Neutral : Owner.Clips);
    const rivals = new Rivals(this.known, from.gear, all);
    const riskOf = ({ building, end }: Trip): Risk => rivals.riskAt(building, end.ticks + 1);
    const costOf = (trip: Trip): number => {
      const isKept = trip.building.cell === this.kept;
      return trip.end.ticks + RISK_TICKS[riskOf(trip)] - (isKept ? KEPT_TICKS : 0);
    };
    const complete = (direct: Trip): Trip | undefined => {
      const trip = isAligner ? this.withInfluence(direct, from) : direct;
      return trip && world.tick + trip.end.ticks < world.rules.maxSteps && riskOf(trip) < Risk.Lost ? trip : undefined;
    };
    let best = this.keptTo(all, from, complete);
    const least = (): number => (best === undefined ? Number.POSITIVE_INFINITY : costOf(best));
    // No walk is shorter than the straight one, so most junctions need no search.
    const hopes = all.map((junction) => {
      const ticks = from.ticks + steps(from.cell, junction.cell) - 1;
      return { junction, hope: ticks + RISK_TICKS[rivals.riskAt(junction, ticks + 1)] };
    });
    for (const { junction, hope } of hopes.sort((one, other) => one.hope - other.hope)) {
      if (hope >= least()) break;
      if (isAligner && steps(from.cell, junction.cell) > from.influence && !canBeAligned(team, junction)) continue;
      const isBetter = (trip: Trip | undefined) => (trip && costOf(trip) < least() ? trip : undefined);
      best = this.search([junction], from, (direct) => isBetter(complete(direct))) ?? best;
    }
    return best && { ...best, risk: riskOf(best) };
  }

  /** To a neutral junction that the agent's influence lasts to, and that costs less hp than its way `home`. */
  toRefuge(home: Forecast): Trip | undefined {
    const { team, world } = this.known;
    const from = new Forecast(this.known);
    const near = junctionsOf(team, Owner.Neutral).filter(({ cell }) => steps(cell, from.cell) <= home.ticks);
    const building = soonest(team, from, near);
    if (building === undefined) return undefined;
    const route = team.finder.routeTo(building.cell);
    const end = from.after(route);
    const isBetter = end.influence >= world.rules.junction.alignInfluence && end.spareTicks > home.spareTicks;
    return isBetter ? { building, route, end } : undefined;
  }

  /** The trip itself if its influence lasts, or else one that first fills up at the edge of an aura. */
  private withInfluence(direct: Trip, from: Forecast): Trip | undefined {
    const { team, world } = this.known;
    const { alignInfluence } = world.rules.junction;
    const { building } = direct;
    if (direct.end.influence >= alignInfluence) return direct;
    const launch = launchFor(team, building);
    const route = launch === NO_CELL ? undefined : from.wayTo(launch);
    const filled = route && from.after(route).rest("influence", world.rules.limits[Gear.Aligner].influence);
    const dash = filled?.wayTo(building.cell);
    const end = dash && filled?.after(dash);
    return route && end && end.influence >= alignInfluence ? { building, route, end } : undefined;
  }

  private keptTo(buildings: readonly Building[], from: Forecast, amend: Amend): Trip | undefined {
    const building = buildings.find(({ cell }) => cell === this.kept);
    if (building === undefined) return undefined;
    const route = this.keptRoute;
    const isSameWay = route[0] === building.cell && from.cell === this.known.member.cell;
    const trip = isSameWay ? amend({ building, route, end: from.after(route) }) : undefined;
    return trip?.route === route && trip.end.isSafe(SPARE_TICKS.goingOn) ? trip : this.search([building], from, amend);
  }

  private search(buildings: readonly Building[], from: Forecast, amend: Amend): Trip | undefined {
    const { team } = this.known;
    let trip: Trip | undefined;
    const accepts = (building: Building): boolean => {
      const route = team.finder.routeTo(building.cell);
      trip = amend({ building, route, end: from.after(route) });
      return trip?.end.isSafe(building.cell === this.kept ? SPARE_TICKS.goingOn : SPARE_TICKS.settingOut) ?? false;
    };
    return soonest(team, from, buildings, accepts) && trip;
  }
}

/** Makes the shortest trip to a building into one that serves, if there is one. */
type Amend = (direct: Trip) => Trip | undefined;

import type { Place } from "../../../../src/core/policy.js";
import { stationsFor } from "../../../../src/games/cogsguard/skills/gear.js";
import { heartsPerUse, isArmed } from "../../../../src/games/cogsguard/skills/hearts.js";
import { carryOn } from "../../../../src/games/cogsguard/skills/teams.js";
import type { Agent } from "../../../../src/games/cogsguard/state/agent.js";
import type { World } from "../../../../src/games/cogsguard/state/world.js";
import { type Act, Gear, Kind, Owner } from "../../../../src/games/cogsguard/vocabulary.js";
import { Forecast, isInDanger } from "./forecast.js";
import { type Hint, Task } from "./hint.js";
import { type Aims, KnownWorld, tileAt } from "./known-world.js";
import { Risk } from "./rivals.js";
import { hintFor, Supplies } from "./supplies.js";
import { type Trip, Trips } from "./trips.js";

/** Scrambling scores nothing, so a scrambler turns aligner if that makes a capture this many ticks sooner. */
const GEAR_CHANGE_TICKS = 30;

/** With no junction to align, it waits for working teammates to open a way: this long for each tick of a scramble's walk. */
const WAIT_PER_TICK = 4;
/** A scramble that is this near is never left to them. */
const NEAR_SCRAMBLE_TICKS = 15;

/** A hint as the page shows and follows it. */
export interface Advice extends Hint {
  readonly target: Place;
  /** The tiles of its route, the next one first. */
  readonly path: readonly Place[];
  /** Its first move. */
  readonly action: Act;
  /** The latest tick at which there was a junction to align, or else that of the first advice. */
  readonly prospectAt: number;
}

/** Chooses what a person might do next to take a junction. */
class Adviser {
  /** As in `Advice`. */
  prospectAt: number;
  private readonly known: KnownWorld;
  private readonly last: Advice | undefined;
  private readonly now: Forecast;
  private readonly trips: Trips;
  private readonly supplies: Supplies;

  constructor(known: KnownWorld, last: Advice | undefined) {
    this.prospectAt = last?.prospectAt ?? known.world.tick;
    this.known = known;
    this.last = last;
    this.now = new Forecast(known);
    this.trips = new Trips(known, last);
    this.supplies = new Supplies(known, this.trips, last);
  }

  choose(): Hint {
    const isMiner = this.known.agent.gear === Gear.Miner;
    return this.heal() ?? (isMiner ? this.supplies.restock() : undefined) ?? this.work() ?? this.standBy();
  }

  private heal(): Hint | undefined {
    const { known, now } = this;
    const { agent, team, member } = known;
    if (agent.hp > 0 && !isInDanger(known) && (this.last?.task !== Task.Heal || now.isCovered)) return undefined;
    const way = now.wayHome();
    if (way === undefined) {
      if (agent.hp > 0) return undefined;
      const text = now.isCovered
        ? "Heal here in the blue aura. At 0 hp you can hold no gear or hearts."
        : "You have 0 hp, and no way leads to a blue aura that would heal you.";
      return { task: Task.Heal, text, cell: member.cell, route: [] };
    }
    // A junction that is taken heals too.
    const trip = agent.gear === Gear.Aligner && isArmed(team, member) ? this.trips.toRefuge(now.after(way)) : undefined;
    if (trip !== undefined)
      return hintFor(Task.Heal, "Your hp is running out. Take this junction: its aura heals.", trip);
    return {
      task: Task.Heal,
      text: "Heal in a blue aura. At 0 hp you lose your gear and hearts.",
      cell: way[0],
      route: way,
    };
  }

  /** The next step toward a junction. With none to be had, it gets ready for one. */
  private work(): Hint | undefined {
    const { world, agent } = this.known;
    const { territory, rules } = world;
    const isScrambler = agent.gear === Gear.Scrambler;
    const align = this.prospect(Gear.Aligner);
    const isNews = this.last?.task === Task.StandBy && this.prospectAt < world.tick - 1;
    if (align !== undefined) this.prospectAt = world.tick;
    // Teammates' notes are a tick behind, and will show whether one of them goes for it.
    if (isNews && align !== undefined && align.risk !== Risk.None && align.end.ticks > 0) return undefined;
    const isOpen = this.hasRoomToGrow();
    const scramble = isScrambler || align === undefined ? this.scrambleWorthMaking(isOpen) : undefined;
    const bias = this.last?.role === Gear.Aligner ? 0 : GEAR_CHANGE_TICKS;
    const jobs = [[Gear.Aligner, align] as const, [Gear.Scrambler, scramble] as const];
    if (scramble && align && scramble.end.ticks <= align.end.ticks + bias) jobs.reverse();
    for (const [role, trip] of jobs) {
      const hint = trip && this.stepToward(role, trip);
      if (hint !== undefined) return { ...hint, role };
    }
    const isAllDone = territory.owned(Owner.Cogs) === territory.junctions && !rules.clips.enabled;
    if (isAllDone || territory.junctions === 0) return undefined;
    return this.stepToward(isScrambler && !isOpen ? Gear.Scrambler : Gear.Aligner, undefined);
  }

  private scrambleWorthMaking(isOpen: boolean): Trip | undefined {
    const { world, agent } = this.known;
    const trip = this.prospect(Gear.Scrambler);
    if (trip === undefined || !isOpen || agent.gear === Gear.Scrambler || this.last?.role === Gear.Scrambler)
      return trip;
    return world.tick - this.prospectAt >= WAIT_PER_TICK * (trip.end.ticks - NEAR_SCRAMBLE_TICKS) ? trip : undefined;
  }

  /** Whether the teammates' work may soon bring more junctions in reach than they can take themselves. */
  private hasRoomToGrow(): boolean {
    const { world, teammates, sightings } = this.known;
    const workers = teammates.filter((mate) => mate.gear !== Gear.None && !sightings.isParked(mate)).length;
    return workers > 0 && world.territory.owned(Owner.Neutral) > workers;
  }

  /** The junction that the agent would get to in a role, after fetching what that needs. */
  private prospect(role: Gear): Trip | undefined {
    const { world, agent, team } = this.known;
    if (world.territory.owned(role === Gear.Aligner ? Owner.Neutral : Owner.Clips) === 0) return undefined;
    let from: Forecast | undefined = this.now;
    if (agent.gear !== role) {
      from = this.trips.to(stationsFor(team, role))?.end;
      if (from !== undefined) from.gear = role;
    }
    if (agent.hearts < heartsPerUse(team, role)) from &&= this.trips.to(team.map.all(Kind.Chest), from)?.end;
    return from && this.trips.toJunction(from);
  }

  private stepToward(role: Gear, trip: Trip | undefined): Hint | undefined {
    const { supplies } = this;
    const { agent, team, teammates } = this.known;
    const needsHearts = agent.hearts < heartsPerUse(team, role);
    const asMiner = needsHearts && agent.gear !== Gear.Miner ? supplies.turnMiner() : undefined;
    if (asMiner !== undefined) return asMiner;
    if (agent.gear !== role) {
      const equip = supplies.equip(role);
      // Anyone can hold a heart, so one that is ready is fetched first if the gear is not, or if others want it too.
      const isUrgent =
        equip?.task === Task.Queue || (equip?.task === Task.Equip && teammates.length >= team.stockHearts);
      return (isUrgent && needsHearts && team.stockHearts > 0 ? supplies.load() : undefined) ?? equip;
    }
    if (needsHearts) return supplies.load();
    const capture = trip && hintFor(Task.Capture, captureText(trip), trip);
    const isUnderWay = this.last?.task === Task.Capture && this.last.cell === capture?.cell;
    return isUnderWay ? capture : (supplies.topUp() ?? capture);
  }

  private standBy(): Hint {
    const { world, member } = this.known;
    const { territory, rules } = world;
    const unload = this.supplies.deposit("The team can use your cargo.");
    if (unload !== undefined) return unload;
    const isAllHeld = territory.owned(Owner.Cogs) === territory.junctions;
    const reason =
      this.supplies.deadlock ??
      (territory.junctions === 0
        ? "This map has no junctions."
        : isAllHeld
          ? "Your team holds every junction."
          : "No junction is left that you could reach, or reach first.");
    const way = this.now.wayHome() ?? [];
    const place = this.now.isCovered || way.length > 0 ? " in a blue aura" : "";
    const text = `${reason} Wait${place}${rules.clips.enabled && isAllHeld ? " for Clips' next strike" : ""}.`;
    return { task: Task.StandBy, text, cell: way[0] ?? member.cell, route: way };
  }
}

function captureText({ building, route }: Trip): string {
  if (building.owner === Owner.Clips) return "Bump a Clips' junction to make it neutral.";
  if (route[0] === building.cell) return "Bump a neutral junction to take it.";
  return "Fill up on influence in a blue aura, then bump a neutral junction to take it.";
}

/** `last` is the advice of the tick before, which it keeps to while that is still good. */
export function advise(world: World, agent: Agent, last?: Advice, aims?: Aims): Advice {
  const known = new KnownWorld(world, agent, aims);
  const adviser = new Adviser(known, last);
  const hint = adviser.choose();
  known.member.route = [...hint.route];
  return {
    ...hint,
    target: tileAt(hint.cell),
    path: hint.route.map(tileAt).reverse(),
    action: carryOn(known.team, known.member),
    prospectAt: adviser.prospectAt,
  };
}

// What a network that chooses skills is given. No input has a direction, or depends on the size of the team or the map.
import { steps } from "../policies/common/local-grid.js";
import { ELEMENTS, lastClipsEvent, limitOf } from "../policies/common/rules.js";
import { ELEMENT_NAMES, EXTRACTOR_KINDS, GEAR_NAMES, Gear, Kind, Owner } from "../vocabulary.js";
import { heartsFrom, isArmed, spareElements } from "./hearts.js";
import { OUT_OF_REACH, SKILLS } from "./list.js";
import { supplies } from "./mining.js";
import { isInDanger } from "./safety.js";
import { Activity, type Member, type Team } from "./team.js";
import { stepsHome } from "./walking.js";

const each = (names: readonly string[], facts: readonly string[]): string[] =>
  names.flatMap((name) => facts.map((fact) => `${name}.${fact}`));

const ROLES = ["bare", ...GEAR_NAMES];
const WATCHED = { explore: Activity.Explore, align: Activity.Align, patrol: Activity.Patrol, load: Activity.Load };
/** The skills that have a distance. */
const PLACED = SKILLS.flatMap(({ name }, id) => (["wait", "guard", "go_to"].includes(name) ? [] : [id]));
/** Those for which a few steps more or less matter. */
const NEAR = ["fetch_hearts", "fill_hearts", "deposit", "align", "scramble"].map((wanted) =>
  SKILLS.findIndex(({ name }) => name === wanted),
);

const TEAM_INPUTS = [
  ...["time", "start", "opening", "growth", "lastTicks", "sinceClipsMoved", "clipsPace", "teamSize", "smallTeam"],
  ...["heartsNow", "heartsSoon", "heartsMined", "heartsCarried", "heartsToSpare"],
  ...["held", "fewHeld", "neutral", "someNeutral", "clips", "someClips", "unseen", "knownGround", "isExplored"],
  ...each(ELEMENT_NAMES, ["stock", "supply", "scarcest", "source"]),
  ...["ticksToMine", "ticksToDeposit"],
  ...each(ROLES, ["share", "count"]),
  ...["armedAligners", "armedScramblers", "capturesSoon"],
  ...Object.keys(WATCHED).map((name) => `${name}.share`),
];
const OWN_INPUTS = [
  ...ROLES,
  ...["hearts", "hasHeart", "hp", "cargo", "scarceCargo", "underClips", "inDanger", "energy", "crowding"],
  ...["rank", "peersBefore", "peersNearerStation", "isNearestToStation", "nearHome", "wasExploring", "wasAligning"],
];

export const INPUTS = [
  ...TEAM_INPUTS,
  ...OWN_INPUTS,
  ...PLACED.map((id) => `${SKILLS[id].name}.reach`),
  ...NEAR.map((id) => `${SKILLS[id].name}.near`),
];

/** At these amounts, an input that levels off is at half of its most. */
const HALF = { start: 15, opening: 60, growth: 250, hearts: 8, stock: 6, supply: 25, count: 3, steps: 8, pace: 25 };
/** What counts as 1 in an input that grows evenly. */
const FULL = {
  junctions: 60,
  hearts: 10,
  teamHearts: 60,
  ground: 6000,
  steps: 100,
  ticks: 100,
  team: 20,
  peers: 8,
  crowd: 30,
  hp: 200,
};
/** A skill that is allowed reads at least this, however far it leads. */
const FARTHEST = 0.25;
const [EXPLORE, ALIGN] = ["explore", "align"].map((wanted) => SKILLS.findIndex(({ name }) => name === wanted));

function levelled(amount: number, half: number): number {
  return amount <= 0 ? 0 : 1 - half / (amount + half);
}

function share(amount: number, full: number): number {
  return amount >= full ? 1 : amount / full;
}

function count<Thing>(things: readonly Thing[], test: (thing: Thing) => boolean): number {
  let sum = 0;
  for (const thing of things) sum += +test(thing);
  return sum;
}

function nearerToStation({ map }: Team, member: Member, peers: readonly Member[]): number {
  const station = map.all(Kind.MinerStation)[0]?.cell ?? member.start;
  const own = steps(member.cell, station);
  return count(peers, ({ cell }) => (steps(cell, station) - own || cell - member.cell) < 0);
}

/** The steps from the hub to the nearest known extractor of an element that is not spent. */
function stepsToSource({ map, members }: Team, element: number): number {
  const hub = map.all(Kind.Hub)[0]?.cell ?? members[0].start;
  let least = OUT_OF_REACH;
  for (const { cell, left } of map.all(EXTRACTOR_KINDS[element]))
    if (left > 0) least = Math.min(least, steps(cell, hub));
  return least;
}

/** The ticks until the last of the miners ends its present walk. */
function minersBusyFor({ members, tick }: Team, activity: Activity): number {
  let most = 0;
  for (const { gear, intent } of members) {
    if (gear === Gear.Miner && intent.activity === activity) most = Math.max(most, intent.arrival - tick);
  }
  return most;
}

/** The teammates with the member's gear, each counted by how near it is. */
function crowding({ members }: Team, member: Member): number {
  let sum = 0;
  for (const other of members) {
    if (other !== member && other.gear === member.gear) sum += 1 - share(steps(other.cell, member.cell), FULL.crowd);
  }
  return sum;
}

/** The junctions that aligners are heading for, each counted by how soon it will be reached. */
function capturesSoon({ members, tick }: Team): number {
  let sum = 0;
  for (const { intent } of members) {
    if (intent.activity === Activity.Align) sum += 1 - levelled(intent.arrival - tick, HALF.start);
  }
  return sum;
}

/** Writes what a team knows as numbers, nearly all from 0 to 1. */
export class Features {
  /** The team's part is the same for all its members at one tick. */
  private readonly shared = new Float32Array(TEAM_INPUTS.length);
  private sharedBy: Team | undefined;
  private sharedAt = -1;
  private scarcest = 0;

  /** `reaches` has the steps to each skill, and `last` is the skill that has just ended. */
  write(team: Team, member: Member, reaches: Float64Array, last: number, rows: Float32Array, start: number): void {
    if (this.sharedBy !== team || this.sharedAt !== team.tick) this.writeShared(team);
    const { config, members, map } = team;
    const { gear } = member;
    const home = stepsHome(team, member.cell);
    const rank = members.indexOf(member);
    rows.set(this.shared, start);
    let at = start + this.shared.length;
    for (let role = Gear.None; role <= Gear.Scout; role++) rows[at++] = +(gear === role);
    rows[at++] = share(member.hearts, FULL.hearts);
    rows[at++] = +(member.hearts > 0);
    rows[at++] = share(member.hp, FULL.hp);
    rows[at++] = share(member.cargo, Math.max(1, limitOf(config, gear, "cargo")));
    rows[at++] = levelled(member.elements[this.scarcest], HALF.stock);
    rows[at++] = +(map.hostile[member.cell] > 0);
    rows[at++] = +isInDanger(team, member);
    rows[at++] = share(member.energy, limitOf(config, gear, "energy"));
    rows[at++] = levelled(crowding(team, member), 1);
    // Agents that are otherwise alike, and choose at the same tick, can share out the work by these four.
    const peers = members.filter((other) => other.role === gear);
    rows[at++] = rank / members.length;
    rows[at++] = levelled(peers.indexOf(member), HALF.count);
    const nearer = nearerToStation(team, member, peers);
    rows[at++] = share(nearer, FULL.peers);
    rows[at++] = +(nearer === 0);
    rows[at++] = 1 - levelled(home, HALF.steps);
    rows[at++] = +(last === EXPLORE);
    rows[at++] = +(last === ALIGN);
    for (const id of PLACED) {
      rows[at++] = reaches[id] === OUT_OF_REACH ? 0 : 1 - (1 - FARTHEST) * share(reaches[id], FULL.steps);
    }
    for (const id of NEAR) rows[at++] = 1 - levelled(reaches[id], HALF.steps);
  }

  private writeShared(team: Team): void {
    const { shared } = this;
    const { config, tick, members, map, stock } = team;
    const { clips } = config;
    const junctions = map.all(Kind.Junction);
    const event = lastClipsEvent(config, tick);
    const supply = supplies(team);
    const owned = (side: Owner): number => count(junctions, ({ owner }) => owner === side);
    const [held, neutral, lost] = [owned(Owner.Cogs), owned(Owner.Neutral), owned(Owner.Clips)];
    const carried = members.reduce((sum, { hearts }) => sum + hearts, 0);
    const mined = heartsFrom(team, supply);
    this.sharedBy = team;
    this.sharedAt = tick;
    this.scarcest = supply.indexOf(Math.min(...supply));
    let at = 0;
    shared[at++] = share(tick, config.maxSteps);
    shared[at++] = levelled(tick, HALF.start);
    shared[at++] = levelled(tick, HALF.opening);
    shared[at++] = levelled(tick, HALF.growth);
    shared[at++] = 1 - share(config.maxSteps - tick, FULL.ticks);
    shared[at++] = share(tick - event, FULL.ticks);
    shared[at++] = clips.enabled ? levelled(HALF.pace / clips.strikeEvery + HALF.pace / clips.spreadEvery, 1) : 0;
    shared[at++] = share(members.length, FULL.team);
    shared[at++] = 1 / members.length;
    shared[at++] = levelled(heartsFrom(team, spareElements(team, false)), HALF.hearts);
    shared[at++] = levelled(heartsFrom(team, spareElements(team, true)), HALF.hearts);
    shared[at++] = levelled(mined, HALF.supply);
    shared[at++] = share(carried, FULL.teamHearts);
    shared[at++] = share(mined + carried + held, 2 * FULL.teamHearts);
    shared[at++] = share(held, 2 * FULL.junctions) * 2;
    shared[at++] = levelled(held, HALF.hearts);
    shared[at++] = levelled(neutral, HALF.supply);
    shared[at++] = levelled(neutral, HALF.count);
    shared[at++] = levelled(lost, HALF.hearts);
    shared[at++] = +(lost > 0);
    shared[at++] = count(junctions, ({ seenAt }) => seenAt < event) / Math.max(1, junctions.length);
    shared[at++] = share(map.known.length, 2 * FULL.ground) * 2;
    shared[at++] = +team.isExplored;
    for (const element of ELEMENTS) {
      shared[at++] = levelled(stock[element], HALF.stock);
      shared[at++] = levelled(supply[element], HALF.supply);
      shared[at++] = +(supply[element] === supply[this.scarcest]);
      shared[at++] = 1 - levelled(stepsToSource(team, element), HALF.supply);
    }
    shared[at++] = levelled(minersBusyFor(team, Activity.Mine), HALF.start);
    shared[at++] = levelled(minersBusyFor(team, Activity.Deposit), HALF.start);
    for (let gear = Gear.None; gear <= Gear.Scout; gear++) {
      const wearers = count(members, ({ role }) => role === gear);
      shared[at++] = wearers / members.length;
      shared[at++] = levelled(wearers, 1);
    }
    for (const gear of [Gear.Aligner, Gear.Scrambler]) {
      shared[at++] = levelled(
        count(members, (member) => member.gear === gear && isArmed(team, member)),
        HALF.count,
      );
    }
    shared[at++] = levelled(capturesSoon(team), HALF.count);
    for (const activity of Object.values(WATCHED)) {
      shared[at++] = count(members, ({ intent }) => intent.activity === activity) / members.length;
    }
  }
}

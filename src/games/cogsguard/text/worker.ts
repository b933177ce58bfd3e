import type { Random } from "../../../core/random.js";
import { CELL_STEP, NO_CELL } from "../policies/common/local-grid.js";
import { Ground, type MemoryMap } from "../policies/common/memory-map.js";
import type { PathFinder } from "../policies/common/path-finder.js";
import { Activity, Member, NO_INTENT, type Team } from "../skills/team.js";
import { Act } from "../vocabulary.js";

/** After this many steps to and fro, a worker may pause at random. */
const MOST_DODGES = 3;
const PAUSE_PERCENT = 50;

export const DIRECTIONS = ["north", "east", "south", "west"] as const;
export type Direction = (typeof DIRECTIONS)[number];

export const FALLBACKS = ["explore", "patrol", "stop"] as const;
export type Fallback = (typeof FALLBACKS)[number];

export type JobName = "mine" | "align" | "scramble" | "explore" | "scout" | "patrol" | "assist" | "go" | "stop";

/** A standing command to one agent. */
export interface Job {
  readonly name: JobName;
  /** The cells that it is to deal with first. Each is dropped when it is done or has failed. */
  targets: readonly number[];
  /** The only elements to mine, if any are listed. */
  readonly elements: readonly number[];
  direction: Direction | undefined;
  /** Whether an agent with nothing to do stands where it is, even beside a building that others need. */
  readonly staysPut: boolean;
}

export function newJob(name: JobName, details: Partial<Job> = {}): Job {
  return { name, targets: [], elements: [], direction: undefined, staysPut: name === "stop", ...details };
}

/** Why a job has no work now. */
export interface Obstacle {
  readonly reason: string;
  /** A quick test of whether it has gone, where the skills would not notice by themselves. */
  readonly isGone?: () => boolean;
}

/** One of the player's agents, with what it has been told to do. */
export class Worker extends Member {
  /** Undefined until its first command. */
  job: Job | undefined;
  fallback: Fallback = "stop";
  obstacle: Obstacle | undefined;
  /** Whether neither its job nor its fallback gave it anything to do. */
  isIdle = true;
  private party: Team | undefined;
  private twoTicksAgo = NO_CELL;
  private dodges = 0;

  constructor(readonly agent: number) {
    super();
  }

  /** Those with whom it shares a map. */
  get team(): Team {
    if (this.party === undefined) throw new Error("The text has had no observation yet.");
    return this.party;
  }

  set team(team: Team) {
    this.party = team;
  }

  /** Makes it plan anew at this tick. */
  interrupt(): void {
    this.intent = NO_INTENT;
    this.route = [];
    this.role = this.gear;
    this.obstacle = undefined;
    this.isIdle = (this.job?.name ?? "stop") === "stop" && this.fallback === "stop";
  }

  /** An agent that only waits steps out of the way of a teammate that has walked into it. */
  makeWay(): void {
    if (this.route.length > 0 || this.intent.activity !== Activity.Rest || this.job?.staysPut) return;
    const { map, members } = this.team;
    const blocked = members.find(({ route, lastAction }) => route.at(-1) === this.cell && lastAction === Act.Noop);
    if (blocked === undefined) return;
    const free = CELL_STEP.map((step) => this.cell + step).filter(
      (cell) => map.ground[cell] === Ground.Open && !map.occupied.includes(cell),
    );
    const aside = free.find((cell) => !blocked.route.includes(cell)) ?? free.at(0);
    if (aside !== undefined) this.route = [aside];
  }

  /** Agents of two players may dodge each other to the same side for ever. A pause by one of them ends that. */
  override step(map: MemoryMap, finder: PathFinder, random: Random): Act {
    const { cell, before } = this;
    const isDodging = cell === this.twoTicksAgo && cell !== before.cell && this.route.length > 0;
    this.dodges = isDodging ? this.dodges + 1 : 0;
    this.twoTicksAgo = before.cell;
    return this.dodges > MOST_DODGES && random.chance(PAUSE_PERCENT) ? Act.Noop : super.step(map, finder, random);
  }

  override shift(offset: number): void {
    super.shift(offset);
    if (this.job !== undefined) this.job.targets = this.job.targets.map((cell) => cell + offset);
  }
}

import { Member, NO_INTENT, type Team } from "../skills/team.js";

export const DIRECTIONS = ["north", "east", "south", "west"] as const;
export type Direction = (typeof DIRECTIONS)[number];

export const FALLBACKS = ["explore", "patrol", "stop"] as const;
export type Fallback = (typeof FALLBACKS)[number];

export type JobName = "mine" | "align" | "scramble" | "explore" | "scout" | "patrol" | "help" | "go" | "stop";

/** A standing command to one agent. */
export interface Job {
  readonly name: JobName;
  /** The cells that it is to deal with first. Each is dropped when it is done or has failed. */
  targets: readonly number[];
  /** The only elements to mine, if any are listed. */
  readonly elements: readonly number[];
  direction: Direction | undefined;
}

export function newJob(name: JobName, details: Partial<Job> = {}): Job {
  return { name, targets: [], elements: [], direction: undefined, ...details };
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

  override shift(offset: number): void {
    super.shift(offset);
    if (this.job !== undefined) this.job.targets = this.job.targets.map((cell) => cell + offset);
  }
}

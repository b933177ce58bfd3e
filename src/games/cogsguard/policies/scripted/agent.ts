import { AgentRow, Dense } from "../../observation/dense.js";
import { Activity, Member, NO_INTENT } from "../../skills/team.js";
import { Act, type Gear, Vibe } from "../../vocabulary.js";
import type { Building } from "../common/memory-map.js";

/** A role is named by the gear that it needs. */
export type Role = Gear;

/** One agent of a scripted team, with what its strategy remembers about it. */
export class Agent extends Member {
  vibe: Vibe = Vibe.Default;
  roleSince = 0;
  lastActivity = Activity.Rest;
  /** The building that its last action tried to bump, and how many such bumps of this intent have failed. */
  bumped: Building | undefined;
  failures = 0;
  /** Buildings that it has given up on, with the tick at which it may try again. */
  readonly avoids = new Map<Building, number>();
  /** The tick at which it last scrambled each junction. */
  readonly scrambledAt = new Map<Building, number>();
  /** A scrambler's scrambles since it took up that gear, and whether it has aligned a junction since. */
  scrambles = 0;
  hasFollowedUp = false;
  /** The ticks that it has waited at a chest since it last got a heart. */
  heartWait = 0;
  /** The direction in which it explores, and the tick at which it may choose another. */
  heading: Act = Act.Noop;
  headingUntil = 0;
  /** After finding no frontier, it does not look again before this tick. */
  exploresAt = 0;

  override read(view: Uint8Array): void {
    super.read(view);
    this.vibe = view[Dense.Agents + AgentRow.Vibe];
    if (this.heartsGained > 0) this.heartWait = 0;
  }

  override shift(offset: number): void {
    this.endJob();
    super.shift(offset);
  }

  takeRole(role: Role, tick: number): void {
    if (role === this.role) return;
    this.role = role;
    this.roleSince = tick;
    this.scrambles = 0;
    this.hasFollowedUp = false;
    this.endJob();
  }

  get isIdle(): boolean {
    return this.intent === NO_INTENT;
  }

  endJob(): void {
    if (!this.isIdle) this.lastActivity = this.intent.activity;
    this.intent = NO_INTENT;
    this.route = [];
    this.failures = 0;
  }
}

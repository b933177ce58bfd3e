import { DEFAULT_AIM } from "./rules/aim.js";
import { Reason } from "./rules/reasons.js";
import { whyNot } from "./rules/validity.js";
import { NONE } from "./state/fields.js";
import type { Seat } from "./state/seat.js";
import type { World } from "./state/world.js";
import { Act } from "./vocabulary.js";

/** Writes one seat's mask: 1 where an action is valid with its default target. */
export class MaskWriter {
  private readonly world: World;
  private readonly seat: Seat;
  private readonly output: Uint8Array;
  private readonly first: number;
  private revision = NONE;
  /** A bit for each action: those that are valid, and those whose answer holds until the world changes. */
  private valid = 0;
  private settled = 0;

  constructor(world: World, seat: Seat, output: Uint8Array, first: number) {
    this.world = world;
    this.seat = seat;
    this.output = output;
    this.first = first;
  }

  write(): void {
    const { world, seat, output, first } = this;
    if (this.revision !== world.revision) {
      this.revision = world.revision;
      this.valid = 0;
      this.settled = 0;
    }
    for (let action = Act.Idle; action < Act.Count; action++) {
      if (((this.settled >> action) & 1) === 0) {
        const reason = whyNot(world, seat, action, DEFAULT_AIM);
        if (reason !== Reason.CoolingDown) this.settled |= 1 << action;
        if (reason === Reason.None) this.valid |= 1 << action;
      }
      output[first + action] = (this.valid >> action) & 1;
    }
  }
}

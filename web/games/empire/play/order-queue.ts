import type { Realm } from "../../../../src/games/empire/skills/command.js";
import { CommandQueue } from "../../../../src/games/empire/skills/command-queue.js";
import { availabilityOf } from "./availability.js";
import type { Command } from "./command.js";
import { STANDING_ORDERS, type StandingOrder } from "./standing.js";

/** The skills' queue, with a person's standing orders. */
export class OrderQueue extends CommandQueue<Command> {
  readonly standing = new Set<StandingOrder>();
  private readonly report: (text: string) => void;

  /** `report` hears of each queued command that had to be dropped. */
  constructor(report: (text: string) => void) {
    super();
    this.report = report;
  }

  /** The command for this tick: the oldest in the queue that can go, or else a standing order's. */
  take(realm: Realm): Command | undefined {
    this.prune(realm, (command) => this.report(`${command.label} was dropped. ${availabilityOf(realm, command).why}`));
    return (
      this.takeReady(realm) ??
      STANDING_ORDERS.filter((order) => this.standing.has(order))
        .flatMap((order) => order.next(realm) ?? [])
        .find((command) => this.hasRoomFor(realm, command))
    );
  }
}

import { listed } from "../../../../src/core/words.js";
import { Reason } from "../../../../src/games/empire/rules/reasons.js";
import { type Availability, availabilityOf } from "../../../../src/games/empire/skills/availability.js";
import { priceIn, type Realm, savedStock } from "../../../../src/games/empire/skills/command.js";
import { CommandQueue } from "../../../../src/games/empire/skills/command-queue.js";
import { NONE, STOCK_NAMES } from "../../../../src/games/empire/state/fields.js";
import { Act } from "../../../../src/games/empire/vocabulary.js";
import { type Command, isSame } from "./command.js";
import { STANDING_ORDERS, type StandingOrder } from "./standing.js";

const ONCE_ONLY = [Act.UpgradeSettlement, Act.BuildGranary, Act.BuildBarracks, Act.BuildCivic];

/** The skills' queue, with a person's standing orders. No order spends what an earlier one is saving. */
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

  /** The rules' answer for a command at its place in the queue, or else at the end, less what those before it need. */
  availabilityOf(realm: Realm, command: Command): Availability {
    const alone = availabilityOf(realm, command);
    const earlier = this.has(command) ? this.queue.slice(0, this.queue.indexOf(command)) : this.queue;
    if (alone.state === "barred") return alone;
    if (ONCE_ONLY.includes(command.action) && earlier.some((other) => isSame(other, command))) {
      return { ...alone, state: "barred", why: `It is already queued. ${alone.why}`.trim() };
    }
    const why = alone.reason === Reason.None ? savingText(realm, earlier, command) : undefined;
    return why === undefined ? alone : { ...alone, state: "short", why };
  }

  protected override canGo(realm: Realm, place: number): boolean {
    return super.canGo(realm, place) && savingText(realm, this.queue.slice(0, place), this.queue[place]) === undefined;
  }
}

/** Which of the earlier commands are saving a stock that this one would take, if any are. */
function savingText(realm: Realm, earlier: readonly Command[], command: Command): string | undefined {
  const stock = savedStock(realm, earlier, command);
  if (stock === NONE) return undefined;
  const savers = earlier.filter((other) => priceIn(realm, other, stock) > 0);
  return `The ${STOCK_NAMES[stock]} is being saved for ${listed([...new Set(savers.map(({ label }) => label))])}.`;
}

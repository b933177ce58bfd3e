import { Aim } from "../rules/aim.js";
import { Stock } from "../state/fields.js";
import { type Command, canWaitFor, isArmyOrder, isReady, priceIn, type Realm } from "./command.js";

/** What a player has asked for and is saving up for. It only ever hands out commands that are valid at that moment. */
export class CommandQueue<Order extends Command = Command> {
  /** Oldest first. */
  readonly queue: Order[] = [];

  add(command: Order): void {
    // An order for the whole army would be undone by an older one that was still cooling down.
    if (isArmyOrder(command) && command.aim.units === undefined) {
      for (let place = this.queue.length - 1; place >= 0; place--) {
        if (isArmyOrder(this.queue[place])) this.removeAt(place);
      }
    }
    this.queue.push(command);
  }

  has(command: Order): boolean {
    return this.queue.includes(command);
  }

  cancel(command: Order): void {
    while (this.has(command)) this.removeAt(this.queue.indexOf(command));
  }

  /** Drops what saving up can no longer bring about, and tells `dropped` of each. */
  prune(realm: Realm, dropped?: (command: Order) => void): void {
    const { queue } = this;
    for (let place = 0; place < queue.length; ) {
      const command = withoutFallen(realm, queue[place]);
      if (canWaitFor(realm, command)) queue[place++] = command;
      else {
        this.removeAt(place);
        dropped?.(command);
      }
    }
  }

  /** Takes out the oldest command that can go. Orders to soldiers keep their sequence, since the last one holds. */
  takeReady(realm: Realm): Order | undefined {
    let isArmyWaiting = false;
    for (let place = 0; place < this.queue.length; place++) {
      const command = this.queue[place];
      if (!(isArmyWaiting && isArmyOrder(command)) && this.canGo(realm, place)) {
        this.removeAt(place);
        return command;
      }
      isArmyWaiting ||= isArmyOrder(command);
    }
    return undefined;
  }

  /** What the queue will cost of one stock. */
  promised(realm: Realm, stock: Stock): number {
    let sum = 0;
    for (let place = 0; place < this.queue.length; place++) sum += priceIn(realm, this.queue[place], stock);
    return sum;
  }

  /** Whether a standing order's command can go now, and takes neither a cooldown nor a stock that the queue needs. */
  hasRoomFor(realm: Realm, command: Command): boolean {
    if (!isReady(realm, command)) return false;
    for (let place = 0; place < this.queue.length; place++) {
      if (this.queue[place].action === command.action) return false;
    }
    for (let stock = Stock.Food; stock <= Stock.Stone; stock++) {
      const price = priceIn(realm, command, stock);
      if (price > 0 && price + this.promised(realm, stock) > realm.seat.stock(stock)) return false;
    }
    return true;
  }

  protected canGo(realm: Realm, place: number): boolean {
    return isReady(realm, this.queue[place]);
  }

  /** Unlike `splice`, it allocates nothing. */
  private removeAt(place: number): void {
    const { queue } = this;
    for (let next = place + 1; next < queue.length; next++) queue[next - 1] = queue[next];
    queue.pop();
  }
}

/** An order stands for those of its soldiers who are left. */
function withoutFallen<Order extends Command>(realm: Realm, command: Order): Order {
  const { units } = command.aim;
  if (units === undefined) return command;
  const living = livingAmong(realm, units);
  if (living.length === 0 || living.length === units.length) return command;
  return { ...command, aim: Object.assign(new Aim(), command.aim, { units: living }) };
}

function livingAmong({ seat }: Realm, ids: readonly number[]): number[] {
  return ids.filter((id) => seat.units.some((unit) => unit.id === id));
}

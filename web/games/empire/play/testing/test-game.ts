import type { ConfigInput } from "../../../../../src/core/game.js";
import type { Realm } from "../../../../../src/games/empire/skills/command.js";
import { NONE } from "../../../../../src/games/empire/state/fields.js";
import { type Env, make } from "../../../../../src/runtime/env.js";
import { seatOf, worldOf } from "../../world.js";
import { type Command, toAction } from "../command.js";
import { realmOffers, settlementOffers } from "../offers.js";
import { OrderQueue } from "../order-queue.js";

/** A game in which an order queue plays seat 0, as it does in the page. */
export class TestGame {
  readonly env: Env;
  readonly realm: Realm;
  readonly reports: string[] = [];
  readonly orders = new OrderQueue((text) => this.reports.push(text));

  constructor(config: ConfigInput, seed = 1) {
    this.env = make("empire", config);
    this.env.reset(seed);
    this.realm = { world: worldOf(this.env), seat: seatOf(this.env, 0) };
  }

  /** The command behind one of the capital's or the realm's buttons. */
  offer(id: string): Command {
    const { realm } = this;
    const offers = [...realmOffers(realm), ...settlementOffers(realm, realm.seat.capital, NONE)];
    return offers.filter((offer) => offer.id === id)[0].command;
  }

  /** Plays ticks, and returns what went in them, such as "Claim at 5". */
  play(ticks: number): string[] {
    const sent: string[] = [];
    for (let left = ticks; left > 0 && !this.env.terminated; left--) {
      const command = this.orders.take(this.realm);
      if (command !== undefined) sent.push(`${command.label} at ${this.env.tick}`);
      this.env.step([command === undefined ? 0 : toAction(this.realm, command)]);
    }
    return sent;
  }
}

/** The small map of seed 0, on which Blue starts at [2, 6] and Orange at [10, 6]. Placing units needs a given map. */
export const MAP = new TestGame({}, 0).env.mapText();

/** A config in which seat 0 starts in a given position. */
export function starting(start: ConfigInput): ConfigInput {
  return { difficulty: "easy", start: { seats: [start] } };
}

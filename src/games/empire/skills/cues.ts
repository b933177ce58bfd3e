// What a network is told of each skill that is on offer. Stored networks depend on these numbers, so they never change.
import { Deposit, Terrain } from "../map/terrain.js";
import { NONE, Stock } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import type { World } from "../state/world.js";
import { Act } from "../vocabulary.js";
import { depositsBeside } from "./aimer.js";
import { goalOf } from "./army.js";
import { CATALOGUE, MEMBERS, WAIT } from "./catalogue.js";
import { isArmyOrder, priceIn, type Realm } from "./command.js";
import { FAR, FIGHT_DISTANCE, meanDistance, odds, powerOf, rivalPowerNear } from "./forces.js";
import type { Intent } from "./intent.js";
import type { SeatSkills } from "./seat-skills.js";

export const CUES = ["delay", "distance", "merit"] as const;

/** Saving up for this many turns is a delay of 1. */
const DELAY_TURNS = 20;
const MOST_DELAY = 2;

/** What a seat gains of a stock in a turn, after upkeep. */
export function incomeOf({ config }: World, seat: Seat, stock: Stock): number {
  if (stock === Stock.Food) return seat.rates.food;
  if (stock === Stock.Production) return seat.rates.production;
  if (stock === Stock.Gold) return seat.rates.gold - seat.upkeepOf(seat.army);
  if (stock === Stock.Wood) return seat.timber * (config.deposits.timber + seat.bonus.timberWood);
  return seat.mountains * config.terrain.mountains.stone;
}

/** How long the seat would have to save up. An income counts as 1 at least, since trade can bring any stock. */
function delayOf(realm: Realm, intent: Intent): number {
  const { world, seat } = realm;
  let turns = 0;
  for (let stock = Stock.Food; stock <= Stock.Stone; stock++) {
    const lack = priceIn(realm, intent, stock) - seat.stock(stock);
    if (lack > 0) turns = Math.max(turns, lack / Math.max(1, incomeOf(world, seat, stock)));
  }
  return Math.min(MOST_DELAY, Math.sqrt(turns / DELAY_TURNS));
}

/** The odds at an army's goal, the timber by a tile, or whether a trade brings what a purchase lacks. */
function meritOf({ realm, orders }: SeatSkills, intent: Intent): number {
  const { world, seat } = realm;
  const { tile, choice } = intent.aim;
  if (intent.action === Act.CollectResources) return Number(orders.promised(realm, choice) > seat.stock(choice));
  if (tile === NONE) return 0;
  if (isArmyOrder(intent)) return 2 * odds(powerOf(world, seat), rivalPowerNear(world, seat, tile, FIGHT_DISTANCE));
  const timber = depositsBeside(world, tile, Deposit.Timber) + Number(world.deposits[tile] === Deposit.Timber);
  return timber / 2 + (world.terrain[tile] === Terrain.Hills ? 0.25 : 0);
}

function distanceOf(realm: Realm, intent: Intent): number {
  const { world, seat } = realm;
  const tile = goalOf(realm, intent);
  if (tile === NONE) return 0;
  return isArmyOrder(intent) ? (2 * meanDistance(world, seat, tile)) / FAR : seat.homeDistances[tile] / 3;
}

function writeFor(skills: SeatSkills, intent: Intent, rows: Float32Array, at: number): void {
  rows[at] = delayOf(skills.realm, intent);
  rows[at + 1] = distanceOf(skills.realm, intent);
  rows[at + 2] = meritOf(skills, intent);
}

/** `wait` has the cues of the skill that it would go on with. */
export function writeCues(skills: SeatSkills, rows: Float32Array, at: number): void {
  rows.fill(0, at, at + CATALOGUE.length * CUES.length);
  if (skills.asked === NONE) return;
  const members = MEMBERS[skills.asked];
  const running = skills.groups[skills.asked].intent;
  if (running.id !== WAIT) writeFor(skills, running, rows, at);
  for (let place = 0; place < members.length; place++) {
    const id = members[place];
    if ((skills.offered >> place) & 1) writeFor(skills, skills.offers[id], rows, at + id * CUES.length);
  }
}

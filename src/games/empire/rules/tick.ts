import { MOST } from "../config/schema.js";
import { Result, Tally } from "../state/fields.js";
import { isValidMove } from "../state/valid-actions.js";
import type { World } from "../state/world.js";
import { Act } from "../vocabulary.js";
import { perform } from "./actions.js";
import { Aim } from "./aim.js";
import { removeFallenSettlements, removeFallenUnits, strikeWithSettlements, strikeWithSoldiers } from "./combat.js";
import { runEconomy } from "./economy.js";
import { checkEndings } from "./endings.js";
import { makeMoves, planMoves } from "./movement.js";
import { spreadCulture } from "./territory.js";
import { workAndHeal } from "./work.js";

/** What one seat does in a tick. */
export class Move {
  action = Act.Idle;
  readonly aim = new Aim();
}

/** The seats in the order in which they act. A tick runs to its end at once, so all games share it. */
const seatOrder = new Uint8Array(MOST.seats);

/** Counts each seat's action, and turns one that is not valid into idling. */
function judge(world: World, moves: readonly Move[]): void {
  for (let index = 0; index < moves.length; index++) {
    const move = moves[index];
    if (move.action === Act.Idle) continue;
    const seat = world.seats[index];
    const valid = isValidMove(world, seat, move.action, move.aim);
    if (!valid) move.action = Act.Idle;
    if (seat.result !== Result.Undecided) continue;
    seat.count(Tally.Actions);
    if (!valid) seat.count(Tally.InvalidActions);
  }
}

/** Returns whether a tile was claimed. An action lapses if an earlier seat has just taken its target. */
function act(world: World, moves: readonly Move[]): boolean {
  let acted = false;
  let claimed = false;
  for (let place = 0; place < moves.length; place++) {
    const seat = world.seats[seatOrder[place]];
    const { action, aim } = moves[seat.index];
    if (action === Act.Idle || (acted && !isValidMove(world, seat, action, aim))) continue;
    perform(world, seat, action, aim);
    acted = true;
    claimed ||= action === Act.ExpandTerritory;
  }
  return claimed;
}

function fight(world: World): void {
  const { seats } = world;
  const count = seats.length;
  let felled = false;
  for (let place = 0; place < count; place++) {
    if (strikeWithSoldiers(world, seats[seatOrder[place]])) felled = true;
    if (strikeWithSettlements(world, seats[seatOrder[place]])) felled = true;
  }
  if (!felled) return;
  for (let place = 0; place < count; place++) removeFallenUnits(world, seats[seatOrder[place]]);
  for (let place = 0; place < count; place++) removeFallenSettlements(world, seats[seatOrder[place]]);
}

/** A seat that is out has no units or settlements, so only the last two phases need to pass it over. */
function playTurn(world: World): void {
  const { seats } = world;
  const count = seats.length;
  for (let index = 0; index < count; index++) planMoves(world, seats[index]);
  for (let place = 0; place < count; place++) makeMoves(world, seats[seatOrder[place]]);
  if (world.occupancy.contacts > 0) fight(world);
  for (let place = 0; place < count; place++) workAndHeal(world, seats[seatOrder[place]]);
  for (let index = 0; index < count; index++) if (seats[index].alive) runEconomy(world, seats[index]);
  for (let place = 0; place < count; place++) {
    if (seats[seatOrder[place]].alive) spreadCulture(world, seats[seatOrder[place]]);
  }
}

/** Plays one tick, with a move for each seat. */
export function playTick(world: World, moves: readonly Move[]): void {
  world.random.permute(seatOrder, moves.length);
  judge(world, moves);
  const claimed = act(world, moves);
  const isTurn = world.advanceClock();
  if (isTurn) playTurn(world);
  // No other action can end the game, but a scenario may start with an ending already met.
  if (claimed || isTurn || world.tick === 1 || world.tick >= world.config.maxSteps) checkEndings(world);
}

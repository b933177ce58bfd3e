import { Result, Tally } from "../state/fields.js";
import type { World } from "../state/world.js";
import { Act } from "../vocabulary.js";
import { perform } from "./actions.js";
import { Aim } from "./aim.js";
import { removeFallenSettlements, removeFallenUnits, strikeAll } from "./combat.js";
import { runEconomy } from "./economy.js";
import { checkEndings } from "./endings.js";
import { makeMoves, planMoves } from "./movement.js";
import { isValid } from "./options.js";
import { Reason } from "./reasons.js";
import { spreadCulture } from "./territory.js";
import { whyNot } from "./validity.js";
import { workAndHeal } from "./work.js";

/** What one seat does in a tick. */
export class Move {
  action = Act.Idle;
  readonly aim = new Aim();
}

/** Counts each seat's action, and turns one that is not valid into idling. */
function judge(world: World, moves: readonly Move[]): void {
  for (let index = 0; index < moves.length; index++) {
    const move = moves[index];
    if (move.action === Act.Idle) continue;
    const seat = world.seats[index];
    const { action, aim } = move;
    const valid = aim.isDefault ? isValid(world, seat, action) : whyNot(world, seat, action, aim) === Reason.None;
    if (!valid) move.action = Act.Idle;
    if (seat.result !== Result.Undecided) continue;
    seat.count(Tally.Actions);
    if (!valid) seat.count(Tally.InvalidActions);
  }
}

function fight(world: World): void {
  const { seats, seatOrder } = world;
  const count = seats.length;
  let felled = false;
  for (let place = 0; place < count; place++) if (strikeAll(world, seats[seatOrder[place]])) felled = true;
  if (!felled) return;
  for (let place = 0; place < count; place++) removeFallenUnits(world, seats[seatOrder[place]]);
  for (let place = 0; place < count; place++) removeFallenSettlements(world, seats[seatOrder[place]]);
}

/** A seat that is out has no units or settlements, so only the last two phases need to pass it over. */
function playTurn(world: World): void {
  const { seats, seatOrder } = world;
  const count = seats.length;
  for (let index = 0; index < count; index++) planMoves(world, seats[index]);
  for (let place = 0; place < count; place++) makeMoves(world, seats[seatOrder[place]]);
  if (world.occupancy.contacts > 0) fight(world);
  for (let place = 0; place < count; place++) workAndHeal(world, seats[seatOrder[place]]);
  for (let index = 0; index < count; index++) if (seats[index].alive) runEconomy(world, seats[index]);
  for (let place = 0; place < count; place++) {
    if (seats[seatOrder[place]].alive) spreadCulture(world, seats[seatOrder[place]]);
  }
  world.revise();
}

/** Plays one tick, with a move for each seat. */
export function playTick(world: World, moves: readonly Move[]): void {
  const { seats, seatOrder, config, revision } = world;
  world.random.permute(seatOrder, seats.length);
  judge(world, moves);
  for (let place = 0; place < seats.length; place++) {
    const { action, aim } = moves[seatOrder[place]];
    if (action !== Act.Idle) perform(world, seats[seatOrder[place]], action, aim);
  }
  const tick = ++world.tick;
  if (tick % config.ticksPerTurn === 0) playTurn(world);
  // A scenario may start with an ending already met.
  if (world.revision !== revision || tick === 1 || tick >= config.maxSteps) checkEndings(world);
}

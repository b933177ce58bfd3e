// As `rules/tick.ts`.

import { Result, Tally } from "../../state/fields";
import { Act } from "../../vocabulary";
import { Setting } from "../layout";
import { perform } from "./actions";
import { countConflicts, forgetValidActions } from "./changes";
import { fight } from "./combat";
import { runEconomy } from "./economy";
import { checkEndings } from "./endings";
import { makeMoves, planMoves } from "./movement";
import { NONE, seatCount, setting } from "./tables";
import { spreadCulture } from "./territory";
import { validActionsOf } from "./validity";
import { workAndHeal } from "./work";
import type { World } from "./world";
import { updateTowns } from "./yields";

/** As `Random.permute`, with a byte for each place. */
function drawOrder(world: World): void {
  let order = 0;
  for (let next = 1; next < seatCount(); next++) {
    const shift = 8 * world.header.random.below(next + 1);
    order |= ((order >> shift) & 255) << (8 * next);
    order = (order & ~(255 << shift)) | (next << shift);
  }
  world.order = order;
}

function judge(world: World): void {
  for (let index = 0; index < seatCount(); index++) {
    const seat = world.seat(index);
    const counts = i32(seat.action !== Act.Idle) & i32(seat.state.result === Result.Undecided);
    // A CPU chooses only what is valid.
    const valid = seat.row === NONE ? 1 : (validActionsOf(world, seat) >> seat.action) & 1;
    seat.state.count(Tally.Actions, counts);
    seat.state.count(Tally.InvalidActions, counts & ~valid);
    seat.action *= valid;
  }
}

/** Returns whether a tile was claimed, which alone can make a later seat's action lapse. */
function act(world: World): bool {
  let claimed = false;
  for (let place = 0; place < seatCount(); place++) {
    const seat = world.seatInPlace(place);
    if (seat.action === Act.Idle || (claimed && ((validActionsOf(world, seat) >> seat.action) & 1) === 0)) continue;
    perform(world, seat);
    if (seat.action === Act.ExpandTerritory) claimed = true;
  }
  return claimed;
}

function playTurn(world: World): void {
  const count = seatCount();
  world.turn++;
  for (let index = 0; index < count; index++)
    if (world.seat(index).conflicts > 0) countConflicts(world, world.seat(index));
  for (let index = 0; index < count; index++) planMoves(world, world.seat(index));
  for (let place = 0; place < count; place++) makeMoves(world, world.seatInPlace(place));
  fight(world);
  for (let place = 0; place < count; place++) workAndHeal(world, world.seatInPlace(place));
  for (let index = 0; index < count; index++) if (world.seat(index).alive) runEconomy(world, world.seat(index));
  for (let place = 0; place < count; place++)
    if (world.seatInPlace(place).alive) spreadCulture(world, world.seatInPlace(place));
  forgetValidActions(world);
}

/** Plays one tick, with each seat's `action` and aim. */
export function playTick(world: World): void {
  drawOrder(world);
  judge(world);
  const claimed = act(world);
  const tick = ++world.header.tick;
  const isTurn = tick >= (world.turn + 1) * setting(Setting.TicksPerTurn);
  if (isTurn) playTurn(world);
  if (isTurn || claimed || tick === 1 || tick >= setting(Setting.MaxSteps)) checkEndings(world);
  for (let index = 0; index < seatCount(); index++)
    if (world.seat(index).staleTowns !== 0) updateTowns(world, world.seat(index));
}

// The kernel: a step of a batch, in AssemblyScript. `scripts/build-wasm.ts` compiles it to WebAssembly with SIMD.
import { Ending } from "../../state/fields";
import { Setting } from "../layout";
import { decide } from "./cpu";
import { observeSeat, pay } from "./observe";
import { refreshWorld } from "./refresh";
import { NONE, seatCount, setting } from "./tables";
import { playTick } from "./tick";
import { type World, worldAt } from "./world";

/** @noinline */
function stepWorld(world: World): void {
  for (let index = 0; index < seatCount(); index++) {
    const seat = world.seat(index);
    seat.aimedTile = seat.aimedTech = NONE;
    seat.action = seat.row === NONE ? decide(world, seat) : load<i32>(setting(Setting.Actions) + seat.row * 4);
  }
  playTick(world);
  for (let index = 0; index < seatCount(); index++) if (world.seat(index).row !== NONE) pay(world.seat(index));
}

/** Returns whether every agent is still playing. @noinline */
function observeWorld(world: World): bool {
  let allPlay = true;
  for (let index = 0; index < seatCount(); index++) {
    const seat = world.seat(index);
    if (seat.row === NONE) continue;
    observeSeat(world, seat);
    if (!seat.alive) allPlay = false;
  }
  return allPlay;
}

export function refresh(env: i32): void {
  refreshWorld(worldAt(env), env);
}

export function step(env: i32): void {
  stepWorld(worldAt(env));
}

export function observe(env: i32): void {
  observeWorld(worldAt(env));
}

let goesBackward = false;

/**
 * As `Arena.stepAll`. Each call starts at the end where the last one stopped, since those envs are still in the
 * processor's cache.
 */
export function stepAll(stepLimit: i32): bool {
  const count = setting(Setting.EnvCount);
  let isEventful = false;
  for (let turn = 0; turn < count; turn++) {
    const world = worldAt(goesBackward ? count - 1 - turn : turn);
    stepWorld(world);
    if (!observeWorld(world) || world.header.ending !== Ending.None || world.tick >= stepLimit) isEventful = true;
  }
  goesBackward = !goesBackward;
  return isEventful;
}

/** The start of memory that the compiler keeps, which nothing here uses. */
export function reservedBytes(): usize {
  return 0;
}

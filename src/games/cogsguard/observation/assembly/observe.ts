import { repaint } from "../../kernel/assembly/host";
import { setting, word } from "../../kernel/assembly/memory";
import { Countdown, Descriptor, Setting } from "../../kernel/layout";
import { Header } from "../../state/fields";
import { touchCrowded } from "./blocks";
import { writeDense } from "./write-dense";
import { writeMasks } from "./write-masks";
import { writeTokens } from "./write-tokens";

/** Most ticks change nothing about the buildings but this, so it is done here, without a call to `repaint`. */
function showWaits(descriptor: i32, tick: i32): void {
  for (let index = 0; index < word(descriptor, Descriptor.CountdownCount); index++) {
    const countdown = word(descriptor, Descriptor.Countdowns) + index * Countdown.Size * 4;
    store<u8>(word(countdown, Countdown.Shown), min(255, word(countdown, Countdown.ReadyAt) - tick));
  }
}

/**
 * Writes one env's observations and masks.
 * @noinline
 */
export function observe(descriptor: i32): void {
  // One agent alone is no crowd.
  if (writeMasks(descriptor) > 1) touchCrowded(descriptor);
  const tick = word(word(descriptor, Descriptor.State), Header.Tick);
  if (tick >= word(descriptor, Descriptor.RepaintAt)) repaint(word(descriptor, Descriptor.Env));
  else showWaits(descriptor, tick);
  const time = min(255, (256 * tick) / setting(Setting.MaxSteps));
  if (setting(Setting.WritesTokens)) writeTokens(descriptor, time);
  else writeDense(descriptor, time);
}

import { repaint } from "../../kernel/assembly/host";
import { setting, word } from "../../kernel/assembly/memory";
import { Countdown, Frame, Setting } from "../../kernel/frame";
import { Header } from "../../state/fields";
import { agentsBeside } from "./neighbours";
import { writeDense } from "./write-dense";
import { writeMasks } from "./write-masks";
import { writeTokens } from "./write-tokens";

/** One bit for each agent beside an extractor with synergy, unless there is only one, which is no crowd. */
function crowdedAgents(frame: i32): i32 {
  const kinds = setting(Setting.SynergyKinds);
  const beside = kinds === 0 ? 0 : agentsBeside(frame, kinds);
  return popcnt(beside) > 1 ? beside : 0;
}

/** Most ticks change nothing about the buildings but this, so it is done here, without a call to `repaint`. */
function showWaits(frame: i32, tick: i32): void {
  for (let index = 0; index < word(frame, Frame.CountdownCount); index++) {
    const countdown = word(frame, Frame.Countdowns) + index * Countdown.Size * 4;
    store<u8>(word(countdown, Countdown.Shown), min(255, word(countdown, Countdown.ReadyAt) - tick));
  }
}

/** Writes one env's observations and masks. */
export function observe(frame: i32): void {
  const crowded = crowdedAgents(frame);
  const tick = word(word(frame, Frame.State), Header.Tick);
  if (crowded !== 0 || tick >= word(frame, Frame.RepaintAt)) repaint(word(frame, Frame.Env), crowded);
  else showWaits(frame, tick);
  const time = min(255, (256 * tick) / setting(Setting.MaxSteps));
  writeMasks(frame);
  if (setting(Setting.WritesTokens)) writeTokens(frame, time);
  else writeDense(frame, time);
}

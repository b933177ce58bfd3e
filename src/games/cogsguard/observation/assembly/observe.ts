import { repaint } from "../../kernel/assembly/host";
import { setting, word } from "../../kernel/assembly/memory";
import { Frame, Setting } from "../../kernel/frame";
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

/** Writes one env's observations and masks. */
export function observe(frame: i32): void {
  const crowded = crowdedAgents(frame);
  if (crowded !== 0 || word(frame, Frame.TouchedCount) > 0) repaint(word(frame, Frame.Env), crowded);
  const time = min(255, (256 * word(word(frame, Frame.State), Header.Tick)) / setting(Setting.MaxSteps));
  writeMasks(frame);
  if (setting(Setting.WritesTokens)) writeTokens(frame, time);
  else writeDense(frame, time);
}

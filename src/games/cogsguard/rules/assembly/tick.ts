import { orderAgents, runClips } from "../../kernel/assembly/host";
import { addToWord, setting, word } from "../../kernel/assembly/memory";
import { Descriptor, Objective, Setting } from "../../kernel/layout";
import { Header } from "../../state/fields";
import { Owner } from "../../vocabulary";
import { takeTurns } from "./actions";
import { applyUpkeepAndAuras } from "./auras";
import { drawOrder } from "./order";

function holdForATick(state: i32, owner: i32): void {
  addToWord(state, Header.Held + owner, word(state, Header.Owned + owner));
}

function objectiveReward(state: i32): f64 {
  const objective = setting(Setting.Objective);
  const owned = word(state, Header.Owned + Owner.Cogs);
  if (objective === Objective.None || owned === 0) return 0;
  const whole = objective === Objective.Share ? max(1, word(state, Header.JunctionCount)) : 1;
  return <f64>owned / whole / setting(Setting.MaxSteps);
}

/** Pays every agent alike. `Shaping` adds to the unrounded amount. */
function payObjective(state: i32, env: i32, count: i32): void {
  const reward = objectiveReward(state);
  const rewards = setting(Setting.Rewards) + env * count * 4;
  store<f64>(setting(Setting.ObjectiveRewards) + env * 8, reward);
  let index = 0;
  for (; index + 4 <= count; index += 4) v128.store(rewards + index * 4, f32x4.splat(<f32>reward));
  for (; index < count; index++) store<f32>(rewards + index * 4, <f32>reward);
}

/**
 * Plays one tick of one env.
 * @noinline
 */
export function playTick(descriptor: i32): void {
  const env = word(descriptor, Descriptor.Env);
  const count = word(descriptor, Descriptor.AgentCount);
  const state = word(descriptor, Descriptor.State);
  const order = setting(Setting.Order);
  addToWord(state, Header.Tick, 1);
  if (word(state, Header.Tick) >= word(descriptor, Descriptor.ClipsWakeAt)) runClips(env);

  if (word(descriptor, Descriptor.AsksForOrder)) orderAgents(env);
  else drawOrder(state + Header.Random * 4, order, count);
  takeTurns(descriptor, order, setting(Setting.Actions) + env * count * 4);
  applyUpkeepAndAuras(descriptor);

  holdForATick(state, Owner.Cogs);
  holdForATick(state, Owner.Clips);
  payObjective(state, env, count);
}

import { AGENT_BYTES, agentsEnd, firstAgent, setting, word } from "../../kernel/assembly/memory";
import { Descriptor, Setting } from "../../kernel/layout";
import { AgentField } from "../../state/fields";
import { Act, Item, Kind } from "../../vocabulary";
import { FOUR_NONE, four, NONE } from "./agent-numbers";
import { Block, blockAround, withSynergy } from "./blocks";

/**
 * Forbids the moves that must fail whatever teammates do: those without the energy, and those into a wall.
 * The other actions are always allowed, but are written anew too, since a caller may have narrowed its masks.
 * From the same look around, it counts the times that an agent is beside an extractor with synergy.
 * @noinline
 */
export function writeMasks(descriptor: i32): i32 {
  const stride = setting(Setting.Stride);
  const moveEnergy = i32x4.splat(setting(Setting.MoveEnergy));
  const grid = word(descriptor, Descriptor.Grid);
  const end = agentsEnd(descriptor);
  let mask = word(descriptor, Descriptor.Masks);
  let beside = i32x4.splat(0);
  let agent = firstAgent(descriptor);
  do {
    const block = blockAround(grid + word(agent, AgentField.Cell), stride);
    const isTired = i32x4.lt_s(v128.load32_splat(agent, (AgentField.Amounts + Item.Energy) * 4), moveEnergy);
    const isBarred = v128.or(isTired, i8x16.eq(block, i8x16.splat(<i8>Kind.Wall)));
    const byAction = i32x4(
      four(NONE, Block.North, Block.South, Block.West),
      four(Block.East, NONE, NONE, NONE),
      FOUR_NONE,
      FOUR_NONE,
    );
    v128.store64_lane(mask, i8x16.add(i8x16.swizzle(isBarred, byAction), i8x16.splat(1)), 0);
    store<i32>(mask, 0x01010101, Act.Count - 4);
    beside = i8x16.add(beside, withSynergy(block));
    mask += Act.Count;
    agent += AGENT_BYTES;
  } while (agent < end);
  const columns = i32x4.extract_lane(beside, 0) + i32x4.extract_lane(beside, 1) + i32x4.extract_lane(beside, 2);
  return (columns & 255) + ((columns >> 8) & 255) + ((columns >> 16) & 255);
}

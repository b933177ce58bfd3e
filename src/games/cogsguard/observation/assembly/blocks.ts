// Looks at the 3 x 3 cells around a cell, all at once.
import { touch } from "../../kernel/assembly/host";
import { AGENT_BYTES, agentsEnd, firstAgent, setting, word } from "../../kernel/assembly/memory";
import { Descriptor, Setting } from "../../kernel/layout";
import { AgentField } from "../../state/fields";
import { Kind } from "../../vocabulary";

/** The bytes of a block. Each row is read as four, of which three are in the block. */
export const enum Block {
  North = 1,
  West = 4,
  East = 6,
  South = 9,
  /** A bit for each of the nine. */
  Cells = 0x777,
}

/** `cell` is an address in the grid. */
export function blockAround(cell: i32, stride: i32): v128 {
  const left = cell - 1;
  return v128.load32_lane(left + stride, v128.load32_lane(left, v128.load32_zero(left - stride), 1), 2);
}

const synergy = <i32>memory.data(16, 16);

export function prepareSynergy(): void {
  for (let kind = 0; kind < 16; kind++) store<u8>(synergy + kind, (setting(Setting.SynergyKinds) >> kind) & 1);
}

/** 1 for each cell of a block that is an extractor with synergy. */
export function withSynergy(block: v128): v128 {
  return i8x16.swizzle(v128.load(synergy), block);
}

function cellsEqualTo(block: v128, value: i32): i32 {
  return i8x16.bitmask(i8x16.eq(block, i8x16.splat(<i8>value))) & Block.Cells;
}

/**
 * Has each extractor with synergy repainted that has more than one agent around it.
 * @noinline
 */
export function touchCrowded(descriptor: i32): void {
  const stride = setting(Setting.Stride);
  const grid = word(descriptor, Descriptor.Grid);
  for (let agent = firstAgent(descriptor); agent < agentsEnd(descriptor); agent += AGENT_BYTES) {
    const centre = word(agent, AgentField.Cell);
    for (let near = cellsEqualTo(withSynergy(blockAround(grid + centre, stride)), 1); near !== 0; near &= near - 1) {
      const cell = centre + ((ctz(near) >> 2) - 1) * stride + (ctz(near) & 3) - 1;
      if (popcnt(cellsEqualTo(blockAround(grid + cell, stride), Kind.Agent)) > 1)
        touch(word(descriptor, Descriptor.Env), cell);
    }
  }
}

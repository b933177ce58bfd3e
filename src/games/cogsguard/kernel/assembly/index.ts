// The kernel: what happens for every agent at every tick, in AssemblyScript, which is several times faster at it.
// `scripts/build-wasm.ts` compiles it to WebAssembly with SIMD.
import { prepareTokens } from "../../observation/assembly/write-tokens";
import { takeTurns } from "../../rules/assembly/actions";
import { applyUpkeepAndAuras } from "../../rules/assembly/auras";
import { prepareSizes } from "./memory";

export { paintWalls } from "../../observation/assembly/layer";
export { agentsBeside } from "../../observation/assembly/neighbours";
export { writeDense } from "../../observation/assembly/write-dense";
export { writeTokens } from "../../observation/assembly/write-tokens";
export { setAuraOrder, setRuleRow } from "../../rules/assembly/auras";

export function prepare(stride: i32, height: i32, moveEnergy: i32): void {
  prepareSizes(stride, height, moveEnergy);
  prepareTokens(stride);
}

export function playAgents(frame: i32, order: i32, actions: i32): void {
  takeTurns(frame, order, actions);
  applyUpkeepAndAuras(frame);
}

/** The start of memory that the kernel keeps for its own tables. */
export function reservedBytes(): usize {
  return __heap_base;
}

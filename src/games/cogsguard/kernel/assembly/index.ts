// The kernel: what happens at every tick, in AssemblyScript, which is several times faster at it.
// `scripts/build-wasm.ts` compiles it to WebAssembly with SIMD.
import { prepareSynergy } from "../../observation/assembly/blocks";
import { observe } from "../../observation/assembly/observe";
import { prepareTokens } from "../../observation/assembly/write-tokens";
import { prepareEffects } from "../../rules/assembly/actions";
import { playTick } from "../../rules/assembly/tick";
import { prepareSequences } from "../../rules/assembly/usual-auras";
import { Header } from "../../state/fields";
import { Descriptor, Setting } from "../layout";
import { setting, word } from "./memory";

export { survey } from "../../observation/assembly/survey";
export { setRuleRow } from "../../rules/assembly/amounts";
export { setSetting } from "./memory";
export { observe, playTick };

/** Fills the kernel's tables, once the settings are made. */
export function prepare(): void {
  prepareEffects();
  prepareSequences();
  prepareSynergy();
  if (setting(Setting.WritesTokens)) prepareTokens();
}

let goesBackward = false;

/**
 * Plays a tick in every env and observes it. Returns the latest tick of any.
 * Each call starts at the end where the last one stopped, since those envs are still in the processor's cache.
 */
export function stepAll(): i32 {
  const count = setting(Setting.EnvCount);
  let latest = 0;
  for (let turn = 0; turn < count; turn++) {
    const descriptor =
      setting(Setting.FirstDescriptor) + (goesBackward ? count - 1 - turn : turn) * setting(Setting.EnvBytes);
    playTick(descriptor);
    observe(descriptor);
    latest = max(latest, word(word(descriptor, Descriptor.State), Header.Tick));
  }
  goesBackward = !goesBackward;
  return latest;
}

/** The start of memory that the kernel keeps for its own tables. */
export function reservedBytes(): usize {
  return __heap_base;
}

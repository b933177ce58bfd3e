import type { Outputs } from "../../../core/arena.js";
import { checkArenaSize, Layout } from "../../../core/layout.js";
import { createMemory, lazyModule } from "../../../core/wasm.js";
import { Entry } from "../observation/entries.js";
import type { Rulebook } from "../rules/rulebook.js";
import { Act } from "../vocabulary.js";
import { BASE64 } from "./kernel.generated.js";
import { Address, CacheBytes, Setting } from "./layout.js";
import { writeBoard, writeSettings } from "./settings.js";

/** The exports of `assembly/index.ts`. */
interface Exports {
  refresh(env: number): void;
  step(env: number): void;
  observe(env: number): void;
  stepAll(stepLimit: number): number;
}

const WORD = Int32Array.BYTES_PER_ELEMENT;

const compiled = lazyModule(BASE64);

/** The WebAssembly kernel of one arena, and the memory that holds that arena's states and outputs. */
export class Kernel {
  readonly exports: Exports;
  readonly states: readonly Int32Array[];
  /** Env by env, then agent by agent. */
  readonly actions: Int32Array;
  readonly outputs: Outputs;
  private readonly buffer: ArrayBuffer;

  constructor(rules: Rulebook, count: number) {
    const { seats, tileCount } = rules.board;
    const rows = count * rules.agentSeats.length;
    // An env is its caches, its flat state, and a list of workable tiles for each settlement.
    const stateAt = CacheBytes.World + seats * CacheBytes.Seat;
    const env = new Layout();
    env.reserve(stateAt + (rules.stateWords + seats * rules.config.settlements.most * tileCount) * WORD);
    const arena = new Layout();
    arena.reserve(Address.End);
    const firstEnv = arena.reserve(count * env.size);
    const firstPaths = arena.reserve(count * tileCount ** 2);
    const actions = arena.reserve(rows * WORD);
    const observations = arena.reserve(rows * Entry.Count * WORD);
    const masks = arena.reserve(rows * Act.Count);
    const rewards = arena.reserve(rows * WORD);
    checkArenaSize(arena.size, count);

    const memory = createMemory(arena.size);
    const { buffer } = memory;
    this.buffer = buffer;
    this.states = Array.from(
      { length: count },
      (_, index) => new Int32Array(buffer, firstEnv + index * env.size + stateAt, rules.stateWords),
    );
    this.actions = new Int32Array(buffer, actions, rows);
    this.outputs = {
      observations: new Float32Array(buffer, observations, rows * Entry.Count),
      masks: new Uint8Array(buffer, masks, rows * Act.Count),
      rewards: new Float32Array(buffer, rewards, rows),
    };
    const places = [count, firstEnv, env.size, firstPaths, actions, observations, masks, rewards];
    new Int32Array(buffer, Address.Settings).set(places, Setting.EnvCount);
    writeBoard(buffer, rules);
    this.configure(rules);
    this.exports = new WebAssembly.Instance(compiled(), { env: { memory } }).exports as unknown as Exports;
  }

  /** Call it again whenever the config has changed. */
  configure(rules: Rulebook): void {
    writeSettings(this.buffer, rules);
  }
}

import { checkArenaSize, Layout } from "../../../core/layout.js";
import { createMemory, lazyModule } from "../../../core/wasm.js";
import type { CogsGuardConfig } from "../config.js";
import type { Dimensions } from "../state/world.js";
import { Frame, TokenRecord } from "./frame.js";
import { observationSpec } from "./spec.js";
import { BASE64, RESERVED_BYTES } from "./writer.generated.js";

/** The exports of `assembly/index.ts`. A frame is the address of one env's `Frame` words. */
interface Kernel {
  prepare(stride: number): void;
  paintWalls(frame: number, cells: number, wall: number): void;
  writeDense(frame: number, time: number): void;
  writeTokens(frame: number, time: number): void;
}

const compiled = lazyModule(BASE64);

/** The WebAssembly observation writer, and the memory that it shares with the states of an arena's envs. */
export class Writer {
  readonly kernel: Kernel;
  readonly observations: Uint8Array;
  /** All of the memory. */
  readonly bytes: Uint8Array;
  readonly words: Int32Array;
  private readonly frames: readonly number[];
  private readonly stateWords: number;

  constructor(config: CogsGuardConfig, dimensions: Dimensions, count: number) {
    const envObservations = dimensions.agents * observationSpec(config).size;
    const recordBytes = TokenRecord.FirstBuilding + dimensions.mostBuildings * TokenRecord.BuildingSize;
    const env = new Layout();
    env.reserve(Frame.Size * 4);
    const state = env.reserve(dimensions.words * 4);
    const records = env.reserve(config.observation === "tokens" ? recordBytes : 0);
    const layer = env.reserve(dimensions.cells * 4);

    const arena = new Layout();
    arena.reserve(RESERVED_BYTES);
    this.frames = Array.from({ length: count }, () => arena.reserve(env.size));
    const observations = arena.reserve(count * envObservations + TokenRecord.Overrun);
    checkArenaSize(arena.size, count);

    const memory = createMemory(arena.size);
    this.kernel = new WebAssembly.Instance(compiled(), { env: { memory } }).exports as unknown as Kernel;
    this.kernel.prepare(dimensions.stride);
    this.bytes = new Uint8Array(memory.buffer);
    this.words = new Int32Array(memory.buffer);
    this.observations = this.bytes.subarray(observations, observations + count * envObservations);
    this.stateWords = dimensions.words;
    this.frames.forEach((frame, index) => {
      const fields = this.words.subarray(frame / 4);
      fields[Frame.AgentCount] = dimensions.agents;
      fields[Frame.State] = frame + state;
      fields[Frame.Grid] = frame + state + dimensions.gridStart * 4;
      fields[Frame.Layer] = frame + layer;
      fields[Frame.Records] = frame + records;
      fields[Frame.Observations] = observations + index * envObservations;
    });
  }

  frameOf(env: number): number {
    return this.frames[env];
  }

  addressOf(env: number, field: Frame): number {
    return this.words[this.frames[env] / 4 + field];
  }

  stateOf(env: number): Int32Array {
    return new Int32Array(this.words.buffer, this.addressOf(env, Frame.State), this.stateWords);
  }
}

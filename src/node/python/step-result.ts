import type { Observations } from "../../core/game.js";
import type { PolicyBatch } from "../../runtime/policy-batch.js";
import { bytesOf } from "../../runtime/snapshot-bytes.js";
import type { Frame } from "./frames.js";
import { type Share, SharedFile } from "./shared-file.js";

/** How Python reads an array: its name, its NumPy type, its rows for each env, and the size of a row if that is not 1. */
type ArrayLayout = readonly [name: string, type: string, rows: number, columns?: number];

/** What Python is told after each reset, step or restore. Arrays of agents have rows for the controlled ones alone. */
export class StepResult {
  /** The observations come last. */
  readonly layout: readonly ArrayLayout[];
  private readonly envs: PolicyBatch;
  /** The index in the batch of each row's agent. */
  private readonly rows: readonly number[];
  private readonly playing: Uint8Array;
  private readonly scores: Float64Array;
  private readonly advice: Int32Array;
  private readonly arrays: readonly Uint8Array[];
  /** Where Python does not play every agent: each output, and the copy of its rows that Python gets. */
  private readonly picks: (readonly [all: Uint8Array, picked: Uint8Array])[] = [];
  /** Once Python has mapped it. */
  file: SharedFile | undefined;

  constructor(envs: PolicyBatch) {
    const { batch, players } = envs;
    const { count, agentCount, actionCount, shape } = batch;
    const { controlled, teachers } = players;
    const { type, size } = shape.observation;
    const agents = controlled.length;
    this.envs = envs;
    this.rows = Array.from({ length: count }, (_, env) => controlled.map((agent) => env * agentCount + agent)).flat();
    this.playing = new Uint8Array(this.rows.length);
    this.scores = new Float64Array(this.rows.length);
    this.advice = new Int32Array(this.rows.length);
    type Entry = readonly [ArrayLayout, ArrayBufferView];
    // The widest types come first, so that all are aligned without gaps.
    const entries: Entry[] = [
      [["scores", "float64", agents], this.scores],
      [["rewards", "float32", agents], this.rowsOf(batch.rewards)],
      [["seeds", "uint32", 1], batch.seeds],
      ...(batch.skills ? [[["ticks_passed", "uint32", 1], batch.ticksPassed] as Entry] : []),
      ...(teachers.length > 0 ? [[["advice", "int32", agents], this.advice] as Entry] : []),
      [["masks", "int8", agents, actionCount], this.rowsOf(batch.masks)],
      [["terminated", "bool", 1], batch.terminated],
      [["truncated", "bool", 1], batch.truncated],
      [["playing", "bool", agents], this.playing],
      [["observations", type, agents, size], this.rowsOf(batch.observations)],
    ];
    this.layout = entries.map(([layout]) => layout);
    this.arrays = entries.map(([, array]) => bytesOf(array));
  }

  share(share: Share): void {
    this.file = new SharedFile(share, this.arrays);
  }

  /**
   * Writes the arrays into the file. The frame has the last observations and masks of any episodes that have ended.
   * Unless the step was eventful, all agents are playing and none has.
   */
  write(place: number, isEventful = true): Frame {
    const { batch, players } = this.envs;
    const { rows, playing, scores, advice } = this;
    playing.fill(1);
    scores.fill(0);
    const ended = isEventful ? this.noteEndings() : [];
    for (let row = 0; players.teachers.length > 0 && row < advice.length; row++) {
      const action = this.envs.advice(Math.floor(rows[row] / batch.agentCount), rows[row] % batch.agentCount);
      advice[row] = typeof action === "number" ? action : action.action;
    }
    for (const [all, picked] of this.picks) this.pick(all, rows, picked);
    this.file?.write(place);
    if (ended.length === 0) return { message: null };
    return {
      message: null,
      arrays: [batch.finalObservations, batch.finalMasks].map((all) => this.pick(bytesOf(all), ended)),
    };
  }

  /** Returns the agents whose episode has ended. A score is 0 until it is final. */
  private noteEndings(): number[] {
    const { terminated, truncated, finalScores, slots } = this.envs.batch;
    const { controlled } = this.envs.players;
    const ended: number[] = [];
    for (let env = 0, row = 0; env < slots.length; env++) {
      const hasEnded = terminated[env] + truncated[env] > 0;
      // An episode ends with its only agent, so the simulation, a cache miss, need not be asked.
      if (!hasEnded && controlled.length === 1) row++;
      else {
        for (const agent of controlled) {
          const { simulation } = slots[env];
          const isPlaying = simulation.isPlaying(agent);
          if (hasEnded) ended.push(this.rows[row]);
          this.playing[row] = +isPlaying;
          this.scores[row] = hasEnded ? finalScores[this.rows[row]] : isPlaying ? 0 : simulation.score(agent);
          row++;
        }
      }
    }
    return ended;
  }

  /** Where Python plays every agent, this is the output itself and no copy. */
  private rowsOf(output: Observations): Uint8Array {
    const all = bytesOf(output);
    if (this.rows.length === this.envs.batch.rewards.length) return all;
    const picked = this.pick(all, this.rows);
    this.picks.push([all, picked]);
    return picked;
  }

  private pick(all: Uint8Array, agents: readonly number[], into?: Uint8Array): Uint8Array {
    const size = all.length / this.envs.batch.rewards.length;
    const picked = into ?? new Uint8Array(agents.length * size);
    for (const [row, agent] of agents.entries()) picked.set(all.subarray(agent * size, (agent + 1) * size), row * size);
    return picked;
  }
}

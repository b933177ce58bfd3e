import type { Observations } from "../../core/game.js";
import type { PolicyBatch } from "../../runtime/policy-batch.js";
import { bytesOf } from "../../runtime/snapshot-bytes.js";

/** How Python reads an array: its name, its NumPy type, and the size of a row if it has rows. */
type ArrayLayout = readonly [name: string, type: string, columns?: number];

/** What Python is told after each reset, step or restore. Arrays of agents have rows for the controlled ones alone. */
export class StepResult {
  readonly layout: readonly ArrayLayout[];
  private readonly envs: PolicyBatch;
  /** The index in the batch of each row's agent. */
  private readonly rows: readonly number[];
  private readonly playing: Uint8Array;
  private readonly scores: Float64Array;
  private readonly advice: Int32Array;

  constructor(envs: PolicyBatch) {
    const { count, agentCount, actionCount, shape } = envs.batch;
    const { controlled, teachers } = envs.players;
    const { type, size } = shape.observation;
    this.envs = envs;
    this.rows = Array.from({ length: count }, (_, env) => controlled.map((agent) => env * agentCount + agent)).flat();
    this.playing = new Uint8Array(this.rows.length);
    this.scores = new Float64Array(this.rows.length);
    this.advice = new Int32Array(teachers.length > 0 ? this.rows.length : 0);
    this.layout = [
      ["observations", type, size],
      ["masks", "int8", actionCount],
      ["rewards", "float32"],
      ["terminated", "bool"],
      ["truncated", "bool"],
      ["seeds", "uint32"],
      ["playing", "bool"],
      ["scores", "float64"],
      ["advice", "int32"],
      ["final_observations", type, size],
      ["final_masks", "int8", actionCount],
      ...(envs.batch.skills ? [["ticks_passed", "uint32"] as const] : []),
    ];
  }

  /** In the order of `layout`. Unless the step was eventful, all agents are playing and no episode has ended. */
  arrays(isEventful = true): ArrayBufferView[] {
    const { batch } = this.envs;
    const { rows, playing, scores, advice } = this;
    playing.fill(1);
    scores.fill(0);
    const ended = isEventful ? this.noteEndings() : [];
    for (let row = 0; row < advice.length; row++) {
      const action = this.envs.advice(Math.floor(rows[row] / batch.agentCount), rows[row] % batch.agentCount);
      advice[row] = typeof action === "number" ? action : action.action;
    }
    return [
      ...[batch.observations, batch.masks, batch.rewards].map((all) => this.pick(all, rows)),
      ...[batch.terminated, batch.truncated, batch.seeds, playing, scores, advice],
      ...[batch.finalObservations, batch.finalMasks].map((all) => this.pick(all, ended)),
      ...(batch.skills ? [batch.ticksPassed] : []),
    ];
  }

  /** Returns the agents whose episode has ended. A score is 0 until it is final. */
  private noteEndings(): number[] {
    const { batch } = this.envs;
    return this.rows.filter((index, row) => {
      const [env, agent] = [Math.floor(index / batch.agentCount), index % batch.agentCount];
      const { simulation } = batch.envs[env];
      const hasEnded = batch.terminated[env] + batch.truncated[env] > 0;
      this.playing[row] = +simulation.isPlaying(agent);
      if (hasEnded || !this.playing[row])
        this.scores[row] = hasEnded ? batch.finalScores[index] : simulation.score(agent);
      return hasEnded;
    });
  }

  /** Where Python plays every agent, this is the array itself and no copy. */
  private pick(output: Observations, agents: readonly number[]): Uint8Array {
    const all = bytesOf(output);
    const size = all.length / this.envs.batch.rewards.length;
    if (agents.length * size === all.length) return all;
    const picked = new Uint8Array(agents.length * size);
    for (const [row, agent] of agents.entries()) picked.set(all.subarray(agent * size, (agent + 1) * size), row * size);
    return picked;
  }
}

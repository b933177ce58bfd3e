import type { Arena } from "../../core/game.js";
import { bytesOf } from "./frames.js";
import type { Table } from "./table.js";

/** What Python is told after each reset, step or restore: the rows of its own agents, table by table. */
export class Outlook {
  private readonly arena: Arena;
  private readonly tables: readonly Table[];
  private readonly controlled: readonly number[];
  private readonly terminated: Uint8Array;
  private readonly truncated: Uint8Array;
  private readonly seeds: Uint32Array;
  private readonly playing: Uint8Array;
  private readonly advice: Uint8Array;
  private readonly rewards: Float32Array;
  private readonly scores: Float64Array;
  /** Only of the tables that ended and at once began again, or were restored to their end. */
  private finalObservations: Uint8Array[] = [];
  private finalMasks: Uint8Array[] = [];

  constructor(arena: Arena, tables: readonly Table[], controlled: readonly number[], isTaught: boolean) {
    const rows = tables.length * controlled.length;
    this.arena = arena;
    this.tables = tables;
    this.controlled = controlled;
    this.terminated = new Uint8Array(tables.length);
    this.truncated = new Uint8Array(tables.length);
    this.seeds = new Uint32Array(tables.length);
    this.playing = new Uint8Array(rows);
    this.advice = new Uint8Array(isTaught ? rows : 0);
    this.rewards = new Float32Array(rows);
    this.scores = new Float64Array(rows);
  }

  /** Notes how a table stands, and returns whether its episode has ended. A score is 0 until it is final. */
  note(at: number): boolean {
    const { controlled } = this;
    const { env, terminated } = this.tables[at];
    const { simulation } = env;
    const ended = terminated || env.truncated;
    this.terminated[at] = +terminated;
    this.truncated[at] = +(ended && !terminated);
    for (let index = 0, row = at * controlled.length; index < controlled.length; index++, row++) {
      const agent = controlled[index];
      const isPlaying = simulation.isPlaying(agent);
      this.playing[row] = +isPlaying;
      this.rewards[row] = env.rewards[agent];
      this.scores[row] = ended || !isPlaying ? simulation.score(agent) : 0;
    }
    return ended;
  }

  /** As `note` of every table would, where Python plays all agents and all are still playing. */
  noteUneventful(): void {
    this.terminated.fill(0);
    this.truncated.fill(0);
    this.playing.fill(1);
    this.scores.fill(0);
    this.rewards.set(this.arena.rewards);
  }

  /** Keeps the last view of a table that has ended. */
  keepFinal(at: number): void {
    const { observations, masks } = this.tables[at].env;
    this.finalObservations.push(this.ownRows(observations, 1).slice());
    this.finalMasks.push(this.ownRows(masks, 1).slice());
  }

  /** In the order that python/src/marchland/_outlook.py reads. */
  take(): ArrayBufferView[] {
    const { arena, tables, controlled } = this;
    for (let at = 0; at < tables.length; at++) this.seeds[at] = tables[at].history.seed;
    for (let row = 0; row < this.advice.length; row++) {
      const action = tables[Math.floor(row / controlled.length)].advice[controlled[row % controlled.length]];
      this.advice[row] = typeof action === "number" ? action : action.action;
    }
    return [
      this.ownRows(arena.observations, tables.length),
      this.ownRows(arena.masks, tables.length),
      this.rewards,
      this.terminated,
      this.truncated,
      this.seeds,
      this.playing,
      this.scores,
      this.advice,
      Buffer.concat(this.finalObservations.splice(0)),
      Buffer.concat(this.finalMasks.splice(0)),
    ];
  }

  /** Where Python plays every agent, this is the output itself and no copy. */
  private ownRows(output: ArrayBufferView, count: number): Uint8Array {
    const { controlled } = this;
    const { agentCount } = this.tables[0].env;
    const all = bytesOf(output);
    if (controlled.length === agentCount) return all;
    const size = all.length / (count * agentCount);
    const own = new Uint8Array(count * controlled.length * size);
    for (let row = 0; row < count * controlled.length; row++) {
      const from = Math.floor(row / controlled.length) * agentCount + controlled[row % controlled.length];
      own.set(all.subarray(from * size, (from + 1) * size), row * size);
    }
    return own;
  }
}

import type { Action, ConfigInput, Game } from "../../core/game.js";
import { LIMITS } from "../../core/limits.js";
import type { Exchange } from "../../core/text.js";
import type { Env } from "../../runtime/env.js";
import { outcomeOf } from "../../runtime/env-view.js";
import type { Roster } from "../../runtime/groups.js";
import { type EpisodeResult, withText } from "../../runtime/policy-runner.js";
import type { NoteChange } from "../../runtime/replay-notes.js";
import { recordSteps } from "../../runtime/replay-recorder.js";

/** The text has room for all that a replay can hold of the episode. Memory that is never written costs nothing. */
const TEXT_BYTES = { least: 64_000_000, anAction: 1000, most: LIMITS.replayFileBytes };
const MOST_ID = 255;
const MOST_BYTES_A_CHARACTER = 3;

const enum Field {
  Steps,
  Notes,
  TextEnd,
  Full,
  Count,
}
/** The last word holds the size of the text. */
const HEADER_BYTES = (Field.Count + 1) * Int32Array.BYTES_PER_ELEMENT;

/** An action by its place among the ids, or a note. */
type JournalLine = [number, Action] | NoteChange;

/**
 * Every action of a thread's episode, in shared memory, so that it outlives the thread.
 * Action ids take a byte each. The text is a JSON line for the roster, then one for each aimed action, note and exchange.
 */
export class Journal {
  readonly memory: SharedArrayBuffer;
  private readonly header: Int32Array;
  private readonly text: Buffer;
  private readonly ids: Uint8Array;

  /** With room for the longest episode of any of the configs. */
  static create(game: Game, configs: readonly ConfigInput[]): Journal {
    const resolved = configs.map((config) => game.resolveConfig(config));
    const actions = Math.max(...resolved.map((config) => config.maxSteps * game.shape(config).agentCount));
    const textBytes = Math.min(TEXT_BYTES.most, TEXT_BYTES.least + actions * TEXT_BYTES.anAction);
    const memory = new SharedArrayBuffer(HEADER_BYTES + textBytes + actions);
    new Int32Array(memory, 0, Field.Count + 1)[Field.Count] = textBytes;
    return new Journal(memory);
  }

  constructor(memory: SharedArrayBuffer) {
    this.memory = memory;
    this.header = new Int32Array(memory, 0, Field.Count);
    const textBytes = new Int32Array(memory, 0, Field.Count + 1)[Field.Count];
    this.text = Buffer.from(memory, HEADER_BYTES, textBytes);
    this.ids = new Uint8Array(memory, HEADER_BYTES + textBytes);
  }

  clear(): void {
    this.header.fill(0);
  }

  begin(roster: Roster): void {
    this.append(roster);
  }

  /** Notes the step that the env has just taken, and those of the episode's `notes` that are new. */
  record({ tick, agentCount, orders }: Env, notes: readonly NoteChange[]): void {
    if (this.header[Field.Full] === 1) return;
    while (this.header[Field.Notes] < notes.length) this.append(notes[this.header[Field.Notes]++]);
    const first = (tick - 1) * agentCount;
    for (let agent = 0; agent < agentCount; agent++) {
      const id = orders.ids[agent];
      const target = orders.targets[agent];
      this.ids[first + agent] = id;
      if (target !== undefined || id > MOST_ID) this.append([first + agent, target ?? id]);
    }
    if (this.header[Field.Full] === 0) this.header[Field.Steps] = tick;
  }

  addExchanges(exchanges: readonly Exchange[]): void {
    for (const exchange of exchanges) if (this.header[Field.Full] === 0) this.append(exchange);
  }

  /** Plays the noted steps again. `fallback` is the roster if the episode never began. */
  recover(env: Env, seed: number, fallback: Roster): EpisodeResult {
    const firstLine = this.text.toString("utf8", 0, this.header[Field.TextEnd] && this.text.indexOf("\n"));
    const roster: Roster = firstLine === "" ? fallback : JSON.parse(firstLine);
    const notes: NoteChange[] = [];
    const exchanges: Exchange[] = [];
    const entries = this.entries(Buffer.byteLength(firstLine) + 1, exchanges);
    const recorder = recordSteps(env, seed, roster, this.steps(env, entries, notes));
    for (const note of notes) recorder.notes.changes.push(note);
    if (this.header[Field.Full] === 1) recorder.stop();
    return withText({ ...outcomeOf(env), ...roster, replay: recorder.replay() }, exchanges);
  }

  /** Adds to `notes` on its way. */
  private *steps(
    { agentCount }: Env,
    entries: Generator<JournalLine, undefined>,
    notes: NoteChange[],
  ): Generator<Action[]> {
    let entry = entries.next().value;
    for (let step = 0; step < this.header[Field.Steps]; step++) {
      const first = step * agentCount;
      const actions: Action[] = Array.from(this.ids.subarray(first, first + agentCount));
      for (; entry !== undefined && stepOf(entry, agentCount) === step; entry = entries.next().value) {
        if (Array.isArray(entry)) actions[entry[0] - first] = entry[1];
        else notes.push(entry);
      }
      yield actions;
    }
  }

  /** Reads the text as it goes, since it may be too large for one string, and sets the exchanges aside. */
  private *entries(first: number, exchanges: Exchange[]): Generator<JournalLine, undefined> {
    for (let start = first; start < this.header[Field.TextEnd]; ) {
      const end = this.text.indexOf("\n", start);
      const entry: JournalLine | Exchange = JSON.parse(this.text.toString("utf8", start, end));
      if ("prompt" in entry) exchanges.push(entry);
      else yield entry;
      start = end + 1;
    }
  }

  private append(entry: Roster | JournalLine | Exchange): void {
    const line = `${JSON.stringify(entry)}\n`;
    const end = this.header[Field.TextEnd];
    if (end + line.length * MOST_BYTES_A_CHARACTER > this.text.length) this.header[Field.Full] = 1;
    else this.header[Field.TextEnd] += this.text.write(line, end);
  }
}

function stepOf(entry: JournalLine, agentCount: number): number {
  return Array.isArray(entry) ? Math.floor(entry[0] / agentCount) : entry.step;
}

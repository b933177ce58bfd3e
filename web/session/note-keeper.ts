import { groupBy } from "../../src/core/lists.js";
import type { PolicyNote } from "../../src/core/policy.js";
import type { Exchange } from "../../src/core/text.js";
import { type Lineup, lineupAt } from "../../src/runtime/lineups.js";
import { type NoteChange, NoteLog, unpackNote } from "../../src/runtime/replay-notes.js";
import { isFile } from "./page-policies.js";
import type { NoteReport, PackedNotes, Recording } from "./protocol.js";

/** Gathers a session's notes, from its recording and from its policies: all to be shown, and some to be saved. */
export class NoteKeeper {
  private readonly recordedSteps: number;
  private readonly storedByStep: Map<number, NoteChange[]>;
  /** The recording's notes that are in force. */
  private readonly stored: (PolicyNote | undefined)[] = [];
  private readonly log = new NoteLog();
  /** Whether the agent's last saved note may need clearing. */
  private readonly hasSaved: boolean[] = [];
  /** The specs that have answered in text. */
  private readonly speakers = new Set<string>();
  private exchanges: Exchange[] = [];
  private shown = new Map<number, PackedNotes>();
  private reported = 0;

  constructor(
    private readonly lineups: readonly Lineup[],
    recording: Recording | undefined,
  ) {
    const changes = (recording?.replay.notes ?? []).filter(({ step }) => step < (recording?.until ?? 0));
    this.recordedSteps = recording?.until ?? 0;
    this.storedByStep = groupBy(changes, ({ step }) => step);
    // A replay that is only watched is saved as it came.
    if (recording?.playsOn) for (const { step, agent, note } of changes) this.save(step, agent, unpackNote(note));
  }

  /** Takes what the policies had in mind at each step in turn, by agent. */
  add(step: number, given: readonly (PolicyNote | undefined)[], exchanges: readonly Exchange[] = []): void {
    const { policies } = lineupAt(this.lineups, step);
    for (const { agents } of exchanges) this.speakers.add(policies[agents[0]]);
    for (const { agent, note } of this.storedByStep.get(step) ?? []) this.stored[agent] = unpackNote(note);
    const isRecorded = step < this.recordedSteps;
    const notes = isRecorded ? [...this.stored] : [];
    for (const [agent, note] of given.entries()) notes[agent] = note ?? notes[agent];
    if (notes.length > 0) this.shown.set(step, JSON.stringify(notes));
    if (isRecorded) return;
    this.exchanges.push(...exchanges);
    // A viewer runs a built-in policy again for its notes, but may not have a file, and plays nothing in text.
    for (const [agent, policy] of policies.entries()) {
      this.save(step, agent, isFile(policy) || this.speakers.has(policy) ? given[agent] : undefined);
    }
  }

  /** What is new since the last call. */
  take(): NoteReport {
    const report = { shown: this.shown, saved: this.log.changes.slice(this.reported), exchanges: this.exchanges };
    this.exchanges = [];
    this.shown = new Map();
    this.reported = this.log.changes.length;
    return report;
  }

  private save(step: number, agent: number, note: PolicyNote | undefined): void {
    if (note !== undefined || this.hasSaved[agent]) this.log.add(step, agent, note);
    this.hasSaved[agent] = note !== undefined;
  }
}

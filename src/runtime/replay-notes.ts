import { z } from "zod";
import type { Place, PolicyNote } from "../core/policy.js";

const MOST_LETTERS = 200;
const MOST_PLACES = 256;
/** Notes stop at this much JSON, so that a long episode's replay stays within the limits for reading it. */
const MOST_CHARACTERS = 4_000_000;

const words = z.string().transform((text) => text.slice(0, MOST_LETTERS));
const place = z.tuple([z.int(), z.int()]);

/** A note is only shown, so a part that makes no sense is left out and spoils nothing else. */
export const NOTE = z
  .object({
    role: words.optional().catch(undefined),
    text: words.optional().catch(undefined),
    target: place.optional().catch(undefined),
    path: z
      .preprocess((path) => (Array.isArray(path) ? path.slice(0, MOST_PLACES) : path), z.array(place))
      .optional()
      .catch(undefined),
  })
  .catch({});

type StoredNote = z.output<typeof NOTE>;

/** Stores each place of the path as its difference from the last. Those repeat from step to step, and so zip well. */
function packNote(given: unknown): StoredNote {
  const note = NOTE.parse(given);
  const path = note.path?.map(([column, row], at, all): [number, number] => {
    const [lastColumn, lastRow] = all[at - 1] ?? [0, 0];
    return [column - lastColumn, row - lastRow];
  });
  return { ...note, path };
}

export function unpackNote(note: StoredNote): PolicyNote {
  let last: Place = [0, 0];
  const path = note.path?.map(([columns, rows]) => {
    last = [last[0] + columns, last[1] + rows];
    return last;
  });
  return { ...note, path };
}

/** The notes of a recording. Each holds until its agent's next. */
export class NoteLog {
  readonly changes: { step: number; agent: number; note: StoredNote }[] = [];
  private readonly latest: string[] = [];
  private characters = 0;

  add(step: number, agent: number, given: unknown): void {
    const json = this.characters < MOST_CHARACTERS ? JSON.stringify(packNote(given)) : "{}";
    if (json === (this.latest[agent] ?? "{}")) return;
    this.latest[agent] = json;
    const change = { step, agent, note: JSON.parse(json) };
    this.characters += JSON.stringify(change).length;
    this.changes.push(change);
  }
}

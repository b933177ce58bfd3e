import { z } from "zod";
import type { Place, PolicyNote } from "../core/policy.js";

const MOST_LETTERS = 4000;
const MOST_PLACES = 256;
/** Notes stop at this much JSON, so that a long episode's replay stays within the limits for reading it. */
const MOST_CHARACTERS = 4_000_000;

/** What a note says where a limit was reached, so that whoever watches the replay sees it. */
export const MARKS = {
  words: "[A note was cut at the limit of 4,000 characters.]",
  path: "[A note's path was cut at the limit of 256 places.]",
  notes: "[Notes stop here, at the limit of 4 MB.]",
  exchanges: "[Prompts and answers stop here, at the limit on a replay's size.]",
  steps: "[The recording stops here, at the limit on a replay's size.]",
} as const;

const words = z.string();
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

export interface NoteChange {
  step: number;
  agent: number;
  note: StoredNote;
}

function cutWords(text: string | undefined): string | undefined {
  if (text === undefined || text.length <= MOST_LETTERS) return text;
  // A character may take two of a string's units.
  const kept = [...text.slice(0, 2 * MOST_LETTERS)].slice(0, MOST_LETTERS).join("");
  return kept === text ? text : `${kept} ${MARKS.words}`;
}

/** Stores each place of the path as its difference from the last. Those repeat from step to step, and so zip well. */
function packNote(given: unknown): StoredNote {
  const note = NOTE.parse(typeof given === "string" ? { text: given } : given);
  const path = note.path?.map(([column, row], at, all): [number, number] => {
    const [lastColumn, lastRow] = all[at - 1] ?? [0, 0];
    return [column - lastColumn, row - lastRow];
  });
  const isPathCut = path !== undefined && (given as Required<PolicyNote>).path.length > MOST_PLACES;
  const text = cutWords(note.text);
  return { ...note, role: cutWords(note.role), text: isPathCut ? `${text ?? ""} ${MARKS.path}`.trim() : text, path };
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
  readonly changes: NoteChange[] = [];
  private readonly latest: string[] = [];
  private characters = 0;

  add(step: number, agent: number, given: unknown): void {
    const json = JSON.stringify(this.characters < MOST_CHARACTERS ? packNote(given) : { text: MARKS.notes });
    if (json === (this.latest[agent] ?? "{}")) return;
    this.latest[agent] = json;
    const change = { step, agent, note: JSON.parse(json) };
    this.characters += JSON.stringify(change).length;
    this.changes.push(change);
  }
}

/** A sentence for each limit that these notes reached, with the step at which it first was. */
export function limitsReached(changes: readonly NoteChange[]): { step: number; sentence: string }[] {
  return Object.values(MARKS).flatMap((mark) => {
    const first = changes.find(({ note }) => note.role?.endsWith(mark) || note.text?.includes(mark));
    return first === undefined ? [] : [{ step: first.step, sentence: mark.slice(1, -1) }];
  });
}

interface Recorded {
  readonly seed: number;
  readonly notes?: readonly NoteChange[];
  readonly exchanges?: readonly { readonly step: number; readonly prompt: string }[];
}

/** A warning for each limit that the recording of any of these replays reached. */
export function limitWarnings(replays: readonly Recorded[]): string[] {
  const warnings = new Map<string, string>();
  for (const { seed, notes = [], exchanges } of replays) {
    const last = exchanges?.at(-1);
    const cut = last?.prompt === MARKS.exchanges ? [{ step: last.step, agent: 0, note: { text: last.prompt } }] : [];
    for (const { step, sentence } of limitsReached([...notes, ...cut])) {
      if (!warnings.has(sentence)) warnings.set(sentence, `The replay of seed ${seed}, step ${step}: ${sentence}`);
    }
  }
  return [...warnings.values()];
}

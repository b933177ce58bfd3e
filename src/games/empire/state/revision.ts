// A revision takes a new value whenever what it stands for changes, which tells a cache that it is out of date.
import { NONE } from "./fields.js";

/** Revisions wrap while they are still small integers, which engines hold without allocating. */
const REVISION_MASK = 2 ** 30 - 1;

export function after(revision: number): number {
  return (revision + 1) & REVISION_MASK;
}

/** An answer that holds while the revision that it was worked out for does. */
export class Memo {
  revision = NONE;
  value = 0;
}

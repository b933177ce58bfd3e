import type { PolicyNote } from "../core/policy.js";

const CELL_COLUMNS = 38;
const MOST_ROWS = 5;

/** The words of each agent's note, in a grid under the terminal's picture. Agents past its last row are left out. */
export function noteLines(notes: readonly (PolicyNote | undefined)[], columns: number): string[] {
  const cells = [...notes.entries()].flatMap(([agent, note]) => {
    const words = [note?.role, note?.text].filter(Boolean).join(", ");
    return words === "" ? [] : [`${agent} ${words.replace(/\p{Cc}+/gu, " ")}`];
  });
  const across = Math.max(1, Math.floor(columns / CELL_COLUMNS));
  const width = Math.floor(columns / Math.min(across, cells.length));
  return Array.from({ length: Math.min(MOST_ROWS, Math.ceil(cells.length / across)) }, (_, row) =>
    cells
      .slice(row * across, (row + 1) * across)
      .map((cell) => cell.slice(0, width - 1).padEnd(width))
      .join("")
      .trimEnd(),
  );
}

import { mapLines } from "../../../core/map-text.js";
import type { CogsGuardInput } from "../config/schema.js";

/** Besides a map's symbols, a drawing has this one for a junction that Clips own. */
const CLIPS_JUNCTION = "K";

/** One of the eight ways to turn and mirror a drawing. */
function oriented(drawing: string, way: number): string[][] {
  let rows = mapLines(drawing).map(({ text }) => [...text]);
  if (way & 4) rows = rows[0].map((_, column) => rows.map((row) => row[column]));
  if (way & 2) rows.reverse();
  if (way & 1) for (const row of rows) row.reverse();
  return rows;
}

type Inventory = NonNullable<NonNullable<CogsGuardInput["start"]>["inventories"]>[number];

interface Setting {
  /** It has ten agents, as the standard game's observations do. */
  readonly drawing: string;
  /** Agents take turns at them. */
  readonly kits: readonly Inventory[];
  /** The stock of each element, and of hearts. */
  readonly elements: number;
  readonly hearts: number;
}

/** Gives the config of each attempt. Clips make no move in it, so that only the policy changes a junction. */
export function scenes({ drawing, kits, elements, hearts }: Setting): (attempt: number) => CogsGuardInput {
  return (attempt) => {
    const rows = oriented(drawing, attempt);
    const owners = rows.flatMap((symbols, row) =>
      symbols.flatMap((symbol, column) =>
        symbol === CLIPS_JUNCTION ? [{ row, column, owner: "clips" as const }] : [],
      ),
    );
    const agents = rows.flat().filter((symbol) => symbol === "@");
    return {
      map: rows.map((symbols) => symbols.join("").replaceAll(CLIPS_JUNCTION, "J")).join("\n"),
      clips: { level: "off" },
      stock: { oxygen: elements, carbon: elements, germanium: elements, silicon: elements, heart: hearts },
      start: { owners, inventories: agents.map((_, agent) => ({ hp: 100, energy: 20, ...kits[agent % kits.length] })) },
    };
  };
}

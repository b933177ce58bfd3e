import { counted } from "../../core/words.js";
import { asScore } from "../../evaluate/report/format.js";
import { chancesOf, type OpponentPool } from "./pool.js";
import type { OpponentSettings } from "./settings.js";

/** The share of the points that equals get. */
export const EVEN = 0.5;
const MOST_NAMED = 3;

interface RatedMember {
  readonly name: string;
  /** That of a past self, and null for an opponent. */
  readonly round: number | null;
  readonly rating: number;
  /** Of being drawn for a side in the next round. */
  readonly chance: number;
}

/** Who beats whom in a pool. */
export interface Standings {
  readonly members: readonly RatedMember[];
  /** The row's share of the points in its games against the column, or null if there were none. */
  readonly table: readonly (readonly (number | null)[])[];
}

export function standingsOf(pool: OpponentPool, settings: OpponentSettings): Standings {
  const { members, points } = pool;
  const chances = chancesOf(pool, settings);
  const shareOf = (own: number, theirs: number): number | null => (own + theirs > 0 ? own / (own + theirs) : null);
  return {
    members: members.map(({ name, self, rating }, at) => ({
      name,
      round: self?.round ?? null,
      rating,
      chance: chances[at],
    })),
    table: points.map((row, at) => row.map((own, column) => shareOf(own, points[column][at]))),
  };
}

/** How a past self did, such as "beats 3 of 4 rivals, and loses to hard (0.250)". */
export function recordText({ members, table }: Standings, round: number): string {
  const row = table[members.findIndex((member) => member.round === round)] ?? [];
  const results = row.flatMap((share, at) => (share === null ? [] : { name: members[at].name, share }));
  const wins = results.filter(({ share }) => share > EVEN);
  const losses = results.filter(({ share }) => share < EVEN).sort((a, b) => a.share - b.share);
  const named = losses.slice(0, MOST_NAMED).map(({ name, share }) => `${name} (${asScore(share)})`);
  const others = losses.length > MOST_NAMED ? ` and ${losses.length - MOST_NAMED} more` : "";
  return `beats ${wins.length} of ${counted(results.length, "rival")}, and loses to ${named.join(", ") || "none"}${others}`;
}

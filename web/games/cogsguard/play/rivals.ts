import { nearest, steps } from "../../../../src/games/cogsguard/policies/common/local-grid.js";
import type { Building } from "../../../../src/games/cogsguard/policies/common/memory-map.js";
import { heartsFrom, heartsPerUse } from "../../../../src/games/cogsguard/skills/hearts.js";
import { type Gear, Kind } from "../../../../src/games/cogsguard/vocabulary.js";
import { tileOf } from "../tiles.js";
import { Forecast } from "./forecast.js";
import { cellOf, type KnownWorld } from "./known-world.js";

/** How many junctions ahead a teammate's round is guessed. */
const LOOKAHEAD = 3;
const NEVER = Number.POSITIVE_INFINITY;

/** Where and when a teammate is free to go for a junction, and for how many. */
interface Rival {
  cell: number;
  ticks: number;
  captures: number;
}

export const enum Risk {
  /** No teammate could be there first. */
  None,
  /** One could, if it went straight there. */
  Slight,
  /** It lies on the round that one will probably make. */
  Likely,
  /** One is on its way, and will be there first. */
  Lost,
}

/** The teammates who are after the same junctions. They do not know the person's plans, and will not give way. */
export class Rivals {
  /** With a teammate for every junction, none will be overlooked. */
  private readonly isScarce: boolean;
  private readonly starts: Rival[] = [];
  /** By junction, the ticks until a teammate takes it: as its next, or later in its round. */
  private readonly next = new Map<number, number>();
  private readonly later = new Map<number, number>();

  constructor(known: KnownWorld, gear: Gear, junctions: readonly Building[]) {
    const { team, teammates, sightings } = known;
    const perUse = heartsPerUse(team, gear);
    const rounds: Rival[] = [];
    const wearers = teammates.filter((each) => each.gear === gear);
    this.isScarce = junctions.length <= wearers.length;
    for (const mate of wearers) {
      const cell = cellOf(tileOf(mate));
      const isArmed = mate.hearts >= perUse;
      const from = isArmed ? cell : nearest(team.map.all(Kind.Chest), cell)?.cell;
      if (from === undefined || (!isArmed && heartsFrom(team, team.stock) < perUse)) continue;
      const captures = isArmed && perUse > 0 ? Math.min(LOOKAHEAD, Math.floor(mate.hearts / perUse)) : LOOKAHEAD;
      const start = { cell: from, ticks: steps(cell, from), captures };
      this.starts.push(start);
      const isParked = sightings.isParked(mate);
      if (isParked && !(this.isScarce && sightings.isAwake(mate))) continue;
      const aim = isArmed && !isParked ? known.aimOf(mate, junctions) : undefined;
      if (aim === undefined) rounds.push({ ...start });
      else {
        const { hp, energy, influence } = mate;
        const now = new Forecast(known, { cell, gear, hp, energy, influence });
        const way = now.wayTo(aim.cell);
        if (way === undefined) continue;
        const ticks = now.after(way).ticks + 1;
        this.next.set(aim.cell, Math.min(ticks, this.next.get(aim.cell) ?? NEVER));
        rounds.push({ cell: aim.cell, ticks, captures: captures - 1 });
      }
    }
    this.guessRounds(
      rounds,
      junctions.filter(({ cell }) => !this.next.has(cell)),
    );
  }

  /** For someone who needs these ticks to take a junction. */
  riskAt({ cell }: Building, ticks: number): Risk {
    if ((this.next.get(cell) ?? NEVER) <= ticks) return Risk.Lost;
    if ((this.later.get(cell) ?? NEVER) <= ticks) return this.isScarce ? Risk.Lost : Risk.Likely;
    return this.starts.some((rival) => rival.ticks + steps(rival.cell, cell) <= ticks) ? Risk.Slight : Risk.None;
  }

  /** Each goes on to the nearest junction that no other reaches sooner. */
  private guessRounds(rivals: readonly Rival[], open: readonly Building[]): void {
    let first: { rival: Rival; cell: number; ticks: number } | undefined;
    for (const rival of rivals) {
      const cell = rival.captures > 0 ? nearest(open, rival.cell)?.cell : undefined;
      if (cell === undefined) continue;
      const ticks = rival.ticks + steps(rival.cell, cell);
      if (first === undefined || ticks < first.ticks) first = { rival, cell, ticks };
    }
    if (first === undefined) return;
    const { rival, cell, ticks } = first;
    this.later.set(cell, ticks);
    Object.assign(rival, { cell, ticks, captures: rival.captures - 1 });
    this.guessRounds(
      rivals,
      open.filter((junction) => junction.cell !== cell),
    );
  }
}

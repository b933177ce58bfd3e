import { columnOf, rowOf } from "../policies/common/local-grid.js";
import type { Building, MemoryMap } from "../policies/common/memory-map.js";
import type { Team } from "../skills/team.js";
import { Kind } from "../vocabulary.js";
import type { Direction } from "./worker.js";

const INITIALS: readonly (readonly [Kind, string])[] = [
  [Kind.Hub, "H"],
  [Kind.Junction, "J"],
  [Kind.OxygenExtractor, "O"],
  [Kind.CarbonExtractor, "C"],
  [Kind.GermaniumExtractor, "G"],
  [Kind.SiliconExtractor, "S"],
];

/** The cell from which a team's places are measured: its hub, or until it finds one, where its first agent began. */
export function originOf({ map, members }: Team): number {
  return map.all(Kind.Hub)[0]?.cell ?? members[0].start;
}

function offsetOf(team: Team, cell: number): [east: number, south: number] {
  const origin = originOf(team);
  return [columnOf(cell) - columnOf(origin), rowOf(cell) - rowOf(origin)];
}

export function placeText(team: Team, cell: number): string {
  return `(${offsetOf(team, cell)})`;
}

export function directionOf(team: Team, cell: number): Direction {
  const [east, south] = offsetOf(team, cell);
  if (Math.abs(east) > Math.abs(south)) return east > 0 ? "east" : "west";
  return south > 0 ? "south" : "north";
}

/** Names buildings in the order in which they are found, so that a name tells nothing of what is still unseen. */
export class Atlas {
  private readonly names = new Map<Building, string>();
  private readonly sites = new Map<string, { readonly map: MemoryMap; readonly building: Building }>();
  private readonly counts = INITIALS.map(() => 0);

  /** Names what is new on a map, and gives those buildings. */
  survey(map: MemoryMap): Building[] {
    const found: Building[] = [];
    INITIALS.forEach(([kind, initial], index) => {
      for (const building of map.all(kind)) {
        if (this.names.has(building)) continue;
        const name = `${initial}${++this.counts[index]}`;
        this.names.set(building, name);
        this.sites.set(name, { map, building });
        found.push(building);
      }
    });
    return found;
  }

  /** Carries names over to the map that has absorbed theirs. A building that both had named answers to both names. */
  merge(from: MemoryMap, into: MemoryMap, offset: number): void {
    for (const [name, site] of this.sites) {
      const building = site.map === from ? into.at(site.building.cell + offset) : undefined;
      if (building === undefined) continue;
      this.sites.set(name, { map: into, building });
      if (!this.names.has(building)) this.names.set(building, name);
    }
  }

  find(name: string): { readonly map: MemoryMap; readonly building: Building } | undefined {
    return this.sites.get(name);
  }

  /** The name of what stands in a cell, or else its place. */
  label(team: Team, cell: number): string {
    const building = team.map.at(cell);
    return (building && this.names.get(building)) ?? placeText(team, cell);
  }
}

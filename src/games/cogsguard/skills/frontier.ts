import { CELL_STEP } from "../policies/common/local-grid.js";
import { Ground, type MemoryMap } from "../policies/common/memory-map.js";

/** The unknown cells that a party can walk up to. It grows with the map, so no cell is looked at twice. */
export class Frontier {
  private readonly map: MemoryMap;
  private readonly reached = new Set<number>();
  private edge: number[] = [];

  constructor(map: MemoryMap) {
    this.map = map;
  }

  /** Brings it up to date, and adds whatever can be reached from a cell. */
  from(start: number): readonly number[] {
    const { reached } = this;
    const { ground } = this.map;
    const pending = reached.has(start) ? this.edge : [...this.edge, start];
    reached.add(start);
    this.edge = [];
    for (let cell = pending.pop(); cell !== undefined; cell = pending.pop()) {
      if (ground[cell] === Ground.Unknown) this.edge.push(cell);
      if (ground[cell] !== Ground.Open) continue;
      for (const step of CELL_STEP) {
        if (reached.has(cell + step)) continue;
        reached.add(cell + step);
        pending.push(cell + step);
      }
    }
    return this.edge;
  }
}

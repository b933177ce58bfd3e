import { BitPlane, run } from "./bit-plane.js";

const enum Reach {
  AuraRadius = 10,
  /** How far beyond an aura an aligner can be counted on to walk. */
  Walk = 12,
  /** The walk and the bump. The square within this distance of a building is narrower than a pattern. */
  Steps = Walk + 1,
  Window = 2 * Steps + 1,
}

/** The ground under the auras that a team has gained so far, and what it can capture from there. */
export class Territory {
  private readonly open: BitPlane;
  private readonly covered: BitPlane;
  // One pattern for each row of the window around a building.
  private readonly openRows = new Int32Array(Reach.Window);
  private readonly coveredRows = new Int32Array(Reach.Window);
  /** It has one more row, always empty, for the last row to look down at. */
  private readonly walkedRows = new Int32Array(Reach.Window + 1);

  constructor(open: BitPlane) {
    this.open = open;
    this.covered = new BitPlane(open.width, open.height);
  }

  clear(): void {
    this.covered.clear();
  }

  addAura(source: number): void {
    this.covered.addSquare(source, Reach.AuraRadius);
  }

  /** Whether a cell beside `building` is within the walk of an aura. All its neighbours must be open. */
  reaches(building: number): boolean {
    return this.covered.has(building) || (this.loadWindow(building) && this.walksToCover());
  }

  /** Returns whether any of the window is covered. */
  private loadWindow(centre: number): boolean {
    const { open, covered } = this;
    let anyCovered = 0;
    let west = centre - Reach.Steps * open.pitch - Reach.Steps;
    for (let row = 0; row < Reach.Window; row++, west += open.pitch) {
      this.openRows[row] = open.pattern(west) & run(Reach.Window);
      this.coveredRows[row] = covered.pattern(west) & this.openRows[row];
      this.walkedRows[row] = 0;
      anyCovered |= this.coveredRows[row];
    }
    return anyCovered !== 0;
  }

  /** Walks outward from the building in all directions at once. */
  private walksToCover(): boolean {
    const { openRows, coveredRows, walkedRows } = this;
    walkedRows[Reach.Steps] = 1 << Reach.Steps;
    for (let step = 1; step <= Reach.Steps; step++) {
      let above = 0;
      for (let row = Reach.Steps - step; row <= Reach.Steps + step; row++) {
        const here = walkedRows[row];
        walkedRows[row] = (here | (here << 1) | (here >> 1) | above | walkedRows[row + 1]) & openRows[row];
        if ((walkedRows[row] & coveredRows[row]) !== 0) return true;
        above = here;
      }
    }
    return false;
  }
}

import type { Random } from "../../../../core/random.js";
import { Act } from "../../vocabulary.js";
import { Cog } from "./cog.js";
import { CELL_STEP, NO_CELL } from "./local-grid.js";
import { Ground, type MemoryMap } from "./memory-map.js";
import type { PathFinder } from "./path-finder.js";

/** After this many ticks behind another agent, a walker may step aside at random, which undoes jams. */
const PATIENCE = 3;
const STEP_ASIDE_PERCENT = 50;
/** A way round another agent rejoins the route this many cells on. */
const DETOUR_CELLS = 6;

/** An agent that follows a route and gets round others. */
export class Walker extends Cog {
  /** The cells still to enter, the next one last. A building at its end is bumped again and again. */
  route: number[] = [];
  protected readonly patience: number = PATIENCE;
  private blockedTicks = 0;

  override read(view: Uint8Array): void {
    super.read(view);
    this.advance();
  }

  /** Takes the cell that it has entered off its route. */
  advance(): void {
    if (this.route.at(-1) === this.cell) this.route.pop();
  }

  override shift(offset: number): void {
    super.shift(offset);
    this.route = [];
  }

  /** The next move. It marks the cell that it will enter as occupied, so that teammates keep out of it. */
  step(map: MemoryMap, finder: PathFinder, random: Random): Act {
    if (this.route.length === 0) return Act.Noop;
    if (!this.canFollow(map)) this.detour(map, finder);
    const next = this.route.at(-1) ?? this.cell;
    this.blockedTicks = map.occupied.includes(next) ? this.blockedTicks + 1 : 0;
    if (this.blockedTicks > this.patience && random.chance(STEP_ASIDE_PERCENT)) return this.stepAside(map, random);
    if (map.ground[next] === Ground.Open) map.occupied.push(next);
    return Math.max(Act.Noop, CELL_STEP.indexOf(next - this.cell));
  }

  /** Whether the next cell of its route is beside it, and free. */
  canFollow(map: MemoryMap): boolean {
    const next = this.route[this.route.length - 1];
    return CELL_STEP.includes(next - this.cell) && !map.occupied.includes(next);
  }

  private detour(map: MemoryMap, finder: PathFinder): void {
    const kept = Math.max(0, this.route.length - DETOUR_CELLS);
    const rejoin = this.route[kept];
    finder.begin(map, this);
    const isReachable = finder.find((cell) => cell === rejoin) !== NO_CELL;
    this.route = isReachable ? [...this.route.slice(0, kept), ...finder.routeTo(rejoin)] : [];
  }

  private stepAside(map: MemoryMap, random: Random): Act {
    const move = random.between(Act.North, Act.East);
    return map.ground[this.cell + CELL_STEP[move]] === Ground.Open ? move : Act.Noop;
  }
}

import type { CogsGuardConfig } from "../../config/schema.js";
import { Act, COLUMN_STEP, ROW_STEP } from "../../vocabulary.js";
import { BucketQueue, NO_ITEM } from "./bucket-queue.js";
import type { Cog } from "./cog.js";
import { CELL_STEP, columnOf, distance, LocalGrid, NO_CELL, rowOf } from "./local-grid.js";
import { Ground, type MemoryMap } from "./memory-map.js";
import { limitOf } from "./rules.js";

const enum Cost {
  Tick = 2,
  /** A step outside friendly auras, or under a hostile one, spends what may be missed later. */
  Exposed = 1,
  /** An agent that is close by may well still be there. */
  Crowded = 7,
  /** No step costs more than this, crowds apart, which keeps the queue within its ring. */
  DearestStep = 24,
  /** Agents are minded only by steps that come this early. */
  CrowdHorizon = 32,
  Unreached = 0x3fffffff,
}

/** What a search records about a cell. The fields lie side by side, to be fetched together. */
const enum Label {
  Cell,
  /** Its place in the queue, until it is listed. */
  Priority,
  Move,
  Energy,
  Influence,
  Exposure,
  Size,
}

/** What a move costs and a tick changes, copied out of the config for the inner loop. */
interface Rates {
  readonly moveEnergy: number;
  readonly energy: number;
  readonly influence: number;
  readonly coveredEnergy: number;
  readonly coveredInfluence: number;
  readonly hostileInfluence: number;
}

const CROWD_RADIUS = 2;
const NO_LEASH = 0xffff;
const LISTED = -1;

/**
 * Lists the cells that an agent can reach over known ground, soonest first (Dijkstra's search with buckets). It
 * follows energy and influence along each way, so it knows where the agent will slow down. Buildings and unknown
 * cells are listed, but not passed through. A caller stops when it has seen enough, which keeps searches small.
 */
export class PathFinder {
  private readonly config: CogsGuardConfig;
  private readonly rates: Rates;
  private readonly crowdCost: number;
  private readonly queue = new BucketQueue();
  /** These two have a slot for each cell of the known rectangle and its rim, not for the whole frame. */
  private costs = new Int32Array(0);
  private labels = new Int32Array(0);
  private corner = 0;
  private width = 0;
  private map: MemoryMap | undefined;
  private crowd: number[] = [];
  private goals: readonly { readonly row: number; readonly column: number }[] = [];
  private energyLimit = 0;
  private influenceLimit = 0;
  private leash = 0;

  /** `detourTicks` is the longest way round a nearby agent that is worth taking. The queue's ring allows up to 18. */
  constructor(config: CogsGuardConfig, detourTicks = Cost.Crowded / Cost.Tick) {
    this.config = config;
    this.crowdCost = Math.round(detourTicks * Cost.Tick);
    const { agent, upkeep, aura } = config;
    this.rates = {
      moveEnergy: agent.moveEnergy,
      energy: upkeep.energy,
      influence: upkeep.influence,
      coveredEnergy: Math.max(0, aura.cogs.energy),
      coveredInfluence: aura.cogs.influence,
      hostileInfluence: aura.clips.influence,
    };
  }

  /** Starts a search, which ends the one before. It goes no further than `leash` ticks from leaving cover. */
  begin(map: MemoryMap, cog: Cog, leash = NO_LEASH): void {
    this.aim(map, cog, [], leash);
  }

  /**
   * Starts a search that heads for a few cells (A*), and so lists far fewer others on the way. The goals come soonest
   * first, and every listed cell has its best route, but the rest come in no useful order.
   */
  aim(map: MemoryMap, cog: Cog, goals: readonly number[], leash = NO_LEASH): void {
    this.cover(map);
    this.map = map;
    this.leash = leash;
    this.goals = goals.map((goal) => ({ row: rowOf(goal), column: columnOf(goal) }));
    this.crowd = map.occupied.filter((cell) => cell !== cog.cell && distance(cell, cog.cell) <= CROWD_RADIUS);
    this.energyLimit = limitOf(this.config, cog.gear, "energy");
    this.influenceLimit = limitOf(this.config, cog.gear, "influence");
    this.queue.clear(this.leastCostFrom(cog.cell));
    const energy = Math.min(cog.energy, this.energyLimit);
    this.offer(cog.cell, this.slotOf(cog.cell), 0, Act.Noop, energy, cog.influence, cog.exposure);
  }

  /** The next cell, or `NO_CELL` when there are no more. */
  next(): number {
    const { labels, queue, map } = this;
    if (map === undefined) return NO_CELL;
    for (let slot = queue.take(); slot !== NO_ITEM; slot = queue.take()) {
      const at = slot * Label.Size;
      if (labels[at + Label.Priority] !== queue.priority) continue;
      labels[at + Label.Priority] = LISTED;
      const cell = labels[at + Label.Cell];
      if (map.ground[cell] === Ground.Open) this.expand(map, cell, slot);
      return cell;
    }
    return NO_CELL;
  }

  /** Searches on to the first cell that passes a test. */
  find(test: (cell: number) => boolean): number {
    let cell = this.next();
    while (cell !== NO_CELL && !test(cell)) cell = this.next();
    return cell;
  }

  /** Searches on to the cell with the least sum of ticks and penalty. It needs a search that has no goals. */
  findBest(penalty: (cell: number) => number): number {
    let best = NO_CELL;
    let least = Number.POSITIVE_INFINITY;
    for (let cell = this.next(); cell !== NO_CELL && this.ticksTo(cell) < least; cell = this.next()) {
      const cost = this.ticksTo(cell) + penalty(cell);
      if (cost < least) [best, least] = [cell, cost];
    }
    return best;
  }

  /** No goal that is still to be listed can be reached in fewer ticks than this. */
  ticksSearched(): number {
    return this.queue.priority / Cost.Tick;
  }

  /** About how long the agent needs to enter or bump a listed cell. */
  ticksTo(cell: number): number {
    return this.costs[this.slotOf(cell)] / Cost.Tick;
  }

  /** The influence that it will have at that moment. */
  influenceAt(cell: number): number {
    return this.label(cell, Label.Influence);
  }

  /** The ticks for which it will then have been outside friendly auras. */
  exposureAt(cell: number): number {
    return this.label(cell, Label.Exposure);
  }

  /** The way to a listed cell, that cell first and the first step last. */
  routeTo(goal: number): number[] {
    const route: number[] = [];
    for (let cell = goal; this.label(cell, Label.Move) > Act.Noop; cell -= CELL_STEP[this.label(cell, Label.Move)]) {
      route.push(cell);
    }
    return route;
  }

  /** Lays clean slots over what the map knows. */
  private cover({ extent }: MemoryMap): void {
    this.corner = (extent.top - 1) * LocalGrid.Side + extent.left - 1;
    this.width = extent.right - extent.left + 1 + 2;
    const slots = this.width * (extent.bottom - extent.top + 1 + 2);
    if (slots > this.costs.length) {
      this.costs = new Int32Array(2 * slots);
      this.labels = new Int32Array(2 * slots * Label.Size);
    }
    this.costs.fill(Cost.Unreached, 0, slots);
  }

  private slotOf(cell: number): number {
    return rowOf(cell - this.corner) * this.width + columnOf(cell - this.corner);
  }

  private label(cell: number, field: Label): number {
    return this.labels[this.slotOf(cell) * Label.Size + field];
  }

  private leastCostFrom(cell: number): number {
    const { goals } = this;
    if (goals.length === 0) return 0;
    const row = rowOf(cell);
    const column = cell - row * LocalGrid.Side;
    let least: number = Cost.Unreached;
    for (const goal of goals) least = Math.min(least, Math.abs(goal.row - row) + Math.abs(goal.column - column));
    return least * Cost.Tick;
  }

  private expand(map: MemoryMap, cell: number, slot: number): void {
    const { labels, costs, rates, width } = this;
    const at = slot * Label.Size;
    const spent = costs[slot];
    const isCovered = map.friendly[cell] > 0;
    const isHostile = map.hostile[cell] > 0;
    let energy = labels[at + Label.Energy];
    let influence = labels[at + Label.Influence];
    if (spent > 0) {
      energy = Math.min(this.energyLimit, energy + (isCovered ? rates.coveredEnergy : rates.energy));
      influence = Math.min(this.influenceLimit, influence + (isCovered ? rates.coveredInfluence : rates.influence));
      if (isHostile) influence += rates.hostileInfluence;
    }
    const wait = energy >= rates.moveEnergy ? 0 : Math.ceil((rates.moveEnergy - energy) / Math.max(1, rates.energy));
    energy = Math.max(0, energy + wait * rates.energy - rates.moveEnergy);
    influence = Math.max(0, influence + wait * rates.influence);
    const exposure = isCovered ? 0 : labels[at + Label.Exposure] + 1 + wait;
    if (exposure > this.leash) return;
    const price = (1 + wait) * Cost.Tick + (isCovered ? 0 : Cost.Exposed) + (isHostile ? Cost.Exposed : 0);
    const mayBeCrowded = spent < Cost.CrowdHorizon && this.crowd.length > 0;
    const cost = spent + Math.min(price, Cost.DearestStep);
    for (let move = Act.North; move <= Act.East; move++) {
      const nextSlot = slot + ROW_STEP[move] * width + COLUMN_STEP[move];
      if (costs[nextSlot] <= cost) continue;
      const next = cell + CELL_STEP[move];
      if (map.ground[next] === Ground.Wall) continue;
      const total = mayBeCrowded && this.crowd.includes(next) ? cost + this.crowdCost : cost;
      if (total < costs[nextSlot]) this.offer(next, nextSlot, total, move, energy, influence, exposure);
    }
  }

  private offer(
    cell: number,
    slot: number,
    cost: number,
    move: Act,
    energy: number,
    influence: number,
    exposure: number,
  ): void {
    const { labels } = this;
    const at = slot * Label.Size;
    const priority = cost + this.leastCostFrom(cell);
    this.costs[slot] = cost;
    labels[at + Label.Cell] = cell;
    labels[at + Label.Priority] = priority;
    labels[at + Label.Move] = move;
    labels[at + Label.Energy] = energy;
    labels[at + Label.Influence] = influence;
    labels[at + Label.Exposure] = exposure;
    this.queue.add(slot, priority);
  }
}

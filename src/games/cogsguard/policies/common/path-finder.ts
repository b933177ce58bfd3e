import type { CogsGuardConfig } from "../../config.js";
import { Act } from "../../vocabulary.js";
import type { Cog } from "./cog.js";
import { CELL_STEP, distance, Frame, NO_CELL } from "./frame.js";
import { Ground, type MemoryMap } from "./memory-map.js";
import { limitOf } from "./rules.js";

const enum Cost {
  Tick = 2,
  /** A step outside friendly auras, or under a hostile one, spends what may be missed later. */
  Exposed = 1,
  /** An agent that is close by may well still be there. */
  Crowded = 7,
  /** No step costs this much, so the queue is a ring of this many buckets. */
  Ring = 32,
}

/** What a search records about a cell. The fields lie side by side, to be fetched together. */
const enum Label {
  Search,
  Cost,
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
/** Labels hold 16 bits. */
const LABEL_LIMIT = 0xffff;

/**
 * Lists the cells that an agent can reach over known ground, soonest first (Dijkstra's search with buckets). It
 * follows energy and influence along each way, so it knows where the agent will slow down. Buildings and unknown
 * cells are listed, but not passed through. A caller stops when it has seen enough, which keeps searches small.
 */
export class PathFinder {
  private readonly config: CogsGuardConfig;
  private readonly rates: Rates;
  private readonly labels = new Uint16Array(Frame.Cells * Label.Size);
  private readonly buckets: number[][] = Array.from({ length: Cost.Ring }, () => []);
  private map: MemoryMap | undefined;
  private crowd: number[] = [];
  private search = 0;
  private cost = 0;
  private queued = 0;
  private energyLimit = 0;
  private influenceLimit = 0;
  private leash = 0;

  constructor(config: CogsGuardConfig) {
    this.config = config;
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
  begin(map: MemoryMap, cog: Cog, leash = LABEL_LIMIT): void {
    if (this.search === LABEL_LIMIT) this.labels.fill(0);
    this.search = (this.search % LABEL_LIMIT) + 1;
    this.map = map;
    this.leash = leash;
    this.crowd = map.occupied.filter((cell) => cell !== cog.cell && distance(cell, cog.cell) <= CROWD_RADIUS);
    this.energyLimit = limitOf(this.config, cog.gear, "energy");
    this.influenceLimit = limitOf(this.config, cog.gear, "influence");
    for (const bucket of this.buckets) bucket.length = 0;
    this.cost = 0;
    this.queued = 0;
    this.offer(cog.cell, 0, Act.Noop, Math.min(cog.energy, this.energyLimit), cog.influence, cog.exposure);
  }

  /** The next cell, or `NO_CELL` when there are no more. */
  next(): number {
    while (this.queued > 0 && this.map !== undefined) {
      const cell = this.buckets[this.cost % Cost.Ring].pop();
      if (cell === undefined) {
        this.cost++;
        continue;
      }
      this.queued--;
      if (this.labels[cell * Label.Size + Label.Cost] !== this.cost) continue;
      if (this.map.ground[cell] === Ground.Open) this.expand(this.map, cell);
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

  /** About how long the agent needs to enter or bump a listed cell. */
  ticksTo(cell: number): number {
    return this.labels[cell * Label.Size + Label.Cost] / Cost.Tick;
  }

  /** The influence that it will have at that moment. */
  influenceAt(cell: number): number {
    return this.labels[cell * Label.Size + Label.Influence];
  }

  /** The ticks for which it will then have been outside friendly auras. */
  exposureAt(cell: number): number {
    return this.labels[cell * Label.Size + Label.Exposure];
  }

  /** The way to a listed cell, that cell first and the first step last. */
  routeTo(goal: number): number[] {
    const route: number[] = [];
    for (let cell = goal; this.labels[cell * Label.Size + Label.Move] !== Act.Noop; ) {
      route.push(cell);
      cell -= CELL_STEP[this.labels[cell * Label.Size + Label.Move]];
    }
    return route;
  }

  private expand(map: MemoryMap, cell: number): void {
    const { labels, rates } = this;
    const at = cell * Label.Size;
    const isCovered = map.friendly[cell] > 0;
    let energy = labels[at + Label.Energy];
    let influence = labels[at + Label.Influence];
    if (this.cost > 0) {
      energy = Math.min(this.energyLimit, energy + (isCovered ? rates.coveredEnergy : rates.energy));
      influence = Math.min(this.influenceLimit, influence + (isCovered ? rates.coveredInfluence : rates.influence));
      if (map.hostile[cell] > 0) influence += rates.hostileInfluence;
    }
    const wait = energy >= rates.moveEnergy ? 0 : Math.ceil((rates.moveEnergy - energy) / Math.max(1, rates.energy));
    energy = Math.max(0, energy + wait * rates.energy - rates.moveEnergy);
    influence = Math.max(0, influence + wait * rates.influence);
    const exposure = isCovered ? 0 : labels[at + Label.Exposure] + 1 + wait;
    if (exposure > this.leash) return;
    const price = (1 + wait) * Cost.Tick + (isCovered ? 0 : Cost.Exposed) + (map.hostile[cell] > 0 ? Cost.Exposed : 0);
    const mayBeCrowded = this.crowd.length > 0 && this.cost < Cost.Ring;
    const cost = this.cost + Math.min(price, Cost.Ring - 1 - Cost.Crowded);
    for (let move = Act.North; move <= Act.East; move++) {
      const next = cell + CELL_STEP[move];
      const nextAt = next * Label.Size;
      if (labels[nextAt + Label.Search] === this.search && labels[nextAt + Label.Cost] <= cost) continue;
      if (map.ground[next] === Ground.Wall) continue;
      this.offer(
        next,
        mayBeCrowded && this.crowd.includes(next) ? cost + Cost.Crowded : cost,
        move,
        energy,
        influence,
        exposure,
      );
    }
  }

  private offer(cell: number, cost: number, move: Act, energy: number, influence: number, exposure: number): void {
    const { labels } = this;
    const at = cell * Label.Size;
    if (cost > LABEL_LIMIT || (labels[at + Label.Search] === this.search && labels[at + Label.Cost] <= cost)) return;
    labels[at + Label.Search] = this.search;
    labels[at + Label.Cost] = cost;
    labels[at + Label.Move] = move;
    labels[at + Label.Energy] = energy;
    labels[at + Label.Influence] = influence;
    labels[at + Label.Exposure] = exposure;
    this.buckets[cost % Cost.Ring].push(cell);
    this.queued++;
  }
}

import type { CogsGuardConfig } from "../../config/schema.js";
import { Channel } from "../../observation/dense.js";
import { EXTRACTOR_KINDS, KIND_NAMES, Kind, Owner, Sight } from "../../vocabulary.js";
import { type Cog, readLarge, windowAt } from "./cog.js";
import { columnOf, distance, LocalGrid, rowOf, shifted } from "./local-grid.js";

export const enum Ground {
  Unknown,
  Open,
  Wall,
  Building,
}

/** A building as it was when last seen. */
export interface Building {
  readonly cell: number;
  readonly kind: Kind;
  seenAt: number;
  /** Neutral for all but hubs and junctions, which are the sources of auras. */
  owner: Owner;
  /** Extractor: its uses left, or what a simple one holds. */
  left: number;
  /** Extractor: the tick at which its cooldown ends. */
  readyAt: number;
}

function groundOf(kind: Kind): Ground {
  if (kind <= Kind.Agent) return Ground.Open;
  return kind === Kind.Wall ? Ground.Wall : Ground.Building;
}

let blank: Uint8ClampedArray | undefined;

/** Maps that know no source of a side share one blank array. */
function noCover(): Uint8ClampedArray {
  blank ??= new Uint8ClampedArray(LocalGrid.Cells);
  return blank;
}

/** All that some agents have seen, in one frame. */
export class MemoryMap {
  readonly ground = new Uint8Array(LocalGrid.Cells);
  /** How many known sources of each side cover each cell, up to 255. Each array is replaced when it gets its first. */
  friendly = noCover();
  hostile = noCover();
  /** Every cell whose ground is known, in the order of discovery. */
  readonly known: number[] = [];
  /** The rows and columns between which all known cells lie. */
  readonly extent = { top: LocalGrid.Side as number, bottom: 0, left: LocalGrid.Side as number, right: 0 };
  /** The cells in which agents stand at this tick, strangers too. */
  readonly occupied: number[] = [];
  /** The hubs and junctions that are ours: they heal, and take deposits. */
  depots: readonly Building[] = [];
  /** Goes up when a hub or junction is found, or changes hands. */
  news = 0;

  private readonly config: CogsGuardConfig;
  private readonly byCell = new Map<number, Building>();
  private readonly byKind: Building[][] = KIND_NAMES.map(() => []);

  constructor(config: CogsGuardConfig) {
    this.config = config;
  }

  all(kind: Kind): readonly Building[] {
    return this.byKind[kind];
  }

  at(cell: number): Building | undefined {
    return this.ground[cell] === Ground.Building ? this.byCell.get(cell) : undefined;
  }

  /** Takes in an agent's window. */
  see(cog: Cog, tick: number): void {
    const { view } = cog;
    const { ground } = this;
    let at = windowAt(-Sight.Radius, -Sight.Radius);
    for (let rows = -Sight.Radius; rows <= Sight.Radius; rows++) {
      const first = shifted(cog.cell, rows, -Sight.Radius);
      for (let cell = first; cell < first + Sight.Width; cell++, at += Channel.Count) {
        const kind: Kind = view[at];
        if (ground[cell] === Ground.Unknown) this.learn(cell, groundOf(kind));
        if (kind === Kind.Empty || kind === Kind.Wall) continue;
        if (kind !== Kind.Agent) this.inspect(this.building(cell, kind), view, at, tick);
        else if (!this.occupied.includes(cell)) this.occupied.push(cell);
      }
    }
  }

  /** Takes in one cell, and the state of any building there, for someone who sees without a window. */
  record(cell: number, kind: Kind, state?: Omit<Building, "cell" | "kind">): void {
    if (this.ground[cell] === Ground.Unknown) this.learn(cell, groundOf(kind));
    if (state === undefined) return;
    const building = this.building(cell, kind);
    building.seenAt = state.seenAt;
    building.left = state.left;
    building.readyAt = state.readyAt;
    this.setOwner(building, state.owner);
  }

  /** An agent that was not recharged stands under no friendly aura, so the junctions around it have been lost. */
  feel(cog: Cog): void {
    const { aura, limits } = this.config;
    if (this.friendly[cog.cell] === 0 || cog.energy >= Math.min(limits.energy, aura.cogs.energy)) return;
    for (const junction of this.all(Kind.Junction)) {
      const covers = junction.owner === Owner.Cogs && distance(junction.cell, cog.cell) <= aura.radius;
      if (covers) this.setOwner(junction, Owner.Neutral);
    }
  }

  /** Whether a window, if it were seen from this cell, would contradict nothing that is known. */
  agreesWith(view: Uint8Array, centre: number): boolean {
    for (let rows = -Sight.Radius; rows <= Sight.Radius; rows++) {
      for (let columns = -Sight.Radius; columns <= Sight.Radius; columns++) {
        const cell = shifted(centre, rows, columns);
        const kind: Kind = view[windowAt(rows, columns)];
        if (this.ground[cell] === Ground.Unknown) continue;
        if (this.ground[cell] !== groundOf(kind) || (this.at(cell)?.kind ?? kind) !== kind) return false;
      }
    }
    return true;
  }

  /** Adds what another map knows. `offset` turns its cells into ours. */
  absorb(other: MemoryMap, offset: number): void {
    for (const cell of other.known) {
      if (this.ground[cell + offset] === Ground.Unknown) this.learn(cell + offset, other.ground[cell]);
    }
    for (const { cell, kind, owner, ...state } of other.byCell.values()) {
      const ours = this.building(cell + offset, kind);
      if (state.seenAt > ours.seenAt) this.setOwner(Object.assign(ours, state), owner);
    }
  }

  private learn(cell: number, ground: Ground): void {
    this.ground[cell] = ground;
    this.known.push(cell);
    const { extent } = this;
    extent.top = Math.min(extent.top, rowOf(cell));
    extent.bottom = Math.max(extent.bottom, rowOf(cell));
    extent.left = Math.min(extent.left, columnOf(cell));
    extent.right = Math.max(extent.right, columnOf(cell));
  }

  private building(cell: number, kind: Kind): Building {
    const known = this.byCell.get(cell);
    if (known !== undefined) return known;
    const found = { cell, kind, seenAt: -1, owner: Owner.Neutral, left: 0, readyAt: 0 };
    this.byCell.set(cell, found);
    this.byKind[kind].push(found);
    if (kind === Kind.Junction) this.news++;
    return found;
  }

  private inspect(building: Building, view: Uint8Array, at: number, tick: number): void {
    building.seenAt = tick;
    if (building.kind === Kind.Junction || building.kind === Kind.Hub) {
      this.setOwner(building, view[at + Channel.Owner]);
    } else if (EXTRACTOR_KINDS.includes(building.kind)) {
      const isSimple = this.config.extractors.model === "simple";
      building.left = isSimple ? readLarge(view, at + Channel.Amount) : view[at + Channel.Uses];
      building.readyAt = isSimple ? 0 : tick + view[at + Channel.Wait];
    }
  }

  private setOwner(source: Building, owner: Owner): void {
    if (source.owner === owner) return;
    this.spreadAura(source, -1);
    source.owner = owner;
    this.spreadAura(source, 1);
    this.depots = [...this.all(Kind.Hub), ...this.all(Kind.Junction)].filter((depot) => depot.owner === Owner.Cogs);
    this.news++;
  }

  private spreadAura({ cell, owner }: Building, change: number): void {
    if (owner === Owner.Neutral) return;
    const side = owner === Owner.Cogs ? "friendly" : "hostile";
    if (this[side] === noCover()) this[side] = new Uint8ClampedArray(LocalGrid.Cells);
    const cover = this[side];
    const { radius } = this.config.aura;
    const [left, right] = [Math.max(0, columnOf(cell) - radius), Math.min(LocalGrid.Side - 1, columnOf(cell) + radius)];
    const bottom = Math.min(LocalGrid.Side - 1, rowOf(cell) + radius);
    for (let row = Math.max(0, rowOf(cell) - radius); row <= bottom; row++) {
      for (let column = left; column <= right; column++) cover[row * LocalGrid.Side + column] += change;
    }
  }
}

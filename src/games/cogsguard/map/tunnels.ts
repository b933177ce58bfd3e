import type { BitPlane } from "./bit-plane.js";
import { Flood, NOWHERE } from "./flood.js";

/** What the search knows of a cell. The values 0 to 3 are the direction from which it came. */
const enum Visit {
  Directions = 4,
  Pocket,
  Unseen,
  Outside,
}

/** Makes the open cells one region, by digging from each closed pocket through its thinnest wall. */
export class Tunnels {
  private readonly open: BitPlane;
  private readonly flood: Flood;
  private readonly steps: Int32Array;
  private readonly visits: Uint8Array;
  private readonly queue: Int32Array;
  private queued = 0;

  constructor(open: BitPlane) {
    const { width, height, pitch } = open;
    this.open = open;
    this.flood = new Flood(open);
    this.steps = Int32Array.of(-pitch, pitch, -1, 1);
    this.queue = new Int32Array(width * height);
    this.visits = new Uint8Array(open.spot(height + 1, 0)).fill(Visit.Outside);
    for (let row = 0; row < height; row++) this.visits.fill(Visit.Unseen, open.spot(row, 0), open.spot(row, width));
  }

  /** Joins every open cell to the open cell `home`. */
  connect(home: number): void {
    const flood = this.flood;
    flood.reached.clear();
    flood.spreadFrom(home);
    for (let pocket = flood.nextUnreached(0); pocket !== NOWHERE; pocket = flood.nextUnreached(pocket)) {
      this.queuePocket(pocket);
      this.digBack(this.searchOutward());
      for (let index = 0; index < this.queued; index++) this.visits[this.queue[index]] = Visit.Unseen;
      flood.spreadFrom(pocket);
    }
  }

  private queuePocket(start: number): void {
    const { open, queue, steps, visits } = this;
    queue[0] = start;
    visits[start] = Visit.Pocket;
    let queued = 1;
    for (let head = 0; head < queued; head++) {
      for (let direction = 0; direction < Visit.Directions; direction++) {
        const next = queue[head] + steps[direction];
        if (visits[next] !== Visit.Unseen || !open.has(next)) continue;
        visits[next] = Visit.Pocket;
        queue[queued++] = next;
      }
    }
    this.queued = queued;
  }

  /** Searches from the whole pocket through walls, and returns the last cell before the main region. */
  private searchOutward(): number {
    const { queue, steps, visits } = this;
    const reached = this.flood.reached;
    for (let head = 0; ; head++) {
      const spot = queue[head];
      for (let direction = 0; direction < Visit.Directions; direction++) {
        const next = spot + steps[direction];
        if (visits[next] !== Visit.Unseen) continue;
        if (reached.has(next)) return spot;
        visits[next] = direction;
        queue[this.queued++] = next;
      }
    }
  }

  private digBack(end: number): void {
    for (let spot = end; this.visits[spot] !== Visit.Pocket; spot -= this.steps[this.visits[spot]]) {
      this.open.add(spot, 1);
    }
  }
}

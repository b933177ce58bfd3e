import type { Agent } from "../../../../src/games/cogsguard/state/agent.js";
import type { World } from "../../../../src/games/cogsguard/state/world.js";
import { Gear } from "../../../../src/games/cogsguard/vocabulary.js";
import { MOVES } from "../tiles.js";

/** A tired agent moves every third tick, so this is longer than any pause in a walk. */
const PARKED_TICKS = 8;
const AWAKE_TICKS = 60;
/** Cargo that has been carried for longer than this is not on its way to the stock. */
const DELIVERY_TICKS = 40;
/** A miner at work pauses for less than the first, and mines or deposits within the second. */
const MINER_TICKS = { pause: 30, trip: 100 };

interface Sighting {
  movedAt: number;
  cargo: number;
  cargoChangedAt: number;
}

/** What the agents have lately been seen to do. Any policy may play them, so nothing else tells what they will do. */
export class Sightings {
  private readonly world: World;
  private readonly seen = new Map<Agent, Sighting>();
  private tick = 0;

  constructor(world: World) {
    this.world = world;
  }

  update(): void {
    const { tick, agents } = this.world;
    // Nothing is known of the ticks that were skipped.
    if (tick < this.tick || tick > this.tick + 1) this.seen.clear();
    this.tick = tick;
    for (const agent of agents) {
      const sighting = this.of(agent);
      if (MOVES.includes(agent.lastAction)) sighting.movedAt = tick;
      if (agent.cargo !== sighting.cargo) [sighting.cargo, sighting.cargoChangedAt] = [agent.cargo, tick];
    }
  }

  isParked(agent: Agent): boolean {
    return this.tick - this.of(agent).movedAt >= PARKED_TICKS;
  }

  /** Whether it has moved lately, and so may set off again at any time. */
  isAwake(agent: Agent): boolean {
    return this.tick - this.of(agent).movedAt < AWAKE_TICKS;
  }

  isDelivering(agent: Agent): boolean {
    return agent.cargo > 0 && !this.isParked(agent) && this.tick - this.of(agent).cargoChangedAt <= DELIVERY_TICKS;
  }

  isMining(agent: Agent): boolean {
    const { movedAt, cargoChangedAt } = this.of(agent);
    const isAtWork = this.tick - movedAt <= MINER_TICKS.pause && this.tick - cargoChangedAt <= MINER_TICKS.trip;
    return agent.gear === Gear.Miner && isAtWork;
  }

  private of(agent: Agent): Sighting {
    const sighting = this.seen.get(agent) ?? { movedAt: this.tick, cargo: agent.cargo, cargoChangedAt: this.tick };
    this.seen.set(agent, sighting);
    return sighting;
  }
}

import { NONE } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import { validOnceReady } from "../state/valid-actions.js";
import type { World } from "../state/world.js";
import { Act, type ActSet } from "../vocabulary.js";
import { Entry } from "./entries.js";
import { Plane, PlaneWriter } from "./planes.js";
import { writeRosters } from "./rosters.js";
import { VectorWriter } from "./vector.js";

/** Keeps one seat's observation up to date by patching it. Callers get copies, which they may change. */
export class Observer {
  /** Nothing else may write to it. */
  readonly observation: Float32Array;
  private readonly world: World;
  private readonly seat: Seat;
  private readonly vector: VectorWriter;
  private readonly board: { readonly planes: PlaneWriter; readonly rosters: Float32Array } | undefined;
  private boardRevision = NONE;

  /** `observation` is as long as `observationSpec` says. */
  constructor(world: World, seat: Seat, observation: Float32Array) {
    const rostersAt = Entry.Count + Plane.Count * world.board.side ** 2;
    this.world = world;
    this.seat = seat;
    this.observation = observation;
    this.vector = new VectorWriter(world, seat, observation);
    this.board =
      world.config.observation === "board"
        ? {
            planes: new PlaneWriter(world, seat, observation.subarray(Entry.Count, rostersAt)),
            rosters: observation.subarray(rostersAt),
          }
        : undefined;
  }

  /** Returns the actions that the seat may take with their default aims. */
  update(): ActSet {
    const { world, seat, board } = this;
    if (!seat.alive) {
      this.observation.fill(0);
      this.vector.forget();
      return 1 << Act.Idle;
    }
    this.vector.update();
    if (board !== undefined && this.boardRevision !== world.revision) {
      this.boardRevision = world.revision;
      board.planes.update();
      writeRosters(world, seat, board.rosters);
    }
    return validOnceReady(world, seat) & ~this.vector.cooling;
  }
}

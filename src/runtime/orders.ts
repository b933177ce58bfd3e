import { isPlainObject } from "../core/config.js";
import { InputError, quote, within } from "../core/errors.js";
import type { Action, AimedAction, Orders, Shape, Simulation } from "../core/game.js";

const MOST_UNKNOWN_ID = 255;
/** Below this many actions, the call that copies them all costs more than it saves. */
const LEAST_BULK = 64;

type Checker = Pick<Simulation, "checkTarget">;

/** Where some envs are part of a larger batch: the number of their first, and the number of envs in all. */
export interface BatchPart {
  readonly first: number;
  readonly total: number;
}

function isId(action: Action, mostId: number): action is number {
  return typeof action === "number" && (action | 0) === action && action >= 0 && action <= mostId;
}

/** Whether an `Int32Array` takes every entry unchanged. */
function holdsIntegers(actions: ArrayLike<Action>): actions is Uint8Array | Int32Array {
  return actions instanceof Uint8Array || actions instanceof Int32Array;
}

/** Checks four at a time, with no branch: `signs` turns negative at any number below 0 or above `mostId`. */
function areIds(ids: Int32Array, mostId: number): boolean {
  let signs = 0;
  let index = ids.length;
  for (; index >= 4; index -= 4) {
    const a = ids[index - 1];
    const b = ids[index - 2];
    const c = ids[index - 3];
    const d = ids[index - 4];
    signs |= a | b | c | d | (mostId - a) | (mostId - b) | (mostId - c) | (mostId - d);
  }
  for (; index > 0; index--) signs |= ids[index - 1] | (mostId - ids[index - 1]);
  return signs >= 0;
}

/** Checks every action of a step before any is played, so that a refused step changes nothing. */
export class OrderReader implements Orders {
  readonly ids: Int32Array;
  readonly targets: (AimedAction | undefined)[];
  private readonly shape: Shape;
  private readonly simulations: readonly Checker[];
  private readonly noun: "action" | "skill";
  readonly part: BatchPart;
  private readonly mostId: number;
  private hasTargets = false;

  constructor(shape: Shape, simulations: readonly Checker[], noun: OrderReader["noun"] = "action", part?: BatchPart) {
    this.part = part ?? { first: 0, total: simulations.length };
    this.noun = noun;
    this.shape = shape;
    this.simulations = simulations;
    this.ids = new Int32Array(shape.agentCount * simulations.length);
    this.targets = Array.from(this.ids, () => undefined);
    this.mostId = Math.max(shape.allowsUnknownActions ? MOST_UNKNOWN_ID : 0, shape.actions.length - 1);
  }

  /** Whether a byte surely holds each action. */
  get areBytes(): boolean {
    return !this.hasTargets && this.mostId <= MOST_UNKNOWN_ID;
  }

  read(actions: ArrayLike<Action>): void {
    const { ids, mostId } = this;
    if (typeof actions !== "object" || actions?.length !== ids.length) throw this.wrongLength(actions);
    if (this.hasTargets) this.targets.fill(undefined);
    this.hasTargets = false;
    if (ids.length >= LEAST_BULK && holdsIntegers(actions)) {
      ids.set(actions);
      if (areIds(ids, mostId)) return;
    }
    for (let index = 0; index < ids.length; index++) {
      const action = actions[index];
      if (isId(action, mostId)) ids[index] = action;
      else this.readAimed(index, action);
    }
  }

  /** Reads one action. */
  check(index: number, action: Action): void {
    this.targets[index] = undefined;
    if (isId(action, this.mostId)) this.ids[index] = action;
    else this.readAimed(index, action);
  }

  /** Reads what a policy gave for its agents. */
  take(agents: readonly number[], decision: ArrayLike<Action>): void {
    const length = typeof decision === "object" ? decision?.length : undefined;
    if (length !== agents.length) {
      const given = length === undefined ? quote(decision) : `a list of ${length}`;
      throw new Error(
        `It must return a list of one ${this.noun} for each agent that it plays (${agents.length}), not ${given}.`,
      );
    }
    for (let at = 0; at < length; at++) this.check(agents[at], decision[at]);
  }

  /** An action that has been read, in its standard form. */
  actionAt(index: number): Action {
    return this.targets[index] ?? this.ids[index];
  }

  /** Takes over what another reader of the same shape has checked. */
  adopt({ ids, targets }: Orders): void {
    for (let index = 0; index < ids.length; index++) {
      this.ids[index] = ids[index];
      this.targets[index] = targets[index];
    }
    this.hasTargets = true;
  }

  private readAimed(index: number, action: unknown): void {
    const env = Math.floor(index / this.shape.agentCount);
    const agent = `agent ${index % this.shape.agentCount}`;
    const simulation = this.simulations[env];
    within(`The ${this.noun} of ${this.part.total > 1 ? `env ${this.part.first + env}, ` : ""}${agent}`, () => {
      const aimed = isPlainObject(action) && simulation.checkTarget !== undefined;
      const id = aimed ? action.action : action;
      if (typeof id !== "number" || !Number.isInteger(id) || id < 0 || id > this.mostId) {
        throw new InputError(
          `${quote(id)} is not ${this.noun === "skill" ? "a skill" : "an action"} id. Give a whole number from 0 to ${this.shape.actions.length - 1}.`,
        );
      }
      this.ids[index] = id;
      this.targets[index] = simulation.checkTarget?.(action as AimedAction);
      this.hasTargets = true;
    });
  }

  private wrongLength(actions: unknown): InputError {
    const length = typeof actions === "object" ? (actions as ArrayLike<Action> | null)?.length : undefined;
    const given = typeof length === "number" ? `${length} of them` : quote(actions);
    const envs = this.simulations.length > 1 ? `, env by env, for ${this.simulations.length} envs` : "";
    const wanted = this.ids.length === 1 ? `1 ${this.noun}` : `${this.ids.length} ${this.noun}s`;
    return new InputError(`A step takes a list of ${wanted}, one for each agent${envs}, not ${given}.`);
  }
}

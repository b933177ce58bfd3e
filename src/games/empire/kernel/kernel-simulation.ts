import type { AimedAction, Arena, Orders, RenderOptions, Simulation } from "../../../core/game.js";
import type { Breakdowns, Readings } from "../../../core/gauges.js";
import type { Hasher } from "../../../core/hash.js";
import type { Picture } from "../../../core/picture.js";
import type { EmpireConfig } from "../config/schema.js";
import type { Rulebook } from "../rules/rulebook.js";
import { EmpireSimulation, type Shared, sharedOf } from "../simulation.js";
import { Ending, Header, SeatField } from "../state/fields.js";
import { offerWorld, type World } from "../state/world.js";
import type { Fitness } from "../stats/fitness.js";
import type { EmpireStats } from "../stats/stats.js";
import { Kernel } from "./kernel.js";

/** Lending costs several steps, so an env that borrows more than once in this many ticks is better off in TypeScript. */
const TICKS_A_LOAN = 8;
const FREE_LOANS = 8;

/** What the simulations of one kernel share. */
interface Common {
  readonly kernel: Kernel;
  readonly shared: Shared;
  /** Resets for them all, and answers questions about a copy of one's state. */
  readonly lent: EmpireSimulation;
  /** The env whose present state `lent` has. */
  borrower: KernelSimulation | undefined;
  /** How many have left the kernel. */
  leavers: number;
}

/**
 * An env that the kernel plays. It moves to the TypeScript rules for good, on the same flat state, as soon as it needs
 * what the kernel lacks: a live `World`, or an aimed action.
 */
class KernelSimulation implements Simulation {
  readonly state: Int32Array;
  private readonly common: Common;
  private readonly env: number;
  private own: EmpireSimulation | undefined;
  private loans = 0;

  constructor(common: Common, env: number) {
    this.state = common.kernel.states[env];
    this.common = common;
    this.env = env;
    this.own = undefined;
    offerWorld(this.state, () => this.world);
  }

  get world(): World {
    return this.leaveKernel().world;
  }

  get presentWorld(): World {
    return this.reader().world;
  }

  get tick(): number {
    return this.state[Header.Tick];
  }

  get over(): boolean {
    return this.state[Header.Ending] !== Ending.None;
  }

  reset(seed: number): void {
    const { own, common } = this;
    if (own !== undefined) {
      own.reset(seed);
      return;
    }
    common.borrower = undefined;
    common.lent.reset(seed);
    this.state.set(common.lent.state);
    this.refresh();
  }

  step(orders: Orders, first: number): void {
    const { common, env } = this;
    const agents = common.shared.rules.agentSeats.length;
    for (let agent = 0; agent < agents && this.own === undefined; agent++) {
      if (orders.targets[first + agent] !== undefined) this.leaveKernel();
      common.kernel.actions[env * agents + agent] = orders.ids[first + agent];
    }
    common.borrower = undefined;
    if (this.own === undefined) common.kernel.exports.step(env);
    else this.own.step(orders, first);
  }

  observe(): void {
    if (this.own === undefined) this.common.kernel.exports.observe(this.env);
    else this.own.observe();
  }

  observeAgent(agent: number): void {
    if (this.own === undefined) this.observe();
    else this.own.observeAgent(agent);
  }

  refresh(): void {
    this.common.borrower = undefined;
    this.loans = 0;
    if (this.own === undefined) this.common.kernel.exports.refresh(this.env);
    else this.own.refresh();
  }

  reconfigure(config: EmpireConfig): void {
    const { lent, kernel, shared } = this.common;
    lent.reconfigure(config);
    kernel.configure(shared.rules);
  }

  checkTarget(action: AimedAction): AimedAction {
    return this.common.lent.checkTarget(action);
  }

  digest(hasher: Hasher): void {
    hasher.add(this.state, 0, this.common.shared.rules.hashedWords);
  }

  isPlaying(agent: number): boolean {
    const { rules } = this.common.shared;
    return this.state[rules.seatAt(rules.agentSeats[agent]) + SeatField.SettlementCount] > 0;
  }

  score(agent: number): number {
    return this.reader().score(agent);
  }

  stats(): EmpireStats {
    return this.reader().stats();
  }

  objectives(agent: number): Fitness {
    return this.reader().objectives(agent);
  }

  gauges(agent: number): Readings {
    return this.reader().gauges(agent);
  }

  breakdowns(agent: number, chosen: readonly number[]): Breakdowns {
    return this.reader().breakdowns(agent, chosen);
  }

  render(options: RenderOptions): string {
    return this.reader().render(options);
  }

  picture(): Picture {
    return this.reader().picture();
  }

  violations(): string[] {
    return this.reader().violations();
  }

  mapText(): string {
    return this.reader().mapText();
  }

  private leaveKernel(): EmpireSimulation {
    if (this.own !== undefined) return this.own;
    this.own = new EmpireSimulation(this.common.shared, this.env, this.state);
    this.own.refresh();
    this.common.leavers++;
    return this.own;
  }

  /** A simulation in TypeScript that has the present state, for one question. */
  private reader(): EmpireSimulation {
    const { common } = this;
    if (this.own !== undefined) return this.own;
    if (common.borrower === this) return common.lent;
    if (++this.loans > FREE_LOANS + this.tick / TICKS_A_LOAN) return this.leaveKernel();
    common.lent.state.set(this.state);
    common.lent.refresh();
    common.borrower = this;
    return common.lent;
  }
}

/** Takes a config with agents, `vector` observations and no expert. */
export function createKernelArena(rules: Rulebook, count: number): Arena {
  const kernel = new Kernel(rules, count);
  const shared = sharedOf(rules, kernel.outputs);
  const common: Common = { kernel, shared, lent: new EmpireSimulation(shared, 0), borrower: undefined, leavers: 0 };
  const simulations = kernel.states.map((_, env) => new KernelSimulation(common, env));
  const agents = rules.agentSeats.length;
  function stepAll(orders: Orders, stepLimit: number): boolean {
    if (common.leavers === 0 && orders.targets.every((target) => target === undefined)) {
      common.borrower = undefined;
      kernel.actions.set(orders.ids);
      return kernel.exports.stepAll(stepLimit) === 1;
    }
    for (let env = 0; env < count; env++) {
      simulations[env].step(orders, env * agents);
      simulations[env].observe();
    }
    return true;
  }
  return { simulations, ...kernel.outputs, stepAll };
}

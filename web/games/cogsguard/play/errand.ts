import type { Place } from "../../../../src/core/policy.js";
import type { Agent } from "../../../../src/games/cogsguard/state/agent.js";
import type { World } from "../../../../src/games/cogsguard/state/world.js";
import { type Act, Gear, Owner } from "../../../../src/games/cogsguard/vocabulary.js";
import { buildingAt, MOVES } from "../tiles.js";
import type { Advice } from "./advice.js";
import { Task } from "./hint.js";
import { bumpObstacle, moveObstacle } from "./obstacles.js";
import { PATIENCE_TICKS, type Steering } from "./walk.js";

/** Follows the hint for as long as it names the same task. The hint is made anew at each tick, so the aim may move. */
export class Errand implements Steering {
  isOver = false;
  trouble: string | undefined;
  private readonly world: World;
  private readonly agent: Agent;
  private readonly advise: () => Advice;
  private advice: Advice;
  private cell: number;
  private progressedAt: number;

  /** `advise` gives the advice of the present tick. */
  constructor(world: World, agent: Agent, advise: () => Advice) {
    this.world = world;
    this.agent = agent;
    this.advise = advise;
    this.advice = advise();
    this.cell = agent.cell;
    this.progressedAt = world.tick;
  }

  get target(): Place {
    return this.advice.target;
  }

  get route(): readonly Place[] {
    return this.advice.path;
  }

  get action(): Act {
    return this.advice.action;
  }

  review(): void {
    const { world, agent } = this;
    const [was, now] = [this.advice, this.advise()];
    const hasActed = MOVES.includes(agent.lastAction);
    const hasBumped = hasActed && agent.cell === this.cell;
    this.advice = now;
    this.cell = agent.cell;
    if (hasActed) this.progressedAt = world.tick;
    if (world.tick - this.progressedAt > PATIENCE_TICKS) this.end(this.whyStill());
    else if (hasBumped && (now.task !== was.task || now.cell !== was.cell)) this.end(undefined);
    else if (now.task === was.task) this.trouble = now.cell === was.cell ? this.trouble : this.whyDropped(was);
    else if (now.task === Task.Heal) this.trouble = "You turned back for your hp.";
    else if (was.task === Task.Heal || was.task === Task.StandBy) this.end(undefined);
    // A purchase and the wait for it are one errand.
    else if (now.cell !== was.cell) this.end(this.whyDropped(was) ?? "The hint has changed.");
  }

  private whyStill(): string {
    const [next] = this.route;
    if (next === undefined) return `Nothing new in ${PATIENCE_TICKS} ticks.`;
    return moveObstacle(this.world, this.agent, next) ?? "The way is blocked.";
  }

  private whyDropped({ task, target, role }: Advice): string | undefined {
    const { world, agent } = this;
    const building = buildingAt(world, target);
    if (building === undefined) return undefined;
    if (task === Task.Equip || task === Task.Load) {
      return bumpObstacle(world, agent, building) && "Teammates spent the stock first.";
    }
    if (task !== Task.Capture) return undefined;
    if (building.owner === (role === Gear.Aligner ? Owner.Neutral : Owner.Clips)) {
      return "That junction is no longer worth the walk.";
    }
    return building.owner === Owner.Clips ? "Clips took that junction." : "A teammate took that junction.";
  }

  private end(trouble: string | undefined): void {
    this.isOver = true;
    this.trouble = trouble;
  }
}

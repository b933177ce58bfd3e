import type { Place } from "../../../../src/core/policy.js";
import { cargoRoom } from "../../../../src/games/cogsguard/rules/inventory.js";
import { planMine } from "../../../../src/games/cogsguard/skills/mining.js";
import { carryOn } from "../../../../src/games/cogsguard/skills/teams.js";
import { hasBumped, planWalk } from "../../../../src/games/cogsguard/skills/walking.js";
import type { Agent } from "../../../../src/games/cogsguard/state/agent.js";
import type { Building } from "../../../../src/games/cogsguard/state/building.js";
import type { World } from "../../../../src/games/cogsguard/state/world.js";
import { Act, Kind, type Owner } from "../../../../src/games/cogsguard/vocabulary.js";
import { buildingAt, kindAt } from "../tiles.js";
import { isInDanger } from "./forecast.js";
import { cellOf, KnownWorld, tileAt } from "./known-world.js";
import { bumpObstacle } from "./obstacles.js";

/** It gives up after this many ticks without a step or a bump. */
export const PATIENCE_TICKS = 60;

/** Steers an agent for some ticks. Call `review` after each tick, and then ask for `action`. */
export interface Steering {
  readonly target: Place;
  /** The tiles still ahead. */
  readonly route: readonly Place[];
  readonly action: Act;
  readonly isOver: boolean;
  /** Why it is waiting, has turned or gave up. */
  readonly trouble: string | undefined;
  review(): void;
}

/** Takes an agent to a tile by the skill `go_to`, or `mine` for an extractor. */
export class Walk implements Steering {
  readonly target: Place;
  action: Act = Act.Noop;
  isOver = false;
  trouble: string | undefined;
  private readonly world: World;
  private readonly agent: Agent;
  private readonly known: KnownWorld;
  private readonly building: Building | undefined;
  private readonly owner: Owner | undefined;
  /** Someone who sets out in spite of the danger is not stopped for it. */
  private readonly mindsHp: boolean;
  private progressedAt: number;

  constructor(world: World, agent: Agent, target: Place) {
    this.world = world;
    this.agent = agent;
    this.target = target;
    this.known = new KnownWorld(world, agent);
    this.building = buildingAt(world, target);
    this.owner = this.building?.kind === Kind.Junction ? this.building.owner : undefined;
    this.mindsHp = !isInDanger(this.known);
    this.progressedAt = world.tick;
    if (kindAt(world, target) === Kind.Wall) this.end("That is solid rock.");
    else this.goOn();
  }

  get route(): Place[] {
    return this.known.member.route.map(tileAt).reverse();
  }

  review(): void {
    const { world, known, building } = this;
    if (this.isOver) return;
    known.update();
    if (known.member.order !== Act.Noop) this.progressedAt = world.tick;
    if (hasBumped(known.member, cellOf(this.target)) && !this.canMineMore()) this.end(undefined);
    else if (this.owner !== undefined && building?.owner !== this.owner) this.end("The junction changed hands first.");
    else if (this.mindsHp && isInDanger(known)) this.end("Any further, and your hp would not last the way back.");
    else this.goOn();
    if (!this.isOver && world.tick - this.progressedAt > PATIENCE_TICKS)
      this.end(this.trouble ?? "The way is blocked.");
  }

  private canMineMore(): boolean {
    const { world, agent, building } = this;
    if (building === undefined || world.rules.extractorOf[building.kind] === undefined) return false;
    return building.left > 0 && building.readyAt <= world.tick && cargoRoom(world.rules, agent) > 0;
  }

  private goOn(): void {
    const { team, member } = this.known;
    if (member.cell === cellOf(this.target)) this.end(undefined);
    else if ((member.canFollow(team.map) && !member.intent.isDone()) || this.findWay()) this.step();
    else this.end("No way leads there.");
  }

  /** If no way leads round the parked teammates, it walks up to one, who may yet move. */
  private findWay(): boolean {
    if (this.startSkill()) return true;
    this.known.ignoreParked();
    return this.startSkill();
  }

  /** An extractor that gives nothing now is walked to all the same, since it may by then. */
  private startSkill(): boolean {
    const { team, member } = this.known;
    const target = cellOf(this.target);
    const mining = this.canMineMore() ? planMine(team, member, { wants: () => true, target }) : undefined;
    const intent = mining ?? planWalk(team, member, target);
    if (intent !== undefined) member.intent = intent;
    return intent !== undefined;
  }

  private step(): void {
    const { world, agent, building } = this;
    this.action = carryOn(this.known.team, this.known.member);
    const { route } = this;
    this.trouble = building !== undefined && route.length === 1 ? bumpObstacle(world, agent, building) : undefined;
    if (building !== undefined && this.trouble !== undefined && !this.isWorthWaiting(building)) this.end(this.trouble);
    else if (kindAt(world, route[0]) === Kind.Agent) this.trouble = "A teammate is in the way.";
  }

  /** A failed bump is free, so it goes on bumping where time or a teammate's deposit may help. */
  private isWorthWaiting(building: Building): boolean {
    const { rules } = this.world;
    if (rules.extractorOf[building.kind] === undefined) return building.kind !== Kind.Junction;
    return building.left > 0 && cargoRoom(rules, this.agent) > 0;
  }

  private end(trouble: string | undefined): void {
    this.isOver = true;
    this.trouble = trouble;
    this.action = Act.Noop;
    this.known.member.route = [];
  }
}

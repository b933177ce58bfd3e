// The skills guess what a walk will cost, since they know little of the map. With all of it known, it can be worked out.
import { NO_CELL } from "../../../../src/games/cogsguard/policies/common/local-grid.js";
import { Ground } from "../../../../src/games/cogsguard/policies/common/memory-map.js";
import type { Changes } from "../../../../src/games/cogsguard/rules/rulebook.js";
import { planRetreat } from "../../../../src/games/cogsguard/skills/safety.js";
import { Member } from "../../../../src/games/cogsguard/skills/team.js";
import type { KnownWorld } from "./known-world.js";

/** The ticks that an agent's hp should have to spare: for it to set out, and for it to go on. */
export const SPARE_TICKS = { settingOut: 20, goingOn: 12 };

type Vitals = Pick<Member, "cell" | "gear" | "hp" | "energy" | "influence">;

/** The agent as it will be after some walks, if the auras stay as they are. The skills can plan on from there. */
export class Forecast extends Member {
  /** From the present. Infinite if the agent runs out of energy for good. */
  ticks = 0;
  /** How near it comes to 0 hp, in ticks of the drain at that place. */
  spareTicks = Number.POSITIVE_INFINITY;
  private readonly known: KnownWorld;

  constructor(known: KnownWorld, from: Vitals = known.member) {
    super();
    this.known = known;
    this.cell = from.cell;
    this.gear = from.gear;
    this.hp = from.hp;
    this.energy = from.energy;
    this.influence = from.influence;
    if (from instanceof Forecast) [this.ticks, this.spareTicks] = [from.ticks, from.spareTicks];
  }

  get isCovered(): boolean {
    return this.known.team.map.friendly[this.cell] > 0;
  }

  /** After a route. If that ends in a building, it is the moment of the bump. */
  after(route: readonly number[]): Forecast {
    const { map, config } = this.known.team;
    const { moveEnergy } = config.agent;
    const next = new Forecast(this.known, this);
    for (let at = route.length - 1; at >= 0; at--) {
      next.rest("energy", moveEnergy);
      if (map.ground[route[at]] === Ground.Building) break;
      next.cell = route[at];
      next.energy -= moveEnergy;
      next.passTick();
    }
    return next;
  }

  /** Stands still until it has an amount. */
  rest(item: "energy" | "influence", amount: number): this {
    while (this[item] < amount && this.ticks < Number.POSITIVE_INFINITY) {
      const before = this[item];
      this.passTick();
      if (this[item] <= before) this.ticks = Number.POSITIVE_INFINITY;
    }
    return this;
  }

  /** The way to the nearest Cogs' aura, if it is outside one and there is a way. */
  wayHome(): number[] | undefined {
    const { aside } = this.known;
    if (this.isCovered || aside.map.depots.length === 0) return undefined;
    return planRetreat(aside, this) && this.route;
  }

  /** The way to a cell. */
  wayTo(goal: number): number[] | undefined {
    const { finder, map } = this.known.aside;
    finder.aim(map, this, [goal]);
    return finder.find((cell) => cell === goal) === NO_CELL ? undefined : finder.routeTo(goal);
  }

  /** Whether it can come this far and get back to an aura, with some ticks of hp to spare. */
  isSafe(spareTicks: number): boolean {
    const way = this.spareTicks > spareTicks ? this.wayHome() : undefined;
    const home = way === undefined ? this : this.after(way);
    return home.ticks < Number.POSITIVE_INFINITY && home.spareTicks > spareTicks;
  }

  /** Clips' auras go last, as in the standard rules. Any other order leaves the agent better off. */
  private passTick(): void {
    const { config, map } = this.known.team;
    const { upkeep, aura } = config;
    const limits = this.known.world.rules.limits[this.gear];
    const apply = (changes: Changes, times: number): void => {
      this.hp = Math.max(0, Math.min(limits.hp, this.hp + times * changes.hp));
      this.energy = Math.max(0, Math.min(limits.energy, this.energy + times * changes.energy));
      this.influence = Math.max(0, Math.min(limits.influence, this.influence + times * changes.influence));
    };
    const [friendly, hostile] = [map.friendly[this.cell], map.hostile[this.cell]];
    apply(friendly > 0 && !upkeep.drainsInAura ? { hp: 0, energy: upkeep.energy, influence: 0 } : upkeep, 1);
    apply(aura.cogs, friendly);
    apply(aura.clips, hostile);
    this.ticks++;
    const drain = -upkeep.hp - hostile * aura.clips.hp;
    if (friendly === 0 && drain > 0) this.spareTicks = Math.min(this.spareTicks, this.hp / drain);
  }
}

/** Whether the agent must turn back now, to reach an aura before its hp runs out. */
export function isInDanger(known: KnownWorld): boolean {
  const now = new Forecast(known);
  const way = now.wayHome();
  return way !== undefined && now.after(way).spareTicks <= SPARE_TICKS.goingOn;
}

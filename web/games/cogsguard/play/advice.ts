import type { Place } from "../../../../src/core/policy.js";
import { NO_CELL } from "../../../../src/games/cogsguard/policies/common/local-grid.js";
import { limitOf } from "../../../../src/games/cogsguard/policies/common/rules.js";
import { cargoRoom } from "../../../../src/games/cogsguard/rules/inventory.js";
import type { Agent } from "../../../../src/games/cogsguard/state/agent.js";
import type { Building } from "../../../../src/games/cogsguard/state/building.js";
import type { World } from "../../../../src/games/cogsguard/state/world.js";
import {
  ELEMENT_NAMES,
  EXTRACTOR_KINDS,
  Gear,
  Item,
  Kind,
  Owner,
  STATION_KINDS,
} from "../../../../src/games/cogsguard/vocabulary.js";
import { buildingAt } from "../tiles.js";
import { gearName } from "../words.js";
import { KnownWorld, tileAt } from "./known-world.js";
import { bumpObstacle, priceAt, shortfall, shortfallText } from "./obstacles.js";

/** About the most ticks that a hint sends anyone on foot. */
const FARTHEST = 150;
const SCRAMBLING_BUDGET = 300;
const LOW_HP = 35;

export interface Advice {
  readonly text: string;
  readonly target?: Place;
}

/** Says what a person might do next to take a junction. */
class Adviser {
  private readonly world: World;
  private readonly agent: Agent;
  private readonly known: KnownWorld;

  constructor(world: World, agent: Agent) {
    this.world = world;
    this.agent = agent;
    this.known = new KnownWorld(world, agent);
    // Ways are judged as for an aligner that sets out from here, so that a junction is in reach before the gear is.
    const { team, member } = this.known;
    member.gear = Gear.Aligner;
    member.influence = team.map.hostile[member.cell] > 0 ? 0 : limitOf(team.config, Gear.Aligner, "influence");
  }

  advise(): Advice {
    const { world, agent } = this;
    if (agent.hp === 0 || (agent.hp < LOW_HP && world.coverage.count(Owner.Cogs, agent.row, agent.column) === 0)) {
      return { text: "Heal in a blue aura. At 0 hp you lose your gear and hearts.", target: this.depot() };
    }
    const { alignHearts, alignInfluence, scrambleHearts } = world.rules.junction;
    const neutral = this.junction(Owner.Neutral, alignInfluence, FARTHEST);
    const clips = this.junction(Owner.Clips, 0, SCRAMBLING_BUDGET);
    if (clips !== undefined && (neutral === undefined || agent.gear === Gear.Scrambler)) {
      const text = "Bump a Clips' junction to make it neutral.";
      return this.prepare(Gear.Scrambler, scrambleHearts) ?? { text, target: clips };
    }
    const text = "Bump a neutral junction to take it.";
    if (neutral !== undefined) return this.prepare(Gear.Aligner, alignHearts) ?? { text, target: neutral };
    return (
      this.prepare(Gear.Aligner, alignHearts) ?? { text: "No junction is in reach. Watch for Clips' next strike." }
    );
  }

  /** What stands between the agent and having some gear and hearts. */
  private prepare(gear: Gear, hearts: number): Advice | undefined {
    if (this.agent.gear !== gear) {
      return this.buy(STATION_KINDS[gear - Gear.Aligner], `Bump the ${gearName(gear)} station to get its gear.`);
    }
    return this.agent.hearts < hearts ? this.buy(Kind.Chest, "Bump a chest to take a heart.") : undefined;
  }

  private buy(kind: Kind, text: string): Advice {
    const { world, agent } = this;
    const target = this.nearest((building) => building.kind === kind);
    const shop = target && buildingAt(world, target);
    const price = shop === undefined ? [] : priceAt(world, agent, shop);
    if (world.stock.canPay(price)) return { text, target };
    const short = `The stock is short of ${shortfallText(world, price)}.`;
    const lacking = shortfall(world, price).flatMap((amount, element) => (amount > 0 ? [element] : []));
    const carriesSome = lacking.some((element) => agent.amount(Item.Oxygen + element) > 0);
    if (carriesSome || cargoRoom(world.rules, agent) === 0) {
      return { text: `${short} Deposit your cargo at the hub or a Cogs' junction.`, target: this.depot() };
    }
    return this.mine(lacking, short) ?? { text: `${short} Wait here for a teammate's deposit.`, target };
  }

  private mine(elements: readonly number[], reason: string): Advice | undefined {
    const { world, agent } = this;
    const target = this.nearest(
      (building) =>
        elements.includes(EXTRACTOR_KINDS.indexOf(building.kind)) &&
        building.left > 0 &&
        bumpObstacle(world, agent, building) === undefined,
    );
    const extractor = target && buildingAt(world, target);
    if (extractor === undefined) return undefined;
    return { text: `${reason} Mine some ${ELEMENT_NAMES[EXTRACTOR_KINDS.indexOf(extractor.kind)]}.`, target };
  }

  private depot(): Place | undefined {
    return this.nearest(({ source, owner }) => source >= 0 && owner === Owner.Cogs);
  }

  private junction(wanted: Owner, leastInfluence: number, budget: number): Place | undefined {
    if (this.world.territory.owned(wanted) === 0) return undefined;
    const isGoal = ({ kind, owner }: Building, influence: number): boolean =>
      kind === Kind.Junction && owner === wanted && influence >= leastInfluence;
    return this.nearest(isGoal, budget);
  }

  /** The soonest building that passes a test, which is also given the influence left on arriving. */
  private nearest(isGoal: (building: Building, influence: number) => boolean, budget = FARTHEST): Place | undefined {
    const { team, member } = this.known;
    const { finder, map } = team;
    finder.begin(map, member);
    for (let cell = finder.next(); cell !== NO_CELL && finder.ticksSearched() <= budget; cell = finder.next()) {
      const building = map.at(cell) && buildingAt(this.world, tileAt(cell));
      if (building !== undefined && isGoal(building, finder.influenceAt(cell))) return tileAt(cell);
    }
    return undefined;
  }
}

export function advise(world: World, agent: Agent): Advice {
  return new Adviser(world, agent).advise();
}

import type { Realm } from "../../../../src/games/empire/skills/command.js";
import { Act, Building, built, UnitKind } from "../../../../src/games/empire/vocabulary.js";
import { settlementsOf } from "../world.js";
import { type Command, command } from "./command.js";
import { scienceRateOf } from "./offers.js";

/** An ordinary action that is repeated whenever it is valid. */
export interface StandingOrder {
  readonly label: string;
  readonly key: string;
  readonly about: string;
  readonly action: Act;
  /** What it would order now, if anything. */
  next(realm: Realm): Command | undefined;
}

/** Trading stops while wood, stone and gold are all above this, which pays for any building. */
const PLENTY = 200;

/** In the order in which they get to spend. */
export const STANDING_ORDERS: readonly StandingOrder[] = [
  {
    label: "Research",
    key: "Shift+R",
    about: "Starts the cheapest tech whenever you have science and the gold.",
    action: Act.ResearchNextTech,
    next: (realm) => (scienceRateOf(realm) > 0 ? command("Research", Act.ResearchNextTech) : undefined),
  },
  {
    label: "Recruit",
    key: "Shift+W",
    about: "Trains warriors for as long as your income covers their upkeep.",
    action: Act.SpawnSoldier,
    next({ seat }) {
      const camp = settlementsOf(seat).find(({ buildings }) => built(buildings, Building.Barracks));
      if (camp === undefined || seat.upkeepOf(seat.army + 1) > seat.lastGoldRate) return undefined;
      return command("Warrior", Act.SpawnSoldier, { settlement: camp.id, choice: UnitKind.Warrior });
    },
  },
  {
    label: "Claim",
    key: "Shift+C",
    about: "Claims the best tile whenever you can pay.",
    action: Act.ExpandTerritory,
    next: () => command("Claim", Act.ExpandTerritory),
  },
  {
    label: "Trade",
    key: "Shift+T",
    about: `Trades food for the scarcest of wood, stone and gold, up to ${PLENTY}.`,
    action: Act.CollectResources,
    next: ({ seat }) =>
      Math.min(seat.wood, seat.stone, seat.gold) < PLENTY ? command("Trade", Act.CollectResources) : undefined,
  },
];

// The skills by id. Stored networks depend on these ids, so they never change.
import { MOST } from "../config/schema.js";
import type { Key } from "../rules/targets.js";
import { TECH_NAMES } from "../rules/techs.js";
import { NONE, STOCK_NAMES, Stock } from "../state/fields.js";
import { Act, BUILDING_NAMES, Building, UnitKind } from "../vocabulary.js";
import { buildAction } from "./command.js";

/** A seat runs one skill of each group at a time. It is asked about one group at a time, in this order. */
export const enum Group {
  Army,
  Production,
  Buildings,
  Research,
  Food,
  Count,
}
export const GROUP_NAMES = ["army", "production", "buildings", "research", "food"] as const;

/** How a skill finds its target when it is given none. */
export const enum Target {
  /** As its action does. */
  Default,
  Claim,
  Site,
  Barracks,
  Capital,
  Colony,
  Front,
  Intruder,
  Stack,
  RivalCapital,
  RivalSettlement,
}

export interface Skill {
  readonly name: string;
  readonly about: string;
  /** NONE for the two that belong to every group. */
  readonly group: Group | typeof NONE;
  readonly action: Act;
  /** The action's `Aim.choice`. */
  readonly choice: number;
  readonly target: Target;
  /** Which kind of tile, kind of site or rival. */
  readonly variant: number;
  readonly keys: readonly Key[];
}

export const WAIT = 0;
export const CANCEL = 1;
export const MOST_RIVALS = MOST.seats - 1;
/** How long a `collect` skill lasts. */
export const COLLECT_TURNS = 10;

/** The three terrains without a deposit, and then the three deposits. */
export const TILE_KINDS = ["plains", "hills", "mountains", "grain", "timber", "ore"] as const;
export const SITE_KINDS = {
  near: "nearest to the capital",
  forward: "that is near both the capital and a rival",
  back: "that is near the capital and far from rivals",
  timber: "with most unowned timber around it, for its distance",
} as const;

const ORDINALS = ["nearest", "second nearest", "third nearest"];
const COMMON_BUILDINGS = BUILDING_NAMES.slice(0, Building.Palace);

function skill(group: Skill["group"], action: Act, name: string, about: string, parts: Partial<Skill> = {}): Skill {
  return { name, about, group, action, choice: NONE, target: Target.Default, variant: 0, keys: [], ...parts };
}

function guard(name: string, about: string, target: Target): Skill {
  return skill(Group.Army, Act.MoveUnitsDefensive, name, about, { target, keys: ["units", "settlement"] });
}

function march(name: string, about: string, target: Target, variant = 0): Skill {
  const keys: Key[] = target === Target.Default || target === Target.Intruder ? ["units"] : ["units", "tile"];
  return skill(Group.Army, Act.MoveUnitsAggressive, name, about, { target, variant, keys });
}

function produce(action: Act, name: string, about: string, target: Target, parts: Partial<Skill> = {}): Skill {
  return skill(Group.Production, action, name, about, { target, keys: ["settlement"], ...parts });
}

function build(choice: Building, prefix: string, place: string, target: Target): Skill {
  const name = BUILDING_NAMES.at(choice);
  // A palace is paid for mostly with production.
  const group = choice === Building.Palace ? Group.Production : Group.Buildings;
  const about = `Saves up for a ${name} in ${place}.`;
  return skill(group, buildAction(choice), `${prefix}_${name}`, about, { choice, target, keys: ["settlement"] });
}

export const CATALOGUE: readonly Skill[] = [
  skill(NONE, Act.Idle, "wait", "Goes on with the skills that are running, and starts none."),
  skill(NONE, Act.Idle, "cancel", "Gives up the purchase that the seat is asked about."),

  guard("guard_capital", "Guards the capital.", Target.Capital),
  guard("guard_front", "Guards whichever settlement is nearest to a rival's soldiers.", Target.Front),
  march("sally", "Marches on the nearest intruder, until none is left.", Target.Intruder),
  march("gather", "Gathers the army where most of it stands.", Target.Stack),
  march("hunt", "Sends each soldier after the rival soldier or settlement nearest to it.", Target.Default),
  ...ORDINALS.flatMap((rival, at) => [
    march(
      `attack_capital_${at + 1}`,
      `Marches on the ${rival} rival's capital, until it falls.`,
      Target.RivalCapital,
      at,
    ),
    march(
      `attack_settlement_${at + 1}`,
      `Marches on the ${rival} rival's settlement that is closest to the army, until it falls.`,
      Target.RivalSettlement,
      at,
    ),
  ]),

  ...TILE_KINDS.map((kind, variant) =>
    produce(Act.ExpandTerritory, `claim_${kind}`, `Saves up for the nearest border tile of ${kind}.`, Target.Claim, {
      variant,
      keys: ["tile"],
    }),
  ),
  ...Object.entries(SITE_KINDS).map(([kind, site], variant) =>
    produce(Act.SpawnSettler, `settle_${kind}`, `Saves up for a settler, bound for the site ${site}.`, Target.Site, {
      variant,
      keys: ["settlement", "tile"],
    }),
  ),
  produce(
    Act.SpawnSoldier,
    "raise_warrior",
    "Saves up for a warrior, in the barracks nearest to the army's goal.",
    Target.Barracks,
    { choice: UnitKind.Warrior },
  ),
  produce(
    Act.SpawnSoldier,
    "raise_archer",
    "Saves up for an archer, in the barracks nearest to the army's goal.",
    Target.Barracks,
    { choice: UnitKind.Archer },
  ),
  produce(Act.UpgradeSettlement, "upgrade_capital", "Saves up for the capital's next stage.", Target.Capital),
  produce(
    Act.UpgradeSettlement,
    "upgrade_colony",
    "Saves up for the next stage of the lowest colony that can rise.",
    Target.Colony,
  ),
  build(Building.Palace, "build", "the capital", Target.Capital),

  ...COMMON_BUILDINGS.map((_, building) => build(building, "build", "the capital", Target.Capital)),
  ...COMMON_BUILDINGS.map((_, building) =>
    build(building, "build_colony", "the oldest colony that can have one", Target.Colony),
  ),
  build(Building.Barracks, "build_front", "the settlement nearest to a rival's", Target.Front),

  ...TECH_NAMES.map((tech, choice) => {
    const name = tech.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
    return skill(Group.Research, Act.ResearchNextTech, `research_${name}`, `Saves up to start the tech ${tech}.`, {
      choice,
    });
  }),

  skill(
    Group.Food,
    Act.SpawnWorker,
    "raise_worker",
    "Saves up for a worker, in the settlement with most land to improve.",
    { target: Target.Colony, keys: ["settlement", "tile"] },
  ),
  ...[Stock.Gold, Stock.Wood, Stock.Stone].map((choice) => {
    const about = `Trades spare food for ${STOCK_NAMES[choice]}, for ${COLLECT_TURNS} turns.`;
    return skill(Group.Food, Act.CollectResources, `collect_${STOCK_NAMES[choice]}`, about, { choice });
  }),
];

/** The ids of each group's skills. */
export const MEMBERS: readonly (readonly number[])[] = GROUP_NAMES.map((_, group) =>
  CATALOGUE.flatMap((each, id) => (each.group === group ? [id] : [])),
);

import type { StatPath, Stats, SummaryLine } from "../../../core/game.js";
import type { Agent } from "../state/agent.js";
import { Tally } from "../state/fields.js";
import type { World } from "../state/world.js";
import { ELEMENT_NAMES, GEAR_NAMES, gearItem, ITEM_NAMES, Item, Owner } from "../vocabulary.js";

type Counts = Record<string, number>;

export type CogsGuardStats = {
  readonly junctions: number;
  readonly cogs: Counts;
  readonly clips: Counts;
  readonly agents: Counts[];
};

export const STOCK_ITEMS = [Item.Oxygen, Item.Carbon, Item.Germanium, Item.Silicon, Item.Heart] as const;

/** How much an agent holds of any item, gear included. */
export function holding(agent: Agent, item: Item): number {
  return item < Item.Aligner ? agent.amount(item) : Number(gearItem(agent.gear) === item);
}

/** How to read each of some counts, so that one can be read without the rest. */
type Readers<From> = Readonly<Record<string, (from: From) => number>>;

function sideReaders(side: Owner): Readers<World> {
  return {
    "aligned.junction": ({ territory }) => territory.owned(side),
    "aligned.junction.held": ({ territory }) => territory.held(side),
    "aligned.junction.gained": ({ territory }) => territory.gained(side),
    "aligned.junction.lost": ({ territory }) => territory.lost(side),
  };
}

function stockReaders(item: (typeof STOCK_ITEMS)[number]): Readers<World> {
  return {
    [`collective.${ITEM_NAMES[item]}.deposited`]: ({ stock }) => stock.deposited(item),
    [`collective.${ITEM_NAMES[item]}.withdrawn`]: ({ stock }) => stock.deposited(item) - stock.amount(item),
  };
}

function itemReaders(name: string, item: Item): Readers<Agent> {
  return {
    [`${name}.gained`]: (agent) => agent.gained(item),
    [`${name}.lost`]: (agent) => agent.gained(item) - holding(agent, item),
  };
}

const SIDES: Readonly<Record<string, Readers<World>>> = {
  cogs: Object.assign(sideReaders(Owner.Cogs), ...STOCK_ITEMS.map(stockReaders)),
  clips: sideReaders(Owner.Clips),
};

const AGENT: Readers<Agent> = Object.assign(
  {
    "junction.aligned_by_agent": (agent) => agent.tally(Tally.Aligned),
    "junction.scrambled_by_agent": (agent) => agent.tally(Tally.Scrambled),
    "action.noop.success": (agent) => agent.tally(Tally.Noops),
    "action.change_vibe.success": (agent) => agent.tally(Tally.Vibes),
    "action.move.success": (agent) => agent.tally(Tally.Moves),
    "action.move.failed": (agent) => agent.tally(Tally.FailedMoves),
  } satisfies Readers<Agent>,
  ...ITEM_NAMES.map(itemReaders),
);

/** A batch reads all counts at every episode's end. Copying a blank is many times faster than adding keys one by one. */
function readAll<From>(readers: Readers<From>): (from: From) => Counts {
  const names = Object.keys(readers);
  const reads = Object.values(readers);
  const blank = Object.fromEntries(names.map((name) => [name, 0]));
  return (from) => {
    const counts = { ...blank };
    for (let at = 0; at < names.length; at++) {
      const count = reads[at](from);
      if (count !== 0) counts[names[at]] = count;
    }
    return counts;
  };
}

const [cogsCounts, clipsCounts, agentCounts] = [readAll(SIDES.cogs), readAll(SIDES.clips), readAll(AGENT)];

export function statsOf(world: World): CogsGuardStats {
  return {
    junctions: world.territory.junctions,
    cogs: cogsCounts(world),
    clips: clipsCounts(world),
    agents: world.agents.map(agentCounts),
  };
}

export function statReader(world: World, [group, key, name]: StatPath): (() => number) | undefined {
  return group === "agents"
    ? AGENT[name]?.bind(null, world.agents[Number(key)])
    : SIDES[group]?.[key]?.bind(null, world);
}

export function summarise(stats: Stats): SummaryLine[] {
  const { junctions, cogs, clips, agents } = stats as CogsGuardStats;
  const team = (name: string): number => agents.reduce((sum, agent) => sum + agent[name], 0);
  const gained = (names: readonly string[]): string =>
    names.map((name) => `${team(`${name}.gained`)} ${name}`).join(", ");
  const neutral = junctions - cogs["aligned.junction"] - clips["aligned.junction"];
  return [
    ["Junctions", `${cogs["aligned.junction"]} Cogs', ${clips["aligned.junction"]} Clips', ${neutral} neutral`],
    [
      "Captures",
      `${team("junction.aligned_by_agent")} aligned, ${team("junction.scrambled_by_agent")} scrambled, ${cogs["aligned.junction.lost"]} lost to Clips`,
    ],
    ["Mined", gained(ELEMENT_NAMES)],
    ["Gear", gained(GEAR_NAMES)],
    ["Hearts", `${team("heart.gained")} taken`],
    ["Moves", `${team("action.move.success")} made, ${team("action.move.failed")} failed`],
  ];
}

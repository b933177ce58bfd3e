// Every scene has a hub and the stations, so that a policy which gives each agent a fixed role can take up its own gear.
import { DRILLS_TITLE, type Drill, type DrillSuite, type Referee } from "../../../core/drills.js";
import type { Simulation } from "../../../core/game.js";
import { sum } from "../../../core/lists.js";
import { counted, listed } from "../../../core/words.js";
import type { CogsGuardSimulation } from "../simulation.js";
import type { Agent } from "../state/agent.js";
import { Tally } from "../state/fields.js";
import type { World } from "../state/world.js";
import { ELEMENT_NAMES, Gear, Item, Kind, Owner } from "../vocabulary.js";
import { scenes } from "./drills-scene.js";

const ALIGNER = { aligner: 1, influence: 20 };
const ELEMENTS = [Item.Oxygen, Item.Carbon, Item.Germanium, Item.Silicon];

function inWorld(referee: (world: World) => Referee): Drill["referee"] {
  return (simulation: Simulation) => referee((simulation as CogsGuardSimulation).world);
}

function total({ agents }: World, count: (agent: Agent) => number): number {
  return sum(agents.map(count));
}

const tally = (world: World, which: Tally): number => total(world, (agent) => agent.tally(which));

/** What a team did that got nowhere. */
function wandering(world: World): string {
  const [made, failed] = [tally(world, Tally.Moves), tally(world, Tally.FailedMoves)];
  if (made + failed === 0) return "never moved";
  return failed > made ? `failed in ${failed} of its ${made + failed} moves` : `made ${counted(made, "move")}`;
}

const way: Drill = {
  name: "way",
  ability: "find the way",
  goal: "Bring 3 agents round the walls to within 2 cells of the hub or a junction",
  rule: "An agent sees 5 cells each way, through walls, but cannot walk through them. Remember the walls, and search for a path.",
  buildsOn: [],
  ticks: 120,
  scene: scenes({
    drawing: `
      #####################
      #.........#.........#
      #.........#...J.....#
      #...###...#.........#
      #.....#...#......A..#
      #.@@@.#...#......X..#
      #.@@@.#...#..&...M..#
      #.@@@@#...#......S..#
      #.....#...#......=..#
      #######...#.........#
      #.........#...J.....#
      #...#######.........#
      #...................#
      #...................#
      #####################`,
    kits: [{ ...ALIGNER, heart: 1 }],
    elements: 10,
    hearts: 5,
  }),
  referee: inWorld((world) => {
    const goals = world.list(Kind.Hub, Kind.Junction);
    const arrived = new Set<Agent>();
    const isThere = (agent: Agent): boolean =>
      goals.some(({ row, column }) => Math.max(Math.abs(row - agent.row), Math.abs(column - agent.column)) <= 2);
    return {
      afterTick() {
        for (const agent of world.agents) if (isThere(agent)) arrived.add(agent);
      },
      verdict: () => ({
        passed: arrived.size >= 3,
        happened: `${wandering(world)}, and brought ${counted(arrived.size, "agent")} round the walls`,
      }),
    };
  }),
};

const gear: Drill = {
  name: "gear",
  ability: "gear up",
  goal: "Have 3 agents in gear at once, with an aligner among them",
  rule: "Walking into a station buys its gear, if the team's stock can pay. Only an aligner takes junctions, and a miner mines ten times as much.",
  buildsOn: [],
  ticks: 100,
  scene: scenes({
    drawing: `
      #####################
      #.C.......J.......O.#
      #...................#
      #...@@@.............#
      #...@@@.&.......A...#
      #...@@@@............#
      #...............M...#
      #.........=.........#
      #...............X...#
      #.J.................#
      #...............S...#
      #.G.......J.......I.#
      #####################`,
    kits: [{}],
    elements: 10,
    hearts: 5,
  }),
  referee: inWorld((world) => {
    let [most, mostWithAligner] = [0, 0];
    return {
      afterTick() {
        const geared = total(world, (agent) => Number(agent.gear !== Gear.None));
        most = Math.max(most, geared);
        if (world.agents.some((agent) => agent.gear === Gear.Aligner))
          mostWithAligner = Math.max(mostWithAligner, geared);
      },
      verdict() {
        const passed = mostWithAligner >= 3;
        if (most === 0) return { passed, happened: `${wandering(world)}, and took no gear` };
        if (mostWithAligner === 0) return { passed, happened: `geared up ${counted(most, "agent")}, but no aligner` };
        return { passed, happened: `had ${counted(mostWithAligner, "agent")} in gear at once, counting an aligner` };
      },
    };
  }),
};

const mine: Drill = {
  name: "mine",
  ability: "mine",
  goal: "Fill an empty stock with 10 of each of the four elements",
  rule: "Walking into an extractor fills an agent's cargo, and walking into the hub puts that in the stock. Gear and hearts take all four elements.",
  buildsOn: [],
  ticks: 200,
  scene: scenes({
    drawing: `
      #####################
      #.C.......J......O..#
      #..C..............O.#
      #...................#
      #.......@@@@@.......#
      #.J.......&.......J.#
      #.......@@@@@.......#
      #...................#
      #......A.X.M.S.=....#
      #.G...............I.#
      #..G......J......I..#
      #####################`,
    kits: [{ miner: 1 }],
    elements: 0,
    hearts: 0,
  }),
  referee: inWorld((world) => ({
    verdict() {
      const mined = sum(ELEMENTS.map((element) => total(world, (agent) => agent.gained(element))));
      const deposits = ELEMENTS.map((element) => world.stock.deposited(element));
      const lacking = ELEMENT_NAMES.flatMap((name, at) => (deposits[at] < 10 ? [`${deposits[at]} ${name}`] : []));
      const passed = lacking.length === 0;
      if (mined === 0) return { passed, happened: `${wandering(world)}, and mined nothing` };
      if (sum(deposits) === 0) return { passed, happened: `mined ${mined} elements, but brought none to the hub` };
      const shortfall = passed ? "" : `, but only ${listed(lacking)}`;
      return { passed, happened: `brought ${sum(deposits)} elements to the hub${shortfall}` };
    },
  })),
};

const hearts: Drill = {
  name: "hearts",
  ability: "make hearts",
  goal: "Make 6 hearts from a full stock, in the hands of aligners or scramblers",
  rule: "Walking into a chest turns 1 of each element in the stock into a heart. Each junction that is aligned or scrambled takes one.",
  buildsOn: [],
  ticks: 100,
  scene: scenes({
    drawing: `
      #####################
      #.J...J...J...J...J.#
      #...................#
      #..@@@..............#
      #..@@@..&...........#
      #..@@@@.............#
      #................=..#
      #.......A.X.M.S.....#
      #...................#
      #.J...J...J...J...J.#
      #####################`,
    kits: [ALIGNER],
    elements: 40,
    hearts: 0,
  }),
  referee: inWorld((world) => {
    const gained = world.agents.map(() => 0);
    let useful = 0;
    return {
      afterTick() {
        for (const [at, agent] of world.agents.entries()) {
          if (agent.gear === Gear.Aligner || agent.gear === Gear.Scrambler)
            useful += agent.gained(Item.Heart) - gained[at];
          gained[at] = agent.gained(Item.Heart);
        }
      },
      verdict() {
        const made = sum(gained);
        const idle = made > useful ? `, ${made - useful} of them for agents that cannot spend one` : "";
        const happened =
          made === 0 ? `${wandering(world)}, and made no heart` : `made ${counted(made, "heart")}${idle}`;
        return { passed: useful >= 6, happened };
      },
    };
  }),
};

const align: Drill = {
  name: "align",
  ability: "align junctions",
  goal: "Align all 4 neutral junctions, with aligners that hold hearts",
  rule: "An aligner that walks into a neutral junction takes it for a heart. It needs influence, which it gets within 10 cells of the hub or of a Cogs' junction.",
  buildsOn: [],
  ticks: 100,
  scene: scenes({
    drawing: `
      #####################
      #..J................#
      #.................J.#
      #.......@@@@@.......#
      #.........&.........#
      #.......@@@@@.......#
      #...................#
      #......A.X.M.S.=....#
      #.J.................#
      #................J..#
      #####################`,
    kits: [{ ...ALIGNER, heart: 2 }],
    elements: 10,
    hearts: 5,
  }),
  referee: inWorld((world) => ({
    verdict() {
      const held = world.territory.owned(Owner.Cogs);
      const happened =
        held === 0 ? `${wandering(world)}, and aligned no junction` : `aligned ${held} of the 4 junctions`;
      return { passed: held === 4, happened };
    },
  })),
};

const scramble: Drill = {
  name: "scramble",
  ability: "scramble, then align",
  goal: "Take both of the Clips' junctions for the Cogs",
  rule: "A scrambler that walks into a Clips' junction makes it neutral for a heart. An aligner can take it once no Clips' junction is left within 10 cells, since those drain its influence.",
  buildsOn: ["align"],
  ticks: 120,
  scene: scenes({
    drawing: `
      #########################
      #.......................#
      #..A..@@@..........K....#
      #..X..@@@...............#
      #..M..@@@@.&............#
      #..S....................#
      #..=.................K..#
      #.......................#
      #########################`,
    kits: [
      { scrambler: 1, heart: 2 },
      { ...ALIGNER, heart: 2 },
    ],
    elements: 10,
    hearts: 5,
  }),
  referee: inWorld((world) => ({
    verdict() {
      const [scrambled, held] = [tally(world, Tally.Scrambled), world.territory.owned(Owner.Cogs)];
      const happened =
        scrambled === 0
          ? `${wandering(world)}, and scrambled no junction`
          : `scrambled ${scrambled} of the 2 junctions, and aligned ${held || "none"}`;
      return { passed: held === 2, happened };
    },
  })),
};

export const DRILLS: DrillSuite = { ...DRILLS_TITLE, version: 1, drills: [way, gear, mine, hearts, align, scramble] };

// Random play soon buys whatever it can afford, so each peaceful drill asks for something that takes saving up.
import { DRILLS_TITLE, type Drill, type DrillSuite, type Referee, type Verdict } from "../../../core/drills.js";
import { counted, listed } from "../../../core/words.js";
import { TECH_NAMES } from "../rules/techs.js";
import { NONE, Result, Tally } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import { type World, worldOf } from "../state/world.js";
import { isMilitary, Stage, UnitKind } from "../vocabulary.js";
import { FRONT, FULL_REALM, WIDE_REALM, YOUNG_REALM } from "./drills-drawings.js";
import { scenes } from "./drills-scene.js";

/** A rival whose capital is too strong for a quick war to be the better plan. */
const WALLED = { stage: "empire" } as const;
/** Nobody needs an army against it. It is an agent, since keys that stilled a CPU would also still one that is the policy. */
const IDLE_RIVAL = { spec: "noop", count: 1 };

function forSeat(referee: (seat: Seat, world: World) => Referee): Drill["referee"] {
  return ({ state }) => {
    const world = worldOf(state);
    return referee(world.seats[0], world);
  };
}

const wonOtherwise = (happened: string): Verdict => ({ passed: false, wonOtherwise: true, happened });

const raised = (seat: Seat, kind: UnitKind): number => seat.tally(Tally.Raised + kind);

/** Says what a seat has done with its production since this call. */
function spending(seat: Seat): () => string {
  const start = seat.tiles;
  const some = (count: number, noun: string): string[] => (count > 0 ? [counted(count, noun)] : []);
  return () => {
    const gains = [
      ...some(seat.tiles - start, "tile"),
      ...some(raised(seat, UnitKind.Warrior) + raised(seat, UnitKind.Archer), "soldier"),
      ...some(raised(seat, UnitKind.Settler), "settler"),
    ];
    return gains.length === 0 ? `left ${seat.production} production unspent` : `got ${listed(gains)}`;
  };
}

const settle: Drill = {
  name: "settle",
  ability: "settle",
  goal: "Found a second settlement",
  rule: "spawn_settler needs a population above 5, and 100 each of food and production, so save up. The settler finds a site by itself.",
  buildsOn: [],
  ticks: 90,
  scene: scenes(YOUNG_REALM, ({ between }) => ({
    own: {
      stage: "village",
      population: between(6, 8),
      buildings: ["granary"],
      production: between(0, 40),
      food: between(0, 60),
    },
  })),
  referee: forSeat((seat) => {
    const spent = spending(seat);
    return {
      verdict() {
        const founded = seat.tally(Tally.Founded);
        if (founded > 0) return { passed: true, happened: `founded ${counted(founded, "settlement")}` };
        const lack = raised(seat, UnitKind.Settler) > 0 ? "founded nothing in time" : "raised no settler";
        return { passed: false, happened: `${spent()}, and ${lack}` };
      },
    };
  }),
};

const grow: Drill = {
  name: "grow",
  ability: "grow a settlement",
  goal: "Raise a Hut that has a granary to a Village",
  rule: "upgrade_settlement makes such a Hut a Village for 100 production, so save up. A Village holds more people and yields more.",
  buildsOn: [],
  ticks: 105,
  scene: scenes(YOUNG_REALM, ({ between }) => ({
    own: { population: 5, buildings: ["granary"], production: between(20, 50), food: 0, wood: 0, stone: 0 },
    rival: WALLED,
  })),
  referee: forSeat((seat) => {
    const spent = spending(seat);
    return {
      verdict() {
        if (seat.tally(Tally.HighestStage) > Stage.Hut) return { passed: true, happened: "raised a Hut to a Village" };
        const isUnderWay = seat.settlements.some(({ upgradeTurns }) => upgradeTurns > 0);
        const lack = isUnderWay ? "began an upgrade too late to finish it" : "began no upgrade";
        return { passed: false, happened: `${spent()}, and ${lack}` };
      },
    };
  }),
};

const expand: Drill = {
  name: "expand",
  ability: "expand to a win",
  goal: "Gain the last 3 tiles of a win by domination",
  rule: "75% of the map wins. expand_territory costs 5 production, and 3 more for each tile owned, so cheaper things must wait.",
  buildsOn: ["settle", "grow"],
  ticks: 285,
  others: IDLE_RIVAL,
  scene: scenes(WIDE_REALM, ({ between }) => ({
    own: { population: 5, buildings: ["barracks"], production: between(200, 260), wood: 0, gold: 0 },
    rival: WALLED,
    agents: 2,
  })),
  referee: forSeat((seat, world) => {
    const [start, spent] = [seat.tiles, spending(seat)];
    return {
      verdict() {
        // A conquest brings the rival's tiles too.
        if (!world.seats[1].alive) return wonOtherwise("won by conquest, and not by claiming land");
        const lack = start + 3 - seat.tiles;
        const end = lack > 0 ? `ended ${counted(lack, "tile")} short` : "won";
        return { passed: lack <= 0, happened: `${spent()}, and ${end}` };
      },
    };
  }),
};

const research: Drill = {
  name: "research",
  ability: "research to a win",
  goal: "Unlock the last tech of a win by technology",
  rule: "19 techs win. research_next_tech starts one for gold (450 here), and libraries finish it. Each soldier past the third costs 5 gold a turn.",
  buildsOn: [],
  ticks: 180,
  others: IDLE_RIVAL,
  scene: scenes(FULL_REALM, ({ at, between }) => ({
    own: {
      stage: "town",
      population: 5,
      buildings: ["granary", "barracks", "marketplace", "temple", "library"],
      techs: TECH_NAMES.filter((tech) => tech !== "banking" && tech !== "education"),
      gold: between(100, 140),
      production: 300,
      food: 0,
      wood: 0,
      stone: 0,
      settlements: ["A", "B", "C"].map((letter) => ({ tile: at(letter), buildings: ["library"] })),
      units: [{ kind: "warrior", count: 3 }],
    },
    rival: { ...WALLED, buildings: ["barracks"], gold: 3000, units: [{ kind: "warrior", count: 6 }] },
    agents: 2,
  })),
  referee: forSeat((seat) => {
    const { techs } = seat;
    let mostGold = 0;
    return {
      afterTick() {
        mostGold = Math.max(mostGold, seat.gold);
      },
      verdict() {
        if (seat.techs !== techs) return { passed: true, happened: "unlocked the tech, and won" };
        if (seat.result === Result.Won) return wonOtherwise("won the game without the tech");
        if (seat.researching !== NONE) return { passed: false, happened: "started a tech too late to unlock it" };
        const army = counted(seat.army, "soldier");
        return { passed: false, happened: `started no tech, had at most ${mostGold} gold, and ended with ${army}` };
      },
    };
  }),
};

const defend: Drill = {
  name: "defend",
  ability: "defend",
  goal: "Keep the capital standing while an army attacks it",
  rule: "spawn_soldier raises a soldier at a barracks. Soldiers in a settlement suffer less and heal faster, and a seat without its capital is out.",
  buildsOn: [],
  ticks: 150,
  scene: scenes(FRONT, ({ at, between }) => ({
    // The rival attacks at once, whatever its temper, and never falls back.
    difficulty: "hard",
    cpu: { hard: { warTick: 0, odds: 0 }, scholarDelay: 0, attackArmy: 1, retreatArmy: 1 },
    own: {
      stage: "village",
      population: 10,
      buildings: ["granary", "barracks", "marketplace"],
      production: between(200, 250),
      gold: 1000,
      food: 200,
      wood: 100,
    },
    rival: {
      production: 0,
      gold: 2000,
      units: [
        { kind: "warrior", tile: at("A"), count: 9 },
        { kind: "archer", tile: at("B"), count: between(2, 3) },
      ],
    },
  })),
  referee: forSeat((seat, world) => ({
    verdict() {
      const soldiers = counted(raised(seat, UnitKind.Warrior) + raised(seat, UnitKind.Archer), "soldier");
      const end = seat.alive ? "held the capital" : `lost the capital at tick ${world.tick}`;
      return {
        passed: seat.alive,
        happened: `raised ${soldiers}, killed ${counted(seat.tally(Tally.Kills), "unit")}, and ${end}`,
      };
    },
  })),
};

const besiege: Drill = {
  name: "besiege",
  ability: "besiege",
  goal: "Take the rival's capital with a far stronger army",
  rule: "move_units_aggressive sends the army out, and it keeps that order until it gets another. A settlement heals in each turn without a strike.",
  buildsOn: [],
  ticks: 75,
  scene: scenes(FRONT, ({ between }) => ({
    own: {
      stage: "village",
      population: 10,
      buildings: ["granary", "barracks", "marketplace"],
      gold: 3000,
      units: [
        { kind: "warrior", count: between(10, 12) },
        { kind: "archer", count: between(4, 6) },
      ],
    },
    rival: {
      stage: "city",
      population: 8,
      buildings: ["granary"],
      wood: 0,
      stone: 0,
      units: [{ kind: "warrior", count: 2 }],
    },
  })),
  referee: forSeat((seat, world) => {
    const rival = world.seats[1];
    const { tile } = rival.capital;
    let [nearest, damage] = [Number.POSITIVE_INFINITY, 0];
    return {
      afterTick() {
        for (const unit of seat.units.slice(0, seat.unitCount)) {
          if (isMilitary(unit.kind)) nearest = Math.min(nearest, world.board.distance(unit.tile, tile));
        }
        damage = Math.max(damage, rival.capital.damage);
      },
      verdict() {
        if (!rival.alive) return { passed: true, happened: `took the capital at tick ${world.tick}` };
        const happened =
          damage > 0
            ? `did ${damage} damage to the capital, but did not take it`
            : `brought no soldier nearer to the capital than ${counted(nearest, "tile")}`;
        return { passed: false, happened };
      },
    };
  }),
};

export const DRILLS: DrillSuite = {
  ...DRILLS_TITLE,
  version: 1,
  drills: [settle, grow, expand, research, defend, besiege],
};

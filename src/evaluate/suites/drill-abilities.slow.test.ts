// Shows that each drill measures its ability, and no other.
import { describe, expect, it } from "vitest";
import { ATTEMPTS, type Drill, type DrillSuite, PASS_MARK } from "../../core/drills.js";
import type { Game } from "../../core/game.js";
import { DRILLS as COGSGUARD } from "../../games/cogsguard/suites/drills.js";
import { Kind, Owner, Sight } from "../../games/cogsguard/vocabulary.js";
import { worldOf } from "../../games/empire/state/world.js";
import { DRILLS as EMPIRE } from "../../games/empire/suites/drills.js";
import { Act } from "../../games/empire/vocabulary.js";
import { findGame } from "../../games/registry.js";
import { type Env, make } from "../../runtime/env.js";
import { Episode } from "../../runtime/episode.js";
import type { PolicyChoice } from "../../runtime/policy-spec.js";
import { planDrills } from "./drill-plan.js";

interface Player {
  readonly policy: PolicyChoice;
  /** Takes an ability away before each step. */
  readonly handicap?: (env: Env) => void;
  /** Moves the seeds away from the suite's own. */
  readonly shift?: number;
  onStep?(env: Env, attempt: number): void;
}

function goodAttempts(game: Game, suite: DrillSuite, drill: Drill, player: Player): number {
  const { policy, handicap, shift = 0, onStep } = player;
  const { scenarios, seeds } = planDrills({ game, suite, policies: ["noop"] });
  const first = suite.drills.indexOf(drill) * ATTEMPTS;
  return scenarios.slice(first, first + ATTEMPTS).filter(({ config, stepLimit }, attempt) => {
    const env = make(game, config, { stepLimit });
    const lineup = drill.others ? [policy, drill.others.spec] : policy;
    const episode = new Episode(env, { policy: lineup, seed: seeds[first + attempt] + shift });
    const referee = drill.referee(env.simulation);
    while (!episode.done) {
      handicap?.(env);
      void episode.step();
      referee.afterTick?.();
      onStep?.(env, attempt);
    }
    return referee.verdict().passed;
  }).length;
}

function failedBy(game: Game, suite: DrillSuite, player: Player): string[] {
  return suite.drills.filter((drill) => goodAttempts(game, suite, drill, player) < PASS_MARK).map(({ name }) => name);
}

const CELL_BYTES = 4;

/** Makes some cells of every agent's window look like another kind. */
function disguise(isHidden: (kind: number, owner: number) => boolean, as = Kind.Wall): (env: Env) => void {
  return ({ observations, agentCount, shape }) => {
    for (let agent = 0; agent < agentCount; agent++) {
      for (let cell = 0; cell < Sight.Cells; cell++) {
        const at = agent * shape.observation.size + cell * CELL_BYTES;
        if (isHidden(observations[at], observations[at + 1])) observations.set([as, 0, 0, 0], at);
      }
    }
  };
}

const hide = (...kinds: Kind[]): ((env: Env) => void) => disguise((kind) => kinds.includes(kind));

/** Keeps an action cooling down for ever, so that the policy makes the best of the others. */
function withhold(action: Act): (env: Env) => void {
  return ({ simulation, tick }) => {
    if (tick > 0) return;
    worldOf(simulation.state).seats[0].setReadyAt(action, 2 ** 20);
    simulation.refresh();
    simulation.observe();
  };
}

const GAMES = [
  {
    name: "cogsguard",
    suite: COGSGUARD,
    competent: "marshal",
    handicaps: {
      way: disguise((kind) => kind === Kind.Wall, Kind.Empty),
      gear: hide(Kind.AlignerStation, Kind.MinerStation, Kind.ScoutStation, Kind.ScramblerStation),
      mine: hide(Kind.OxygenExtractor, Kind.CarbonExtractor, Kind.GermaniumExtractor, Kind.SiliconExtractor),
      hearts: hide(Kind.Chest),
      align: disguise((kind, owner) => kind === Kind.Junction && owner === Owner.Neutral),
      scramble: disguise((kind, owner) => kind === Kind.Junction && owner === Owner.Clips),
    } as Record<string, Player["handicap"]>,
  },
  {
    name: "empire",
    suite: EMPIRE,
    competent: "marshal?budget=25",
    handicaps: {
      settle: withhold(Act.SpawnSettler),
      grow: withhold(Act.UpgradeSettlement),
      expand: withhold(Act.ExpandTerritory),
      research: withhold(Act.ResearchNextTech),
      defend: withhold(Act.SpawnSoldier),
      besiege: withhold(Act.MoveUnitsAggressive),
    } as Record<string, Player["handicap"]>,
  },
];

describe.each(GAMES)("the drills of $name", ({ name, suite, competent, handicaps }) => {
  const game = findGame(name);
  const names = suite.drills.map((drill) => drill.name);

  it(`are all passed by ${competent}`, () => {
    expect(failedBy(game, suite, { policy: competent })).toEqual([]);
  });

  it.each(suite.drills)("fail a policy that cannot $ability at $name, and at those that build on it", (drill) => {
    const expected = suite.drills.filter((other) => other === drill || other.buildsOn.includes(drill.name));
    const player = { policy: competent, handicap: handicaps[drill.name] };
    expect(failedBy(game, suite, player)).toEqual(expected.map((other) => other.name));
  });

  it("are all failed by noop", () => {
    expect(failedBy(game, suite, { policy: "noop" })).toEqual(names);
  });

  it.each([0, 100])("are all failed by random, on seeds moved by %i", (shift) => {
    expect(failedBy(game, suite, { policy: "random", shift })).toEqual(names);
  });
});

it("Empire's idle rivals do not still the easy CPU when it is the policy", () => {
  const research = EMPIRE.drills.filter(({ name }) => name === "research")[0];
  expect(goodAttempts(findGame("empire"), EMPIRE, research, { policy: "easy" })).toBeGreaterThanOrEqual(PASS_MARK);
});

// Empire's actions aim themselves and cost nothing when they are refused, so there the right ones pass without a look.
describe("a fixed list of moves", () => {
  const [game, suite] = [findGame("cogsguard"), COGSGUARD];

  it.each(suite.drills)("fails CogsGuard's $name, though it made one good attempt", (drill) => {
    const moves: number[][] = [];
    const onStep: Player["onStep"] = (env, attempt) => void (attempt === 0 && moves.push([...env.orders.ids]));
    goodAttempts(game, suite, drill, { policy: "marshal", onStep });
    const create = () => {
      let tick = 0;
      return { act: () => moves[tick++] ?? moves[0].map(() => 0) };
    };
    const policy = { name: "fixed", about: "Plays a list of moves.", create };
    const good = goodAttempts(game, suite, drill, { policy });
    expect(good).toBeGreaterThan(0);
    expect(good).toBeLessThan(PASS_MARK);
  });
});

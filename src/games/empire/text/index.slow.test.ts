import { countTokens } from "gpt-tokenizer";
import { describe, expect, it } from "vitest";
import { mean } from "../../../core/lists.js";
import { Random } from "../../../core/random.js";
import { make } from "../../../runtime/env.js";
import { makeText } from "../../../runtime/text/text-env.js";
import { Order, Tally } from "../state/fields.js";
import { type World, worldOf } from "../state/world.js";
import { Act, Building, isMilitary, withBuilding } from "../vocabulary.js";
import { COMMANDS } from "./commands.js";
import { text } from "./index.js";
import { answer } from "./reader.js";
import { randomCommands } from "./testing/random-commands.js";
import { TextGame } from "./testing/text-game.js";

/** Plays Blue through a controller of its own, and calls `atQuestion` before each answer. */
function play(config: object, seed: number, atQuestion: (describe: () => string, world: World) => void) {
  const env = make("empire", { difficulty: "hard", ...config });
  env.reset(seed);
  const { state } = env.simulation;
  const seat = text.create({ config: worldOf(state).config, agents: [0], random: new Random(), state });
  while (!env.terminated) {
    seat.observe([], []);
    if (seat.isDue()) {
      atQuestion(() => seat.describe(), worldOf(state));
      for (const [name, ...words] of answer(seat.describe())
        .split("\n")
        .map((line) => line.split(" ")))
        seat.give(name, words);
      seat.resume();
    }
    env.step([seat.act()[0]]);
  }
  return env;
}

function scramble(world: World, random: Random): void {
  world.random.seed(random.below(1000), 0);
  for (const rival of world.seats.slice(1).filter(({ alive }) => alive)) {
    for (let stock = 0; stock < 5; stock++) rival.setStock(stock, random.below(3000));
    rival.memory.fill(random.below(3));
    rival.researching = random.below(20);
    rival.science = rival.culture = rival.cultureMeter = random.below(50);
    for (const settlement of rival.settlements.slice(0, rival.settlementCount)) {
      settlement.population = 1 + random.below(5);
      settlement.upgradeTurns = random.below(5);
      // Barracks add health, of which a damaged settlement shows a share.
      const building = random.below(Building.Count);
      if (settlement.damage === 0) settlement.buildings = withBuilding(settlement.buildings, building);
    }
    for (const unit of rival.units.slice(0, rival.unitCount)) {
      const order = isMilitary(unit.kind) && unit.order !== Order.Guard ? Order.March : Order.Guard;
      unit.setOrder(order, random.below(world.board.tileCount));
    }
  }
}

describe("what a seat cannot see", () => {
  it("changes nothing in a prompt", () => {
    const random = new Random().seed(1, 0);
    let prompts = 0;
    play({ size: "medium" }, 1, (describe, world) => {
      const [before, words] = [describe(), world.words.slice()];
      scramble(world, random);
      world.refresh();
      expect(describe()).toBe(before);
      world.words.set(words);
      world.refresh();
      prompts += Number(before.includes("Rival soldiers:"));
    });
    expect(prompts).toBeGreaterThan(10);
  });

  it("changes neither its news nor when it is asked", () => {
    const promptsAgainst = (tech: string, building: Act, stock: number): string[] => {
      const orange = { gold: stock, wood: stock, stone: stock, buildings: ["marketplace", "library"] };
      const game = new TextGame({}, orange, { techs: { [tech]: { base: 10 } } });
      const prompts: string[] = [];
      for (const action of [building, { action: Act.ResearchNextTech, tech }, ...Array(60).fill(0)]) {
        if (game.dialogue.isDue) {
          prompts.push(game.prompt.split("Prices:")[0]);
          game.say("claim");
        }
        game.tick(action);
      }
      expect(prompts.at(-1)).toContain("the best has 1 tech");
      return prompts;
    };
    expect(promptsAgainst("agriculture", Act.BuildGranary, 500)).toEqual(
      promptsAgainst("masonry", Act.BuildBarracks, 900),
    );
  });
});

it("changes no hash by being asked", async () => {
  const askAgain = (describe: () => string): void => expect(describe()).toBe(describe());
  expect(play({ maxSteps: 300 }, 2, askAgain).hash()).toBe(play({ maxSteps: 300 }, 2, () => {}).hash());
  const silent = make("empire", { maxSteps: 300 });
  const asked = makeText("empire", { maxSteps: 300 });
  while (!silent.terminated) silent.step([0]);
  while (!asked.terminated) await asked.step("");
  expect(asked.hash()).toBe(silent.hash());
});

it("comes to an end on any lines, and takes no invalid action", async () => {
  const random = new Random().seed(3, 0);
  const words = `always all capital front intruders Orange Blue Colddale Larkdale granary barracks palace archer settler
    workers timber forward wood food tactics agriculture 0 1 2 3 -1 2.5 1e9 3,6 2,6 6,6 99,99 1, (4,5) #2 __proto__ é 🙂 \0 s`.split(
    /\s+/,
  );
  const draw = <Item>(items: readonly Item[]): Item => items[random.below(items.length)];
  const line = (): string =>
    [draw(COMMANDS).name, ...Array.from({ length: random.below(4) }, () => draw(words))].join(" ");
  const blue = {
    production: 3000,
    gold: 3000,
    wood: 900,
    stone: 900,
    population: 7,
    buildings: ["granary", "barracks"],
  };
  const env = makeText("empire", { difficulty: "hard", maxSteps: 600, start: { seats: [blue] } });
  while (!env.terminated) {
    await env.step([randomCommands(env.observation, random), ...Array.from({ length: 12 }, line)].join("\n"));
    expect([env.observation, ...env.refusals].join()).not.toMatch(/undefined|NaN|Infinity/);
  }
  const [seat] = worldOf(env.env.simulation.state).seats;
  expect(seat.tally(Tally.Actions)).toBeGreaterThan(50);
  expect(seat.tally(Tally.InvalidActions)).toBe(0);
});

it.each(["small", "large"])("is enough to beat hard on the %s map, within the budgets", async (size) => {
  const env = makeText("empire", { size, difficulty: "hard" });
  const tokensOf = (words: string): number => Math.max(countTokens(words), words.length / 4);
  const tokens: number[] = [];
  while (!env.terminated) {
    tokens.push(tokensOf(env.observation));
    await env.step(answer(env.observation));
    expect(env.refusals).toEqual([]);
  }
  expect(env.score()).toBe(1);
  expect(tokens.length).toBeLessThan(150);
  expect(mean(tokens)).toBeLessThan(1200);
  expect(tokensOf(env.rules)).toBeLessThan(2000);
});

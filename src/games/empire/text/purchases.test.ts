import { describe, expect, it } from "vitest";
import { Tally } from "../state/fields.js";
import { Act } from "../vocabulary.js";
import { TextGame } from "./testing/text-game.js";

const RICH = { food: 3000, production: 3000, gold: 3000, wood: 3000, stone: 3000 };
const queueOf = ({ prompt }: TextGame) => prompt.match(/^#\d.*/gm) ?? [];

describe("purchases", () => {
  it("are not made without commands", () => {
    expect(new TextGame(RICH).turns(20).blue.tally(Tally.Actions)).toBe(0);
  });

  it("are made as often as their count, and may follow what they need", () => {
    const game = new TextGame({ ...RICH, buildings: ["marketplace", "library"] }, {}, { research: { science: 1 } });
    const lines = ["build barracks", "train 3 archers", "build granary", "upgrade", "claim 5"];
    expect(game.say(...lines, "research agriculture", "research pottery")).toEqual([]);
    const { blue } = game.turns(45);
    expect([blue.unitCounts.archers, blue.tiles, blue.capital.stage, blue.techCount]).toEqual([3, 6, 1, 2]);
    expect(queueOf(game)).toEqual([]);
    expect(blue.tally(Tally.InvalidActions)).toBe(0);
  });

  it("leave what an earlier one is saving, and those that repeat come last", () => {
    const game = new TextGame({ production: 40, buildings: ["barracks"] });
    game.say("claim always", "train warrior", "claim always");
    expect(queueOf(game)).toEqual([
      "#2 train warrior. Needs 10 more production.",
      "#3 claim always. Earlier orders need the production.",
    ]);
    while (game.blue.army === 0) game.tick();
    expect(game.blue.tiles).toBe(1);
    expect(game.turns(15).blue.tiles).toBeGreaterThan(3);
  });

  it("trade for what the queue lacks", () => {
    const game = new TextGame({ food: 50, wood: 30, stone: 0 });
    game.say("build granary", "trade");
    expect(game.turns(1).prompt).toContain("Blue builds a granary in Colddale");
  });

  it("are reported when they fail", () => {
    const game = new TextGame({ production: 0 }, { tiles: [[4, 6]] });
    game.say("claim 3,6");
    game.tick({ action: Act.ExpandTerritory, tile: [3, 6] });
    expect(game.prompt).toContain("Order #1 (claim 3,6) is dropped: That tile is already owned.");
    expect(queueOf(game)).toEqual([]);
  });

  it("are cancelled by number or by their words", () => {
    const game = new TextGame({ production: 0, food: 0 });
    game.say("claim", "claim 3,6", "train worker", "trade wood 2", "trade stone", "research");
    expect(game.say("cancel #1, #6", "cancel workers", "cancel trade wood")).toEqual([]);
    expect(queueOf(game).map((line) => line.split(".")[0])).toEqual(["#2 claim 3,6", "#5 trade stone"]);
    expect(game.say("cancel 2 9")[0]).toContain("#2, #5 or all");
    expect(game.say("cancel all", "cancel all")).toEqual([]);
    expect(queueOf(game)).toEqual([]);
  });

  it.each([
    ["CLAIM (3, 6)", "claim 3,6"],
    ["claim 3 6", "claim 3,6"],
    ["claim 3,6 1", "claim 3,6"],
    ["claim 2 best tiles", "claim x2"],
    ["build a Granary in the capital", "build granary Colddale"],
    ["build granaries, colddale 2,6", "build granary Colddale"],
    ["train Workers x2", "train worker x2"],
    ["research Bronze_Working", "research bronze working"],
    ["research bronzeWorking", "research bronze working"],
    ["trade food for wood", "trade wood"],
  ])("take %s", (line, order) => {
    const game = new TextGame();
    expect(game.say(line)).toEqual([]);
    expect(queueOf(game)[0]).toContain(`#1 ${order}.`);
  });

  it.each([
    ["claim 40,2", "off the map"],
    ["claim 6,6", "does not border your land"],
    ["claim 0", "not a whole number from 1"],
    ["claim 3,6 always", "only once"],
    ["build", "Name a building: granary,"],
    ["build granery", 'Did you mean "granary"?'],
    ["build granary barracks", "its own line"],
    ["build granary Larkdale", "Choose from: Colddale"],
    ["build granary Colddale 3,6", "not on that tile"],
    ["build warrior", "Use train"],
    ["build temple", "Needs a granary"],
    ["train warrior", "Needs a barracks"],
    ["settle", "build a granary"],
    ["settle 3,6", "4 or more from every settlement"],
    ["upgrade Colddale to Village", "Needs a granary"],
    ["research code of laws", "Needs Writing"],
    ["trade 50 food for wood", "how many trades"],
    ["trade wood for food", "always sells food"],
    ["cancel 1", "The queue is empty"],
  ])("refuse %s, and change nothing", (line, reason) => {
    const game = new TextGame();
    const before = game.prompt;
    expect(game.say(line)).toEqual([expect.stringContaining(reason)]);
    expect(game.prompt.endsWith(before)).toBe(true);
  });

  it.each([
    ["train warrior", "buildings", "build barracks"],
    ["research code of laws", "techs", "research writing"],
  ])("refuse %s with a remedy that works", (line, missing, remedy) => {
    const game = new TextGame();
    expect(game.say(line)[0]).toContain(`Order the missing ${missing} first`);
    expect(game.say(remedy, line)).toEqual([]);
  });

  it("say so when research has no science to go on with", () => {
    const game = new TextGame({ ...RICH, buildings: ["marketplace"] });
    game.say("research agriculture");
    expect(game.turns(2).prompt).toContain("It is stalled without science: build a library.");
    game.say("build library");
    expect(game.turns(5).prompt).toMatch(/Researching agriculture \([1-9]\d*\/\d+\)\.\n/);
  });

  it("are refused twice over, and past the queue's length", () => {
    const game = new TextGame();
    expect(game.say("build granary", "build granary capital")[0]).toContain("already queued");
    expect(game.say(...Array(20).fill("claim"))).toEqual([expect.stringContaining("20 orders at most")]);
  });
});

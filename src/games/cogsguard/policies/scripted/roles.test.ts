import { describe, expect, it } from "vitest";
import { gap, scene } from "../../testing/scene.js";
import { Act } from "../../vocabulary.js";
import { aim, Drive, drive } from "./testing/drive.js";

const NO_STOCK = { oxygen: 0, carbon: 0, germanium: 0, silicon: 0, heart: 0 };
const ALIGNER = { aligner: 1, influence: 20, heart: 1 };
const SCRAMBLER = { scrambler: 1, heart: 1 };
const MINER = { miner: 1 };
const classic = { rules: "classic" };
const lowest = (moments, fact) => Math.min(...moments.map((moment) => moment[fact]));
const highest = (moments, fact) => Math.max(...moments.map((moment) => moment[fact]));

describe("a scout", () => {
  it("gets its gear, then follows the frontier round corners", () => {
    const rows = [`&@${gap(13)}`, `#S${"#".repeat(12)}.`, ...Array(14).fill(`${"#".repeat(14)}.`)];
    const play = drive("scout", rows).run(60);
    expect(play.changes("text").slice(0, 3)).toEqual(["waiting", "fetching gear", "exploring"]);
    expect(highest(play.history[0], "row")).toBeGreaterThanOrEqual(10);
  });

  it("keeps a direction for 25 steps, though a frontier behind it is nearer", () => {
    const rows = [...Array(91)].map((_, row) => (row === 45 ? `${gap(45)}@${gap(45)}` : gap(91)));
    const play = drive("scout", rows, { agent: { moveEnergy: 0 } }).run(26);
    const { row, column } = play.game.agent();
    expect(Math.max(Math.abs(row - 45), Math.abs(column - 45))).toBe(25);
  });

  it("turns back before its hp runs out", () => {
    const play = drive("scout", `&@${gap(200)}`, { holding: [{ scout: 1 }] }).run(700);
    expect(highest(play.history[0], "column")).toBeGreaterThan(50);
    expect(lowest(play.history[0], "hp")).toBeGreaterThan(0);
  });
});

describe("a miner", () => {
  it("prefers an element that the other miners do not", () => {
    const play = drive("miner", ["C.O.G.I", ".......", ".@@&@@."], { ...classic, holding: Array(4).fill(MINER) });
    const targets = play.run(2).history.map((moments) => aim(moments[1])[1]);
    expect(targets.sort()).toEqual([0, 2, 4, 6]);
  });

  it("turns to the scarcest element when its own is plentiful", () => {
    const play = drive("miner", ["G.@.I", "..&.."], { holding: [MINER], stock: { germanium: 90, silicon: 0 } });
    expect(aim(play.run(2).history[0][1])).toEqual([0, 4]);
  });

  it("explores for an element that it needs and has not found", () => {
    const play = drive("miner", [`&@${gap(9)}G`, `I${gap(11)}`], { holding: [MINER], stock: { germanium: 0 } });
    expect(play.run(15).changes("text").slice(1, 3)).toEqual(["exploring", "mining"]);
    expect(aim(play.during("mining")[0])).toEqual([0, 11]);
  });

  it("prefers the extractor near a depot to the one near itself", () => {
    const play = drive("miner", ["&G...@.G", "........"], { holding: [MINER] });
    expect(aim(play.run(2).history[0][1])).toEqual([0, 1]);
  });

  it("deposits at the nearest aligned building", () => {
    const play = drive("miner", "&....@.J", { owners: "c", holding: [{ ...MINER, carbon: 40 }] }).run(4);
    expect(aim(play.during("depositing")[0])).toEqual([0, 7]);
    expect(play.game.stock().carbon).toBe(50);
  });

  it("mines without gear, and gets it after the deposit that pays for it", () => {
    const play = drive("miner", ["&.@.G", "..M.."], { ...classic, stock: { germanium: 0 } }).run(30);
    expect(play.changes("text").slice(0, 5)).toEqual(["waiting", "mining", "depositing", "fetching gear", "mining"]);
    expect(play.changes("germanium").slice(0, 6)).toEqual([0, 1, 2, 3, 4, 0]);
    expect(play.game.agent().miner).toBe(1);
  });

  it.each([
    [17, true],
    [28, false],
  ])("goes to an extractor %i cells from the hub only if its hp allows: %s", (cells, goes) => {
    const play = drive("miner", [`&@${gap(40)}`, `${gap(cells)}G${gap(41 - cells)}`], { holding: [MINER] }).run(300);
    expect(play.game.stock().germanium > 10).toBe(goes);
    expect(play.changes("miner")).toEqual([1]);
  });

  it("has a shorter range under a Clips' aura", () => {
    const mined = (owners) => {
      const rows = [`&@${gap(21)}`, `${gap(18)}J.G..`];
      return (
        drive("miner", rows, { owners, holding: [MINER] })
          .run(200)
          .game.stock().germanium - 10
      );
    };
    expect([mined("n"), mined("x")]).toEqual([20, 0]);
  });
});

describe("a scrambler", () => {
  const base = ["X.A.=..J", "..@.&...", "........"];

  it("gets gear and a heart, scrambles, then changes gear and aligns", () => {
    const play = drive("scrambler", base, { owners: "x" }).run(80);
    const activities = play.changes("text").filter((text) => text !== "exploring");
    expect(activities.slice(1, 7)).toEqual([
      "fetching gear",
      "fetching hearts",
      "scrambling",
      "fetching gear",
      "fetching hearts",
      "aligning",
    ]);
    expect(play.game.owners()).toBe("c");
  });

  it("goes back to scrambling while Clips hold more", () => {
    const rows = ["X.A.=..J", "..@.&...", "........", "J......."];
    expect(
      drive("scrambler", rows, { ...classic, owners: "xx" })
        .run(150)
        .game.owners(),
    ).not.toContain("x");
  });

  it("takes the closest junction of Clips, and no other", () => {
    const play = drive("scrambler", ["J..J.@...J", ".....&....", "....J....."], {
      owners: "xnxx",
      holding: [SCRAMBLER],
    });
    expect(play.run(5).game.owners()).toBe("xnxn");
  });

  it("retries a failed scramble three times, then leaves the junction for 50 steps", () => {
    const game = scene("&@J", { owners: "x", holding: [SCRAMBLER], junction: { scrambleHearts: 2 } });
    const play = new Drive(game, "scrambler", { junction: { scrambleHearts: 1 } }).run(54);
    expect(play.during("scrambling").map(({ action }) => action)).toEqual(Array(4).fill(Act.East));
    expect(play.run(30).during("scrambling")).toHaveLength(8);
  });

  it("leaves a junction that a teammate has chosen", () => {
    const play = drive("scrambler", ["J...@..J", "..&.@..."], { owners: "xx", holding: [SCRAMBLER, SCRAMBLER] });
    expect(play.run(2).history.map((moments) => aim(moments[1])[1])).toEqual([7, 0]);
  });

  it("has the stations to itself in the first 25 steps", () => {
    const rows = ["X.....", "@.&.@M"];
    const quick = drive("smart?scrambler=1&miner=1", [".@..X.", "..&.@M"]).run(12);
    const gearedAt = (agent, gear) => quick.history[agent].findIndex((moment) => moment[gear] === 1);
    expect(gearedAt(1, "miner")).toBeGreaterThan(gearedAt(0, "scrambler"));
    const stalled = drive("smart?scrambler=1&miner=1", rows, { stock: { oxygen: 2 } }).run(30);
    expect(stalled.during("fetching gear", 1)[0].tick).toBe(25);
  });
});

describe("an aligner", () => {
  it("gets gear and hearts, then takes neutral junctions", () => {
    const play = drive("aligner", ["J.A.=..J", "...@&...", "........"]).run(40);
    expect(play.changes("text").slice(1, 4)).toEqual(["fetching gear", "fetching hearts", "aligning"]);
    expect(play.game.owners()).toBe("cc");
  });

  it("leaves alone a junction of Clips, and a neutral one under its aura", () => {
    const play = drive("aligner", ["&.@.J.J", "......."], { owners: "nx", holding: [ALIGNER] }).run(40);
    expect(play.during("aligning")).toEqual([]);
  });

  it("leaves a junction that a teammate has chosen", () => {
    const play = drive("aligner", ["J...@..J", "..&.@..."], { holding: [ALIGNER, ALIGNER] });
    expect(play.run(2).history.map((moments) => aim(moments[1])[1])).toEqual([7, 0]);
  });

  it("goes first to a junction that was recently scrambled", () => {
    const rows = ["J@.....", "...&.@.", "......J"];
    const play = drive("smart?scrambler=1&aligner=1", rows, { owners: "xn", holding: [SCRAMBLER, ALIGNER] }).run(30);
    expect(play.game.owners()).toBe("cn");
  });

  it("waits 40 steps for a heart, then explores", () => {
    const play = drive("aligner", [`=@${gap(20)}`, `&.${gap(20)}`], { stock: NO_STOCK, holding: [{ aligner: 1 }] });
    expect(play.run(45).during("fetching hearts")).toHaveLength(40);
    expect(play.changes("text")).toEqual(["waiting", "fetching hearts", "exploring"]);
  });
});

describe.each([
  ["aligner", ALIGNER],
  ["scrambler", SCRAMBLER],
])("the %s", (role, gear) => {
  it("retreats when its hp is down to the way back and 12 more", () => {
    // Three steps from cover, at three ticks a step and a quarter more for walls, cost 11.25 hp.
    const firstTask = (hp) => {
      const setup = { aura: { radius: 2 }, holding: [{ ...gear, hp }] };
      return drive(role, `&....@${gap(9)}`, setup).run(2).history[0][1].text;
    };
    expect(firstTask(24)).toBe("heading for cover");
    expect(firstTask(100)).toBe("exploring");
  });
});

it("notes give the role, and the target and path relative to the agent", () => {
  const [, note] = drive("aligner", ["&@..J"], { holding: [ALIGNER] }).run(2).history[0];
  expect(note).toMatchObject({
    role: "aligner",
    text: "aligning",
    target: [3, 0],
    path: [1, 2, 3].map((east) => [east, 0]),
  });
});

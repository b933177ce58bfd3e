import { expect, it } from "vitest";
import type { Place } from "../../../../src/core/policy.js";
import { gap, type Scene, type Setup, scene } from "../../../../src/games/cogsguard/testing/scene.js";
import { Item } from "../../../../src/games/cogsguard/vocabulary.js";
import { worldOf } from "../tiles.js";
import { type Advice, advise } from "./advice.js";
import type { Aims } from "./known-world.js";

const BUILDINGS = "&AX=CJ";
const ARMED = { aligner: 1, heart: 1, influence: 20 };

function adviceIn(game: Scene, last?: Advice, aims?: Aims): Advice {
  return advise(worldOf(game), worldOf(game).agents[0], last, aims);
}

/** Plays the first agent by the hints while the others stand still, and gives the different hints in order. */
function follow(game: Scene, ticks: number, check = () => {}): string[] {
  const texts = new Set<string>();
  let advice: Advice | undefined;
  for (let tick = 0; tick < ticks; tick++) {
    advice = adviceIn(game, advice);
    texts.add(advice.text);
    game.step([advice.action, ...Array(game.agentCount - 1).fill(0)]);
    check();
  }
  return [...texts];
}

it.each<[Setup, string, string]>([
  [{}, "A", "aligner station"],
  [{ stock: { carbon: 1 } }, "C", "short of 2 carbon. Mine"],
  [{ stock: { carbon: 1 }, holding: [{ carbon: 2 }] }, "&", "Deposit"],
  [{ holding: [{ miner: 1, carbon: 44 }] }, "&", "Changing gear would destroy your cargo. Deposit"],
  [{ holding: [{ aligner: 1 }] }, "=", "heart"],
  [{ holding: [{ aligner: 1, heart: 1 }] }, "J", "neutral junction"],
  [{ owners: "x" }, "X", "scrambler station"],
])("with %j points to %s", (setup, symbol, words) => {
  const { text, target } = adviceIn(scene([BUILDINGS, "..@..."], setup));
  expect(target).toEqual([BUILDINGS.indexOf(symbol), 0]);
  expect(text).toContain(words);
});

it.each<[Setup, string]>([
  [{ stock: { oxygen: 0 } }, "short of 1 oxygen. No extractor in reach"],
  [{ owners: "c" }, "holds every junction"],
  [{ holding: [{ hp: 0 }] }, "Heal here"],
])("with %j says why there is only waiting to do", (setup, words) => {
  expect(adviceIn(scene([BUILDINGS, "..@..."], setup))).toMatchObject({
    text: expect.stringContaining(words),
    path: [],
  });
});

it("sends an aligner without influence back to an aura first", () => {
  const game = scene([`&${gap(6)}@J`], { aura: { radius: 3 }, holding: [{ ...ARMED, influence: 0 }] });
  expect(follow(game, 14)[0]).toContain("Fill up on influence");
  expect(game.owners()).toBe("c");
});

it("names no junction that influence cannot last to, nor one under a Clips' aura", () => {
  const far = scene(`&@${gap(30)}J`, { aura: { radius: 3 }, holding: [ARMED] });
  const guarded = scene(["&@....J", "......J"], { aura: { radius: 3 }, owners: "nx", holding: [ARMED] });
  for (const game of [far, guarded]) expect(adviceIn(game).text).toContain("No junction is left");
});

it("turns back in time, and sets out for nothing that its hp would not last to", () => {
  const game = scene(`&${gap(14)}@${gap(50)}J`, {
    aura: { radius: 3 },
    owners: "x",
    holding: [{ scrambler: 1, heart: 1, hp: 40, energy: 0 }],
  });
  const texts = follow(game, 120, () => expect(game.agent().hp).toBeGreaterThan(0));
  expect(texts[0]).toContain("Heal");
  expect(texts.join()).not.toContain("Bump");
});

it("makes no walk from which its energy would not come back", () => {
  const rows = `&@${gap(12)}J`;
  const setup = { aura: { radius: 3 }, owners: "x", holding: [{ scrambler: 1, heart: 1, hp: 300 }] };
  expect(adviceIn(scene(rows, setup)).text).toContain("Clips' junction");
  expect(adviceIn(scene(rows, { ...setup, upkeep: { energy: 0 } })).text).toContain("No junction is left");
});

it.each<[string, Place | undefined, number]>([
  ["the nearest junction, if it has no note", undefined, 9],
  ["the junction in its note", [9, 1], 6],
])("leaves a nearer teammate %s", (_, aim, column) => {
  const game = scene(["@......@..&", "......J..J."], { holding: [ARMED, ARMED] });
  expect(adviceIn(game, undefined, [undefined, aim]).target).toEqual([column, 1]);
});

it("takes a junction from a teammate who stands still, and goes round one who blocks a side of the station", () => {
  const game = scene(["@.@A&=", ".#....", "...@J."], { holding: [{}, {}, ARMED] });
  follow(game, 90);
  expect(game.owners()).toBe("c");
});

it("passes over an extractor that is cooling or spent", () => {
  for (const germanium of [{ cooldown: 200 }, { cooldown: 0, uses: 1 }]) {
    const game = scene(["G@...G", "&A=J.."], { stock: { germanium: 0 }, extractors: { germanium }, holding: [{}] });
    expect(adviceIn(game).target).toEqual([0, 0]);
    game.play("W");
    worldOf(game).agents[0].hold(Item.Germanium, 0);
    expect(adviceIn(game).target).toEqual([5, 0]);
  }
});

it("takes hearts for several junctions, and no more than there are", () => {
  const game = scene(["&=@....", "...J..J"], { holding: [{ aligner: 1 }] });
  follow(game, 12);
  expect([game.owners(), game.stock().heart]).toEqual(["cc", 3]);
});

it("turns a lone agent miner before the stock runs out", () => {
  const stock = { heart: 0, oxygen: 1, carbon: 1, germanium: 3, silicon: 1 };
  const game = scene(["&AM=OCGI", "@.......", "JJJJJJJJ"], { stock, holding: [{ aligner: 1 }] });
  expect(follow(game, 120)[0]).toContain("miner station");
  expect(game.owners()).toBe("cccccccc");
});

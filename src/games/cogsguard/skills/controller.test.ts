import { describe, expect, it } from "vitest";
import { InputError } from "../../../core/errors.js";
import { Random, Stream } from "../../../core/random.js";
import { make } from "../../../runtime/env.js";
import { gap, scene } from "../testing/scene.js";
import { ELEMENT_NAMES } from "../vocabulary.js";
import { skills } from "./index.js";
import { Player, skill } from "./testing/player.js";

const ALIGNER = { aligner: 1, influence: 20, heart: 1 };
const SCRAMBLER = { scrambler: 1, heart: 1 };
const MINER = { miner: 1 };
const NO_STOCK = { oxygen: 0, carbon: 0, germanium: 0, silicon: 0, heart: 0 };

const drawn = (rows, setup = {}) => new Player(scene(rows, setup));
const placeOf = ({ game }, agent = 0) => [game.agent(agent).column, game.agent(agent).row];

/** Runs one skill to its end. Without a target, the mask must have allowed it. */
function after(rows, setup, name, target?) {
  const play = drawn(rows, setup);
  if (target === undefined) expect(play.allowed()).toContain(name);
  play.run(name, target);
  return play;
}

describe("taking gear", () => {
  it.each(["aligner", "scrambler", "miner", "scout"])("gets the %s's, and is then masked", (gear) => {
    const play = after(["A.X.M.S", "...@...", "...&..."], {}, `take_${gear}`);
    expect(play.game.agent()[gear]).toBe(1);
    expect(play.allowed()).not.toContain(`take_${gear}`);
  });

  it("goes to the nearest station, or to its target", () => {
    const rows = ["M.@...M", "..&...."];
    expect(placeOf(after(rows, {}, "take_miner"))).toEqual([1, 0]);
    expect(placeOf(after(rows, {}, "take_miner", [4, 0]))).toEqual([5, 0]);
  });

  it("queues for cargo that a teammate is bringing", () => {
    const play = drawn(["A.@....", "&....@."], { stock: { carbon: 0 }, holding: [{}, { carbon: 4 }] });
    play.tick(skill("take_aligner"), skill("deposit"));
    for (let tick = 0; tick < 8; tick++) play.tick();
    expect(play.game.agent().aligner).toBe(1);
    expect(play.game.stats().agents[0]["action.move.failed"] ?? 0).toBe(0);
  });

  it("does not sell the same stock twice", () => {
    const play = drawn(["A..@.", "&..@."], { stock: { carbon: 3 } });
    play.tick(skill("take_aligner"), skill("take_aligner"));
    expect([0, 1].map((agent) => play.controller.hasChoice(agent))).toEqual([false, true]);
    expect(play.allowed(1)).not.toContain("take_aligner");
  });
});

describe("mining", () => {
  const rows = ["C.O.G.I", "...@...", "...&..."];

  it.each(ELEMENT_NAMES)("gets %s and nothing else", (element) => {
    const { game } = after(rows, { holding: [MINER] }, `mine_${element}`);
    expect(ELEMENT_NAMES.filter((each) => Number(game.agent()[each]) > 0)).toEqual([element]);
  });

  it("takes the scarcest element, or that of its target", () => {
    const setup = { rules: "classic", holding: [MINER], stock: { carbon: 0 } };
    expect(after(rows, setup, "mine").game.agent().carbon).toBeGreaterThan(0);
    expect(after(rows, setup, "mine", [3, -1]).game.agent().silicon).toBeGreaterThan(0);
  });

  it("is masked once the hold is full", () => {
    const play = drawn(["C@", "&."], { holding: [MINER] });
    for (let trip = 0; trip < 5 && play.allowed().includes("mine"); trip++) play.run("mine");
    expect(play.game.agent().carbon).toBe(44);
    expect(play.allowed().filter((name) => name.startsWith("mine"))).toEqual([]);
  });

  it("leaves an extractor to the teammate that chose it", () => {
    const play = drawn(["C.@@...C", "...&...."], { holding: [MINER, MINER] });
    play.tick(skill("mine_carbon"), skill("mine_carbon"));
    expect(play.controller.notes().map(({ target }) => Math.sign(target?.[0] ?? 0))).toEqual([-1, 1]);
  });

  it.each([[undefined], [[-3, -1]]])("gets more with a helper, whose target is %j", (target) => {
    const mined = (second) => {
      const play = drawn(["G..@.", "...@&"], { holding: [MINER] }).tick(skill("mine_germanium"), second);
      while (!play.controller.hasChoice(0)) play.tick();
      return Number(play.game.agent().germanium);
    };
    expect(mined(skill("help", target))).toBeGreaterThan(mined(0));
  });

  it("deposits at the nearest depot, or at its target", () => {
    const setup = { owners: "c", holding: [{ carbon: 3 }] };
    const [near, far] = [after("&....@.J", setup, "deposit"), after("&....@.J", setup, "deposit", [-5, 0])];
    expect([near, far].map((play) => [placeOf(play)[0], play.game.stock().carbon])).toEqual([
      [6, 13],
      [1, 13],
    ]);
  });
});

describe("fetching hearts", () => {
  const setup = { stock: { ...NO_STOCK, heart: 10 }, holding: [{ aligner: 1 }, { aligner: 1 }] };

  it("shares them with a teammate who comes too, unless it is to fill up", () => {
    const taken = (name) => {
      const play = drawn(["=@...@", "&....."], setup).tick(skill(name), skill("fetch_hearts"));
      while (!play.controller.hasChoice(0)) play.tick();
      return play.game.agent().heart;
    };
    expect([taken("fetch_hearts"), taken("fill_hearts")]).toEqual([5, 10]);
  });

  it.each(["fetch_hearts", "fill_hearts"])("%s goes to its target, and ends when the stock has no more", (name) => {
    const play = after(
      ["=@..=", "&...."],
      { stock: { ...NO_STOCK, heart: 2 }, holding: [{ aligner: 1 }] },
      name,
      [3, 0],
    );
    expect(play.game.agent()).toMatchObject({ heart: 2, column: 3 });
    expect(play.allowed()).not.toContain(name);
  });
});

describe.each([
  ["align", ALIGNER, "nn", "cn", "nc"],
  ["scramble", SCRAMBLER, "xx", "nx", "xn"],
])("%s", (name, gear, owners, nearTaken, farTaken) => {
  it("takes the nearest junction, or its target", () => {
    const rows = ["J.@...J", "..&...."];
    expect(after(rows, { owners, holding: [gear] }, name).game.owners()).toBe(nearTaken);
    expect(after(rows, { owners, holding: [gear] }, name, [4, 0]).game.owners()).toBe(farTaken);
  });

  it("leaves a junction to a teammate that is there sooner", () => {
    const play = drawn(["J.@@....J", "...&....."], { owners, holding: [gear, gear] }).tick(skill(name), skill(name));
    expect(play.controller.notes().map(({ target }) => Math.sign(target?.[0] ?? 0))).toEqual([-1, 1]);
  });

  it("is masked without the gear, a heart or a way there", () => {
    const allows = (rows, holding) => drawn(rows, { owners, holding: [holding] }).allowed();
    expect(allows("J.@&J", gear)).toContain(name);
    expect(allows("J.@&J", { heart: 1 })).not.toContain(name);
    expect(allows("J.@&J", { ...gear, heart: 0 })).not.toContain(name);
    expect(allows("J#@&J", gear)).not.toContain(name);
  });
});

describe("looking around", () => {
  it("explore finds what was out of sight, and is masked once there is no more", () => {
    const play = drawn(`&@${gap(12)}C`);
    expect(play.allowed()).not.toContain("mine_carbon");
    for (let trip = 0; trip < 20 && play.allowed().includes("explore"); trip++) play.run("explore");
    expect(play.allowed()).toContain("mine_carbon");
    expect(play.allowed()).not.toContain("explore");
  });

  it.each([[undefined], [[-11, 0]]])("patrol, aimed at %j, looks at a junction that Clips may have taken", (target) => {
    const clips = { enabled: true, seedTick: 30, strikeStart: 900, spreadStart: 900 };
    const play = drawn([`J.@${gap(12)}`, `&${gap(14)}`], { clips, aura: { radius: 20 } });
    play.run("go_to", [9, 0]);
    expect(play.allowed()).not.toContain("patrol");
    while (play.game.tick <= 30) play.run("wait");
    expect(play.allowed()).toContain("patrol");
    play.run("patrol", target);
    expect([placeOf(play)[0], play.feature("unseen")]).toEqual([5, 0]);
  });

  it("trace finds the source of an aura that the agent feels", () => {
    const play = drawn(`&@${gap(14)}J`, { owners: "x", holding: [ALIGNER] });
    expect(play.allowed()).not.toContain("trace");
    play.run("go_to", [8, 0]);
    expect([placeOf(play)[0], play.feature("someClips")]).toEqual([6, 0]);
    expect(play.allowed()).toContain("trace");
    play.run("trace");
    expect([placeOf(play)[0], play.feature("someClips")]).toEqual([11, 1]);
  });
});

describe("walking", () => {
  it("go_to finds its way through unknown ground, out of a dead end", () => {
    const rows = [`@${gap(13)}#.`, `.${"#".repeat(14)}.`, gap(16)];
    const play = after(rows, { agent: { moveEnergy: 0 } }, "go_to", [15, 0]);
    expect(placeOf(play)).toEqual([15, 0]);
  });

  it("go_to bumps a building once, though it was out of sight", () => {
    const play = after(`&@${gap(7)}=`, {}, "go_to", [8, 0]);
    expect([play.game.tick, play.game.agent().heart]).toEqual([8, 1]);
  });

  it.each([
    ["is rock", `@${gap(8)}#`, [9, 0]],
    ["is walled in", `@${gap(8)}#.`, [10, 0]],
    ["is far off the map", `@${gap(8)}`, [5000, -5000]],
  ])("go_to ends once it sees that its target %s", (_, rows, target) => {
    const play = after(rows, {}, "go_to", target);
    expect(placeOf(play)[0]).toBe(4);
  });

  it("go_to gets round a teammate", () => {
    expect(placeOf(after(["@.@..", "&...."], {}, "go_to", [4, 0]))).toEqual([4, 0]);
  });

  it.each(["explore", "trace", "retreat", "go_home"])("%s with a target is a walk to it", (name) => {
    expect(placeOf(after(["@...", "&..."], {}, name, [3, 1]))).toEqual([3, 1]);
  });

  it("retreat ends at the edge of the aura, and go_home near the stations", () => {
    const play = drawn([`A@${gap(12)}`, `&${gap(13)}`], { aura: { radius: 7 } });
    expect(play.allowed()).not.toContain("retreat");
    play.run("go_to", [10, 0]);
    play.run("retreat");
    expect(placeOf(play)).toEqual([7, 0]);
    play.run("go_home");
    expect(placeOf(play)).toEqual([5, 0]);
    expect(play.allowed()).not.toContain("go_home");
  });

  it("guard stands three cells from a junction, or from its target, for 20 ticks", () => {
    const rows = ["J....@.....", ".....&....."];
    const play = drawn(rows, { owners: "c" });
    expect([play.run("guard"), placeOf(play)[0]]).toEqual([20, 3]);
    expect(placeOf(after(rows, { owners: "c" }, "guard", [5, 0]))[0]).toBe(7);
  });

  it("wait lasts 8 ticks, or until a deposit", () => {
    const play = drawn("@&.@", { holding: [{}, { carbon: 1 }] });
    expect(play.run("wait")).toBe(8);
    expect(play.tick(0, skill("deposit")).controller.hasChoice(0)).toBe(false);
    expect(play.tick().controller.hasChoice(0)).toBe(true);
  });
});

describe("a choice", () => {
  it("allows little on an empty map, and only id 0 in mid-skill", () => {
    const play = drawn(`@${gap(9)}`);
    expect(play.allowed()).toEqual(["wait", "explore", "guard"]);
    expect(play.tick(skill("go_to", [4, 0])).allowed()).toEqual(["wait"]);
  });

  it.each(skills.names.filter((name) => !["wait", "guard"].includes(name)))(
    "comes at the next tick when %s cannot begin, with or without a target",
    (name) => {
      const play = drawn(["@#", "&#"], { stock: NO_STOCK });
      expect([play.run(name), play.run(name, [1, 0]), ...placeOf(play)]).toEqual([1, 1, 0, 0]);
    },
  );

  it("masks a skill that found no way for 10 ticks", () => {
    const play = drawn("A#@&");
    expect([play.allowed().includes("take_aligner"), play.run("take_aligner")]).toEqual([true, 1]);
    while (!play.allowed().includes("take_aligner") && play.game.tick < 20) play.run("go_to");
    expect(play.game.tick).toBe(10);
  });

  it("of any skill but id 0 interrupts the running one", () => {
    const play = drawn(["=...@...A", "....&...."]).tick(skill("take_aligner")).tick(0);
    expect(play.controller.notes()).toEqual([expect.objectContaining({ role: "aligner", text: "take_aligner" })]);
    play.run("go_to", [-6, 0]);
    expect(play.game.agent()).toMatchObject({ aligner: 0, heart: 1, column: 1 });
    expect(play.controller.notes()[0].role).toBeUndefined();
  });

  it("comes in time to save the gear, and again every 3 ticks until the agent retreats", () => {
    const play = drawn(`&@${gap(80)}`, { holding: [MINER] });
    play.run("go_to", [80, 0]);
    expect(play.feature("inDanger")).toBe(1);
    expect(play.run("wait")).toBe(3);
    play.run("retreat");
    expect(play.game.agent()).toMatchObject({ miner: 1, column: 10 });
  });

  it("does not break off a retreat that has a target", () => {
    const play = drawn(`&@${gap(80)}`, { holding: [MINER] });
    play.run("go_to", [80, 0]);
    play.run("retreat", [5 - Number(placeOf(play)[0]), 0]);
    expect(play.game.agent()).toMatchObject({ miner: 1, column: 5 });
  });

  it("does not come for danger to an agent without gear, but does when gear is lost", () => {
    expect(placeOf(after(`&@${gap(50)}`, {}, "go_to", [50, 0]))[0]).toBe(51);
    const play = drawn(`@${gap(9)}`, { holding: [{ ...MINER, hp: 3 }] });
    expect([play.run("wait"), play.game.agent().miner]).toEqual([3, 0]);
  });
});

describe("a target", () => {
  const check = (aimed) => skills.checkTarget(aimed, scene("@").config);

  it("is put in its standard form", () => {
    expect(check({ action: 5, TARGET: [1, -2] })).toEqual({ action: 5, target: [1, -2] });
    expect(check({ action: 5, target: undefined })).toEqual({ action: 5 });
  });

  it.each([
    ...[[1], [1, 2, 3], [0.5, 1], ["1", 2], [Number.NaN, 0], "hub", null].map((target) => [{ target }, "two whole"]),
    [{ taget: [1, 1] }, 'Did you mean "target"?'],
    [{ target: [1, 1], Target: [1, 1] }, "given twice"],
    [{ action: 0, target: [1, 1] }, "takes no target"],
  ])("%j is refused", (keys, words) => {
    expect(() => check({ action: 5, ...keys })).toThrow(InputError);
    expect(() => check({ action: 5, ...keys })).toThrow(words);
  });
});

describe("random skills", () => {
  const TICKS = 150;

  /** Mostly what the mask allows, but also any skill at any time, aimed near or far. `look` is called at each tick. */
  function playAtRandom(config, seed, look = (_play) => {}) {
    const env = make("cogsguard", {
      ...(!config.map && { generator: { width: 40, height: 40 } }),
      ...config,
      maxSteps: TICKS,
    });
    env.reset(seed);
    const play = new Player(env);
    const random = new Random().seed(seed, Stream.Policy);
    const pick = (list) => list[random.between(0, list.length - 1)];
    const choose = (agent) => {
      if (!random.chance(play.controller.hasChoice(agent) ? 25 : 3)) return skill(pick(play.allowed(agent)));
      const far = pick([0, 2, 5, 5, 30, 2 ** 40]);
      const offset = () => Math.trunc((far * random.between(-100, 100)) / 100);
      return skill(pick(skills.names.slice(1)), random.chance(70) ? [offset(), offset()] : undefined);
    };
    while (env.tick < TICKS) look(play.tick(...play.agents.map(choose)));
    return env;
  }

  function checkFeatures(play) {
    for (const agent of play.agents) {
      const row = play.features(agent);
      const strays = skills.features.inputs.filter((_, at) => !(Math.abs(row[at + 1]) <= 2));
      expect([row[0], ...strays, row.at(-1)]).toEqual([Number.NaN, Number.NaN]);
    }
  }

  it.each([
    { agents: 1 },
    { agents: 4, rules: "classic" },
    { agents: 4, observation: "tokens", clips: "hard" },
    { agents: 20, clips: "hard" },
  ])("give one small number for each input's name, and queries change nothing: %j", (config) => {
    const queried = playAtRandom(config, 1, (play) => {
      checkFeatures(play);
      play.controller.notes();
    });
    expect(queried.hash()).toBe(playAtRandom(config, 1).hash());
  });

  it("play the same from either format of observation", () => {
    const hashOf = (observation) => playAtRandom({ agents: 4, observation }, 2).hash();
    expect(hashOf("tokens")).toBe(hashOf("dense"));
  });

  it.each([1, 2, 3, 4])("bear a jumble of a map, on which agents start apart and meet later: seed %i", (seed) => {
    const random = new Random().seed(seed, Stream.Policy);
    const cells = [..."@@@@@&=AXMSCOGIJJJJJ".padEnd(60, "#").padEnd(300, ".")];
    const shuffled = cells.map(() => "");
    for (const at of shuffled.keys()) [shuffled[at]] = cells.splice(random.between(0, cells.length - 1), 1);
    const map = shuffled.join("").replace(/.{30}(?!$)/g, "$&\n");
    expect(playAtRandom({ map, clips: "hard" }, seed, checkFeatures).hash()).toBe(
      playAtRandom({ map, clips: "hard" }, seed).hash(),
    );
  });

  it.each([3, 4, 5, 6, 7, 8])("throw nothing, and keep agents on unbroken routes: seed %i", (seed) => {
    const config = { agents: 2 + (seed % 5), rules: seed % 2 ? "classic" : "standard", clips: "hard" };
    const env = playAtRandom(config, seed, (play) => {
      for (const { path = [] } of play.controller.notes()) {
        const strides = path.slice(1).map(([x, y], at) => Math.abs(x - path[at][0]) + Math.abs(y - path[at][1]));
        expect(strides.filter((stride) => stride !== 1)).toEqual([]);
      }
    });
    expect(env.stats().agents.some((agent) => agent["action.move.success"] > 20)).toBe(true);
  });
});

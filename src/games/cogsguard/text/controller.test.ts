import { describe, expect, it } from "vitest";
import { makeText } from "../../../runtime/text/text-env.js";
import { gap, scene } from "../testing/scene.js";
import { Leader } from "./testing/leader.js";

const ALIGNER = { aligner: 1, influence: 20, heart: 3 };
const NO_STOCK = { oxygen: 0, carbon: 0, germanium: 0, silicon: 0, heart: 0 };
const BASE = ["A.X.M.S.=", "....@....", "J...&...J", "....@....", "C.O...G.I"];

const lead = (rows, setup = {}, agents?) => new Leader(scene(rows, setup), agents);
const jobs = ({ prompt }) => [...prompt.matchAll(/^\d+ .* \| (.*) \| /gm)].map((match) => match[1]);

describe("jobs", () => {
  it("do nothing until there is a command, not even to save gear", () => {
    const play = lead([`&${gap(4)}@${gap(20)}@`], { holding: [{}, { miner: 1, hp: 25 }] }).answer();
    for (let tick = 0; tick < 30; tick++, play.play(1)) expect(play.controller.act()).toEqual([0, 0]);
    expect(play.prompt).toContain("Agent 1 fell to 0 hp, and lost the miner gear");
  });

  it.each(["dense", "tokens"])("chain gear, hearts and captures from one answer: %s", (observation) => {
    const play = lead(BASE, { observation, owners: "nx" });
    play.answer("scramble 1", "align 0").play(80);
    expect(play.game.owners()).toBe("cc");
    expect(play.prompt).toMatch(/Freed from Clips: J2\.\n/);
    expect(play.prompt).toContain("| align | idle: no known neutral junction is in reach and free");
  });

  it("take a named junction before a nearer one, and then go on", () => {
    const play = lead(["J@....J", ".&....."], { holding: [ALIGNER] });
    play.answer("align J2").play(6);
    expect(play.game.owners()).toBe("nc");
    expect(play.prompt).toContain('Agent 0 finished "align J2".');
    expect(play.play(8).game.owners()).toBe("cc");
  });

  it("share out named junctions", () => {
    const play = lead(["J..@@..J", "...&...."], { holding: [ALIGNER, ALIGNER] });
    expect(play.answer("align all J1 J2").play(4).game.owners()).toBe("cc");
  });

  it.each(["standard", "classic"])("mine only the named element, and deposit it: %s", (rules) => {
    const play = lead(BASE, { rules, stock: { carbon: 1 } });
    const stock = play.answer("mine 0 oxygen").play(60).game.stock();
    expect(stock.oxygen).toBeGreaterThan(40);
    expect(stock.carbon).toBe(0);
    expect(play.prompt).toMatch(/Deposited: \d+ oxygen\./);
  });

  it("mine by hand until the gear is affordable", () => {
    const play = lead(BASE, { stock: { carbon: 0 } });
    expect(play.answer("mine 0").play(50).game.agent().miner).toBe(1);
  });

  it("look for an element that the stock lacks, if no extractor of it is known", () => {
    const play = lead([`MA=&@O${gap(8)}C`, gap(15)], { holding: [{ miner: 1 }], stock: { carbon: 0 } });
    expect(play.prompt).toContain("no carbon known");
    expect(play.answer("mine").play(40).game.stock().carbon).toBeGreaterThan(0);
  });

  it("give the stock to the earlier command, and say why the other waits", () => {
    const play = lead(BASE, { stock: { carbon: 3 } });
    const { game, prompt } = play.answer("align 1", "align 0").play(20);
    expect([game.agent(0).aligner, game.agent(1).aligner]).toEqual([0, 1]);
    expect(prompt).toContain("idle: the stock cannot pay for aligner gear");
  });

  it("tell a stock that is spoken for from one that is too small", () => {
    const play = lead(BASE, { stock: { carbon: 3 } }).answer("align 1", "align 0");
    expect(play.play(1).prompt).toContain("idle: earlier commands leave too little for aligner gear");
  });

  it("get past another player's agent that always dodges to the same side", async () => {
    const map = ["#######", "#&....#", "#..@..#", "###..##", "#..@..#", "#.....#", "#######"].join("\n");
    const env = makeText("cogsguard", { map, agents: 2 }, { seating: "agent" });
    await env.step(["go (2,4)", "go (2,0)"]);
    while (env.tick < 40) await env.step(["", ""]);
    const prompts = env
      .replay()
      .exchanges?.map(({ prompt }) => prompt)
      .join("\n");
    expect(prompts).toContain('Agent 0 finished "go (2,4)"');
    expect(prompts).toContain('Agent 1 finished "go (2,0)"');
  });

  it("fall back on the meanwhile only if it is set", () => {
    const after = (...lines) =>
      lead([`A=&@${gap(30)}`], { stock: NO_STOCK })
        .answer(...lines)
        .play(6);
    expect(after("align").game.agent().column).toBeLessThan(6);
    expect(after("align", "meanwhile explore").prompt).toContain("exploring: the stock cannot pay for aligner gear");
  });

  it.each([
    ["east", 1],
    ["west", -1],
  ])("explore to the %s first", (direction, sign) => {
    const play = lead([`${gap(20)}@${gap(20)}`, `${gap(18)}MA&=${gap(19)}`]);
    expect(Math.sign(Number(play.answer(`explore ${direction}`).play(5).game.agent().column) - 20)).toBe(sign);
  });

  it("send several agents to one place, or to one building", () => {
    const play = lead(["@@@......", "....&...."]);
    expect(play.answer("go all (3,-1)").play(20).prompt).toContain('Agents 0-2 finished "go (3,-1)".');
    const nook = lead(["@@@....", ".......", "###&###"], {
      holding: [{ carbon: 1 }, { carbon: 1 }, { carbon: 1 }],
    });
    expect(nook.answer("go all hub").play(60).game.stock().carbon).toBe(13);
  });

  it("are not started again by a repeated command", () => {
    const [once, often] = [lead(BASE).answer("mine all"), lead(BASE)];
    for (let tick = 0; tick < 40; tick++) often.answer("mine all").play(1);
    expect(often.game.hash()).toBe(once.play(40).game.hash());
  });
});

describe("orders that fail later", () => {
  it("are told when the place turns out to be a wall", () => {
    const play = lead([`&@${gap(8)}#.`])
      .answer("go (10,0)")
      .play(10);
    expect(play.prompt).toContain('Agent 0 gave up "go (10,0)": it is a wall.');
    expect(play.controller.isDue()).toBe(true);
  });

  it("are told when the agent must turn back, and it keeps its gear", () => {
    const play = lead([`&@${gap(90)}`], { holding: [{ miner: 1 }] });
    play.answer("go (90,0)").play(150);
    expect(play.prompt).toContain('gave up "go (90,0)": hp ran too low to go on.');
    expect(play.game.agent().miner).toBe(1);
  });

  it("are told when Clips take the junction", () => {
    const play = lead(["&@...J"], { stock: NO_STOCK, clips: { enabled: true, seedTick: 2 } });
    const { prompt } = play.answer("align J1").play(3);
    expect(prompt).toContain("Taken by Clips: J1.");
    expect(prompt).toContain('gave up "align J1": Clips hold it');
  });

  it("are told when a stranger is in the way", () => {
    expect(lead(["&@.@....."], {}, [0]).answer("go (8,0)").play(30).prompt).toContain("blocked by another agent");
  });
});

describe("commands", () => {
  const crowd = () => lead(["J@@@@J", "C.&..#"], { owners: "nx", aura: { radius: 2 } });

  it.each([
    ["1,3", [1, 3]],
    ["1, 2 and 3", [1, 2, 3]],
    ["Agent 3", [3]],
    ["agents 0-1, #3", [0, 1, 3]],
    ["2 to 3", [2, 3]],
    ["(1, 2)", [1, 2]],
    ["ALL", [0, 1, 2, 3]],
    ["idle", [0, 1, 2, 3]],
  ])("take the agents %s", (words, agents) => {
    expect(jobs(crowd().answer(`patrol ${words}`)).flatMap((job, agent) => (job === "patrol" ? agent : []))).toEqual(
      agents,
    );
  });

  it.each([
    ["align j1 with agent 1", "align J1"],
    ["align 1 J1(-2,-1)", "align J1"],
    ["go 1 to (1, 0)", "go (1,0)"],
    ["go 1 -1,0", "go (-1,0)"],
    ["go 1 junction 1", "go J1"],
    ["go 1 carbon extractor", "go C1"],
    ["mine 1 Carbon,silicon", "mine carbon silicon"],
    ["meanwhile 1: Patrol", "none, meanwhile patrol"],
  ])("take %s", (line, job) => {
    expect(jobs(crowd().answer(line))).toEqual(["none", job, "none", "none"]);
  });

  it.each([
    ["mine", "Say which agents"],
    ["mine 4", "You lead agents 0-3."],
    ["mine 2-9", "not yours"],
    ["mine 0 carbn", 'Did you mean "carbon"?'],
    ["mine 0 carbon 3", "no amounts"],
    ["mine 0 J1", "wrong kind"],
    ["align 0 J9", 'nothing called "J9". Name no junction, or one of: J1.'],
    ["align 0 J2", '"scramble AGENTS J2" first'],
    ["align 0 (1,2)", 'Only "go" takes a place'],
    ["scramble 0 J1", "J1 is neutral"],
    ["explore 0 up", "north, east, south, west"],
    ["go 0", "such as (12,-5)"],
    ["go 0 2 3", "such as (12,-5)"],
    ["go 0 (3,0)", "is a wall"],
    ["go 0 (99999,0)", "beyond any map"],
    ["meanwhile 0", "explore, patrol, stop"],
    ["stop 0 now", 'leave out "now"'],
  ])("refuse %s with a reason, and change nothing", (line, reason) => {
    const play = crowd();
    const { prompt } = play;
    expect(play.try(line)).toContain(reason);
    expect(play.prompt).toBe(prompt);
  });
});

describe("names", () => {
  it("outlast the meeting of agents that began apart, as their targets do", () => {
    const play = lead([`&@${gap(12)}@...J`], { holding: [{}, ALIGNER], aura: { radius: 20 } });
    expect(play.prompt).toContain("On the separate map of agent 1:");
    expect(play.try("go 0 J1")).toContain("does not know where J1 is");
    play.answer("go 1 (-12,0)").play(14);
    expect(play.prompt).toContain("J1(18,0)");
    expect(play.prompt).toContain('Agent 1 finished "go (2,0)".');
    expect(play.answer("align 1 J1").play(20).game.owners()).toBe("c");
  });
});

describe("the player is asked", () => {
  const ticksToDue = (play) => {
    const from = play.game.tick;
    while (!play.play(1).controller.isDue());
    return play.game.tick - from;
  };

  it("at the start, soon after an agent runs out of work, and seldom otherwise", () => {
    const play = lead(["&@J"], { holding: [ALIGNER] });
    expect(play.controller.isDue()).toBe(true);
    expect(ticksToDue(play.answer("align"))).toBe(10);
    expect(ticksToDue(play.answer())).toBe(30);
  });

  it("no more often in all in a long episode", () => {
    expect(ticksToDue(lead(["&@J"], { holding: [ALIGNER], maxSteps: 5000 }).answer("align"))).toBe(50);
  });
});

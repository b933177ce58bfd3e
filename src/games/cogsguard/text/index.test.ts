import { describe, expect, it } from "vitest";
import { Random, Stream } from "../../../core/random.js";
import { make } from "../../../runtime/env.js";
import type { CogsGuardConfig } from "../config/schema.js";
import { scene } from "../testing/scene.js";
import { Sight } from "../vocabulary.js";
import { text } from "./index.js";
import { Leader } from "./testing/leader.js";
import { anyLine } from "./testing/lines.js";

const NEAR = ["A.X.M.=....", "..@..@...J.", "J...&......", "...........", "C.O...G.I.."];
const TICKS = 40;
/** An agent from the near part can neither see nor feel anything this far east within `TICKS`. */
const FAR = NEAR[0].length + TICKS + Sight.Width;

/** The near part, open ground, and then a far part drawn by chance, where a stranger stands with unknown holdings. */
function world(seed, observation) {
  const random = new Random().seed(seed, Stream.Policy);
  const pick = (letters) => letters[random.between(0, letters.length - 1)];
  const far = () => Array.from({ length: 12 }, () => pick("..#JCG=&")).join("");
  const rows = NEAR.map((row, at) => `${row.padEnd(FAR, ".")}${far()}${at === NEAR.length - 1 ? "@" : "."}`);
  const owners = rows.flatMap((row) =>
    [...row].flatMap((cell, at) => (cell !== "J" ? [] : at < FAR ? "n" : pick("ncx"))),
  );
  const stranger = {
    [pick(["miner", "scout", "aligner"])]: 1,
    heart: random.between(0, 9),
    carbon: random.between(0, 4),
  };
  return scene(rows, { observation, owners: owners.join(""), holding: [{}, {}, stranger] });
}

/** All that the player is told, and when, as it answers by chance. */
function told(game, seed) {
  const random = new Random().seed(seed, Stream.Policy);
  const play = new Leader(game, [0, 1]);
  const texts: unknown[] = [text.rules(game.config as CogsGuardConfig, play.agents)];
  for (let tick = 0; tick < TICKS; tick++, play.play(1)) {
    texts.push(play.controller.isDue(), play.prompt);
    if (!play.controller.isDue()) continue;
    for (let line = 0; line < 12; line++) texts.push(play.try(anyLine(random)));
    play.answer();
  }
  return [...texts, play.controller.ending?.()];
}

describe("CogsGuard's text", () => {
  it.each([
    [1, "dense"],
    [2, "dense"],
    [3, "tokens"],
  ])("is the same whatever lies out of sight: seed %i, %s", (seed, observation) => {
    const [one, other] = [world(seed, observation), world(seed + 100, observation)];
    expect(one.mapText()).not.toBe(other.mapText());
    expect(told(one, seed)).toEqual(told(other, seed));
  });

  it("differs with what is in sight", () => {
    const [neutral, hostile] = ["nn", "nx"].map((owners) => told(scene(NEAR, { owners }), 1));
    expect(neutral[2]).not.toBe(hostile[2]);
  });

  it("plays the same game whether or not it is asked to describe it, or refuses commands", () => {
    const hashes = [false, true].map((isAsked) => {
      const game = make("cogsguard", { agents: 4, generator: { width: 40, height: 40 } });
      const play = new Leader(game).answer("mine 0", "align 1-2", "scramble 3", "meanwhile all explore");
      for (let tick = 0; tick < 80; tick++, play.play(1)) {
        if (isAsked) expect([play.prompt, play.try("align all J999")]).toEqual([play.prompt, expect.any(String)]);
      }
      expect(game.score()).toBeGreaterThan(0);
      return game.hash();
    });
    expect(hashes[0]).toBe(hashes[1]);
  });
});

import { expect, it } from "vitest";
import { type Scene, scene } from "./testing/scene.js";

function logOf(game: Scene, script: string) {
  const read = game.game.readEvents(game.simulation);
  return [...script].flatMap((letter) => {
    game.play(letter);
    return read().map(({ text, tile }) => `${game.tick} ${text} at ${tile}`);
  });
}

it("tells of gear, a scramble and a capture", () => {
  const game = scene(["A@J", ".&."], { owners: "x", holding: [{ scrambler: 1, heart: 2 }] });
  expect(logOf(game, "EWE")).toEqual([
    "1 Agent 0 scrambled a Clips' junction at 2,0",
    "2 Agent 0 bought aligner gear at 1,0",
    "3 Agent 0 aligned a junction at 2,0",
  ]);
});

it("tells of Clips' events, and of a fall", () => {
  const clips = { enabled: true, seeds: 0, strikeStart: 2, spreadStart: 3 };
  const game = scene("@JJ", { owners: "cx", clips, aura: { radius: 0 }, holding: [{ hp: 4 }] });
  expect(logOf(game, ".....")).toEqual([
    "2 Clips struck a Cogs' junction at 1,0",
    "3 Clips took a junction at 1,0",
    "4 Agent 0 fell to 0 hp at 0,0",
  ]);
});

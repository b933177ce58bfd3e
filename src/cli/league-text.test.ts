import { describe, expect, it } from "vitest";
import { documentOf } from "./league-json.js";
import { failureLines, leagueLines } from "./league-text.js";

const rating = (mean, margin = 0) => ({ mean, low: mean - margin, high: mean + margin });
const failure = { kind: "error", step: 3, player: 0, reason: "A lake\u001b[2J at 4,5.", traceback: "A lake." };
const SEASON = {
  number: 1,
  kind: "matches",
  standings: [
    { id: "a", name: "ann\u0007", status: "ok", rating: rating(1700, 50), episodes: 2, failed: 1 },
    { id: "b", name: "bob", status: "It is\nempty.", rating: rating(0), episodes: 0, failed: 0 },
  ],
  anchors: [
    { name: "hard", rating: rating(2000) },
    { name: "easy", rating: rating(1600) },
  ],
  results: [{ task: { kind: "match", players: ["a", "easy"], draw: 0 }, scores: [0, 1], hash: "f00d", failure }],
};

describe("what a league prints", () => {
  it("has the anchors among the entrants, and no control character", () => {
    expect(leagueLines("Class\r", SEASON, 1)).toEqual([
      "Class?, season 1: 2 entrants, 1 episode played now, and 1 in all.",
      "",
      "  Rank  Entrant          Rating  95% interval  Episodes  Failed",
      "        hard (built in)  2000    fixed",
      "  1     ann?             1700    1650 to 1750  2         1",
      "        easy (built in)  1600    fixed",
      "",
      "  Not ranked  Reason",
      "  bob         It is?empty.",
      "",
    ]);
  });

  it("gives equal ratings one rank, as the site does, and shows a team game's values", () => {
    const twin = (name) => ({ ...SEASON.standings[0], name, rating: rating(0.5), value: rating(0.1) });
    const season = { ...SEASON, kind: "teams", standings: [twin("ann"), twin("bob")], anchors: [] };
    expect(leagueLines("Class", season, 0).join("\n")).toMatch(/Alone .* Value in teams.*\n +1 +ann.*\n +1 +bob/);
  });

  it("tells the organiser why a rated episode failed, and the JSON only once the season has ended", () => {
    expect(failureLines(SEASON, SEASON.results, () => "r.gz")).toEqual([
      '"ann?" failed at step 3 of a rated episode: A lake?[2J at 4,5.',
      "  Its replay is r.gz.",
    ]);
    const json = (season) => JSON.stringify(documentOf({ name: "empire" }, "Class", season, {}));
    expect(json(SEASON)).not.toMatch(/lake|f00d/);
    expect(json({ ...SEASON, ended: {} })).toMatch(/f00d.*lake/);
  });
});

import { describe, expect, it } from "vitest";
import { cogsguard } from "../../games/cogsguard/index.js";
import { empire } from "../../games/empire/index.js";
import type { EpisodeResult } from "../../runtime/policy-runner.js";
import type { Season } from "./records.js";
import { episodesOwed, nextRound } from "./rounds.js";
import { standingsOf } from "./summary.js";
import { checkTask, scoresOf } from "./tasks.js";
import { emptySeason, lastPlayed, type Play, withRoster } from "./testing/seasons.js";
import { graded, simulatedTeams } from "./testing/simulated.js";

const truth = graded(12, 0.2, 0.8);
const ids = Object.keys(truth);
const play = simulatedTeams(truth, 1);
const start = emptySeason(cogsguard);
const season = withRoster(start, ids, play);
const byName = (each: Season) => Object.fromEntries(standingsOf(each).standings.map((row) => [row.name, row]));

/** `culprit` fails whenever it is that player of a team. */
function failingAs(culprit: string, player: number): Play {
  const failure = { kind: "error", player, step: 1, reason: "No." } as const;
  return (task) =>
    task.kind === "team" && task.players[player] === culprit ? { scores: [0, 0], failure } : play(task);
}

describe("a league of teams", () => {
  it("costs a check and 20 games an entrant, and the anchors' games", () => {
    const fresh = { ...season, rosters: [{ ...season.rosters[0], rounds: [] }] };
    expect([lastPlayed(season).length, episodesOwed(fresh)]).toEqual([12 * 21 + 3 * 12, 12 * 21 + 3 * 12]);
    expect([nextRound(season), episodesOwed(season)]).toEqual([[], 0]);
  });

  it("finds each entrant's score, and what it adds to an average host", () => {
    const { standings, anchors } = standingsOf(season);
    expect(standings.map(({ id }) => id).slice(0, 2)).toEqual(ids.slice(-2).reverse());
    expect(anchors).toHaveLength(3);
    for (const { id, rating, value } of standings) {
      expect(Math.abs(rating.mean - truth[id])).toBeLessThan(0.07);
      expect(Math.abs((value?.mean ?? 1) - (truth[id] - 0.5) / 2)).toBeLessThan(0.09);
    }
  });

  it("plays only a late entrant's own games, nothing for a removal, and the difference for more games", () => {
    const late = lastPlayed(withRoster(season, [...ids, "late"], play));
    expect(late.map(({ task }) => task.players[0])).toEqual(Array(21).fill("late"));
    expect(lastPlayed(withRoster(season, ids.slice(0, 2), play))).toEqual([]);
    expect(lastPlayed(withRoster(season, ids, play, 25))).toHaveLength(12 * 5 + 3 * 3);
  });

  it("gives an entrant a value only once it has a host", () => {
    const alone = withRoster(start, ["a"], play);
    const joined = withRoster(alone, ["a", "b"], play);
    expect([byName(alone).a.value, byName(joined).a.value?.mean]).toEqual([undefined, expect.any(Number)]);
    expect(lastPlayed(joined).every(({ task }) => task.players.includes("b"))).toBe(true);
    expect(lastPlayed(withRoster(start, [], play))).toEqual([]);
  });

  it("holds a guest's failures against the guest alone", () => {
    const { late, ...others } = byName(withRoster(season, [...ids, "late"], failingAs("late", 0)));
    expect(late.status).toBe("It failed with an error in 8 rated games.");
    expect(others).toEqual(byName(season));
  });

  it("finds another host for the guests of one that fails, and holds it against neither", () => {
    const rows = byName(withRoster(start, ids, failingAs(ids[5], 1)));
    expect(Object.values(rows).some(({ episodes }) => episodes > 20)).toBe(true);
    for (const [id, { status, failed, value }] of Object.entries(rows)) {
      expect([status, failed]).toEqual(["ok", 0]);
      expect(Math.abs((value?.mean ?? 1) - (truth[id] - 0.5) / 2)).toBeLessThan(0.09);
    }
  });
});

describe("an episode's scores", () => {
  const sides = [0, 1, 0].map((score, agent) => ({ name: "", agents: [agent], score }));
  const result = { score: 0.4, sides } as unknown as EpisodeResult;

  it("are shares in a match, which a failure loses", () => {
    const task = checkTask(empire, { size: "medium" }, "a");
    expect(task).toMatchObject({ players: ["a", "random"], seats: [0, 1, 0] });
    expect([scoresOf(task, result), scoresOf(task, result, { agent: 1 })]).toEqual([
      [0, 1],
      [1, 0],
    ]);
  });

  it("are the team's, or nothing after a failure", () => {
    const task = checkTask(cogsguard, {}, "a");
    expect([scoresOf(task, result), scoresOf(task, result, { agent: 1 })]).toEqual([[0.4], [0]]);
  });
});

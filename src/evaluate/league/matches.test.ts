import { describe, expect, it } from "vitest";
import { groupBy, mean } from "../../core/lists.js";
import { empire } from "../../games/empire/index.js";
import type { LeagueFailure, Season } from "./records.js";
import { episodesOwed, nextRound } from "./rounds.js";
import { standingsOf, summaryOf } from "./summary.js";
import { emptySeason, lastPlayed, type Play, rankCorrelation, withRoster } from "./testing/seasons.js";
import { graded, simulatedMatches } from "./testing/simulated.js";

const hundred = graded(100, 1500, 2800);
const giants = graded(10, 3400, 3800, "giant");
const play = simulatedMatches(empire, { ...hundred, ...giants, late: 2500, a: 1800, b: 2100, c: 2400, c2: 1500 }, 1);
const ids = Object.keys(hundred);
const start = emptySeason(empire);
const large = withRoster(start, ids, play);
const small = withRoster(start, ["a", "b", "c"], play);

const byName = (season: Season) => Object.fromEntries(standingsOf(season).standings.map((row) => [row.name, row]));
const allHave = (season: Season, id: string) => lastPlayed(season).every(({ task }) => task.players.includes(id));

/** `culprit` fails in its first `times` episodes of a kind. */
function failing(culprit: string, times: number, kind: LeagueFailure["kind"] = "error", during = "match"): Play {
  let left = times;
  return (task) => {
    const player = task.players.indexOf(culprit);
    if (player < 0 || task.kind !== during || left-- <= 0) return play(task);
    return { scores: [player, 1 - player], failure: { kind, player, step: 7, reason: "Its own words." } };
  };
}

describe("a league of 100", () => {
  it("is ranked in a tenth of a round robin's games, with intervals that hold the truth", () => {
    const { standings } = standingsOf(large);
    const ratings = standings.map(({ rating }) => rating.mean);
    const truths = standings.map(({ id }) => hundred[id]);
    const held = standings.filter(({ id, rating }) => rating.low <= hundred[id] && hundred[id] <= rating.high);
    expect(lastPlayed(large).length).toBeLessThanOrEqual(990);
    expect(rankCorrelation(ratings, truths)).toBeGreaterThan(0.94);
    expect(held.length).toBeGreaterThanOrEqual(88);
    expect(new Set(lastPlayed(large).map(({ task }) => task.id)).size).toBe(lastPlayed(large).length);
  });

  it("knows beforehand about how much it owes, and afterwards owes nothing", () => {
    const fresh = { ...large, rosters: [{ ...large.rosters[0], rounds: [] }] };
    expect(Math.abs(episodesOwed(fresh) - lastPlayed(large).length)).toBeLessThan(20);
    expect([nextRound(large), episodesOwed(large)]).toEqual([[], 0]);
  });

  it("plays only a late entrant's own games", () => {
    const season = withRoster(large, [...ids, "late"], play);
    expect([lastPlayed(season).length, allHave(season, "late")]).toEqual([17, true]);
    expect(Math.abs(byName(season).late.rating.mean - 2500)).toBeLessThan(300);
  });

  it("keeps an entrant's rating as sure when all the others change", () => {
    const kept = ids.filter((_, at) => at % 5 === 0);
    const entries = ids.map((name) => ({ name, id: kept.includes(name) ? name : `${name}+` }));
    const truth = Object.fromEntries(entries.map(({ id, name }) => [id, hundred[name]]));
    const [before, after] = [large, withRoster(large, entries, simulatedMatches(empire, truth, 1))].map(byName);
    for (const id of kept) {
      const [was, is] = [before[id].rating, after[id].rating];
      expect(Math.abs(is.mean - was.mean)).toBeLessThan(100);
      expect(is.high - is.low).toBeLessThan(1.1 * (was.high - was.low));
    }
  });

  it("is not held back by its earlier versions when everyone improves", () => {
    const entries = ids.map((name) => ({ name, id: `${name}+` }));
    const truth = Object.fromEntries(entries.map(({ id, name }) => [id, hundred[name] + 800]));
    const { standings } = standingsOf(withRoster(large, entries, simulatedMatches(empire, truth, 1)));
    expect(Math.abs(mean(standings.map(({ id, rating }) => rating.mean - truth[id])))).toBeLessThan(80);
  });

  it("keeps its ratings when ten far stronger entrants join", () => {
    const [before, after] = [large, withRoster(large, [...ids, ...Object.keys(giants)], play)].map(byName);
    const moves = ids.map((id) => after[id].rating.mean - before[id].rating.mean);
    expect(Math.abs(mean(moves))).toBeLessThan(25);
    expect(Math.max(...moves.map(Math.abs))).toBeLessThan(100);
  });
});

describe("a small league", () => {
  it("gives each entrant more games, and orders them", () => {
    const { standings, anchors } = standingsOf(small);
    expect(standings.map(({ name }) => name)).toEqual(["c", "b", "a"]);
    expect(standings.every(({ episodes }) => episodes >= 60)).toBe(true);
    expect(anchors.at(-1)).toEqual({ name: "random", rating: { mean: 1500, low: 1500, high: 1500 } });
  });

  it("works with one entrant, and with none", () => {
    expect(Math.abs(byName(withRoster(start, ["b"], play)).b.rating.mean - 2100)).toBeLessThan(150);
    for (const season of [start, withRoster(start, [], play)]) {
      expect([nextRound(season), episodesOwed(season), summaryOf(season).standings]).toEqual([[], 0, []]);
    }
  });

  it("plays nothing for a removal, a new name or a twin, and moves no rating", () => {
    const season = withRoster(small, ["a", { id: "b", name: "new" }, { id: "b", name: "twin" }], play);
    const { new: renamed, twin } = byName(season);
    expect([lastPlayed(season), renamed.rating, twin.rating]).toEqual([[], byName(small).b.rating, renamed.rating]);
    expect(lastPlayed(withRoster(large, ids.slice(0, 3), play))).toEqual([]);
  });

  it("plays only the difference when the games are raised", () => {
    const season = withRoster(withRoster(start, ["b"], play, 5), ["b"], play, 12);
    expect([lastPlayed(season).length, byName(season).b.episodes]).toEqual([7, 12]);
  });

  it("keeps an earlier version in the history, and lets no versions pile up losses for a rival", () => {
    const resubmit = (season: Season, id: string, how: Play) => withRoster(season, ["a", "b", { id, name: "c" }], how);
    const hunting: Play = (task) =>
      task.players.includes("b") ? { scores: task.players.map((id) => Number(id !== "b")) } : play(task);
    const hunted = resubmit(resubmit(small, "x", hunting), "y", hunting);
    const back = resubmit(hunted, "c", play);
    expect([allHave(hunted, "y"), lastPlayed(back)]).toEqual([true, []]);
    expect(Math.abs(byName(back).b.rating.mean - byName(small).b.rating.mean)).toBeLessThan(15);
    const versions = summaryOf(back).history.map(({ standings }) => standings.find(({ name }) => name === "c")?.id);
    expect(versions).toEqual(["c", "x", "y", "c"]);
  });

  it("does not depend on the order of entries or of a round's results", () => {
    const [{ entries, rounds, date }] = small.rosters;
    const turned = (count: number): Season => {
      const reversed = rounds.slice(0, count).map((round) => [...round].reverse());
      return { ...small, rosters: [{ date, entries: [...entries].reverse(), rounds: reversed }] };
    };
    for (const [count, round] of rounds.entries())
      expect(nextRound(turned(count))).toEqual(round.map(({ task }) => task));
    expect(summaryOf(turned(rounds.length))).toEqual(summaryOf(small));
  });

  it("goes on from a round that was cut short", () => {
    const [roster] = small.rosters;
    const cut = { ...small, rosters: [{ ...roster, rounds: [roster.rounds[0], roster.rounds[1].slice(1, 4)] }] };
    const tasks = summaryOf(withRoster(cut, ["a", "b"], play)).results.map(({ task }) => task.id);
    expect(new Set(tasks).size).toBe(tasks.length);
    expect(tasks.length).toBeGreaterThan(60);
  });

  it.each(["small", "medium", "large"])("gives each entrant each seat about equally often on a %s map", (size) => {
    const season = withRoster(emptySeason(empire, { size }), ["a", "b", "c"], play, 24);
    for (const id of ["a", "b", "c"]) {
      const own = lastPlayed(season).filter(({ task }) => task.kind === "match" && task.players.includes(id));
      const taken = own.flatMap(({ task }) => task.seats.flatMap((at, seat) => (task.players[at] === id ? seat : [])));
      const counts = [...groupBy(taken, (seat) => seat).values()].map(({ length }) => length);
      expect(counts).toEqual(own[0].task.seats.map(() => own.length / 2));
    }
  });

  it("keeps ratings positive and in order far under the anchors", () => {
    const game = { ...empire, anchors: [{ policy: "random", rating: 150 }] };
    const season = withRoster(emptySeason(game), ["a", "b"], simulatedMatches(game, { a: -900, b: -400 }, 1));
    const { a, b } = byName(season);
    expect([0 < a.rating.low, a.rating.mean < b.rating.mean, b.rating.mean < 100]).toEqual([true, true, true]);
  });

  it("holds `random` still, and rates the default policy, in a game that names no anchors", () => {
    const game = { ...empire, anchors: undefined };
    const truth = { a: 1600, b: 1900, random: 1500, marshal: 2000 };
    const [marshal, random] = standingsOf(
      withRoster(emptySeason(game), ["a", "b"], simulatedMatches(game, truth, 1)),
    ).anchors;
    expect(random.rating).toEqual({ mean: 1500, low: 1500, high: 1500 });
    expect([marshal.rating.low < 2000, 2000 < marshal.rating.high, marshal.rating.low > 1500]).toEqual([
      true,
      true,
      true,
    ]);
  });
});

it.each([{ policy: "nobody" }, { policy: "easy", rating: Number.NaN }])("refuses the anchor %j", (anchor) => {
  expect(() => withRoster(emptySeason({ ...empire, anchors: [anchor] }), ["a"], play)).toThrow(/Empire's anchors must/);
});

describe("failures", () => {
  const league = (how: Play) => withRoster(start, ["a", "b", "c"], how, 12);

  it("put out an entry that is refused or fails its check, at no further cost", () => {
    const entries = ["a", "c", { id: "r", name: "r", refusal: "It is empty." }];
    const season = withRoster(start, entries, failing("c", 1, "error", "check"), 4);
    expect(standingsOf(season).standings.map(({ name, status, episodes }) => [name, status, episodes])).toEqual([
      ["a", "ok", 4],
      ["c", "It failed its check at step 7: Its own words.", 0],
      ["r", "It is empty.", 0],
    ]);
  });

  it("make nobody else owe games when a second check turns them into refusals", () => {
    const names = ids.slice(0, 10);
    const season = withRoster(start, names, failing(names[0], 1, "error", "check"));
    const [roster] = season.rosters;
    const entries = roster.entries.map((entry, at) => (at === 0 ? { ...entry, refusal: "It failed." } : entry));
    expect(nextRound({ ...season, rosters: [{ ...roster, entries }] })).toEqual([]);
  });

  it("count as losses until the third", () => {
    expect(byName(league(failing("c", 2))).c).toMatchObject({ status: "ok", failed: 2 });
  });

  it.each([
    ["error", 3, "It failed with an error in 3 rated games."],
    ["timeout", 1, "It went over the time limit in a rated game."],
    ["crash", 1, "It crashed, or went over a limit, in a rated game."],
  ] as const)("of the kind %s put an entry out after %i", (kind, times, status) => {
    expect(byName(league(failing("c", times, kind))).c).toMatchObject({ status, rating: { mean: 0 } });
  });

  it("of a broken entrant move nobody's rating", () => {
    const { a, b, c, late } = byName(withRoster(small, ["a", "b", "c", "late"], failing("late", 99)));
    expect(late.status).not.toBe("ok");
    for (const { name, rating } of [a, b, c]) expect(rating).toEqual(byName(small)[name].rating);
  });
});

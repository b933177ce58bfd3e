import fc from "fast-check";
import { expect, test } from "vitest";
import { sum } from "../../core/lists.js";
import { Random, Stream } from "../../core/random.js";
import { layeredPolicy } from "../testing/layered-policy.js";
import { drawLineup, PRESENT } from "./lineup.js";
import { bounded, firstPool, poolContradiction, rivalsOf, strongestSelf, withMeetings, withSelf } from "./pool.js";
import { recordText, standingsOf } from "./standings.js";

const { policy } = layeredPolicy({ encoding: "raw", inputs: 1, actions: 2, cues: 0 }, []);
const SETTINGS = { pastSelves: 4, presentShare: 0.3, opponentShare: 0.5, focus: 2 };
const SELF_PLAY = { selfPlay: true, opponents: [] };
const GAMES = 1000;

const chancesIn = (pool, settings = SETTINGS) =>
  Object.fromEntries(rivalsOf(pool, settings, { name: "now", policy }).map(({ name, chance }) => [name, chance]));
const wins = (rival, own, count = 50) => Array(count).fill({ rival, own, theirs: 1 - own });

/** Selves of these true ratings join in turn, after an untrained one of 1500. Each gets exactly its due. */
function poolOf(ratings, pastSelves = 64, selfPolicy = policy) {
  return ratings.reduce(
    (pool, rating, at) => {
      const results = pool.members.map(({ self }) => {
        const own = GAMES / (1 + 10 ** (((ratings[self.round - 1] ?? 1500) - rating) / 400));
        return { own, theirs: GAMES - own };
      });
      const joined = withSelf(pool, `self ${at + 1}`, { round: at + 1, score: 0.5, policy: selfPolicy }, results);
      return bounded(joined, pastSelves, strongestSelf(joined).round);
    },
    firstPool(SELF_PLAY, "self 0", policy),
  );
}

test("a rival that still wins is drawn more, and one that was beaten long ago comes back", () => {
  const fresh = firstPool({ selfPlay: false, opponents: ["weak", "strong"] }, "", policy);
  let pool = withMeetings(fresh, [...wins(0, 1), ...wins(1, 0)]);
  expect(chancesIn(pool).strong).toBeGreaterThan(0.99);
  expect(chancesIn(pool, { ...SETTINGS, focus: 0 })).toEqual({ weak: 0.5, strong: 0.5 });
  for (let round = 0; round < 60; round++) pool = withMeetings(pool, wins(1, 0.5));
  expect(chancesIn(pool).weak).toBeGreaterThan(0.4);
});

test("the settings divide the games among the opponents, the past selves and the present one", () => {
  const pool = firstPool({ selfPlay: true, opponents: ["a", "b"] }, "past", policy);
  expect(chancesIn(pool)).toEqual({ a: 0.25, b: 0.25, past: 0.35, now: 0.15 });
  expect(chancesIn(firstPool(SELF_PLAY, "past", policy))).toEqual({ past: 0.7, now: 0.3 });
  expect(chancesIn(pool, { ...SETTINGS, opponentShare: 0, presentShare: 1 })).toEqual({ now: 1 });
});

test("the learner takes every side in turn, and each other side draws its own rival", () => {
  const rivals = [
    { name: "often", index: 0, chance: 0.8 },
    { name: "seldom", index: PRESENT, chance: 0.2 },
  ];
  const random = new Random().seed(1, Stream.Training);
  const lineups = Array.from({ length: 2000 }, (_, turn) => drawLineup(rivals, 3, turn, random));
  expect(lineups.slice(0, 4).map((lineup) => lineup.indexOf(null))).toEqual([0, 1, 2, 0]);
  const mixed = lineups.filter((lineup) => rivals.every((rival) => lineup.includes(rival)));
  expect(mixed.length / lineups.length).toBeCloseTo(2 * 0.8 * 0.2, 1);
});

test("ratings keep their scale while the selves that set it are dropped", () => {
  const ratings = Array.from({ length: 30 }, (_, at) => 1540 + 40 * at);
  const { members } = poolOf(ratings, 4);
  expect(members).toHaveLength(4);
  for (const { self, rating } of members) expect(Math.abs(rating - (1500 + 40 * self.round))).toBeLessThan(40);
});

test("the best is the latest self, unless an earlier one is clearly stronger", () => {
  expect(strongestSelf(poolOf([1600, 1900, 1880])).round).toBe(3);
  expect(strongestSelf(poolOf([1600, 1900, 1800])).round).toBe(2);
  expect(strongestSelf(poolOf([1100])).round).toBe(1);
});

test("any history leaves a sound pool within its bound, with the newest and the best", () => {
  const history = fc.array(fc.integer({ min: 500, max: 3500 }), { minLength: 1, maxLength: 12 });
  fc.assert(
    fc.property(history, fc.integer({ min: 2, max: 5 }), (ratings, most) => {
      const pool = poolOf(ratings, most);
      expect(poolContradiction(pool, SELF_PLAY, ratings.length)).toBeUndefined();
      expect(pool.members).toHaveLength(Math.min(most, ratings.length + 1));
      expect(pool.members.at(-1).self.round).toBe(ratings.length);
      expect(ratings[strongestSelf(pool).round - 1]).toBeGreaterThan(Math.max(...ratings) - 200);
      expect(sum(Object.values(chancesIn(pool)))).toBeCloseTo(1);
    }),
    { numRuns: 40, seed: 1 },
  );
});

test("large networks leave fewer past selves, so that a checkpoint stays within its limit", () => {
  const large = { ...policy, network: { ...policy.network, parameters: "A".repeat(12_000_000) } };
  const { members } = poolOf([1600, 1700, 1800, 1900, 2000], 64, large);
  expect(members.filter(({ self }) => self.policy === large)).toHaveLength(3);
});

test("standings say who beats whom", () => {
  const standings = standingsOf(poolOf([1900, 1700]), SETTINGS);
  expect(standings.table[1]).toEqual([expect.closeTo(0.909), null, expect.closeTo(0.76)]);
  expect(recordText(standings, 2)).toBe("beats 1 of 2 rivals, and loses to self 1 (0.240)");
});

test.each([
  [(pool) => ({ ...pool, points: pool.points.slice(1) }), /table/],
  [(pool) => ({ ...pool, members: pool.members.toReversed() }), /past selves/],
])("a damaged pool is found out (%#)", (damage, message) => {
  expect(poolContradiction(damage(poolOf([1600, 1700])), SELF_PLAY, 2)).toMatch(message);
});

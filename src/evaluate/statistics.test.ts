import { describe, expect, it } from "vitest";
import { Random, Stream } from "../core/random.js";
import { rate } from "./ratings.js";
import { estimate, holm, signFlipTest } from "./statistics.js";

const singles = (values) => values.map((sum) => ({ sum, count: 1 }));

describe("an interval", () => {
  it("spans the whole range after one episode", () => {
    expect(estimate(singles([0.4]), [0, 1])).toEqual({ mean: 0.4, low: 0, high: 1 });
  });

  it("is the exact binomial one for a perfect record", () => {
    expect(estimate(singles(Array(10).fill(1)), [0, 1])).toEqual({ mean: 1, low: expect.closeTo(0.6915, 4), high: 1 });
  });

  it.each([4, 20])("holds the true mean about 95 times in 100 with %i episodes", (size) => {
    const random = new Random().seed(1, Stream.Game);
    const score = () => (random.fraction() + random.fraction()) / 2;
    const intervals = Array.from({ length: 300 }, () => estimate(singles(Array.from({ length: size }, score)), [0, 1]));
    const coverage = intervals.filter(({ low, high }) => low <= 0.5 && 0.5 <= high).length / intervals.length;
    expect(coverage).toBeGreaterThan(0.91);
    expect(coverage).toBeLessThan(0.99);
  });

  it("gets no narrower from copies within a cluster", () => {
    const values = [0.25, 0.5, 0.75, 0.5, 0.125];
    const copied = values.map((value) => ({ sum: 8 * value, count: 8 }));
    expect(estimate(copied, [0, 1])).toEqual(estimate(singles(values), [0, 1]));
  });
});

describe("the test of a gap", () => {
  it("counts the choices of signs that reach as far", () => {
    expect(signFlipTest(singles([0.1, 0.2, 0.3, 0.4, 0.5, 0.6]))).toBe(2 / 64);
    expect(signFlipTest(singles([0, 0, 0]))).toBe(1);
    expect(signFlipTest(singles([...Array(14).fill(1), ...Array(6).fill(-1)]))).toBeCloseTo(0.1153, 2);
  });

  it("is corrected for the number of tests", () => {
    expect(holm([0.04, 0.01, 0.03])).toEqual([0.06, 0.03, 0.06]);
  });
});

describe("ratings", () => {
  const record = (won, lost) =>
    Array.from({ length: won + lost }, (_, at) => Float64Array.of(0, +(at < won), +(at >= won), 0));

  it("put odds of three to one 191 points apart", () => {
    const [strong, weak] = rate(record(301, 100), 2);
    expect(strong.mean - weak.mean).toBeCloseTo(400 * Math.log10(3));
    expect(strong.mean + weak.mean).toBeCloseTo(3000);
  });

  it("stay finite and in doubt for a perfect record", () => {
    const [{ mean, low, high }] = rate(record(10, 0), 2);
    expect(mean).toBeCloseTo(1500 + 200 * Math.log10(21));
    expect(low).toBeLessThan(mean - 20);
    expect(high).toBeGreaterThan(mean + 20);
  });
});

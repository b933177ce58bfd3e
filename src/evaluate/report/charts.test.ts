import fc from "fast-check";
import { expect, test } from "vitest";
import { lineChart, shareBars, whiskerPlot } from "./charts.js";
import { scaleFor } from "./scale.js";

test("a scale holds all its values on a few ticks", () => {
  const value = fc.integer({ min: -1e6, max: 1e6 }).map((whole) => whole / 1000);
  fc.assert(
    fc.property(fc.array(value), (values) => {
      const { ticks, place } = scaleFor(values);
      expect(ticks.length).toBeGreaterThanOrEqual(2);
      expect(ticks.length).toBeLessThanOrEqual(7);
      for (const each of values) expect(Math.abs(place(each) - 0.5)).toBeLessThan(0.500001);
    }),
    { seed: 1 },
  );
  expect(scaleFor([0, 0.93]).ticks).toEqual([0, 0.2, 0.4, 0.6, 0.8, 1]);
});

test("a line runs from corner to corner of the plot, or lower if the axis must reach higher", () => {
  const curves = [{ label: "a", colour: 0, points: [0, 10].map((x) => ({ x, y: x })) }];
  const axes = { xLabel: "Step", format: String };
  expect(lineChart("t", curves, axes).source).toContain('points="42.0,168.0 346.0,8.0 "');
  expect(lineChart("t", curves, { ...axes, reach: 20 }).source).toContain('points="42.0,168.0 346.0,88.0 "');
});

test("a whisker spans its interval on an axis that takes in zero", () => {
  const { source } = whiskerPlot([{ label: "a", colour: 0, mean: 0.6, low: 0.5, high: 1 }], String);
  expect(source).toContain('x1="50.00%" x2="100.00%"');
  expect(source).toContain('cx="60.00%"');
});

test("bars show shares, and leave out what nobody has", () => {
  const groups = [
    { label: "a", colour: 0, parts: { One: 1, Three: 3, Never: 0 } },
    { label: "b", colour: 1, parts: { One: 0, Three: 0, Never: 0 } },
  ];
  const { source } = shareBars(groups, true);
  expect(source.match(/(?<=width=")[^"]+/g)).toEqual(["25.00%", "0.00%", "75.00%", "0.00%"]);
  expect(source).not.toContain("Never");
});

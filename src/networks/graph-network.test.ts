import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../core/errors.js";
import { compileGraph, GRAPH, MOST_LINKS, MOST_WEIGHT } from "./graph-network.js";

const INPUTS = 5;
const OUTPUTS = 3;
const SEEDED = { seed: 1, numRuns: 100 };

const weight = fc.double({ min: -3, max: 3, noNaN: true }).map((value) => value || 0);
const rows = fc.float32Array({ min: -2, max: 2, noNaN: true, minLength: 2 * INPUTS, maxLength: 2 * INPUTS });
const graphs = fc
  .record({
    nodes: fc.array(fc.record({ bias: weight, links: fc.array(fc.tuple(fc.nat(), weight)) }), { minLength: 1 }),
    outputs: fc.array(fc.nat(), { minLength: OUTPUTS, maxLength: OUTPUTS }),
  })
  .map(({ nodes, outputs }) => ({
    kind: "graph",
    nodes: nodes.map(({ bias, links }, place) => ({
      bias,
      links: links.map(([source, strength]) => [source % (INPUTS + place), strength]),
    })),
    outputs: outputs.map((output) => INPUTS + (output % nodes.length)),
  }));

function plainOutputs({ nodes, outputs }, inputs) {
  const sumAt = (index) => {
    const { bias, links } = nodes[index - INPUTS];
    return links.reduce((sum, [source, strength]) => sum + valueAt(source) * strength, bias);
  };
  const valueAt = (index) => (index < INPUTS ? inputs[index] : Math.max(-1, Math.min(1, sumAt(index))));
  return Float32Array.from(outputs, sumAt);
}

test("a compiled graph computes what its nodes say, on any row", () => {
  const property = fc.property(graphs, rows, (graph, twoRows) => {
    const network = compileGraph(graph, INPUTS, OUTPUTS);
    for (const at of [INPUTS, 0]) expect(network.run(twoRows, at)).toEqual(plainOutputs(graph, twoRows.subarray(at)));
  });
  fc.assert(property, SEEDED);
});

test("a saved and loaded graph gives the same bits", () => {
  const property = fc.property(graphs, rows, (graph, row) => {
    const bitsOf = (data) => new Uint32Array(compileGraph(data, INPUTS, OUTPUTS).run(row, 0).buffer);
    expect(bitsOf(GRAPH.parse(JSON.parse(JSON.stringify(graph))))).toEqual(bitsOf(graph));
  });
  fc.assert(property, SEEDED);
});

/** A graph with one input, whose nodes read these sources. */
function reading(sources, outputs = [1]) {
  return { kind: "graph", nodes: sources.map((source) => ({ bias: 0, links: [[source, 1]] })), outputs };
}

test.each([
  ["a cycle", reading([2, 1]), "node 1 reads 2, which does not come before it"],
  ["a node that reads itself", reading([0, 2]), "node 2 reads 2"],
  ["a source that does not exist", reading([99]), "node 1 reads 99"],
  ["an input as an output", reading([0], [0]), "its output 0 is none of its nodes"],
  ["an output that does not exist", reading([0], [2]), "its output 2 is none of its nodes"],
  ["too many outputs", reading([0], [1, 1]), "it has 2 outputs, and needs 1"],
])("a graph with %s is refused", (_, graph, message) => {
  expect(() => compileGraph(GRAPH.parse(graph), 1, 1)).toThrow(InputError);
  expect(() => compileGraph(graph, 1, 1)).toThrow(message);
});

test("the format has no room for bad indexes, huge weights or too many links", () => {
  const accepts = (...linkLists) =>
    GRAPH.safeParse({ kind: "graph", nodes: linkLists.map((links) => ({ bias: 0, links })), outputs: [1] }).success;
  const most = Array(MOST_LINKS).fill([0, MOST_WEIGHT]);
  expect(accepts(most)).toBe(true);
  expect(accepts(most, [[0, 1]])).toBe(false);
  for (const link of [[-1, 1], [0.5, 1], [0, MOST_WEIGHT + 1], [0, null], [0]]) expect(accepts([link])).toBe(false);
});

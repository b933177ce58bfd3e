import fc from "fast-check";
import { expect, test } from "vitest";
import { layeredPolicy } from "../learn/testing/layered-policy.js";
import { drawFloats } from "../learn/testing/plain-network.js";
import { compileLayers } from "./layered-network.js";
import { Layers } from "./layers.js";
import { packFloats, unpackFloats } from "./packed-floats.js";
import { decodePolicy, encodePolicy } from "./policy-file.js";

const bitsOf = (floats) => new Uint32Array(floats.slice().buffer);
const { policy, parameters } = layeredPolicy({ encoding: "raw", inputs: 5, actions: 3, cues: 0 }, [16, 8]);
const compile = ({ network, inputs, actions }) => compileLayers(network, inputs, actions);
const reopen = (data) => compile(decodePolicy(new TextEncoder().encode(JSON.stringify(data))));

test("packing keeps every bit of any finite numbers", () => {
  const property = fc.property(fc.float32Array({ noNaN: true, noDefaultInfinity: true }), (floats) => {
    const part = floats.subarray(1);
    expect(bitsOf(unpackFloats(packFloats(part), part.length))).toEqual(bitsOf(part));
  });
  fc.assert(property, { seed: 1 });
});

test("a network gives the same bits after it is saved and loaded, and saves to the same bytes", () => {
  const bytes = encodePolicy(policy);
  const loaded = compile(decodePolicy(bytes));
  const original = new Layers(policy.network.sizes);
  original.load(parameters);
  for (let seed = 0; seed < 20; seed++) {
    const row = drawFloats(policy.inputs, seed);
    original.setInputs(0, row, 0, row.length);
    original.forward(1);
    expect(bitsOf(loaded.run(row, 0))).toEqual(bitsOf(original.outputs));
  }
  expect(encodePolicy(decodePolicy(bytes))).toEqual(bytes);
});

test.each([
  ["too few numbers", { parameters: packFloats(parameters.subarray(1)) }, /damaged.*finite numbers/],
  ["NaN", { parameters: packFloats(parameters.with(3, Number.NaN)) }, /damaged.*finite numbers/],
  ["text that is not base64", { parameters: "?" }, /parameters/],
  ["a size that the kernels cannot run", { sizes: [8, 12, 8] }, /sizes/],
  ["a size that would fill the memory", { sizes: [8, 80_000_000, 8] }, /sizes/],
])("a network with %s is refused", (_, change, message) => {
  expect(() => reopen({ ...policy, network: { ...policy.network, ...change } })).toThrow(
    expect.objectContaining({ name: "InputError", message: expect.stringMatching(message) }),
  );
});

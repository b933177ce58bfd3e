import { describe, expect, it } from "vitest";
import { Kind } from "../vocabulary.js";
import { Base } from "./base.js";
import { BitPlane } from "./bit-plane.js";
import { CaptureChain } from "./capture-chain.js";
import { Sites } from "./sites.js";

const SIDE = 161;
const JUNCTION = Kind.Junction;
const CARBON = Kind.CarbonExtractor;

/** Mends an open field with buildings due east of the hub, and perhaps a wall 5 long across the way. */
function mend(buildings, wallEast) {
  const open = new BitPlane(SIDE, SIDE);
  open.fill();
  const base = new Base(open, { width: SIDE, height: SIDE, cells: new Uint8Array(SIDE * SIDE) });
  base.build();
  const sites = new Sites(SIDE, SIDE, base);
  for (const [east, kind] of buildings) {
    open.remove(base.hub + east, 1);
    sites.spots[sites.count] = base.hub + east;
    sites.kinds[sites.count++] = kind;
  }
  if (wallEast) for (let row = -2; row <= 2; row++) open.remove(base.hub + row * open.pitch + wallEast, 1);
  new CaptureChain(open, base, sites).mend();
  return [...sites.kinds.subarray(0, sites.count)];
}

const at = (east, kind) => [east, kind];

describe("the chain of captures", () => {
  it("leaves junctions that are each 12 steps and a bump beyond an aura, in any order", () => {
    const buildings = [at(69, JUNCTION), at(-15, CARBON), at(46, JUNCTION), at(23, JUNCTION)];
    expect(mend(buildings)).toEqual([JUNCTION, CARBON, JUNCTION, JUNCTION]);
  });

  it("trades a junction one step further for the nearest extractor in reach, and goes on from there", () => {
    const buildings = [at(-15, CARBON), at(20, CARBON), at(24, JUNCTION), at(26, CARBON), at(43, JUNCTION)];
    expect(mend(buildings)).toEqual([CARBON, JUNCTION, CARBON, CARBON, JUNCTION]);
  });

  it("counts the steps around a wall", () => {
    expect(mend([at(-15, CARBON), at(23, JUNCTION)], 18)).toEqual([JUNCTION, CARBON]);
  });

  it("gives up a junction when no extractor is in reach", () => {
    expect(mend([at(40, JUNCTION), at(50, CARBON)])).toEqual([Kind.GermaniumExtractor, CARBON]);
  });
});

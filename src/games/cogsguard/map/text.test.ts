import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError } from "../../../core/errors.js";
import { KIND_SYMBOLS, Kind } from "../vocabulary.js";
import { formatMap, parseMap } from "./text.js";

const CLEAN = "#.@&\nJCOG\nIAXM\nS=.#\n";

describe("map text", () => {
  it("gives each symbol its kind", () => {
    const { width, height, cells } = parseMap("#.@&JCO\nGIAXMS=");
    expect([width, height]).toEqual([7, 2]);
    expect([...cells]).toEqual([
      ...[Kind.Wall, Kind.Empty, Kind.Agent, Kind.Hub, Kind.Junction, Kind.CarbonExtractor, Kind.OxygenExtractor],
      ...[Kind.GermaniumExtractor, Kind.SiliconExtractor, Kind.AlignerStation, Kind.ScramblerStation],
      ...[Kind.MinerStation, Kind.ScoutStation, Kind.Chest],
    ]);
  });

  it.each([0, 1, 2, 3, 4, 5, 6, 7, 8, 9])("writes recorded map %i back as it was", (number) => {
    const text = readFileSync(new URL(`../fixtures/maps/map-0${number}.txt`, import.meta.url), "utf8");
    expect(formatMap(parseMap(text))).toBe(text);
  });

  it("reads back any map that it writes", () => {
    const side = fc.integer({ min: 1, max: 12 });
    const grids = fc
      .tuple(side, side)
      .chain(([width, height]) =>
        fc
          .uint8Array({ max: KIND_SYMBOLS.length - 1, minLength: width * height, maxLength: width * height })
          .map((cells) => ({ width, height, cells: cells.with(0, Kind.Agent) })),
      );
    fc.assert(
      fc.property(grids, (grid) => {
        expect(parseMap(formatMap(grid))).toEqual(grid);
      }),
      { seed: 1 },
    );
  });

  it.each([
    ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
    ["CR", CLEAN.replaceAll("\n", "\r")],
    ["a byte-order mark", `\uFEFF${CLEAN}`],
    ["lower case", CLEAN.toLowerCase()],
    ["blank lines", `\n\n${CLEAN.replaceAll("\n", "\n\n")}`],
    ["space around rows", CLEAN.replaceAll("\n", " \t\n  ")],
    ["no last newline", CLEAN.trim()],
    ["comments", `# my map\n// second try\n${CLEAN}`],
  ])("reads the same map with %s", (_, text) => {
    expect(formatMap(parseMap(text))).toBe(CLEAN);
  });

  it.each([
    ["one cell", "@"],
    ["several hubs", "&@&"],
    ["more agents than a team", "@".repeat(21)],
    ["the largest size", `@${".".repeat(511)}\n`.repeat(512)],
    ["the most junctions", `@${"J".repeat(400)}\n`.repeat(5)],
    ["the most buildings", `@${"C".repeat(400)}\n`.repeat(50)],
  ])("accepts %s", (_, text) => {
    expect(formatMap(parseMap(text)).trim()).toBe(text.trim());
  });

  it.each([
    ["@.\n.?", /^line 2, column 2: unknown symbol "\?"\. The symbols are: \. empty, @ agent, .* # wall\.$/],
    ["\n  @0", /^line 2, column 4: unknown symbol "0"\. Did you mean "O" \(oxygen extractor\)\?/],
    ["@l", /^line 1, column 2: .* Did you mean "I"/],
    ["@ .", /^line 1, column 2: unknown symbol " "\. Did you mean "\."/],
    ["@\u001b", /^line 1, column 2: unknown symbol "\\u001b"/],
    ["@🌲", /^line 1, column 2: unknown symbol "🌲"/],
    ["@..\n..\n...", /^line 2, column 3: this row is 2 wide, but line 1 is 3 wide/],
    ["@...\n...\n...", /^line 1, column 4: this row is 4 wide, but line 2 is 3 wide/],
    [" \n", /^The map is empty/],
    ["&.J", /^The map has no agent/],
    ["@".repeat(513), /^line 1, column 513: this row is too long; the most is 512/],
    ["@\n".repeat(513), /^line 513, column 1: the map has 513 rows; the most is 512/],
    [`@${"J".repeat(400)}\n`.repeat(6), /^line 6, column 2: too many junctions; the most is 2000/],
    [`@${"=".repeat(400)}\n`.repeat(51), /^line 51, column 2: too many buildings; the most is 20000/],
  ])("refuses bad map %#", (text, message) => {
    expect(() => parseMap(text)).toThrow(InputError);
    expect(() => parseMap(text)).toThrow(message);
  });
});

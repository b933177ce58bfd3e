import fc from "fast-check";
import { expect, it } from "vitest";
import { filledLines } from "./lines.js";

it("gives the lines that splitting the text gives, with any line ends and a byte-order mark", () => {
  const texts = fc
    .array(fc.tuple(fc.constantFrom(..."aé \t\r\n", "\r\n"), fc.constantFrom(1, 1, 2, 15, 64, 300)))
    .map((runs) => runs.map(([piece, count]) => piece.repeat(count)).join(""));
  const property = fc.property(fc.constantFrom("", "\uFEFF"), texts, (mark, text) => {
    const expected = text
      .split(/\r\n?|\n/)
      .map((row, at, rows) => [at + 1, row.trimStart(), at < rows.length - 1])
      .filter(([, row]) => row !== "");
    const lines = [...filledLines(Buffer.from(mark + text))];
    expect(lines.map(({ number, bytes, isEnded }) => [number, bytes.toString(), isEnded])).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError } from "../../core/errors.js";
import { mutatedText } from "../testing/mutations.js";
import { scratch } from "../testing/scratch.js";
import { RecordFile } from "./record-file.js";

const FORMAT = { what: "log", name: "log", version: 1 };
const RECORDS = [{ a: "é😀" }, { b: [1, 0.5] }, { c: "\n" }];
const files = scratch();

function open(data) {
  const file = new RecordFile(files.write("log.jsonl", data), FORMAT);
  const records = [];
  file.read((record) => records.push(record));
  return { file, records };
}

const original = new RecordFile(files.path("whole.jsonl"), FORMAT);
original.create();
for (const record of RECORDS) original.add(record);
const WHOLE = readFileSync(files.path("whole.jsonl"));
const TEXT = WHOLE.toString();
const LINES = TEXT.split("\n");

describe("a file of records", () => {
  it("goes on to the same bytes from wherever a kill cut it", () => {
    for (let size = LINES[0].length; size < WHOLE.length; size++) {
      const { file, records } = open(WHOLE.subarray(0, size));
      expect(records).toEqual(RECORDS.slice(0, records.length));
      for (const record of RECORDS.slice(records.length)) file.add(record);
      expect(readFileSync(files.path("log.jsonl"), "utf8").trimEnd()).toBe(TEXT.trimEnd());
    }
  });

  it("takes more records after a byte-order mark, CRLF and blank lines", () => {
    const { file } = open(`\ufeff${LINES.join(" \r\n\r\n")}`);
    file.add({ d: 4 });
    expect(open(readFileSync(files.path("log.jsonl"))).records).toEqual([...RECORDS, { d: 4 }]);
  });

  it.each([
    ["a changed value", TEXT.replace("0.5", "0.6"), /line 3: The log is damaged: this line was changed/],
    ["a lost line", [LINES[0], ...LINES.slice(2)].join("\n"), /line 2: .* one before it is missing/],
    ["a cut line before the last", TEXT.replace("[1,", "\n"), /line 3: .* not a JSON object/],
    ["a later version", TEXT.replace('"version":1', '"version":2'), /version 2, .* Update Marchland/],
    ["another file", "Dear diary", /line 1: This is not a Marchland log/],
    ["an empty file", "", /is empty/],
  ])("refuses %s", (_, text, message) => {
    expect(() => open(text)).toThrow(message);
  });

  it("never gives a record that was not written", () => {
    const isSound = (text) => {
      try {
        const { records } = open(text);
        return records.every((record, at) => JSON.stringify(record) === JSON.stringify(RECORDS[at]));
      } catch (error) {
        return error instanceof InputError;
      }
    };
    fc.assert(fc.property(mutatedText(TEXT), isSound), { seed: 1, numRuns: 200 });
  });
});

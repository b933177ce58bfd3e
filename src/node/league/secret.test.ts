import { describe, expect, it } from "vitest";
import { scratch } from "../testing/scratch.js";
import { createSecret, digestOf, policySeedOf, readSecret, seedOf } from "./secret.js";

const SECRET = "a secret of the café";
const files = scratch();

describe("a season's secret", () => {
  it("gives the digest and the seeds that the documented formulas give in Python", () => {
    expect(digestOf(SECRET)).toBe("2e4e480057459583bb965a0de10f177f667813d5857bbf961de4ff2389a53544");
    expect([seedOf(SECRET, 0), seedOf(SECRET, 12), policySeedOf(SECRET, 0)]).toEqual([
      2875800901, 138536167, 4070607310,
    ]);
  });

  it.each([`${SECRET}\n`, `\ufeff${SECRET}\r\n\r\n`, `\n  ${SECRET} \t`, SECRET.normalize("NFD")])(
    "is the same however it was saved: %j",
    (text) => {
      expect(readSecret(files.write("secret.txt", text))).toBe(SECRET);
    },
  );

  it.each(["", "hunter2", `${SECRET}\n${SECRET}`, Buffer.from("0123456789abcdef", "utf16le")])(
    "cannot be %j",
    (text) => {
      expect(() => readSecret(files.write("secret.txt", text))).toThrow(/secret\.txt: A secret is one line of 16 to/);
    },
  );

  it("is drawn anew each time, and never over another", () => {
    const [first, second] = ["first", "second"].map((name) => files.path(name));
    for (const path of [first, second]) createSecret(path);
    expect(readSecret(first)).not.toBe(readSecret(second));
    expect(() => createSecret(first)).toThrow(/The file exists/);
  });
});

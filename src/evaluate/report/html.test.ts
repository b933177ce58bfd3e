import fc from "fast-check";
import { expect, test } from "vitest";
import { html } from "./html.js";

test("any text stays text, and reads back as it was", () => {
  fc.assert(
    fc.property(fc.string(), (text) => {
      const { source } = html`${text}`;
      expect(source).not.toMatch(/[<>"']/);
      expect(source.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))).toBe(text);
    }),
    { seed: 1 },
  );
});

test("markup nests, lists join, and false is nothing while 0 is something", () => {
  expect(html`<p>${[html`<b>${"<"}</b>`, 0, false, undefined]}</p>`.source).toBe("<p><b>&#60;</b>0</p>");
});

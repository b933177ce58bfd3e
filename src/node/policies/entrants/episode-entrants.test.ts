import fc from "fast-check";
import { expect, it } from "vitest";
import { alone } from "../../../evaluate/seating.js";
import { findGame } from "../../../games/registry.js";
import { DEFAULT_LIMITS } from "../../sandbox/options.js";
import { scratch } from "../../testing/scratch.js";
import { EpisodeEntrants } from "./episode-entrants.js";
import { entrantSpec } from "./settings.js";

const files = scratch();
files.write("notes.txt", "");
const PIECES = [
  ...["smart", "noop", "llm", "model", "miner", "control", "encoding", "skills", "notes.txt", "./", "../", "/", "."],
  ...["?", "=", "&", "+", "*", ":", "1", "9".repeat(30), "%00", "%", "\0", " ", "\n", "\u001b", "x".repeat(300)],
  ...["__proto__", "constructor", "toString", "smart?", "=1"],
];

it("takes any spec at all for a team or for a fault that can be published, and never for an error", async () => {
  const specs = fc.array(fc.constantFrom(...PIECES), { maxLength: 6 }).map((pieces) => pieces.join(""));
  const job = { scenario: 0, seed: 0, lineup: alone(entrantSpec("a"), 4) };
  await fc.assert(
    fc.asyncProperty(specs, async (spec) => {
      const settings = { byId: { a: { folder: files.folder, spec } }, sandbox: { limits: DEFAULT_LIMITS } };
      const entrants = new EpisodeEntrants(findGame("cogsguard"), settings, job);
      const fault = await entrants.load();
      await entrants.close();
      if (fault === undefined) return;
      const { reason } = entrants.publishable(fault);
      expect(reason).toMatch(/^\P{Cc}{1,600}$/u);
      expect(reason).not.toContain(files.folder);
    }),
    { seed: 1, numRuns: 200 },
  );
});

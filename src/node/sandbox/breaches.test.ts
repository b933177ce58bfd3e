import { expect, it } from "vitest";
import { withLimit } from "./breaches.js";
import { DEFAULT_LIMITS } from "./options.js";

it.each([
  [
    "BlockingIOError: [Errno 11] Resource temporarily unavailable",
    "The limit is 64 processes and threads (processes).",
  ],
  ["ENOSPC: no space left on device, write", "The limit is 64 MB of scratch space (scratchMegabytes)."],
  ["OSError: [Errno 12] Cannot allocate memory", "(memoryMegabytes). In a sandbox, shared memory must be a file"],
  ["OSError: [Errno 38] Function not implemented", "memfd_create"],
  ["connect ECONNREFUSED", "A sandbox has no network."],
  ["sh: 9: exec: ./policy: not found", "The interpreter in its #! line"],
])("explains %s, once", (reason, note) => {
  const explained = withLimit(reason, DEFAULT_LIMITS);
  expect(explained).toContain(note);
  expect(withLimit(explained, DEFAULT_LIMITS)).toBe(explained);
});

it("leaves any other reason as it is", () => {
  expect(withLimit("KeyError: 'ore'", DEFAULT_LIMITS)).toBe("KeyError: 'ore'");
});

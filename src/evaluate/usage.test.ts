import { expect, it } from "vitest";
import { evaluationLines } from "../cli/eval-text.js";
import { findGame } from "../games/registry.js";
import { episodesCsv } from "./csv.js";
import { Ledger } from "./ledger.js";
import { makePlan } from "./plan.js";
import { reportHtml } from "./report/index.js";
import { summarise } from "./summarise.js";

const spent = { calls: 0, inputTokens: 0, outputTokens: 0 };
const USAGE = {
  "<b>": { decisions: 3, wastedDecisions: 3, refusedCommands: 6, calls: 6, inputTokens: 600, outputTokens: 30, spent },
  wise: { decisions: 4, wastedDecisions: 0, refusedCommands: 1, calls: 5, inputTokens: 500, outputTokens: 20, spent },
};

/** A round robin on one seed, so each pair meets twice. `failing` fails wherever it plays. */
function evaluate(policies, failing) {
  const scenarios = [{ map: null, config: {} }];
  const plan = makePlan({ game: findGame("empire"), policies, scenarios, seeds: [0], roundRobin: true });
  const ledger = new Ledger(plan);
  for (const at of plan.tasks.keys()) {
    for (let owed = ledger.owed(at); owed; owed = ledger.owed(at)) {
      const { seats, specs } = owed.lineup;
      const names = seats.map((entrant) => specs[entrant] ?? "noop");
      const usage = names.flatMap((policy) => (USAGE[policy] ? { policy, ...USAGE[policy] } : []));
      const sides = [1, 0].map((score, agent) => ({ agents: [agent], score }));
      const result = { steps: 9, hash: "0", sides, policies: names, ...(usage[0] && { usage }) };
      const agent = names.indexOf(failing);
      ledger.add(owed, { result, fault: agent < 0 ? undefined : { kind: "error", agent, reason: "Failed." } });
    }
  }
  return summarise(plan, ledger.rows(), new Set());
}

it("counts each rival's usage apart in the results, the table, the CSV and the report", () => {
  const evaluation = evaluate(["<b>", "wise"]);
  expect(evaluation.usage).toMatchObject([
    { policy: "<b>", episodes: 2, calls: 12, refusedCommands: 12 },
    { policy: "wise", episodes: 2, calls: 10, inputTokens: 1000 },
  ]);
  const [heads, ...rows] = episodesCsv(evaluation)
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  const column = (name) => rows.map((row) => row[heads.indexOf(name)]).join();
  expect(["calls", "opponent_calls", "spent_calls"].map(column)).toEqual(["6,6", "5,5", "0,0"]);
  const text = evaluationLines("Empire", evaluation).join("\n");
  expect(text).toMatch(/wise +2 +8 +0 +2 +10 +1,000 +40\n/);
  expect(text).toContain("<b> gave no usable command in any of its 6 decisions");
  expect(text).not.toContain("wise gave");
  expect(reportHtml(evaluation, [])).toContain("&#60;b&#62; gave no usable command");
});

it("counts the game against idle seats that a rival's failure brings", () => {
  expect(evaluate(["hard", "wise"], "hard").usage).toMatchObject([{ policy: "wise", episodes: 2, calls: 20 }]);
});

it("adds nothing where nobody plays in text", () => {
  const evaluation = evaluate(["hard", "easy"]);
  expect(JSON.stringify(evaluation)).not.toMatch(/usage/i);
  expect(episodesCsv(evaluation).split("\n")[0]).toMatch(/,rival_message$/);
});

it("states no gap and no mean if a slow model is stopped before it finishes a seed", () => {
  const scenarios = [{ map: null, config: {} }];
  const plan = makePlan({ game: findGame("empire"), policies: ["wise", "hard"], scenarios, seeds: [0] });
  const evaluation = summarise(plan, new Ledger(plan).rows(), new Set());
  expect(evaluationLines("Empire", evaluation).join()).not.toContain("0.000");
  const report = reportHtml(evaluation, []);
  expect(report).toContain("no score to give");
  expect(report).not.toContain("The highest mean score");
});

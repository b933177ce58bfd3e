// What the terminal and the report both say of the drills.
import { counted, listed } from "../../core/words.js";
import type { DrillOutcome, DrillResult, DrillsResult, Evaluation } from "../results.js";

/** What an author should read of one drill that their policy failed. */
export interface Lesson {
  readonly title: string;
  readonly lines: readonly (readonly [label: string, text: string])[];
  readonly replay?: string;
}

export function outcomeText({ verdict, passed, attempts }: DrillOutcome): string {
  return attempts === 0 ? "not played" : `${verdict === "fail" ? "FAIL" : verdict} ${passed}/${attempts}`;
}

export function interruptionText({ interrupted, episodes, planned }: Evaluation): string | undefined {
  return interrupted ? `Interrupted after ${episodes.length} of ${planned} attempts.` : undefined;
}

function withVerdict({ results }: DrillsResult, policy: number, verdict: DrillOutcome["verdict"]): DrillResult[] {
  return results.filter(({ policies }) => policies[policy].verdict === verdict);
}

export function headline(drills: DrillsResult, policy: number): string {
  const { results } = drills;
  const { spec } = results[0].policies[policy];
  const [passed, failed] = [withVerdict(drills, policy, "pass"), withVerdict(drills, policy, "fail")];
  if (passed.length === results.length) return `${spec} passes all ${results.length} drills.`;
  const lack = failed.length > 0 ? ` It fails ${listed(failed.map(({ name }) => name))}.` : "";
  return `${spec} passes ${passed.length} of ${counted(results.length, "drill")}.${lack}`;
}

/** From basic to advanced. */
export function lessons(drills: DrillsResult, policy: number): Lesson[] {
  const failed = withVerdict(drills, policy, "fail");
  return failed.map(({ ability, goal, rule, ticks, buildsOn, policies }) => {
    const { happened, replay } = policies[policy];
    const first = failed.filter(({ name }) => buildsOn.includes(name)).map(({ name }) => name);
    return {
      title: `It cannot yet ${ability}`,
      lines: [
        ["Goal", `${goal}, in ${ticks} ticks.`],
        ["Instead", `It ${happened}.`],
        ["Rule", rule],
        ...(first.length > 0 ? [["First", `Pass ${listed(first)}, which this builds on.`] as const] : []),
      ],
      replay,
    };
  });
}

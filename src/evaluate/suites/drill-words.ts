// What the terminal and the report both say of the drills.
import { counted, listed } from "../../core/words.js";
import type { DrillOutcome, DrillResult, DrillsResult, Evaluation } from "../results.js";

/** What an author should read of a drill that their policy did not pass. */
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

const namesOf = (results: readonly DrillResult[]): string => listed(results.map(({ name }) => name));

export function headline(drills: DrillsResult, policy: number): string {
  const { results } = drills;
  const { spec } = results[0].policies[policy];
  const [passed, failed, unclear] = (["pass", "fail", "unclear"] as const).map((each) =>
    withVerdict(drills, policy, each),
  );
  if (passed.length === results.length) return `${spec} passes all ${results.length} drills.`;
  return [
    `${spec} passes ${passed.length} of ${counted(results.length, "drill")}.`,
    ...(failed.length > 0 ? [`It fails ${namesOf(failed)}.`] : []),
    ...(unclear.length > 0 ? [`In ${namesOf(unclear)} it wins the game by other means.`] : []),
  ].join(" ");
}

/** One for all such drills, since they mostly share a cause. */
function breakdownLesson(broken: readonly DrillResult[], policy: number): Lesson {
  const [{ name, policies }] = broken;
  const { happened, replay } = policies[policy];
  const lines = [
    ["Cause", `In ${name} it ${happened}.`],
    ["First", "Mend that, since an attempt that breaks off says nothing of an ability."],
  ] as const;
  return { title: `It breaks down in ${namesOf(broken)}`, lines, replay };
}

function abilityLesson(drill: DrillResult, policy: number, lacking: readonly DrillResult[]): Lesson {
  const { ability, goal, rule, ticks, buildsOn, policies } = drill;
  const { verdict, happened, replay } = policies[policy];
  const first = lacking.filter(({ name }) => buildsOn.includes(name));
  return {
    title: verdict === "fail" ? `It cannot yet ${ability}` : `It has not shown whether it can ${ability}`,
    lines: [
      ["Goal", `${goal}, in ${ticks} ticks.`],
      ["Instead", `It ${happened}.`],
      ["Rule", rule],
      ...(first.length > 0 ? [["First", `Pass ${namesOf(first)}, which this builds on.`] as const] : []),
    ],
    replay,
  };
}

/** Any breakdown first, then what it cannot do from basic to advanced, and last what is unclear. */
export function lessons(drills: DrillsResult, policy: number): Lesson[] {
  const failed = withVerdict(drills, policy, "fail");
  const broken = failed.filter(({ policies }) => policies[policy].brokeDown);
  const lacking = failed.filter((drill) => !broken.includes(drill));
  return [
    ...(broken.length > 0 ? [breakdownLesson(broken, policy)] : []),
    ...[...lacking, ...withVerdict(drills, policy, "unclear")].map((drill) => abilityLesson(drill, policy, lacking)),
  ];
}

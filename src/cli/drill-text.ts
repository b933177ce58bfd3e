import { shellWord } from "../core/words.js";
import type { DrillsResult, Evaluation } from "../evaluate/results.js";
import { headline, interruptionText, type Lesson, lessons, outcomeText } from "../evaluate/suites/drill-words.js";
import { printable, table } from "./output.js";
import { PROGRAM } from "./program-name.js";

function lessonLines({ title, lines, replay }: Lesson): string[] {
  const watch = replay === undefined ? [] : [["Watch", `${PROGRAM} replay ${shellWord(replay)}`]];
  return ["", `${title}.`, ...table([...lines, ...watch])];
}

export function drillLines(title: string, evaluation: Evaluation, drills: DrillsResult): string[] {
  const specs = evaluation.policies.map(({ spec }) => spec);
  const rows = drills.results.map(({ name, ability, policies }) => [name, ability, ...policies.map(outcomeText)]);
  const interruption = interruptionText(evaluation);
  return [
    `${title}, suite ${drills.name}. ${evaluation.method}`,
    "",
    ...table([["Drill", "Ability", ...specs], ...rows]),
    ...specs.flatMap((_, policy) => [
      "",
      printable(headline(drills, policy)),
      ...lessons(drills, policy).flatMap(lessonLines),
    ]),
    ...(interruption ? ["", interruption] : []),
  ];
}

/** Claims about something, each with whether it holds. */
export type Checks = Record<string, boolean>;

/** The claims that do not hold, as `Simulation.violations` gives them. */
export function failed(subject: string, checks: Checks): string[] {
  return Object.keys(checks)
    .filter((claim) => !checks[claim])
    .map((claim) => `not true: ${subject} ${claim}`);
}

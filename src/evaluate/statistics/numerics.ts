const PRECISION = 1e-11;
const MOST_STEPS = 100;

/** Where a function that is negative at `low` and positive at `high` is 0, by the Illinois method. */
export function findRoot(valueAt: (point: number) => number, low: number, high: number): number {
  let [kept, keptValue, latest, latestValue] = [low, valueAt(low), high, valueAt(high)];
  for (let step = 0; step < MOST_STEPS && Math.abs(latestValue) > PRECISION; step++) {
    const next = latest - (latestValue * (latest - kept)) / (latestValue - keptValue);
    if (next === latest) break;
    const nextValue = valueAt(next);
    if (nextValue * latestValue < 0) [kept, keptValue] = [latest, latestValue];
    else keptValue /= 2;
    [latest, latestValue] = [next, nextValue];
  }
  return latest;
}

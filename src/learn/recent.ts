/** A run may draw from a thousand maps, and an env for each would fill a worker's memory. */
const MOST_KEPT = 32;

/** A store of things that cost time to make, such as envs. It drops the one that was asked for longest ago. */
export function recent<Value>(): (key: string | number, make: () => Value) => Value {
  const kept = new Map<string | number, Value>();
  return (key, make) => {
    const value = kept.get(key) ?? make();
    kept.delete(key);
    kept.set(key, value);
    const [oldest] = kept.keys();
    if (kept.size > MOST_KEPT) kept.delete(oldest);
    return value;
  };
}

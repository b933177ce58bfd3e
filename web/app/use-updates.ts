import { useLayoutEffect, useReducer } from "preact/hooks";
import type { Notifier } from "../notifier.js";

/** Returns the function that renders the component again. */
export function useRefresh(): () => void {
  return useReducer<number, void>((count) => count + 1, 0)[1];
}

/** Renders the component again whenever the notifier changes. */
export function useUpdates(notifier: Notifier | undefined): void {
  const refresh = useRefresh();
  useLayoutEffect(() => notifier?.subscribe(() => refresh()), [notifier, refresh]);
}

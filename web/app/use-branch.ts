import { useLayoutEffect, useRef } from "preact/hooks";
import type { Lineup } from "../../src/runtime/lineups.js";
import type { Connection } from "../session/protocol.js";
import type { Session } from "../session/session.js";
import type { Shell } from "./shell.js";
import { useRefresh } from "./use-updates.js";

interface Attempt {
  readonly connection: Connection;
  branch?: Session;
  problem?: string;
  stopListening?: () => void;
}

export interface BranchAttempt {
  /** With "doubtful", the branch is ready but has lapses, and is shown only on the user's word. */
  readonly state: "idle" | "preparing" | "doubtful";
  readonly branch: Session | undefined;
  /** Why the last attempt came to nothing. */
  readonly problem: string | undefined;
  start(chosen: readonly string[], later: readonly Lineup[]): void;
  show(): void;
  cancel(): void;
}

/** Makes a branch of the shown session behind a dialog, and shows it once its policies are known to go on as they were. */
export function useBranch(shell: Shell, session: Session, onShown: () => void): BranchAttempt {
  const current = useRef<Attempt | undefined>(undefined);
  const refresh = useRefresh();

  const release = (): Attempt | undefined => {
    const attempt = current.current;
    current.current = undefined;
    attempt?.stopListening?.();
    return attempt;
  };
  const cancel = (): void => {
    const attempt = release();
    attempt?.connection.close();
    if (attempt?.branch !== undefined && shell.showsGame && shell.opened?.session === session) session.setShown(true);
    refresh();
  };
  const fail = (attempt: Attempt, problem: string): void => {
    if (current.current !== attempt) return;
    cancel();
    current.current = { connection: attempt.connection, problem };
  };
  const show = (): void => {
    const branch = release()?.branch;
    if (branch !== undefined && shell.opened !== undefined) void shell.showBranch(shell.opened, branch);
    onShown();
  };
  const follow = (attempt: Attempt, branch: Session): void => {
    if (current.current !== attempt) return;
    attempt.branch = branch;
    // The server plays for one session of a tab at a time.
    session.setShown(false);
    branch.setShown(true);
    const check = (): void => {
      if (!branch.hasCaughtUp && branch.failure !== undefined) fail(attempt, branch.failure);
      else if (branch.hasCaughtUp && branch.lapses.length === 0) show();
      else refresh();
    };
    attempt.stopListening = branch.subscribe(check);
    check();
  };
  const start = (chosen: readonly string[], later: readonly Lineup[]): void => {
    cancel();
    const attempt: Attempt = { connection: shell.connect() };
    current.current = attempt;
    session.branch(attempt.connection, chosen, later).then(
      (branch) => follow(attempt, branch),
      (error: Error) => fail(attempt, error.message),
    );
  };
  useLayoutEffect(() => cancel, []);

  const { branch, problem } = current.current ?? {};
  const isIdle = current.current === undefined || problem !== undefined;
  return {
    state: isIdle ? "idle" : branch?.hasCaughtUp ? "doubtful" : "preparing",
    branch,
    problem,
    start,
    show,
    cancel,
  };
}

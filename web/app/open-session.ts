// The sessions that the page has open, and what would be lost by closing them.
import { type Replay, withKeys } from "../../src/runtime/replay.js";
import { findView } from "../games/registry.js";
import type { Session } from "../session/session.js";
import type { Autosave } from "./autosave.js";
import type { TrainedFiles } from "./trained-files.js";

/** A session, and how the page came by it. */
export interface OpenSession {
  readonly session: Session;
  readonly address: string;
  /** Its replay, with all that it takes to go on with it. */
  readonly record: () => Replay;
  readonly autosave?: Autosave;
  /** What it branched from. */
  readonly original?: OpenSession;
}

export function withOriginals(opened: OpenSession | undefined): OpenSession[] {
  return opened === undefined ? [] : [opened, ...withOriginals(opened.original)];
}

/** The replay of a game that was played in the page, with its trained files' digests and its people's orders. */
export function recordOf(session: Session, trained: TrainedFiles): Replay {
  const replay = session.toReplay();
  const digests = trained.digestsOf([replay, ...(replay.lineups ?? [])].flatMap(({ policies }) => policies));
  const isInPlay = session.people.length > 0 && !replay.result.finished;
  const orders = isInPlay ? findView(replay.game).orders?.save(session) : undefined;
  return withKeys(replay, { digests: Object.keys(digests).length > 0 ? digests : undefined, orders });
}

/** What to ask before these are closed, if anything would be lost. */
export function warningFor(closing: readonly OpenSession[]): [title: string, text: string] | undefined {
  // Someone who is done with a game is done with a mere rerun of it too.
  const isRerun = ({ session: { origin, people, lapses }, original }: OpenSession): boolean =>
    original !== undefined &&
    closing.includes(original) &&
    !origin?.changed.length &&
    people.length + lapses.length === 0;
  const unsaved = closing.filter((each) => !each.autosave?.isStored && !isRerun(each)).map(({ session }) => session);
  if (unsaved.some((session) => session.isUnsavedBranch))
    return ["Leave this branch?", "This branch is not saved, and leaving drops it. Save keeps it as a file."];
  const isInPlay = ({ people, ended, timeline, origin }: Session): boolean =>
    people.length > 0 && !ended && timeline.length > (origin?.tick ?? 0);
  if (unsaved.some(isInPlay))
    return ["Leave your game?", "The game that you are playing is not saved in this browser. Save keeps it as a file."];
  return undefined;
}

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Autosave } from "./autosave.js";
import { Board } from "./board.js";
import { QuestionDialog } from "./dialog.js";
import { KeyHelp } from "./key-help.js";
import { handleKey } from "./keys.js";
import { Notices } from "./notices.js";
import { Sheet } from "./sheet.js";
import type { OpenSession, Shell } from "./shell.js";
import { Stage } from "./stage.js";
import { TakeOver } from "./take-over.js";
import { TopBar } from "./top-bar.js";
import { useRefresh, useUpdates } from "./use-updates.js";

type DialogName = "keys" | "takeOver";

/** After a click on a button, Space and Enter should work the game, and not that button again. */
function returnFocusToBoard({ detail, target }: MouseEvent): void {
  const button = target instanceof Element ? target.closest("button") : null;
  if (detail > 0 && button !== null && button.closest("dialog") === null) document.getElementById("board")?.focus();
}

function ReplaceQuestion({ shell, autosave }: { readonly shell: Shell; readonly autosave: Autosave }): JSX.Element {
  const reply = (answer?: number): void => {
    if (answer === 0) autosave.replace();
    else autosave.decline();
    if (answer === 1) void shell.resumeSaved();
  };
  return (
    <QuestionDialog
      title="Replace your saved game?"
      text="This browser keeps one game in progress, and it holds another."
      answers={["Replace it", "Resume that one", "Play without saving"]}
      reply={reply}
    />
  );
}

export function GameScreen({ shell, opened }: { readonly shell: Shell; readonly opened: OpenSession }): JSX.Element {
  const { session, autosave, original } = opened;
  const board = useMemo(() => new Board(session), [session]);
  const refresh = useRefresh();
  const [dialog, setDialog] = useState<DialogName>();
  useUpdates(autosave);
  useUpdates(original?.session);

  const openDialog = (name: DialogName): void => {
    session.setPlaying(false);
    setDialog(name);
  };
  const closeDialog = (): void => {
    setDialog(undefined);
    shell.dismissOfferedPolicy();
  };
  // A dialog would cover the message.
  useLayoutEffect(() => {
    if (shell.problem !== undefined) closeDialog();
  }, [shell.problem]);
  const takeOver = (lineup: readonly string[]): void => {
    closeDialog();
    void shell.takeOver(opened, lineup);
  };
  useLayoutEffect(() => {
    const listening = new AbortController();
    addEventListener("keydown", (event) => handleKey(board, event, () => openDialog("keys")), listening);
    addEventListener("click", returnFocusToBoard, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, [board]);

  return (
    <main
      id="game"
      data-tick={session.tick}
      data-length={session.timeline.length}
      data-ended={String(session.ended)}
      data-playing={String(session.playing)}
      data-hash={session.playing ? undefined : session.env.hash()}
    >
      <TopBar
        shell={shell}
        opened={opened}
        board={board}
        onTakeOver={() => openDialog("takeOver")}
        onHelp={() => openDialog("keys")}
      />
      <section class="status-strip" aria-label="Status">
        <board.view.Status session={session} viewState={board.viewState} />
      </section>
      <Stage board={board} onChange={refresh}>
        <Notices session={session} view={board.view} onNewGame={() => shell.goToStart()} />
      </Stage>
      <Sheet board={board} original={original?.session} />
      {dialog === "keys" && <KeyHelp onClose={closeDialog} />}
      {(dialog === "takeOver" || shell.offeredPolicy !== undefined) && (
        <TakeOver key={shell.offeredPolicy} shell={shell} session={session} onChoose={takeOver} onClose={closeDialog} />
      )}
      {autosave?.state === "blocked" && <ReplaceQuestion shell={shell} autosave={autosave} />}
    </main>
  );
}

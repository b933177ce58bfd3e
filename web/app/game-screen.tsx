import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Board } from "./board.js";
import { KeyHelp } from "./key-help.js";
import { listenForKeys } from "./keys.js";
import { Notices } from "./notices.js";
import { Sheet } from "./sheet.js";
import type { OpenSession, Shell } from "./shell.js";
import { Stage } from "./stage.js";
import { TakeOver } from "./take-over.js";
import { TopBar } from "./top-bar.js";
import { useRefresh, useUpdates } from "./use-updates.js";

type DialogName = "keys" | "takeOver";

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
  // The dialog would cover the message. That of a take-over shows it itself.
  useLayoutEffect(() => {
    if (shell.problem !== undefined && dialog === "keys") closeDialog();
  }, [shell.problem]);
  useLayoutEffect(() => listenForKeys(board, () => openDialog("keys")), [board]);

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
        <TakeOver shell={shell} session={session} onClose={closeDialog} />
      )}
    </main>
  );
}

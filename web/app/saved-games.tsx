import "./saved-games.css";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { InputError } from "../../src/core/errors.js";
import { PERSON } from "../session/protocol.js";
import { Dialog, EntryForm } from "./dialog.js";
import { downloadFile, downloadReplay } from "./files.js";
import { listSaves, readable, readSave, type StoredSave, writeSave } from "./save-store.js";
import { replayIn, type SavedGame, titleOf } from "./saved-game.js";
import { teamName } from "./served-seating.js";
import type { Shell } from "./shell.js";
import { useRefresh } from "./use-updates.js";

const LONGEST_NAME = 80;
const UNREADABLE = "A save that cannot be read";

function download({ text, saved }: StoredSave): void {
  try {
    if (saved instanceof InputError) throw saved;
    downloadReplay(replayIn(saved), saved.name.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || undefined);
  } catch {
    // What cannot be read here may still be mended, or read by a newer Marchland.
    downloadFile("unreadable-save.json", text);
  }
}

function Facts({ saved: { game, when, finished, players, savedAt } }: { readonly saved: SavedGame }): JSX.Element {
  const team = teamName(
    players.map((player) => (player === PERSON ? "You" : player)),
    ", ",
  );
  const date = savedAt && new Date(savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return (
    <p class="muted">
      {[titleOf(game), when, finished && "finished", team].filter(Boolean).join(" · ")}
      <br />
      {date ?? "From an earlier Marchland"}
    </p>
  );
}

function Rename({ save, onClose }: { readonly save: StoredSave; readonly onClose: () => void }): JSX.Element {
  const [name, setName] = useState(readable(save.saved)?.name ?? "");
  const rename = (): void => {
    // Another tab may have played on since the list was drawn.
    const saved = readable(readSave(save.key));
    if (name.trim() === "") throw new InputError("Type a name.");
    if (name.length > LONGEST_NAME) throw new InputError(`A name has at most ${LONGEST_NAME} letters.`);
    if (saved === undefined) throw new InputError("It has been deleted in another tab.");
    try {
      writeSave(save.key, { ...saved, name: name.trim() });
    } catch (cause) {
      throw new InputError("The browser's storage is full. Delete a save first.", { cause });
    }
    onClose();
  };
  return (
    <Dialog title="Rename the saved game" onClose={onClose}>
      <EntryForm action="Rename it" onSubmit={rename}>
        <input
          type="text"
          aria-label="Name"
          value={name}
          onFocus={(event) => event.currentTarget.select()}
          onInput={(event) => setName(event.currentTarget.value)}
        />
      </EntryForm>
    </Dialog>
  );
}

export function SavedGames({ shell }: { readonly shell: Shell }): JSX.Element | null {
  const refresh = useRefresh();
  const [renamed, setRenamed] = useState<StoredSave>();
  useLayoutEffect(() => {
    addEventListener("storage", refresh as () => void);
    return () => removeEventListener("storage", refresh as () => void);
  }, [refresh]);
  const saves = listSaves();
  if (saves.length === 0) return null;

  const row = (save: StoredSave): JSX.Element => {
    const { key, saved } = save;
    const name = readable(saved)?.name ?? UNREADABLE;
    const button = (label: string, onClick: () => void): JSX.Element => (
      <button type="button" class="button quiet" onClick={onClick}>
        {label}
      </button>
    );
    return (
      <li key={key} aria-label={name}>
        <strong>{name}</strong>
        {saved instanceof InputError ? <p class="app-fault">{saved.message}</p> : <Facts saved={saved} />}
        <div class="row">
          {!(saved instanceof InputError) && (
            <>
              <button
                type="button"
                class="button start-resume"
                aria-label={saved.finished ? "Open finished game" : "Resume saved game"}
                onClick={() => shell.resumeSaved(key)}
              >
                {saved.finished ? "Open" : "Resume"}
              </button>
              {button("Rename", () => setRenamed(save))}
            </>
          )}
          {button("Download", () => download(save))}
          {button("Delete", () => shell.deleteSaved(key, name))}
        </div>
      </li>
    );
  };
  return (
    <section class="saved-games" aria-label="Saved games">
      <h2 class="panel-title">Saved games{saves.length > 1 && ` (${saves.length})`}</h2>
      <ul>{saves.map(row)}</ul>
      {renamed !== undefined && <Rename save={renamed} onClose={() => setRenamed(undefined)} />}
    </section>
  );
}

import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { quote } from "../../src/core/errors.js";
import { QuestionDialog } from "./dialog.js";
import { acceptDrops, pickFile } from "./files.js";
import { GameScreen } from "./game-screen.js";
import { IconButton } from "./icon.js";
import type { Shell } from "./shell.js";
import { StartScreen } from "./start-screen.js";
import { useUpdates } from "./use-updates.js";

function Screen({ shell }: { readonly shell: Shell }): JSX.Element | null {
  const { opened } = shell;
  if (shell.showsGame && opened !== undefined) return <GameScreen key={opened} shell={shell} opened={opened} />;
  return shell.isArriving ? null : <StartScreen shell={shell} />;
}

function Problem({ shell }: { readonly shell: Shell }): JSX.Element | null {
  const { problem, waiting } = shell;
  if (problem === undefined && waiting === undefined) return null;
  return (
    <div class="app-problem" role="alert">
      <div class="stack">
        {problem !== undefined && <p>{problem}</p>}
        {waiting !== undefined && (
          <>
            <p>
              This page does not have the policy file {waiting.files.map(quote).join(" or ")}. Drop that trained file
              here or choose it, and the game goes on.
            </p>
            <button type="button" class="button" onClick={() => pickFile((file) => void shell.chooseTrained(file))}>
              Choose the file…
            </button>
          </>
        )}
      </div>
      <IconButton icon="close" label="Dismiss" class="quiet" onClick={() => shell.dismiss()} />
    </div>
  );
}

export function App({ shell }: { readonly shell: Shell }): JSX.Element {
  useUpdates(shell);
  useLayoutEffect(() => acceptDrops((files) => void shell.openFiles(files)), [shell]);
  return (
    <>
      <Screen shell={shell} />
      {shell.isBusy && shell.question === undefined && <output class="app-busy chip">Loading…</output>}
      <Problem shell={shell} />
      {shell.question !== undefined && <QuestionDialog key={shell.question} {...shell.question} />}
    </>
  );
}

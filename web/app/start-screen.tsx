import type { JSX } from "preact";
import { GAMES } from "../../src/games/registry.js";
import { findView } from "../games/registry.js";
import { SERVED } from "../served.js";
import type { Session } from "../session/session.js";
import { freshChoices } from "./choices.js";
import { pickFile } from "./files.js";
import { Emblem, Icon } from "./icon.js";
import { SavedGames } from "./saved-games.js";
import { SetupForm } from "./setup-form.js";
import type { Shell } from "./shell.js";
import { Thumbnail } from "./thumbnail.js";

interface Props {
  readonly shell: Shell;
}

function GameCards({ shell }: Props): JSX.Element {
  return (
    <section class="start-games" aria-label="Game">
      {GAMES.map(({ name, title, summary }) => {
        const isChosen = shell.choices.game === name;
        const choose = (): void => shell.choose(isChosen ? shell.choices : freshChoices(name));
        return (
          <button key={name} type="button" class="start-game" aria-pressed={isChosen} onClick={choose}>
            <Thumbnail view={findView(name)} connect={shell.connect} />
            <strong>
              {title}
              {isChosen && <Icon name="tick" />}
            </strong>
            <span class="muted">{summary}</span>
          </button>
        );
      })}
    </section>
  );
}

function whenIn({ setup, env, tick }: Session): string {
  return findView(setup.game).when?.(env, tick) ?? `tick ${tick}`;
}

function OtherWaysIn({ shell }: Props): JSX.Element {
  const { opened } = shell;
  return (
    <nav class="row" aria-label="Other games">
      {opened !== undefined && (
        <button type="button" class="button" onClick={() => shell.returnTo(opened)}>
          <Icon name="back" />
          Back to the game <span class="muted">{whenIn(opened.session)}</span>
        </button>
      )}
      <button type="button" class="button" onClick={() => pickFile((file) => void shell.openFile(file))}>
        <Icon name="open" />
        Open a replay
      </button>
    </nav>
  );
}

export function StartScreen({ shell }: Props): JSX.Element {
  return (
    <main id="start">
      <header class="start-header">
        <div class="start-name">
          <Emblem />
          <div>
            <h1>Marchland</h1>
            <p class="muted">Two games of territory, for people and their agents.</p>
          </div>
        </div>
        <OtherWaysIn shell={shell} />
      </header>
      {shell.ownsPage && <SavedGames shell={shell} />}
      <GameCards shell={shell} />
      <SetupForm key={shell.choices.game} shell={shell} />
      <p class="muted start-foot">
        {SERVED ? "Your policy files run in the command that serves this page." : "Everything runs in this page."} Drop
        a replay or a trained file anywhere to open it.
      </p>
    </main>
  );
}

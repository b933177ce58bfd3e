import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { InputError } from "../../src/core/errors.js";
import { findGame } from "../../src/games/registry.js";
import { findView } from "../games/registry.js";
import { PERSON } from "../session/protocol.js";
import { type Choices, configOf, hasServedSeats, playersOf, seated, withConfig, withSeatsFilled } from "./choices.js";
import { pickFile } from "./files.js";
import { Icon, IconButton } from "./icon.js";
import { Players } from "./players.js";
import { teamName } from "./served-seating.js";
import { SettingDialog } from "./setting-dialog.js";
import type { Shell } from "./shell.js";
import { filesIn } from "./trained-files.js";
import { unusedSettings } from "./unused-settings.js";

/** The dice give seeds that are short enough to remember. */
const DICE_SIDES = 100_000;

interface Props {
  readonly shell: Shell;
}

function seatsOf(choices: Choices): { labels: readonly string[]; players: readonly string[] } | InputError {
  try {
    const config = configOf(choices);
    const labels = findView(choices.game).seating.labels(config);
    // A spec that is being typed stays as it is, even while it makes no sense.
    const typed = choices.players?.length === labels.length ? choices.players : undefined;
    return { labels, players: typed ?? playersOf(choices, config, true) };
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

function Presets({ shell }: Props): JSX.Element | null {
  const { choices } = shell;
  const presets = Object.keys(findGame(choices.game).presets);
  if (presets.length === 0) return null;
  return (
    <fieldset class="row">
      <legend class="panel-title">Preset</legend>
      {presets.map((preset) => (
        <button
          key={preset}
          type="button"
          class="button start-preset"
          aria-pressed={preset === (choices.preset ?? presets[0])}
          onClick={() => shell.choose(withConfig(choices, { preset }))}
        >
          {preset}
        </button>
      ))}
    </fieldset>
  );
}

function Seed({ shell }: Props): JSX.Element {
  const setSeed = (seed: string): void => shell.choose({ ...shell.choices, seed });
  return (
    <fieldset class="row">
      <legend class="panel-title">Seed</legend>
      <input
        type="text"
        class="start-seed"
        inputMode="numeric"
        aria-label="Seed"
        value={shell.choices.seed}
        onInput={(event) => setSeed(event.currentTarget.value)}
      />
      <IconButton
        icon="dice"
        label="Roll the dice"
        onClick={() => setSeed(String(Math.floor(Math.random() * DICE_SIDES)))}
      />
    </fieldset>
  );
}

function Extras({ shell }: Props): JSX.Element {
  const { choices } = shell;
  const [isAdding, setAdding] = useState(false);
  const removable = (label: string, change: Partial<Choices>): JSX.Element => (
    <button
      key={label}
      type="button"
      class="button start-extra"
      aria-label={`Remove ${label}`}
      onClick={() => shell.choose(withConfig(choices, change))}
    >
      {label}
      <Icon name="close" />
    </button>
  );
  return (
    <fieldset class="row">
      <legend class="panel-title">Map and settings</legend>
      {choices.map === undefined ? (
        <button type="button" class="button" onClick={() => pickFile((file) => void shell.chooseMap(file))}>
          Use a map file…
        </button>
      ) : (
        removable("Your own map", { map: undefined })
      )}
      {choices.settings.map((setting, at) => removable(setting, { settings: choices.settings.toSpliced(at, 1) }))}
      <button type="button" class="button" onClick={() => setAdding(true)}>
        Add a setting…
      </button>
      {isAdding && <SettingDialog shell={shell} onClose={() => setAdding(false)} />}
    </fieldset>
  );
}

/** Says what becomes of a trained file in the seat that a person would take. */
function FirstSeatNote({ shell: { choices } }: Props): JSX.Element | null {
  const [first = "", ...others] = seated(choices) ?? [];
  const seats = seatsOf(choices);
  if (seats instanceof InputError || filesIn([first]).length === 0) return null;
  if (others.length === 0 || others.includes(first) || others.includes(PERSON)) return null;
  const moved = withSeatsFilled(choices, true).players?.indexOf(first) ?? -1;
  return (
    <p class="muted start-watched">
      Watch shows <code>{first}</code> as {seats.labels[0]}. Play gives you that seat
      {moved > 0 && `, and you play against the file as ${seats.labels[moved]}`}.
    </p>
  );
}

export function SetupForm({ shell }: Props): JSX.Element {
  const { choices } = shell;
  const seats = seatsOf(choices);
  return (
    <section class="start-setup" aria-label="Setup">
      <div class="start-world">
        <Presets shell={shell} />
        <Seed shell={shell} />
        <Extras shell={shell} />
      </div>
      {unusedSettings(choices).map((warning) => (
        <output key={warning} class="app-fault">
          {warning}
        </output>
      ))}
      {seats instanceof InputError ? (
        <p role="alert">{seats.message}</p>
      ) : (
        <Players
          shell={shell}
          game={findGame(choices.game)}
          {...seats}
          onChange={(players) => shell.choose({ ...choices, players })}
        />
      )}
      <FirstSeatNote shell={shell} />
      <div class="start-go">
        <button type="button" class="button primary" onClick={() => shell.start(true)}>
          <Icon name="play" />
          Play
        </button>
        <button
          type="button"
          class="button"
          title="Policies take every seat, yours too"
          onClick={() => shell.start(false)}
        >
          <Icon name="eye" />
          Watch
        </button>
      </div>
      {hasServedSeats(choices) && !(seats instanceof InputError) && (
        <p class="muted start-watched">
          Until you change a seat, the players for Watch are{" "}
          <code>{teamName(playersOf(choices, configOf(choices), false))}</code>.
        </p>
      )}
    </section>
  );
}

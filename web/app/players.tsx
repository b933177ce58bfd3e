import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Game } from "../../src/core/game.js";
import { PERSON } from "../session/protocol.js";

/** With more seats than this, one more list sets all the policies at once. */
const FEW_SEATS = 4;
/** The value of the list's entry for a spec that is typed. */
const TYPED = "?";

function PolicyOptions({ game }: { readonly game: Game }): JSX.Element {
  return (
    <>
      {game.policies.map(({ name, about }) => (
        <option key={name} value={name} title={about}>
          {name}
        </option>
      ))}
    </>
  );
}

interface PlayerProps {
  readonly game: Game;
  readonly label: string;
  readonly player: string;
  readonly onChange: (player: string) => void;
}

function Player({ game, label, player, onChange }: PlayerProps): JSX.Element {
  const [wantsToType, setWantsToType] = useState(false);
  const policy = game.policies.find(({ name }) => name === player);
  const isTyped = wantsToType || (policy === undefined && player !== PERSON);
  const choose = (value: string): void => {
    setWantsToType(value === TYPED);
    if (value !== TYPED) onChange(value);
  };
  return (
    <div class="app-player" data-typed={isTyped} data-person={player === PERSON}>
      <span class="muted">{label}</span>
      <select
        aria-label={label}
        title={policy?.about}
        value={isTyped ? TYPED : player}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        <option value={PERSON}>You</option>
        <PolicyOptions game={game} />
        <option value={TYPED}>Type a spec…</option>
      </select>
      {isTyped && (
        <input
          type="text"
          aria-label={`Policy spec for ${label}`}
          placeholder="name?key=value"
          spellcheck={false}
          value={player}
          onInput={(event) => {
            setWantsToType(true);
            onChange(event.currentTarget.value);
          }}
        />
      )}
    </div>
  );
}

interface PlayersProps {
  readonly game: Game;
  readonly labels: readonly string[];
  readonly players: readonly string[];
  readonly onChange: (players: readonly string[]) => void;
}

/** Chooses a person or a policy for each seat. */
export function Players({ game, labels, players, onChange }: PlayersProps): JSX.Element {
  const setAll = (spec: string): void => onChange(players.map((player) => (player === PERSON ? player : spec)));
  return (
    <fieldset class="app-players" data-many={labels.length > FEW_SEATS}>
      <legend class="panel-title">Players</legend>
      {labels.map((label, seat) => (
        <Player
          key={label}
          game={game}
          label={label}
          player={players[seat]}
          onChange={(player) => onChange(players.with(seat, player))}
        />
      ))}
      {labels.length > FEW_SEATS && (
        <label class="app-player">
          <span class="muted">All policies</span>
          <select value="" onChange={(event) => setAll(event.currentTarget.value)}>
            <option value="" disabled>
              Set to…
            </option>
            <PolicyOptions game={game} />
          </select>
        </label>
      )}
    </fieldset>
  );
}

// The part of the panel that stays in sight: time, what the controls have to say, and the queue.

import type { JSX } from "preact";
import { counted } from "../../../../src/core/words.js";
import { claimPrice } from "../../../../src/games/empire/rules/territory.js";
import { type Desk, KEYS } from "./desk.js";
import type { Offer } from "./offers.js";
import { judge } from "./verdict.js";

function promptOf({ hand, commander: { realm } }: Desk): string {
  const { length } = hand.soldiers;
  if (hand.placing !== undefined) return "Pick a lit site, or choose Settler again for the best. Esc cancels.";
  if (length > 0) return `${counted(length, "soldier")} selected. Pick a tile to march or attack. Esc lets go.`;
  return `Pick a lit tile to claim it for ${claimPrice(realm.world, realm.seat)} production.`;
}

function Message({ desk, peeked }: { desk: Desk; peeked: Offer | undefined }): JSX.Element {
  const { commander } = desk;
  const { notice } = commander;
  if (peeked !== undefined && notice?.tone !== "alarm") {
    return (
      <p class="message">
        <span>
          <b>{judge(commander.realm, peeked.command).why}</b> {peeked.about}
        </span>
      </p>
    );
  }
  const wish = notice?.wish;
  return (
    <p class={`message ${notice?.tone ?? "prompt"}`}>
      <span role="status">{notice?.text ?? promptOf(desk)}</span>
      {wish !== undefined && (
        <button type="button" class="button" title="Or give the order again" onClick={() => commander.give(wish)}>
          Save up
        </button>
      )}
    </p>
  );
}

export function Helm({ desk, peeked }: { desk: Desk; peeked: Offer | undefined }): JSX.Element {
  const { commander } = desk;
  const { queue } = commander.agenda;
  return (
    <div class="helm">
      <div class="strip even">
        <button type="button" class="button" aria-keyshortcuts={KEYS.nextTurn} onClick={() => commander.nextTurn()}>
          Next turn <kbd>{KEYS.nextTurn}</kbd>
        </button>
        <button
          type="button"
          class="button primary"
          aria-keyshortcuts={KEYS.wait}
          title="Play on until something new can be done"
          onClick={() => commander.toggleWaiting()}
        >
          {commander.run?.stopsAtNews ? "Stop waiting" : "Wait for a chance"} <kbd>{KEYS.wait}</kbd>
        </button>
      </div>
      <Message desk={desk} peeked={peeked} />
      <div class="queue">
        <span class="muted">{queue.length === 0 ? "Nothing queued" : "Queued"}</span>
        {queue.map((command, place) => (
          <button
            key={place}
            type="button"
            class="chip"
            aria-label={`Cancel ${command.label}`}
            title={`${judge(commander.realm, command).why} Click or Backspace cancels.`}
            onClick={() => commander.cancel(command)}
          >
            {command.label} ×
          </button>
        ))}
      </div>
    </div>
  );
}

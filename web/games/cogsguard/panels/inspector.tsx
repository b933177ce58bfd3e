import type { JSX } from "preact";
import { agentLabel } from "../../../agent-seating.js";
import { wordsOf } from "../../../note-words.js";
import type { ViewProps } from "../../../view.js";
import { agentIcon, HEART_ICON } from "../art/icons.js";
import { COLOURS } from "../art/palette.js";
import { tileOf, worldOf } from "../tiles.js";
import { gearName } from "../words.js";
import { AgentCard } from "./agent-card.js";
import { Count, Glyph, Meter } from "./parts.js";
import { TileCard } from "./tile-card.js";

function Roster({ session, viewState }: ViewProps): JSX.Element {
  const { agents, rules } = worldOf(session.env);
  const { notes } = session.notes;
  const follow = (piece: number): void => {
    viewState.follows = true;
    viewState.select({ tile: tileOf(agents[piece]), piece });
  };
  return (
    <div class="cogs-roster">
      <h3 class="panel-title">The team</h3>
      {agents.map((agent, index) => (
        <button type="button" key={agentLabel(index)} onClick={() => follow(index)}>
          <Glyph icon={agentIcon(agent)} size={26} name={gearName(agent.gear)} />
          <span>
            {agentLabel(index)}
            <small class="muted policy-note">{wordsOf(notes[index]) || gearName(agent.gear)}</small>
          </span>
          <span>{agent.hearts > 0 && <Count icon={HEART_ICON} name="hearts" count={agent.hearts} />}</span>
          <Meter share={agent.hp / rules.limits[agent.gear].hp} colour={COLOURS.hp} />
        </button>
      ))}
    </div>
  );
}

export function Inspector({ session, viewState }: ViewProps): JSX.Element {
  const { selection } = viewState;
  if (selection === undefined) return <Roster session={session} viewState={viewState} />;
  return (
    <div class="stack">
      {selection.piece === undefined ? (
        <TileCard world={worldOf(session.env)} tile={selection.tile} />
      ) : (
        <AgentCard session={session} index={selection.piece} />
      )}
      <button type="button" class="button" onClick={() => viewState.select(undefined)}>
        Show the team
      </button>
    </div>
  );
}

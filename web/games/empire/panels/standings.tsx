import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { counted } from "../../../../src/core/words.js";
import { Result } from "../../../../src/games/empire/state/fields.js";
import type { Seat } from "../../../../src/games/empire/state/seat.js";
import type { World } from "../../../../src/games/empire/state/world.js";
import { wordsOf } from "../../../note-words.js";
import type { Session } from "../../../session/session.js";
import type { ViewProps } from "../../../view.js";
import { clock } from "../clock.js";
import { Icon } from "../icons.js";
import { RECENT_TICKS, type SeatAction, SeatActions } from "../seat-actions.js";
import { goalsOf } from "../victory.js";
import { nameOf, SEAT_STYLES, worldOf } from "../world.js";
import { Gauge, SeatName } from "./parts.js";
import "./standings.css";

export function playerOf(session: Session, { rules, config }: World, seat: Seat): string {
  const agent = rules.agentSeats.indexOf(seat.index);
  return agent < 0 ? `${config.seats?.[seat.index]} CPU` : session.creditsOf([agent], clock);
}

function fateOf({ result, alive }: Seat): string | undefined {
  if (result === Result.Won) return "Won";
  if (result === Result.Drew) return "Drew";
  return alive ? undefined : "Out";
}

/** A player counts in turns, and whoever debugs a replay in ticks. */
function LastAction({ session, action }: Pick<StandingProps, "session" | "action">): JSX.Element {
  const { tick, people, env } = session;
  const [unit, ticks] = people.length > 0 ? ["turn", worldOf(env).config.ticksPerTurn] : ["tick", 1];
  if (action === undefined) {
    const span = Math.floor(Math.min(tick, RECENT_TICKS) / ticks);
    return <p class="empire-action muted">No action {span === 0 ? "yet" : `in the last ${counted(span, unit)}`}</p>;
  }
  const age = Math.floor(tick / ticks) - Math.floor(action.tick / ticks);
  const { name, target, refusal } = action;
  return (
    <p class="empire-action">
      <span class="muted">{age === 0 ? `This ${unit}` : `${counted(age, unit)} ago`}:</span> <code>{name}</code>{" "}
      {target} {refusal !== undefined && <strong>Refused: {refusal}</strong>}
    </p>
  );
}

interface StandingProps extends ViewProps {
  readonly seat: Seat;
  readonly action: SeatAction | undefined;
}

function Standing({ session, viewState, seat, action }: StandingProps): JSX.Element {
  const world = worldOf(session.env);
  const goals = goalsOf(world);
  const { colour } = SEAT_STYLES[seat.index];
  const rivals = world.seats.filter((other) => other !== seat);
  const note = session.notes.notes[world.rules.agentSeats.indexOf(seat.index)];
  const fate = fateOf(seat);
  const races = [
    { label: "Domination", unit: "tiles", now: seat.tiles, goal: goals.tiles },
    { label: "Technology", unit: "techs", now: seat.techCount, goal: goals.techs },
    { label: "Conquest", unit: "out", now: rivals.filter(({ alive }) => !alive).length, goal: rivals.length },
  ];
  return (
    <li class="empire-standing" style={{ borderColor: colour }}>
      <div class="empire-heading">
        <button
          type="button"
          title="Select its capital"
          onClick={() => viewState.select({ tile: world.board.hexOf(seat.start) })}
        >
          <SeatName seat={seat} />
        </button>
        <span class="muted empire-player">
          seat {seat.index} · {playerOf(session, world, seat)}
        </span>
        {fate !== undefined && <b class="chip">{fate}</b>}
        {seat.alive && (
          <span title={`${seat.army} soldiers, of strength ${seat.strength} in all`}>
            <Icon name="warrior" label="strength" /> {seat.strength}
          </span>
        )}
      </div>
      {seat.alive && (
        <div class="empire-races">
          {races.map(({ label, unit, now, goal }) => (
            <Gauge key={label} share={now / goal} colour={colour}>
              <small class="muted">{label}</small>
              {now}/{goal} <span class="muted">{unit}</span>
            </Gauge>
          ))}
        </div>
      )}
      {seat.alive && session.tick > 0 && <LastAction session={session} action={action} />}
      {seat.alive && note && <div class="muted policy-note">{wordsOf(note)}</div>}
    </li>
  );
}

export function Standings(props: ViewProps): JSX.Element {
  const { seats, tick, config } = worldOf(props.session.env);
  const { timeline } = props.session;
  const actions = useMemo(() => new SeatActions(timeline), [timeline]).latestAt(tick);
  const most = Math.max(...seats.map(({ tiles }) => tiles));
  const leaders = seats.filter(({ tiles }) => tiles === most);
  return (
    <section class="stack">
      <h3 class="panel-title">Ways to win</h3>
      <ul class="empire-list">
        {seats.map((seat) => (
          <Standing key={seat.index} {...props} seat={seat} action={actions[seat.index]} />
        ))}
      </ul>
      <Gauge share={tick / config.maxSteps} colour="var(--muted)">
        <Icon name="time" /> Most tiles wins at turn {Math.floor(config.maxSteps / config.ticksPerTurn)}:{" "}
        {leaders.length === 1 ? `${nameOf(leaders[0])} leads` : "level for now"}
      </Gauge>
    </section>
  );
}

import type { JSX } from "preact";
import { endingText } from "../../../../src/games/empire/events/words.js";
import { threatTo } from "../../../../src/games/empire/rules/military.js";
import { TECH_NAMES } from "../../../../src/games/empire/rules/techs.js";
import { Ending, NONE, STOCK_NAMES } from "../../../../src/games/empire/state/fields.js";
import type { Seat } from "../../../../src/games/empire/state/seat.js";
import type { World } from "../../../../src/games/empire/state/world.js";
import type { ViewProps } from "../../../view.js";
import { type Rates, ratesOf } from "../breakdown.js";
import { Icon } from "../icons.js";
import { foesOf } from "../threats.js";
import { goalsOf } from "../victory.js";
import { nameOf, seatOf, titled, worldOf } from "../world.js";
import { SeatName, signed, turnsText } from "./parts.js";

interface Props {
  readonly world: World;
  readonly seat: Seat;
  readonly rates: Rates;
}

/** The most pressing one. */
function warningFor(world: World, seat: Seat, rates: Rates): string | undefined {
  if (!seat.alive) return `${nameOf(seat)} is out`;
  if (seat.hasIntruder) return "Intruders near a settlement";
  if (seat.gold + rates.gold < 0) return "No gold: soldiers are leaving";
  const enemy = threatTo(world, seat);
  if (enemy !== undefined) return `Threat: ${nameOf(enemy)}, strength ${enemy.strength} to ${seat.strength}`;
  const foes = foesOf(world, seat);
  return foes.length > 0 ? `At war with ${foes.map(nameOf).join(" and ")}` : undefined;
}

function researchText({ rules }: World, { researching, science }: Seat, rate: number): string {
  if (researching === NONE) return "No research";
  const wait = rate > 0 ? turnsText(Math.ceil((rules.scienceFor(researching) - science) / rate)) : "stalled";
  return `${titled(TECH_NAMES[researching])}, ${wait}`;
}

function Stocks({ world, seat, rates }: Props): JSX.Element {
  const upkeep = `, after ${seat.upkeepOf(seat.army)} for the army`;
  return (
    <div class="empire-stocks">
      {STOCK_NAMES.map((name, stock) => (
        <span key={name} title={`${titled(name)}: ${signed(rates[name])} a turn${name === "gold" ? upkeep : ""}`}>
          <Icon name={name} label={name} /> <b>{seat.stock(stock)}</b>
          <small class={rates[name] < 0 ? "empire-bad" : "muted"}>{signed(rates[name])}</small>
        </span>
      ))}
      <span title={`Culture: every ${world.config.territory.culturePrice} brings a free tile`}>
        <Icon name="culture" label="culture" /> <b>{seat.cultureMeter}</b>
        <small class="muted">{signed(rates.culture)}</small>
      </span>
    </div>
  );
}

function Progress({ world, seat }: Omit<Props, "rates">): JSX.Element {
  const { tiles, techs } = goalsOf(world);
  const rivals = world.seats.filter((other) => other !== seat);
  return (
    <span title="Reach any of the three to win">
      <span class="muted">To win:</span> {seat.tiles}/{tiles} <span class="muted">tiles,</span> {seat.techCount}/{techs}{" "}
      <span class="muted">techs or</span> {rivals.filter(({ alive }) => !alive).length}/{rivals.length}{" "}
      <span class="muted">capitals</span>
    </span>
  );
}

function News({ world, seat, rates }: Props): JSX.Element {
  const isOver = world.ending !== Ending.None;
  const warning = isOver ? undefined : warningFor(world, seat, rates);
  return (
    <span class="empire-news">
      {isOver && <b class="chip">{endingText(world)}</b>}
      {!isOver && warning === undefined && <Progress world={world} seat={seat} />}
      {warning !== undefined && (
        <b class="chip empire-warning">
          <Icon name="warning" /> {warning}
        </b>
      )}
    </span>
  );
}

export function Status({ session }: ViewProps): JSX.Element {
  const world = worldOf(session.env);
  const seat = seatOf(session.env, session.agent);
  const { maxSteps, ticksPerTurn } = world.config;
  const rates = ratesOf(world, seat);
  return (
    <div class="empire-status">
      <SeatName seat={seat} />
      <Stocks world={world} seat={seat} rates={rates} />
      <span
        class="empire-research"
        data-idle={seat.researching === NONE}
        title={`Science: ${signed(rates.science)} a turn`}
      >
        <Icon name="science" label="science" /> {researchText(world, seat, rates.science)}
        <small class="muted">{signed(rates.science)}</small>
      </span>
      <span class="empire-turn">
        <Icon name="time" /> Turn {world.turn}
        <small class="muted">{Math.floor(maxSteps / ticksPerTurn) - world.turn} left</small>
      </span>
      <News world={world} seat={seat} rates={rates} />
    </div>
  );
}

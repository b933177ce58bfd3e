import type { JSX } from "preact";
import type { Seat } from "../../../../src/games/empire/state/seat.js";
import type { Unit } from "../../../../src/games/empire/state/unit.js";
import type { World } from "../../../../src/games/empire/state/world.js";
import { isMilitary, UNIT_NAMES } from "../../../../src/games/empire/vocabulary.js";
import { Icon } from "../icons.js";
import { activityOf, SEAT_STYLES, titled, unitName } from "../world.js";
import { Gauge, SeatName } from "./parts.js";

interface Props {
  readonly world: World;
  readonly seat: Seat;
  /** All on one tile, and at least one. */
  readonly units: readonly Unit[];
}

function Kind({ world, seat, units }: Props): JSX.Element {
  const { kind } = units[0];
  const health = units.reduce((sum, unit) => sum + unit.health, 0);
  const full = units.length * world.rules.healths[kind];
  return (
    <li>
      <Gauge share={health / full} colour="var(--good)">
        <div class="empire-heading">
          <Icon name={unitName(kind)} colour={SEAT_STYLES[seat.index].colour} />
          <b class="empire-player">
            {units.length === 1 ? titled(unitName(kind)) : `${units.length} ${unitName(kind)}s`}
          </b>
          <span>
            <Icon name="health" label="health" /> {health}/{full}
          </span>
        </div>
      </Gauge>
      {isMilitary(kind) && (
        <div class="muted">
          Strength {seat.strengthOf(kind)} each, range {world.rules.ranges[kind]}
        </div>
      )}
      <small class="muted">
        {[...new Set(units.map((unit) => activityOf(world, unit).text))].join("; ")} · id{" "}
        {units.map(({ id }) => id).join(", ")}
      </small>
    </li>
  );
}

export function UnitsCard({ world, seat, units }: Props): JSX.Element {
  const kinds = UNIT_NAMES.map((_, kind) => units.filter((unit) => unit.kind === kind)).filter(
    ({ length }) => length > 0,
  );
  return (
    <section class="stack">
      <h3 class="panel-title">
        <SeatName seat={seat} /> {world.settled[units[0].tile] === 1 ? "garrison" : "units"}
      </h3>
      <ul class="empire-list">
        {kinds.map((alike) => (
          <Kind key={alike[0].kind} world={world} seat={seat} units={alike} />
        ))}
      </ul>
    </section>
  );
}

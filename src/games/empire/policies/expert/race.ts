// How near the seats are to a win by technology, by land or on time.
import { TECHS } from "../../rules/techs.js";
import type { Seat } from "../../state/seat.js";
import type { World } from "../../state/world.js";

const PERCENT = 100;
/** A seat is about to win with more than this percent of the techs that it needs. */
const TECH_ALARM = 70;
/** The same for tiles, by the number of seats. With more seats, one conquest may bring all that are missing. */
const LAND_ALARMS = [0, 0, 80, 67, 60];
/** With so few turns left, the seat with most tiles is about to win on time. */
const LAST_TURNS = 60;

/** The percent that a seat has of the techs that win. */
export function techProgress({ config }: World, { techCount }: Seat): number {
  return ((PERCENT * PERCENT * techCount) / (config.victory.technologyPercent * TECHS.length)) | 0;
}

/** The percent that a seat has of the tiles that win. */
export function landProgress({ config, board }: World, { tiles }: Seat): number {
  return ((PERCENT * PERCENT * tiles) / (config.victory.dominationPercent * board.tileCount)) | 0;
}

/** The rival that is about to win, and is nearer to it than `seat` is. */
export function raceLeader(world: World, seat: Seat): Seat | undefined {
  const { seats, config } = world;
  const isLate = config.maxSteps - world.tick <= LAST_TURNS * config.ticksPerTurn;
  const landAlarm = isLate ? 0 : LAND_ALARMS[seats.length];
  let leader: Seat | undefined;
  let most = Math.max(techProgress(world, seat), landProgress(world, seat));
  for (let index = 0; index < seats.length; index++) {
    const rival = seats[index];
    if (rival === seat || !rival.alive) continue;
    const techs = techProgress(world, rival);
    const land = landProgress(world, rival);
    const progress = Math.max(techs > TECH_ALARM ? techs : 0, land > landAlarm ? land : 0);
    if (progress <= most) continue;
    leader = rival;
    most = progress;
  }
  return leader;
}

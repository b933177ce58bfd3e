// What agents without gear do until the first deposits pay for theirs.

import { stepsToCover } from "../../skills/safety.js";
import type { Intent, Member } from "../../skills/team.js";
import { planGoHome } from "../../skills/walking.js";
import { Gear, Kind } from "../../vocabulary.js";
import { nearest, steps } from "../common/local-grid.js";
import type { MarshalTeam } from "./tuning.js";

/** In the opening, agents without gear come back in time for the first deposits, which will pay for theirs. */
function isOnCall(team: MarshalTeam, member: Member): boolean {
  const { tick, tuning, members } = team;
  if (member.gear !== Gear.None || tick > tuning.recallUntil || !members.some(({ gear }) => gear === Gear.Miner))
    return false;
  const station = nearest(team.map.all(Kind.AlignerStation), member.cell);
  if (station === undefined) return false;
  return tick + steps(member.cell, station.cell) + 2 * stepsToCover(team, member.cell) >= tuning.recallTick;
}

export function planRecall(team: MarshalTeam, member: Member): Intent | undefined {
  const intent = isOnCall(team, member) ? planGoHome(team, member) : undefined;
  return intent && { ...intent, expires: team.tuning.recallUntil + 1 };
}

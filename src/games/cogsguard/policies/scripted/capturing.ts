import { Activity, claimant, type Intent, junctionsOf, until } from "../../skills/team.js";
import { captureJob } from "../../skills/territory.js";
import { Owner } from "../../vocabulary.js";
import { safeRange } from "../common/cover.js";
import type { Building } from "../common/memory-map.js";
import type { Agent } from "./agent.js";
import type { ScriptedTeam } from "./coordinator.js";
import { isSafe } from "./safety.js";
import { bestBuilding, UNFIT } from "./search.js";

/** An agent leaves a junction, or any building, alone for this many ticks after giving up on it. */
const AVOID_TICKS = 50;
/** A scrambled junction counts as recent for this many ticks. */
const SCRAMBLE_MEMORY = 200;

export function giveUp(team: ScriptedTeam, agent: Agent, building: Building): void {
  agent.avoids.set(building, team.tick + AVOID_TICKS);
}

function isRecentlyScrambled({ members, tick }: ScriptedTeam, junction: Building): boolean {
  return members.some(({ scrambledAt }) => tick - (scrambledAt.get(junction) ?? -Infinity) <= SCRAMBLE_MEMORY);
}

/** Goes for the closest Clips' junction that no other scrambler has chosen. */
export function planScramble(team: ScriptedTeam, agent: Agent): Intent | undefined {
  const targets = junctionsOf(team, Owner.Clips).filter(
    (junction) => !claimant(team, agent, Activity.Scramble, junction.cell),
  );
  const penalty = ({ cell }: Building): number => (isSafe(team, agent, cell) ? 0 : UNFIT);
  const junction = bestBuilding(team, agent, targets, penalty, safeRange(team, agent));
  return junction && captureJob(team, agent, junction);
}

/** Goes for a neutral junction that it can reach with influence left: one recently scrambled, or else the closest. */
export function planAlign(team: ScriptedTeam, agent: Agent): Intent | undefined {
  const { finder, config } = team;
  const { alignInfluence } = config.junction;
  const targets = junctionsOf(team, Owner.Neutral).filter(
    (junction) => !claimant(team, agent, Activity.Align, junction.cell),
  );
  const recent = targets.filter((junction) => isRecentlyScrambled(team, junction));
  const penalty = ({ cell }: Building): number => (finder.influenceAt(cell) >= alignInfluence ? 0 : UNFIT);
  const range = safeRange(team, agent);
  const junction =
    bestBuilding(team, agent, recent, penalty, range) ?? bestBuilding(team, agent, targets, penalty, range);
  if (junction === undefined) return undefined;
  const givesUp = (): boolean => {
    // An aura that the map does not show may have taken its influence, with no cover ahead to give it back.
    const isDrained = agent.influence < alignInfluence && agent.route.every((cell) => team.map.friendly[cell] === 0);
    if (isDrained) giveUp(team, agent, junction);
    return isDrained;
  };
  return until(captureJob(team, agent, junction), givesUp);
}

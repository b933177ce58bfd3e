// What each role does next. Every scripted team plays its roles this way.

import { planRetreat } from "../../skills/safety.js";
import { type Intent, junctionsOf, NO_INTENT } from "../../skills/team.js";
import { Gear, Owner } from "../../vocabulary.js";
import type { Agent } from "./agent.js";
import { planAlign, planScramble } from "./capturing.js";
import { others, type ScriptedTeam } from "./coordinator.js";
import { planFrontier, planPatrol } from "./exploring.js";
import { planDeposit, planMining } from "./mining.js";
import { isInDanger } from "./safety.js";
import { hasHeartsToGive, planGear, planHearts } from "./supplies.js";

/** After this many scrambles, a scrambler changes to an aligner's gear to take what it has freed. */
const SCRAMBLE_TO_ALIGN_THRESHOLD = 1;
/** The most junctions that an aligner takes hearts for. */
const ALIGNER_LOAD = 6;
const REST_TICKS = 15;

/** Without miners in the party, an agent mines for its own gear and hearts. */
function planSelfSupply(team: ScriptedTeam, agent: Agent): Intent | undefined {
  return team.tuning.coversForMiners && others(team, agent, Gear.Miner) === 0 ? planMining(team, agent) : undefined;
}

/** The routine of aligners and scramblers: gear, then hearts for some junctions, then a junction. */
function planCapture(team: ScriptedTeam, agent: Agent, gear: Gear.Aligner | Gear.Scrambler): Intent | undefined {
  const { alignHearts, scrambleHearts } = team.config.junction;
  const price = gear === Gear.Aligner ? alignHearts : scrambleHearts;
  if (agent.gear !== gear)
    return planDeposit(team, agent) ?? planGear(team, agent, gear) ?? planSelfSupply(team, agent);
  if (agent.hearts >= price) return gear === Gear.Aligner ? planAlign(team, agent) : planScramble(team, agent);
  const load = price * (gear === Gear.Aligner ? ALIGNER_LOAD : SCRAMBLE_TO_ALIGN_THRESHOLD);
  return (hasHeartsToGive(team) ? undefined : planSelfSupply(team, agent)) ?? planHearts(team, agent, price, load);
}

function planScrambler(team: ScriptedTeam, agent: Agent): Intent | undefined {
  const isFollowingUp = agent.scrambles >= SCRAMBLE_TO_ALIGN_THRESHOLD;
  const followUp = isFollowingUp && !agent.hasFollowedUp ? planCapture(team, agent, Gear.Aligner) : undefined;
  if (followUp !== undefined) return followUp;
  if (isFollowingUp && junctionsOf(team, Owner.Clips).length === 0) return planCapture(team, agent, Gear.Aligner);
  if (agent.gear === Gear.Aligner) agent.scrambles = 0;
  return planCapture(team, agent, Gear.Scrambler);
}

function planWork(team: ScriptedTeam, agent: Agent): Intent | undefined {
  switch (agent.role) {
    case Gear.Aligner:
      return planCapture(team, agent, Gear.Aligner);
    case Gear.Scrambler:
      return planScrambler(team, agent);
    case Gear.Miner:
      // An empty hold starts each cycle, so a miner without gear looks for it after every deposit.
      return (agent.cargo === 0 ? planGear(team, agent, Gear.Miner) : undefined) ?? planMining(team, agent);
    default:
      return planDeposit(team, agent) ?? planGear(team, agent, Gear.Scout);
  }
}

function seekCover(team: ScriptedTeam, agent: Agent): Intent | undefined {
  const { friendly, depots } = team.map;
  return friendly[agent.cell] === 0 && depots.length > 0 ? planRetreat(team, agent) : undefined;
}

/** Safety first, then the role's own work. An agent that has none explores, as a scout does. */
export function planJob(team: ScriptedTeam, agent: Agent): Intent {
  return (
    (isInDanger(team, agent) ? planRetreat(team, agent) : undefined) ??
    planWork(team, agent) ??
    planFrontier(team, agent) ??
    planPatrol(team, agent) ??
    seekCover(team, agent) ?? { ...NO_INTENT, expires: team.tick + REST_TICKS }
  );
}

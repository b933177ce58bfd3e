import type { Policy, PolicySetup } from "../../../../core/policy.js";
import type { CogsGuardConfig } from "../../config/schema.js";
import { noteOn } from "../../skills/notes.js";
import { Activity } from "../../skills/team.js";
import { carryOn, Teams } from "../../skills/teams.js";
import { SKILL_TUNING } from "../../skills/tuning.js";
import { Act } from "../../vocabulary.js";
import { CELL_STEP, NO_CELL } from "../common/local-grid.js";
import { Agent } from "./agent.js";
import { giveUp } from "./capturing.js";
import type { ScriptedTeam } from "./coordinator.js";
import { planJob } from "./roles.js";
import { isInDanger } from "./safety.js";

/** A bump that fails is tried again this many times. */
const MAX_RETRIES = 3;
/** A job outlasts the expected walk by this many ticks, which leaves room for the wait at a chest. */
const SPARE_TICKS = 50;

/** What tells one scripted team from another. */
export interface Strategy {
  readonly coversForMiners: boolean;
  /** Settles an agent's role for this tick. If it returns an action, the agent does that instead of its role. */
  direct(team: ScriptedTeam, agent: Agent, slot: number): Act | undefined;
}

function learnFromBump(team: ScriptedTeam, agent: Agent): void {
  const { bumped, intent } = agent;
  agent.bumped = undefined;
  if (bumped === undefined) return;
  if (agent.lastAction === Act.Noop) {
    if (++agent.failures > MAX_RETRIES) giveUp(team, agent, bumped);
  } else if (intent.activity === Activity.Scramble) {
    agent.scrambledAt.set(bumped, team.tick);
    agent.scrambles++;
    agent.hasFollowedUp = false;
  } else if (intent.activity === Activity.Align) {
    agent.hasFollowedUp = true;
  }
}

function isJobOver(team: ScriptedTeam, agent: Agent): boolean {
  const { intent } = agent;
  const hasTarget = intent.target !== NO_CELL;
  if (team.tick >= (hasTarget ? intent.arrival + SPARE_TICKS : intent.expires)) return true;
  if ((hasTarget && agent.route.length === 0) || agent.failures > MAX_RETRIES) return true;
  if (agent.gear !== agent.before.gear || intent.isDone()) return true;
  return intent.activity !== Activity.Retreat && isInDanger(team, agent);
}

function work(team: ScriptedTeam, agent: Agent): Act {
  if (agent.isIdle) agent.intent = planJob(team, agent);
  if (agent.intent.activity === Activity.Load && agent.intent.mustWait()) agent.heartWait++;
  const move = carryOn(team, agent);
  agent.bumped = team.map.at(agent.cell + CELL_STEP[move]);
  return move;
}

/** A policy whose agents take their roles from a strategy. */
export function scriptedPolicy(setup: PolicySetup<CogsGuardConfig>, strategy: Strategy): Policy {
  const members = setup.agents.map(() => new Agent());
  const teams = new Teams(setup, { coversForMiners: strategy.coversForMiners, ...SKILL_TUNING }, members);

  function giveOrders(team: ScriptedTeam): void {
    for (const agent of team.members) {
      learnFromBump(team, agent);
      if (!agent.isIdle && isJobOver(team, agent)) agent.endJob();
    }
    // All roles are settled before anyone plans, since plans depend on the roles of the others.
    const orders = team.members.map((agent) => strategy.direct(team, agent, members.indexOf(agent)));
    for (const [at, agent] of team.members.entries()) agent.order = orders[at] ?? work(team, agent);
  }

  return {
    act(observations) {
      for (const team of teams.observe(observations)) giveOrders(team);
      return members.map(({ order }) => order);
    },
    notes: () => members.map(noteOn),
  };
}

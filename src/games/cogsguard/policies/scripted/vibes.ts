import { Activity } from "../../skills/team.js";
import { Act, Gear, Vibe } from "../../vocabulary.js";
import type { Agent, Role } from "./agent.js";
import { chooseRole, type ScriptedTeam } from "./coordinator.js";
import type { Strategy } from "./play.js";

/** An agent keeps a role that the coordinator gave it for at least this many steps. */
const ROLE_SWITCH_COOLDOWN = 40;

/** Indexed by `Vibe`. */
const ROLE_OF_VIBE = [Gear.None, Gear.None, Gear.None, Gear.Scrambler, Gear.Aligner, Gear.Miner, Gear.Scout];

export function vibeOf(role: Role): Vibe {
  return ROLE_OF_VIBE.indexOf(role);
}

/** Whether the agent is between two intents, with nothing in hand that it has a use for. */
function isFree({ isIdle, hearts, cargo, lastActivity }: Agent): boolean {
  return isIdle && cargo === 0 && (hearts === 0 || lastActivity === Activity.Patrol || lastActivity === Activity.Rest);
}

/** The state machine in which an agent does what its own vibe, as it observes it, says. */
export class VibeMachine implements Strategy {
  readonly coversForMiners: boolean;
  private readonly assignments: readonly Vibe[];
  /** Those who got their role from the coordinator, and so go back to it for another. */
  private readonly flexible = new Set<Agent>();

  constructor(assignments: readonly Vibe[], coversForMiners: boolean) {
    this.assignments = assignments;
    this.coversForMiners = coversForMiners;
  }

  direct(team: ScriptedTeam, agent: Agent, slot: number): Act | undefined {
    agent.takeRole(ROLE_OF_VIBE[agent.vibe], team.tick);
    switch (agent.vibe) {
      case Vibe.Default:
        return this.assignments[slot] === Vibe.Default ? Act.Noop : Act.FirstVibe + this.assignments[slot];
      case Vibe.Heart:
        return Act.Noop;
      case Vibe.Gear:
        this.flexible.add(agent);
        agent.takeRole(chooseRole(team, agent), team.tick);
        return Act.FirstVibe + vibeOf(agent.role);
      default:
        if (!this.shouldSwitch(team, agent)) return undefined;
        agent.takeRole(Gear.None, team.tick);
        return Act.FirstVibe + Vibe.Gear;
    }
  }

  private shouldSwitch(team: ScriptedTeam, agent: Agent): boolean {
    const maySwitch = this.flexible.has(agent) && team.tick - agent.roleSince >= ROLE_SWITCH_COOLDOWN;
    return maySwitch && isFree(agent) && chooseRole(team, agent) !== agent.role;
  }
}

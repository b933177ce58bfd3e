import type { Action } from "../core/game.js";
import type { SkillController } from "../core/skills.js";
import type { SkillEpisode } from "./skill-episode.js";

export interface Adviser {
  /** By agent, for the last tick that the teachers saw. */
  readonly advice: readonly Action[];
  controllerOf(agents: readonly number[]): SkillController;
}

/** Shows teachers the choices that the caller's agents have, and notes what they would choose without starting it. */
export function adviserOn({
  controller,
  agents: taught,
  env,
}: Pick<SkillEpisode, "controller" | "agents" | "env">): Adviser {
  const advice = Array<Action>(env.shape.agentCount).fill(0);
  return {
    advice,
    controllerOf(agents) {
      const slots = agents.map((agent) => taught.indexOf(agent));
      const idle = new Int32Array(agents.length);
      return {
        observe() {
          for (const agent of agents) advice[agent] = 0;
        },
        hasChoice: (slot) => controller.hasChoice(slots[slot]),
        writeMask: (slot, masks, at) => controller.writeMask(slots[slot], masks, at),
        writeFeatures: (slot, rows, at) => controller.writeFeatures(slots[slot], rows, at),
        start(slot, skill) {
          advice[agents[slot]] = skill;
        },
        act: () => idle,
        notes: () => [],
      };
    },
  };
}

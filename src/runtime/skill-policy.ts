import { InputError } from "../core/errors.js";
import type { Game } from "../core/game.js";
import type { Decision, Policy, PolicyDefinition, PolicySetup } from "../core/policy.js";
import { Random, Stream } from "../core/random.js";
import { type SkillController, type Skills, skillShape } from "../core/skills.js";
import type { EnvView } from "./env-view.js";

export function skillsOf({ name, skills }: Pick<Game, "name" | "skills">): Skills {
  if (skills === undefined) throw new InputError(`The game ${name} has no skills. Use the control "actions".`);
  return skills;
}

/** The skills of some agents in the env's present episode. */
export function startSkills(env: EnvView, agents: readonly number[]): SkillController {
  const skills = skillsOf(env.game);
  return skills.create({
    config: env.config,
    agents,
    random: new Random().seed(env.seed, Stream.Skills, agents[0]),
    state: skills.readsState ? env.simulation.state : undefined,
  });
}

/** A policy that chooses skills, as one that gives plain actions. It is asked only at ticks when an agent has a choice. */
export function playBySkills(env: EnvView, definition: PolicyDefinition, setup: PolicySetup): Policy {
  const shape = skillShape(skillsOf(env.game), setup.shape);
  const controller = startSkills(env, setup.agents);
  const chooser = definition.create({ ...setup, shape, ...(definition.readsFeatures && { skills: controller }) });
  const masks = setup.agents.map(() => new Uint8Array(shape.actions.length));

  function carryOut(skills: Decision): Decision {
    for (let slot = 0; slot < masks.length; slot++) controller.start(slot, skills[slot]);
    return controller.act();
  }

  return {
    act(observations) {
      controller.observe(observations);
      if (!masks.some((_, slot) => controller.hasChoice(slot))) return controller.act();
      for (let slot = 0; slot < masks.length; slot++) controller.writeMask(slot, masks[slot], 0);
      const skills = chooser.act(observations, masks);
      return skills instanceof Promise ? skills.then(carryOut) : carryOut(skills);
    },
    notes: () => controller.notes(),
  };
}

import type { Decision, Policy, PolicyDefinition, PolicyNote, PolicySetup } from "../core/policy.js";
import { type SkillController, type Skills, skillShape } from "../core/skills.js";
import type { EnvView } from "./env-view.js";
import { copiesOf, viewsOf } from "./policy-inputs.js";
import { isBuiltIn } from "./policy-spec.js";
import { anyChoice, skillReader, skillsOf, startSkills } from "./skill-controller.js";

export interface SkillPolicyOptions {
  /** Whether its notes go into a replay. */
  readonly takesNotes?: boolean;
  /** In place of new skills of its own. */
  controllerOf?(agents: readonly number[]): SkillController;
}

/**
 * The part of a note that still holds at the next tick. Where agents do not know where they are, its places are told
 * from where they stand, and storing those would take a new note at every move.
 */
export function lastingNote({ readsState }: Skills, { role, text, target }: PolicyNote): PolicyNote {
  return { role, text, target: readsState ? target : undefined };
}

function mergeNotes(skill: PolicyNote, own: PolicyNote): PolicyNote {
  const text = typeof own.text === "string" ? own.text : undefined;
  return {
    role: own.role ?? skill.role,
    text: skill.text && text ? `${skill.text} (${text})` : skill.text || text,
    target: own.target ?? skill.target,
    path: own.path ?? skill.path,
  };
}

/** A policy that chooses skills, as one that gives plain actions. It is asked only at ticks when an agent has a choice. */
export function playBySkills(
  env: EnvView,
  definition: PolicyDefinition,
  setup: PolicySetup,
  { takesNotes, controllerOf }: SkillPolicyOptions = {},
): Policy {
  const skills = skillsOf(env.game);
  // Its own list, since the policy may change its setup.
  const agents = [...setup.agents];
  const controller = controllerOf?.(agents) ?? startSkills(env, agents);
  const shape = skillShape(skills, env.shape);
  const outputs = {
    shape,
    observations: env.observations,
    masks: new Uint8Array(shape.agentCount * skills.names.length),
  };
  const seen = viewsOf(outputs, agents);
  const isOurs = isBuiltIn(definition) || definition.isProxy || definition.readsFeatures;
  const given = isOurs ? seen : copiesOf(outputs, agents);
  const orders = skillReader(env);
  const chooser = definition.create({
    ...setup,
    shape: structuredClone(shape),
    ...(definition.readsFeatures && { skills: controller }),
  });
  let wasAsked = false;

  function carryOut(decision: Decision): Decision {
    try {
      orders.take(agents, decision);
    } catch (cause) {
      // From a policy in another process, an InputError would pass for a refusal of the config.
      throw new Error((cause as Error).message, { cause });
    }
    for (let slot = 0; slot < agents.length; slot++) controller.start(slot, orders.actionAt(agents[slot]));
    return controller.act();
  }

  return {
    act() {
      controller.observe(seen.observations);
      chooser.seeTick?.(seen.observations);
      wasAsked = anyChoice(controller, agents.length);
      if (!wasAsked) return controller.act();
      for (let slot = 0; slot < agents.length; slot++) controller.writeMask(slot, seen.masks[slot], 0);
      given.refresh?.();
      const decision = chooser.act(given.observations, given.masks);
      return decision instanceof Promise ? decision.then(carryOut) : carryOut(decision);
    },
    notes() {
      const owns = chooser.notes?.();
      return controller.notes().map((note, slot) => {
        const own: PolicyNote = typeof owns?.[slot] === "string" ? { text: owns[slot] } : (owns?.[slot] ?? {});
        return mergeNotes(takesNotes ? lastingNote(skills, note) : note, wasAsked ? own : lastingNote(skills, own));
      });
    },
    end: (scores) => chooser.end?.(scores),
  };
}

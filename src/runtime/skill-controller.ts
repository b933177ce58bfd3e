import { InputError } from "../core/errors.js";
import type { Action, AimedAction, Game, Observations } from "../core/game.js";
import { Random, Stream } from "../core/random.js";
import { bySide, sidesOf } from "../core/sides.js";
import { type SkillController, type Skills, skillShape } from "../core/skills.js";
import type { EnvView } from "./env-view.js";
import { OrderReader } from "./orders.js";

export function skillsOf({ name, skills }: Pick<Game, "name" | "skills">): Skills {
  if (skills === undefined) throw new InputError(`The game ${name} has no skills. Use the control "actions".`);
  return skills;
}

/** Checks the skills of a step, as the env's own reader checks actions. */
export function skillReader({ game, config, shape }: Pick<EnvView, "game" | "config" | "shape">): OrderReader {
  const skills = skillsOf(game);
  const checker = { checkTarget: (skill: AimedAction) => skills.checkTarget(skill, config) };
  return new OrderReader(skillShape(skills, shape), [checker], "skill");
}

/** Allows id 0 alone. */
export function closeMask(masks: Uint8Array, at: number, size: number): void {
  masks.fill(0, at + 1, at + size);
  masks[at] = 1;
}

/**
 * The skills of some agents in the env's present episode. Each side has its own controller behind this one, so rivals
 * share no memory. An agent that is out of the game has no choice.
 */
export function startSkills(env: EnvView, agents: readonly number[]): SkillController {
  const { game, config, shape, seed, simulation } = env;
  const skills = skillsOf(game);
  const state = skills.readsState ? simulation.state : undefined;
  const sides = bySide(sidesOf(game, config, shape.agentCount), agents).map((own) => ({
    controller: skills.create({ config, agents: own, random: new Random().seed(seed, Stream.Skills, own[0]), state }),
    slots: own.map((agent) => agents.indexOf(agent)),
    observations: [] as Observations[],
  }));
  const places = agents.map((_, slot) => {
    const [side] = sides.filter(({ slots }) => slots.includes(slot));
    return { controller: side.controller, slot: side.slots.indexOf(slot) };
  });
  const choices = agents.map(() => false);
  const actions = agents.map((): Action => 0);

  return {
    observe(all) {
      for (const { controller, slots, observations } of sides) {
        for (let at = 0; at < slots.length; at++) observations[at] = all[slots[at]];
        controller.observe(observations);
        for (let at = 0; at < slots.length; at++) {
          choices[slots[at]] = controller.hasChoice(at) && simulation.isPlaying(agents[slots[at]]);
        }
      }
    },
    hasChoice: (slot) => choices[slot],
    writeMask(slot, masks, at) {
      if (choices[slot]) places[slot].controller.writeMask(places[slot].slot, masks, at);
      else closeMask(masks, at, skills.names.length);
    },
    writeFeatures: (slot, rows, at) => places[slot].controller.writeFeatures(places[slot].slot, rows, at),
    start(slot, skill) {
      // A busy agent hears nothing of id 0, so it plays the same whether or not others choose at this tick.
      const isHeard = choices[slot] || (skill !== 0 && simulation.isPlaying(agents[slot]));
      if (isHeard) places[slot].controller.start(places[slot].slot, skill);
    },
    act() {
      if (sides.length === 1) return sides[0].controller.act();
      for (const { controller, slots } of sides) {
        const own = controller.act();
        for (let at = 0; at < slots.length; at++) actions[slots[at]] = own[at];
      }
      return actions;
    },
    notes() {
      const notes = new Map(sides.map(({ controller }) => [controller, controller.notes()]));
      return places.map(({ controller, slot }) => notes.get(controller)?.[slot] ?? {});
    },
  };
}

/** Whether any of the first `count` slots has a choice. */
export function anyChoice(controller: SkillController, count: number): boolean {
  for (let slot = 0; slot < count; slot++) if (controller.hasChoice(slot)) return true;
  return false;
}

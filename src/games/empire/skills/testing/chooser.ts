import type { Action } from "../../../../core/game.js";
import type { SkillController } from "../../../../core/skills.js";
import type { Env } from "../../../../runtime/env.js";
import { startSkills } from "../../../../runtime/skill-controller.js";
import { SKILLS } from "../index.js";

export type Choose = (offered: readonly string[], slot: number) => Action;

export function idOf(name: string): number {
  const id = SKILLS.names.indexOf(name);
  if (id < 0) throw new Error(`There is no skill ${name}.`);
  return id;
}

/** The first of the wanted skills that is on offer, or else `wait`. */
export function firstOf(wanted: readonly string[], offered: readonly string[]): number {
  return idOf(wanted.find((name) => offered.includes(name)) ?? "wait");
}

/** Plays an env's first agents by skills. The others idle. */
export class Chooser {
  readonly skills: SkillController;
  choices = 0;
  private readonly env: Env;
  private readonly slots: readonly number[];

  constructor(env: Env, count = 1) {
    this.env = env;
    this.slots = Array.from({ length: count }, (_, slot) => slot);
    this.skills = startSkills(env, this.slots);
    this.skills.observe([]);
  }

  offered(slot = 0): string[] {
    const mask = new Uint8Array(SKILLS.names.length);
    this.skills.writeMask(slot, mask, 0);
    return SKILLS.names.filter((_, id) => mask[id] === 1);
  }

  /** The features of an agent's inputs, by name. */
  inputs(slot = 0): Record<string, number> {
    const row = this.row(slot);
    return Object.fromEntries(SKILLS.features.inputs.map((name, at) => [name, row[at]]));
  }

  row(slot = 0): Float32Array {
    const { inputs, cues } = SKILLS.features;
    const row = new Float32Array(inputs.length + SKILLS.names.length * cues.length).fill(Number.NaN);
    this.skills.writeFeatures(slot, row, 0);
    return row;
  }

  /** Starts the first agent's skill, whether or not it is asked, and plays the tick. */
  start(name: string, target?: object): void {
    const action = idOf(name);
    this.skills.start(0, target ? SKILLS.checkTarget({ action, ...target }, this.env.config as never) : action);
    this.step();
  }

  /** Plays until the episode ends, or for some ticks. */
  play(choose: Choose = () => 0, ticks = Number.POSITIVE_INFINITY): void {
    for (let left = ticks; left > 0 && !this.env.simulation.over; left--) {
      for (const slot of this.slots.filter((each) => this.skills.hasChoice(each))) {
        this.choices++;
        this.skills.start(slot, choose(this.offered(slot), slot));
      }
      this.step();
    }
  }

  private step(): void {
    const actions = this.skills.act();
    this.env.step(Array.from({ length: this.env.agentCount }, (_, agent) => actions[agent] ?? 0));
    this.skills.observe([]);
  }
}

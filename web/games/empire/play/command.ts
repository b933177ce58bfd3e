import type { Action } from "../../../../src/core/game.js";
import { Aim } from "../../../../src/games/empire/rules/aim.js";
import { writeAction } from "../../../../src/games/empire/rules/targets.js";
import type { Realm, Command as Unlabelled } from "../../../../src/games/empire/skills/command.js";
import type { Act } from "../../../../src/games/empire/vocabulary.js";

/** Something that a person may order. */
export interface Command extends Unlabelled {
  readonly label: string;
}

export function command(label: string, action: Act, parts: Partial<Aim> = {}): Command {
  return { label, action, aim: Object.assign(new Aim(), parts) };
}

export function aimedAt(base: Command, parts: Partial<Aim>): Command {
  return command(base.label, base.action, { ...base.aim, ...parts });
}

export function toAction({ world }: Realm, { action, aim }: Command): Action {
  return writeAction(world.board, action, aim);
}

export function isSame(one: Command, other: Command): boolean {
  return one.action === other.action && JSON.stringify(one.aim) === JSON.stringify(other.aim);
}

import type { Action } from "../../../../src/core/game.js";
import { Aim } from "../../../../src/games/empire/rules/aim.js";
import type { Stocks } from "../../../../src/games/empire/rules/formulas.js";
import { writeAction } from "../../../../src/games/empire/rules/targets.js";
import { priceIn, type Realm, type Command as Unlabelled } from "../../../../src/games/empire/skills/command.js";
import { Stock } from "../../../../src/games/empire/state/fields.js";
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

export function priceOf(realm: Realm, command: Command): Stocks {
  const of = (stock: Stock): number => priceIn(realm, command, stock);
  return {
    food: of(Stock.Food),
    production: of(Stock.Production),
    gold: of(Stock.Gold),
    wood: of(Stock.Wood),
    stone: of(Stock.Stone),
  };
}

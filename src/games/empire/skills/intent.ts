import { Aim } from "../rules/aim.js";
import { NONE } from "../state/fields.js";
import { Act } from "../vocabulary.js";
import { CATALOGUE, type Skill, WAIT } from "./catalogue.js";
import type { Command } from "./command.js";

/** A skill with its target. Intents are overwritten in place, so that a choice allocates nothing. */
export class Intent implements Command {
  id = WAIT;
  action = Act.Idle;
  readonly aim = new Aim();

  get skill(): Skill {
    return CATALOGUE[this.id];
  }

  /** Becomes a skill that has no target yet. */
  reset(id: number): void {
    this.id = id;
    this.action = CATALOGUE[id].action;
    this.aim.clear();
    this.aim.choice = CATALOGUE[id].choice;
  }

  copy({ id, aim }: Intent): void {
    this.reset(id);
    this.aim.tile = aim.tile;
    this.aim.settlement = aim.settlement;
    this.aim.units = aim.units;
  }

  /** Whether the two come to the same action. */
  equals({ action, aim }: Intent): boolean {
    const own = this.aim;
    return (
      this.action === action && own.choice === aim.choice && own.tile === aim.tile && own.settlement === aim.settlement
    );
  }

  get hasTarget(): boolean {
    return this.aim.tile !== NONE || this.aim.settlement !== NONE;
  }
}

import type { Action, ConfigInput } from "../../../../core/game.js";
import { type Env, make } from "../../../../runtime/env.js";
import { Dialogue } from "../../../../runtime/text/dialogue.js";
import type { Seat } from "../../state/seat.js";
import { type World, worldOf } from "../../state/world.js";

/** The small map of seed 0. Blue's Colddale is at 2,6, and Orange's Larkdale at 10,6. */
const MAP = make("empire").mapText();

/** A duel in which Blue plays in text, and Orange does only what a test says. */
export class TextGame {
  readonly env: Env;
  readonly world: World;
  readonly dialogue: Dialogue;

  constructor(blue: ConfigInput = {}, orange: ConfigInput = {}, config: ConfigInput = {}) {
    this.env = make("empire", { map: MAP, agents: 2, start: { seats: [blue, orange] }, ...config });
    this.world = worldOf(this.env.simulation.state);
    this.dialogue = new Dialogue(this.env, [0]);
    this.dialogue.observe();
  }

  get blue(): Seat {
    return this.world.seats[0];
  }

  get prompt(): string {
    return this.dialogue.prompt();
  }

  /** Gives the refusals. */
  say(...lines: string[]): readonly string[] {
    return this.dialogue.take({ text: lines.join("\n") }).refusals;
  }

  tick(orange: Action = 0): void {
    this.env.step([this.dialogue.act()[0], orange]);
    this.dialogue.observe();
  }

  /** Plays on without answering, so that news gathers. */
  turns(count: number): this {
    for (let left = count * this.world.config.ticksPerTurn; left > 0 && !this.env.terminated; left--) this.tick();
    return this;
  }
}

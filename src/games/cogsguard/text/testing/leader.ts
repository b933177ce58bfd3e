import { Random, Stream } from "../../../../core/random.js";
import type { TextController } from "../../../../core/text.js";
import type { Env } from "../../../../runtime/env.js";
import type { CogsGuardConfig } from "../../config/schema.js";
import { text } from "../index.js";

/** Leads some agents of a real game through its text, one tick at a time. The other agents stand still. */
export class Leader<Game extends Env> {
  readonly controller: TextController;

  constructor(
    readonly game: Game,
    readonly agents: readonly number[] = Array.from({ length: game.agentCount }, (_, agent) => agent),
  ) {
    const random = new Random().seed(0, Stream.Skills);
    this.controller = text.create({ config: game.config as CogsGuardConfig, agents, random, state: undefined });
    this.observe();
  }

  get prompt(): string {
    return this.controller.describe();
  }

  /** The reason, if the command is refused. */
  try(line: string): string | undefined {
    const [command, ...words] = line.split(" ");
    return this.controller.give(command, words);
  }

  /** Gives commands that must be taken. */
  answer(...lines: string[]): this {
    for (const line of lines) {
      const reason = this.try(line);
      if (reason !== undefined) throw new Error(`Refused "${line}": ${reason}`);
    }
    this.controller.resume();
    return this;
  }

  play(ticks: number): this {
    for (let tick = 0; tick < ticks; tick++) {
      const actions = new Array(this.game.agentCount).fill(0);
      const own = this.controller.act();
      for (const [slot, agent] of this.agents.entries()) actions[agent] = own[slot];
      this.game.step(actions);
      this.observe();
    }
    return this;
  }

  private observe(): void {
    const { observations, shape } = this.game;
    const { size } = shape.observation;
    this.controller.observe(
      this.agents.map((agent) => observations.slice(agent * size, (agent + 1) * size)),
      [],
    );
  }
}

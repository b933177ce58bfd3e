import type { Action } from "../../core/game.js";
import { matchName, suggest } from "../../core/names.js";
import type { PolicyNote } from "../../core/policy.js";
import { Random, Stream } from "../../core/random.js";
import type { Answer, Briefing, Command, Exchange, TextController } from "../../core/text.js";
import type { EnvView } from "../env-view.js";
import { type Inputs, viewsOf } from "../policy-inputs.js";
import { plainText } from "./plain-text.js";

const HOW_TO_ANSWER = "Answer with commands, one a line. A command stands until it is done, fails or is replaced.";

export function usageOf({ name, parameters }: Command): string {
  const words = parameters.map((each) => (each.isOptional ? `[${each.name.toUpperCase()}]` : each.name.toUpperCase()));
  return [name, ...words].join(" ");
}

/** The prompts and answers of one player, who leads some agents of one side through an episode. */
export class Dialogue {
  readonly briefing: Briefing;
  private readonly env: EnvView;
  private readonly controller: TextController;
  private readonly seen: Inputs;
  private refusals: readonly string[] = [];
  private answersThisTick = 0;
  private isAsking = false;

  constructor(env: EnvView, agents: readonly number[]) {
    const { game, seed, simulation } = env;
    const text = game.text ?? plainText(game);
    const config = text.readsState ? env.config : { ...env.config, map: null };
    const commands = text.commands(config);
    const list = commands.map((command) => `${usageOf(command)}: ${command.about}`).join("\n");
    this.env = env;
    this.seen = viewsOf(env, agents);
    this.briefing = { agents, commands, rules: [text.rules(config, agents), HOW_TO_ANSWER, list].join("\n\n") };
    this.controller = text.create({
      config,
      agents,
      random: new Random().seed(seed, Stream.Skills, agents[0]),
      state: text.readsState ? simulation.state : undefined,
    });
  }

  /** Whether the player must answer before this tick is played. */
  get isDue(): boolean {
    return this.isAsking;
  }

  /** Call it once at every tick. */
  observe(): void {
    const { controller, seen, briefing, env } = this;
    controller.observe(seen.observations, seen.masks);
    this.answersThisTick = 0;
    this.isAsking = controller.isDue() && briefing.agents.some((agent) => env.simulation.isPlaying(agent));
  }

  prompt(): string {
    return [...this.refusals, this.controller.describe()].join("\n");
  }

  /** After a refusal the player is asked again at once, but only once, so that any answers bring a game to its end. */
  take(answer: Answer): Exchange {
    const prompt = this.prompt();
    this.refusals = answer.text.split("\n").flatMap((line) => {
      const reason = this.give(line);
      return reason === undefined ? [] : `Refused "${line.trim()}": ${reason}`;
    });
    this.isAsking = this.refusals.length > 0 && this.answersThisTick++ === 0;
    if (!this.isAsking) this.controller.resume();
    return { ...answer, step: this.env.simulation.tick, agents: this.briefing.agents, prompt, refusals: this.refusals };
  }

  act(): ArrayLike<Action> {
    return this.controller.act();
  }

  notes(): readonly PolicyNote[] {
    return this.controller.notes();
  }

  private give(line: string): string | undefined {
    const [first, ...words] = line.trim().split(/\s+/);
    if (first === "") return undefined;
    const names = this.briefing.commands.map(({ name }) => name);
    const name = matchName(first, names);
    return name === undefined
      ? `There is no such command. ${suggest(first, names)}`
      : this.controller.give(name, words);
  }
}

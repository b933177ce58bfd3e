import { quote } from "../../core/errors.js";
import type { Action } from "../../core/game.js";
import type { PolicyNote } from "../../core/policy.js";
import { Random, Stream } from "../../core/random.js";
import { bySide, sidesOf } from "../../core/sides.js";
import type { Answer, Briefing, Command, Exchange, Message, Seating, TextController } from "../../core/text.js";
import { counted } from "../../core/words.js";
import type { EnvView } from "../env-view.js";
import { type Inputs, viewsOf } from "../policy-inputs.js";
import { fitted } from "./fitted.js";
import { Mailbox, SAY_COMMAND } from "./messages.js";
import { plainText } from "./plain-text.js";
import { type Line, LONGEST_ANSWER, readAnswer, withoutThinking } from "./read-answer.js";
import { findCommand, usageOf } from "./tool-calls.js";

const HOW_TO_ANSWER = "Answer with commands, one a line. A command stands until it is done, fails or is replaced.";
const ASKED_AGAIN = "No time has passed, and any other commands were taken. Correct what was refused, or answer wait.";
const WAIT: Command = { name: "wait", about: "Change nothing, and play on until you are asked again.", parameters: [] };

/** In one answer. */
const MOST_COMMANDS = 100;
/** The characters of refusals in one prompt, past which they are only counted. */
const REFUSAL_ROOM = 600;
const TALK_ROOM = 150;

/** The agents of each player. No player has agents of two sides, so rivals share no memory. */
export function seatsOf(env: EnvView, agents: readonly number[], seating: Seating = "side"): number[][] {
  if (seating === "agent") return agents.map((agent) => [agent]);
  return bySide(sidesOf(env.game, env.config, env.shape.agentCount), agents);
}

interface Outcome extends Pick<Exchange, "accepted" | "refusals"> {
  /** Lines that may be talk, and failed as commands. The player is told, but not asked again. */
  readonly talk?: readonly string[];
}

function refused(reason: string): Outcome {
  return { accepted: 0, refusals: [`Refused the whole answer: ${reason}`] };
}

function refusalLines(refusals: readonly string[]): string[] {
  const shown: string[] = [];
  for (const refusal of refusals) if (shown.join("").length < REFUSAL_ROOM) shown.push(refusal);
  const more = refusals.length - shown.length;
  return more === 0 ? shown : [...shown, `Refused ${counted(more, "more command")}.`];
}

/** The prompts and answers of one player, who leads some agents of one side through an episode. */
export class Dialogue {
  readonly briefing: Briefing;
  private readonly env: EnvView;
  private readonly controller: TextController;
  private readonly seen: Inputs;
  private readonly mailbox: Mailbox;
  /** The commands that it carries out itself. A game's own of the same name goes first. */
  private readonly common: readonly Command[];
  private refusals: readonly string[] = [];
  private talk: readonly string[] = [];
  private hasAnswered = false;
  private isAsking = false;
  private isAskingAgain = false;
  private knownPrompt: string | undefined;

  /** All the dialogues of an episode share its `messages`. */
  constructor(env: EnvView, agents: readonly number[], messages: Message[] = []) {
    const { game, seed, simulation } = env;
    const text = game.text ?? plainText(game, simulation.tick);
    const config = structuredClone(text.readsState ? env.config : { ...env.config, map: null });
    const side = sidesOf(game, env.config, env.shape.agentCount).find((each) => each.agents.includes(agents[0]));
    const teammates = side?.agents.filter((agent) => !agents.includes(agent)) ?? [];
    const own = text.commands(config);
    this.common = [WAIT, ...(teammates.length > 0 ? [SAY_COMMAND] : [])].filter(({ name }) => !findCommand(own, name));
    const commands = [...own, ...this.common];
    const list = commands.map((command) => `${usageOf(command)}: ${command.about}`).join("\n");
    this.env = env;
    this.seen = viewsOf(env, agents);
    this.mailbox = new Mailbox(messages, agents, teammates);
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

  /** Whether the game goes on, with any of its agents. */
  get isPlaying(): boolean {
    const { simulation } = this.env;
    return !simulation.over && this.briefing.agents.some((agent) => simulation.isPlaying(agent));
  }

  /** Call it once at every tick. */
  observe(): void {
    this.controller.observe(this.seen.observations, this.seen.masks);
    this.knownPrompt = undefined;
    this.isAskingAgain = false;
    this.isAsking = this.controller.isDue() && this.isPlaying;
  }

  prompt(): string {
    this.knownPrompt ??= [
      ...refusalLines(this.refusals),
      ...(this.talk.length > 0
        ? [`Skipped as talk, since it is no command: ${fitted(this.talk, TALK_ROOM, ", ")}`]
        : []),
      ...(this.isAskingAgain ? [ASKED_AGAIN] : []),
      this.controller.describe(),
      ...this.mailbox.unread(this.env.simulation.tick),
    ].join("\n");
    return this.knownPrompt;
  }

  /** What the player is told once it has no more to play, after a last `observe`. */
  lastText(): string {
    const { simulation } = this.env;
    const { tick, over } = simulation;
    const score = simulation.score(this.briefing.agents[0]);
    const end = over ? "The game is over" : this.isPlaying ? "The game was cut off" : "You are out of the game";
    const how = this.isPlaying ? undefined : this.controller.ending?.();
    const lines = [`${end} at tick ${tick}.`, how, `Your score is ${score.toFixed(3)}, on a scale from 0 to 1.`];
    return [...refusalLines(this.refusals), lines.filter(Boolean).join(" ")].join("\n");
  }

  /** After a refusal the player is asked again at once, but only once, so that any answers bring a game to its end. */
  take({ faults = [], rules = this.briefing.rules, ...answer }: Answer): Exchange {
    const { tick } = this.env.simulation;
    const prompt = this.prompt();
    const { accepted, refusals, talk = [] } = this.carryOut(answer.text);
    this.talk = talk;
    const first = this.hasAnswered ? {} : { rules };
    this.hasAnswered = true;
    this.refusals = [...faults, ...refusals];
    this.knownPrompt = undefined;
    this.isAskingAgain = this.refusals.length > 0 && !this.isAskingAgain;
    this.isAsking = this.isAskingAgain;
    if (!this.isAsking) {
      this.controller.resume();
      this.mailbox.markRead(tick);
    }
    return { step: tick, agents: this.briefing.agents, ...first, prompt, ...answer, accepted, refusals: this.refusals };
  }

  act(): ArrayLike<Action> {
    return this.controller.act();
  }

  notes(): readonly PolicyNote[] {
    return this.controller.notes();
  }

  private carryOut(answer: string): Outcome {
    if (answer.trim() === "") return { accepted: 0, refusals: [] };
    const text = withoutThinking(answer);
    if (text.length > LONGEST_ANSWER)
      return refused(`it has ${text.length} characters, and the most is ${LONGEST_ANSWER}.`);
    const lines = readAnswer(this.briefing.commands, text);
    if (lines.length === 0) return refused("it has no command. Begin a line with a command's name.");
    const results = lines.slice(0, MOST_COMMANDS).map((line) => ({ ...line, reason: this.give(line) }));
    const accepted = results.filter(({ reason }) => reason === undefined).length;
    const failed = results.filter(({ reason }) => reason !== undefined);
    const talk = failed.filter(({ mayBeProse }) => mayBeProse && accepted > 0);
    const refusals = failed
      .filter((line) => !talk.includes(line))
      .map(({ text, reason }) => `Refused ${quote(text)}: ${reason}`);
    if (lines.length > MOST_COMMANDS) refusals.unshift(`Refused all after the first ${MOST_COMMANDS} commands.`);
    return { accepted, refusals, talk: talk.map(({ text }) => quote(text)) };
  }

  private give(line: Line): string | undefined {
    if ("reason" in line) return line.reason;
    const common = findCommand(this.common, line.name);
    if (common === undefined) return this.controller.give(line.name, line.words);
    if (common === SAY_COMMAND) return this.mailbox.send(this.env.simulation.tick, line.words);
    const isTimed = !line.mayBeProse && line.words.some((word) => /\d/.test(word));
    return isTimed ? "Write wait alone. You are asked when there is something to decide." : undefined;
  }
}

/** What each dialogue has for its own agents, as one list in the order of `agents`. */
export function byAgent<Item>(
  dialogues: readonly Dialogue[],
  agents: readonly number[],
  read: (dialogue: Dialogue) => ArrayLike<Item>,
): Item[] {
  const items: Item[] = [];
  for (const dialogue of dialogues) {
    const own = read(dialogue);
    for (const [at, agent] of dialogue.briefing.agents.entries()) items[agents.indexOf(agent)] = own[at];
  }
  return items;
}

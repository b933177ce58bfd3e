// The text of a game that has none of its own. It reads observations and masks alone, since a game's picture and its
// stats may show what an agent cannot see.
import { quote } from "../../core/errors.js";
import type { Game, GameConfig, Observations } from "../../core/game.js";
import { matchName, suggest } from "../../core/names.js";
import type { PolicyNote } from "../../core/policy.js";
import { sidesOf } from "../../core/sides.js";
import type { Command, GameText, TextController } from "../../core/text.js";
import { counted } from "../../core/words.js";
import { fitted } from "./fitted.js";
import { describeObservation, layoutOf } from "./plain-observation.js";

/** Past this many actions, one command takes an action's name, so that the list of commands stays short. */
const MOST_COMMANDS = 30;
const ANY_ACTION = "play";
/** In characters. */
const ROOM = { settings: 1200, parts: 2000, observations: 2000, allowed: 400 };

/** Each action's name as one word that an API takes as the name of a tool. */
function actionNames(game: Game, config: GameConfig): string[] {
  const names: string[] = [];
  for (const [id, given] of game.shape(config).actions.entries()) {
    const name = given.replace(/[^\w-]+/g, "_").replace(/^_|_$/g, "");
    const isTaken = matchName(name, ["say", ...names]) !== undefined;
    names.push(/^[a-z].{0,63}$/i.test(name) && !isTaken ? name : `action_${id}`);
  }
  return names;
}

function rulesOf(game: Game, config: GameConfig, agents: readonly number[]): string {
  const { agentCount, observation } = game.shape(config);
  const settings = Object.entries(config).filter(([key]) => key !== "map" && key !== "maxSteps");
  const sides = sidesOf(game, config).map(({ name, agents }) => `${name} (${agents.join(",")})`);
  const parts = observation.parts.map(({ name, about }) => `${name}: ${about}`);
  return [
    `${game.title}. ${game.summary}`,
    `A game lasts up to ${counted(config.maxSteps, "tick")}, and your score is from 0 to 1.`,
    agentCount > 1 &&
      `You play agent${agents.length > 1 ? "s" : ""} ${agents.join(",")}. The sides and their agents: ${sides.join(", ")}.`,
    settings.length > 0 &&
      `Settings: ${fitted(
        settings.map(([key, value]) => `${key} ${JSON.stringify(value)}`),
        ROOM.settings,
        ", ",
      )}.`,
    `What an agent observes:\n${fitted(parts, ROOM.parts, "\n")}`,
    "An agent takes one action a tick. It plays the actions of one answer in order, each for TICKS ticks (1 unless given), in place of any that it had left. You are asked again when they run out, or when one is not allowed.",
    agents.length > 1 && "A command without AGENT is for all your agents. To name an agent, write it like a0.",
  ]
    .filter(Boolean)
    .join("\n");
}

function commandsOf(game: Game, config: GameConfig): Command[] {
  const names = actionNames(game, config);
  const parameters = [
    ...(game.shape(config).agentCount > 1
      ? [{ name: "agent", about: "Such as a0. Without it, all your agents.", isOptional: true }]
      : []),
    { name: "ticks", about: "For how many ticks. The default is 1.", isOptional: true },
  ];
  if (names.length <= MOST_COMMANDS) {
    return names.map((name, id) => ({ name, about: id === 0 ? "Do nothing." : "Take this action.", parameters }));
  }
  const action = { name: "action", about: "The name of an action that is allowed." };
  return [{ name: ANY_ACTION, about: "Take an action.", parameters: [action, ...parameters] }];
}

interface Order {
  readonly id: number;
  ticks: number;
}

class PlainController implements TextController {
  private readonly names: readonly string[];
  private readonly layout: ReturnType<typeof layoutOf>;
  private readonly isAlone: boolean;
  private readonly queues: Order[][];
  /** The slots that the present answer has given orders. */
  private readonly ordered = new Set<number>();
  private observations: readonly Observations[] = [];
  private masks: readonly Uint8Array[] = [];
  private news: string[] = [];
  private hasRunOut = false;
  private actions: number[] = [];

  constructor(
    game: Game,
    private readonly config: GameConfig,
    private readonly agents: readonly number[],
    private tick: number,
  ) {
    this.names = actionNames(game, config);
    this.layout = layoutOf(game, config);
    this.isAlone = game.shape(config).agentCount === 1;
    this.queues = agents.map(() => []);
  }

  observe(observations: readonly Observations[], masks: readonly Uint8Array[]): void {
    this.observations = observations;
    this.masks = masks;
    for (const [slot, [next]] of this.queues.entries()) {
      if (next === undefined || masks[slot][next.id]) continue;
      this.news.push(`${this.nameOf(slot)} stopped, since ${this.names[next.id]} is not allowed.`);
      this.queues[slot] = [];
    }
  }

  isDue(): boolean {
    return this.hasRunOut || this.news.length > 0 || this.queues.every((queue) => queue.length === 0);
  }

  describe(): string {
    const share = 1 / this.agents.length;
    const lines = this.agents.flatMap((agent, slot) => {
      const left = this.queues[slot].map(({ id, ticks }) => `${this.names[id]} ${ticks}`);
      return [
        ...(this.isAlone ? [] : [`Agent a${agent}:`]),
        describeObservation(this.layout, this.observations[slot], ROOM.observations * share),
        `Allowed: ${fitted(this.allowed(slot), Math.max(80, ROOM.allowed * share), ", ")}`,
        ...(left.length > 0 ? [`Still to play: ${fitted(left, 80, ", ")}`] : []),
      ];
    });
    return [`Tick ${this.tick} of ${this.config.maxSteps}.`, ...this.news, ...lines].join("\n");
  }

  give(command: string, words: readonly string[]): string | undefined {
    const { names, agents, config } = this;
    const [action = "", ...rest] = names.length <= MOST_COMMANDS ? [command, ...words] : words;
    const id = names.indexOf(matchName(action, names) ?? "");
    if (id < 0) return `There is no action ${quote(action)}. ${suggest(action, names)}`;
    const agent =
      /^(?:a|agent)_?(\d+)$/i.exec(rest[0] ?? "")?.[1] ?? (/^\d+ \d+$/.test(rest.join(" ")) ? rest[0] : undefined);
    const slots = agent === undefined ? [...agents.keys()] : [agents.indexOf(Number(agent))];
    if (slots[0] < 0) return `That is not your agent. Choose from: ${agents.map((each) => `a${each}`).join(", ")}.`;
    const given = /^(\d+)(?: ticks?)?$/.exec(rest.slice(agent === undefined ? 0 : 1).join(" ") || "1");
    const ticks = Number(given?.[1]);
    if (!(ticks >= 1 && ticks <= config.maxSteps)) {
      return `After the action${this.isAlone ? "" : " and any agent"}, give only a number of ticks from 1 to ${config.maxSteps}.`;
    }
    const barred = slots.find((slot) => !this.ordered.has(slot) && !this.masks[slot][id]);
    if (barred !== undefined) {
      return `${this.nameOf(barred)} cannot do that now. Allowed: ${fitted(this.allowed(barred), ROOM.allowed, ", ")}.`;
    }
    for (const slot of slots) {
      if (!this.ordered.has(slot)) this.queues[slot] = [];
      this.ordered.add(slot);
      this.queues[slot].push({ id, ticks });
    }
    return undefined;
  }

  resume(): void {
    this.news = [];
    this.hasRunOut = false;
    this.ordered.clear();
  }

  act(): number[] {
    this.tick++;
    this.actions = this.queues.map((queue) => {
      const [order] = queue;
      if (order === undefined) return 0;
      if (--order.ticks === 0) queue.shift();
      this.hasRunOut ||= queue.length === 0;
      return order.id;
    });
    return this.actions;
  }

  notes(): PolicyNote[] {
    return this.actions.map((id) => ({ text: this.names[id] }));
  }

  private allowed(slot: number): string[] {
    return this.names.filter((_, id) => this.masks[slot][id]);
  }

  private nameOf(slot: number): string {
    return this.isAlone ? "You" : `Agent a${this.agents[slot]}`;
  }
}

/** `tick` is the one at which its controller starts. */
export function plainText(game: Game, tick: number): GameText {
  return {
    rules: (config, agents) => rulesOf(game, config, agents),
    commands: (config) => commandsOf(game, config),
    create: ({ config, agents }) => new PlainController(game, config, agents, tick),
  };
}

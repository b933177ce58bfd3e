// The spec `llm?model=NAME`.
import { randomUUID } from "node:crypto";
import { InputError } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import type { PolicyDefinition } from "../../core/policy.js";
import type { Briefing, TextPlayer } from "../../core/text.js";
import { bindParams, parsePolicySpec } from "../../runtime/policy-spec.js";
import { toolsOf } from "../../runtime/text/tool-calls.js";
import { readText } from "../files/files.js";
import { settings } from "../policies/processes/settings.js";
import { readCompletion } from "./answer.js";
import { type AskModel, Gateway } from "./gateway.js";
import { History } from "./history.js";
import { readEndpoint } from "./http.js";
import { expandHome, type Params, paramsOf } from "./params.js";
import { redact, refuseKeyIn } from "./secrets.js";

const RULES = /\{\{\s*rules\s*\}\}/gi;
const OPENING = "You are playing a game, and want the highest score. Each message tells you the present state.";
const PROMPTS = {
  lines: `${OPENING}\n\n{{rules}}\n\nWrite nothing but commands.`,
  tools: `${OPENING}\n\n{{rules}}\n\nGive all of a turn's commands at once, as tool calls or as lines with no other text.`,
};

interface Model {
  readonly spec: string;
  readonly params: Params;
  /** The system prompt, with its places for the rules. */
  readonly template: string;
  readonly ask: AskModel;
}

function readPrompt(path: string): string {
  const text = redact(readText(expandHome(path)))
    .replace(/\r\n?/g, "\n")
    .trim();
  if (text === "") throw new InputError(`${path}: The file is empty. Write a prompt, with {{rules}} for the rules.`);
  return text;
}

function startPlayer({ spec, params, template, ask }: Model, briefing: Briefing, episode: number): TextPlayer {
  const { model, temperature, reasoningEffort, answerTokens } = params;
  const { agents, commands, rules } = briefing;
  const system = template.replace(RULES, () => rules);
  const tools = params.tools ? toolsOf(commands) : undefined;
  const history = new History(params.historyTokens);
  let turn = 0;
  return {
    async answer(prompt) {
      const request = {
        model,
        system,
        history: history.turns,
        prompt,
        tools,
        temperature,
        reasoningEffort,
        answerTokens,
      };
      const { completion, isCached } = await ask({ spec, occasion: { episode, agents, turn }, request });
      const { answer, messages } = readCompletion(completion, commands, turn++);
      if (completion.droppedTurns > 0) history.shrink(completion.droppedTurns);
      history.add([{ role: "user", content: prompt }, ...messages]);
      return { ...answer, ...(isCached && { isCached }), ...(turn === 1 && { rules: system }) };
    },
  };
}

/** Outside a worker, the run is whatever is played with this one definition. */
function ownGateway(): AskModel {
  const gateway = new Gateway();
  return (question) => gateway.ask(question);
}

function warningsOf({ spec, params, template }: Model): string[] {
  const warnings: string[] = [];
  if (template.search(RULES) < 0)
    warnings.push(`${params.prompt}: The prompt has no {{rules}}, so the model is not told the game's rules.`);
  if (params.timeout !== undefined && settings.modelTimeout !== undefined)
    warnings.push(`"${spec}" has a timeout of its own, so the run's timeout has no effect on it.`);
  return warnings;
}

/** An entrant's is loaded for one episode. */
export function loadModel(game: Game, given: string, isEntrant = false): PolicyDefinition {
  refuseKeyIn(given);
  const params = paramsOf(given);
  readEndpoint();
  // Models' names and paths stay as they were typed.
  const query = new URLSearchParams(parsePolicySpec(given).params).toString();
  const spec = `llm?${query.replace(/%(2F|3A|40|5C|7E)/g, decodeURIComponent).replaceAll("+", "%20")}`;
  const template = params.prompt === undefined ? PROMPTS[params.tools ? "tools" : "lines"] : readPrompt(params.prompt);
  const askAny = settings.askModel ?? ownGateway();
  const episode = isEntrant ? randomUUID() : undefined;
  const ask: AskModel = (question) => askAny({ ...question, episode });
  const model = { spec, params, template, ask };
  const definition: PolicyDefinition = {
    name: spec,
    about: `The language model ${params.model}.`,
    warnings: warningsOf(model),
    readsText: true,
    // If a teammate fails, the runner then waits for the answer that is being paid for.
    isProxy: true,
    create({ playByText, random }) {
      if (playByText === undefined) throw new Error("A language model needs a runner that gives it text.");
      const occasion = random.bits();
      return playByText((briefing) => startPlayer(model, briefing, occasion), params.seating);
    },
  };
  return bindParams(game, definition, {});
}

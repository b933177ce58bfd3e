// The engine's end of python/src/marchland/_text_engine.py.
import { wholeNumber } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { resolveName } from "../../core/names.js";
import { withAllAgents } from "../../core/sides.js";
import { SEATINGS } from "../../core/text.js";
import { make } from "../../runtime/env.js";
import type { EnvOptions } from "../../runtime/env-options.js";
import { TextEnv } from "../../runtime/text/text-env.js";
import { toolsOf } from "../../runtime/text/tool-calls.js";
import { loadGame } from "../policies/user-games.js";
import {
  type ConfigRequest,
  type ConfigsRequest,
  episodeConfig,
  type LayerRequest,
  requestedConfig,
  requestedConfigs,
  withFilesRead,
  withoutNulls,
} from "./config.js";
import type { Frame } from "./frames.js";
import { pictureOf } from "./picture.js";
import { loadPlayers, type PlayersRequest, type ProcessesRequest, setUpProcesses } from "./players.js";

export interface OpenTextRequest
  extends Pick<PlayersRequest, "controlled" | "teammates" | "opponents">,
    ProcessesRequest {
  readonly game: string;
  readonly config: ConfigRequest;
  readonly seating: string;
  readonly stepLimit: number | null;
  readonly stage: string | null;
  readonly configs: ConfigsRequest;
  readonly rewardTerms: EnvOptions["rewardTerms"] | null;
}

export type TextCall =
  | {
      readonly method: "reset";
      readonly seed: number;
      readonly config?: LayerRequest[];
      readonly stage?: string | null;
    }
  | { readonly method: "step"; readonly answers: readonly string[] }
  | { readonly method: "score"; readonly agent: number | null }
  | { readonly method: "restore" | "briefing" | "snapshot" | "picture" | "mapText" }
  | { readonly method: "hash" | "stats" | "render" | "replay" };

export class TextService {
  private env!: TextEnv;

  /** It answers with a config and `configs` that give the same again, and need no files. */
  async open(request: OpenTextRequest): Promise<Frame> {
    setUpProcesses(request);
    const game = await loadGame(request.game);
    const keys = requestedConfig(game, request.config);
    const asked = game.resolveConfig(keys);
    const seating = resolveName("seating", request.seating, SEATINGS);
    const { controlled, others } = await loadPlayers(game, asked, { ...request, teacher: null });
    const { stepLimit, stage, rewardTerms } = request;
    if (stepLimit !== null) wholeNumber("step_limit", stepLimit, 1, LIMITS.steps);
    const configs = request.configs === true || (request.configs?.map(withFilesRead) ?? null);
    const env = make(
      game,
      request.opponents === null ? keys : { ...withAllAgents(game, asked) },
      withoutNulls({ stepLimit, stage, rewardTerms }),
    );
    env.setConfigs(requestedConfigs(configs, 0));
    this.env = new TextEnv(env, { controlled, seating, others, name: "python" });
    const warnings = others.flatMap(({ definition }) => definition.warnings ?? []);
    const hasTextPolicies = others.some(({ definition }) => definition.readsText);
    return { message: { game: game.name, keys, configs, warnings, hasTextPolicies, briefing: this.briefing() } };
  }

  async call(request: TextCall, [snapshot]: readonly Uint8Array[]): Promise<Frame> {
    const { env } = this;
    switch (request.method) {
      case "reset":
        env.reset(request.seed, { config: request.config && episodeConfig(request.config), stage: request.stage });
        return { message: { ...this.result(), briefing: this.briefing() } };
      case "restore":
        await env.restore(snapshot);
        return { message: { ...this.result(), briefing: this.briefing() } };
      case "step":
        await env.step(request.answers);
        return { message: this.result() };
      case "briefing":
        return { message: this.briefing() };
      case "snapshot":
        return { message: null, arrays: [env.snapshot()] };
      case "picture":
        return pictureOf(env.env);
      case "mapText":
        return { message: env.env.mapText() };
      case "score":
        return { message: env.score(request.agent ?? undefined) };
      default:
        return { message: env[request.method]() };
    }
  }

  /** What stays the same through an episode. */
  private briefing(): object {
    const { seed, config, players } = this.env;
    return {
      seed,
      config,
      players: players.map(({ agents, rules, commands }) => ({ agents, rules, tools: toolsOf(commands) })),
    };
  }

  private result(): object {
    const { env } = this;
    const players = env.players.map(({ agents, observation, isDue, isPlaying, reward, refusals }) => {
      return { observation, isDue, isPlaying, reward, refusals, score: env.score(agents[0]) };
    });
    const { tick, ticksPassed, terminated, truncated } = env;
    return { tick, ticksPassed, terminated, truncated, players };
  }
}

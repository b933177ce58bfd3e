import { isPlainObject } from "../core/config.js";
import { mergeLayers } from "../core/config-layers.js";
import { InputError, quote, within } from "../core/errors.js";
import type { ConfigInput, Game, GameConfig } from "../core/game.js";
import { LIMITS } from "../core/limits.js";
import { resolveName } from "../core/names.js";
import { sidesOf } from "../core/sides.js";
import { type Stage, trainingFor } from "../core/training.js";
import { counted } from "../core/words.js";
import { rowSize } from "../networks/encodings.js";
import type { EpisodeConfigs, ResetOptions, Settings } from "./env-options.js";

/** Resolving a config costs as much as hundreds of steps, so scenarios are kept until their text is this long. */
const MOST_KEPT_CHARACTERS = 20_000_000;

/** What an episode is played under. */
export interface Scenario {
  readonly config: GameConfig;
  /** The stage of the curriculum, and the tick at which that cuts episodes off. */
  readonly stage?: string;
  readonly stepLimit?: number;
}

export interface ScenarioHooks {
  /** Changes every config once it is resolved. */
  complete?(config: GameConfig): GameConfig;
  /** What the env's own config and stage gave when it was first made, perhaps by a release with other defaults. */
  readonly own?: { readonly config: ConfigInput; readonly stage?: string };
}

function layersOf(config: unknown): unknown[] {
  return Array.isArray(config) ? config : [config];
}

/** Text that stands for some keys, unless JSON cannot hold them. Resolving them then says what is wrong. */
function textOf(keys: unknown): string | undefined {
  try {
    return JSON.stringify(keys, (_, value) => (value instanceof Map || value instanceof Promise ? 0n : value));
  } catch {
    return undefined;
  }
}

/** Chooses each episode's config: the env's own keys, then those of a stage, then those of the episode. */
export class Scenarios {
  /** What the env was made with. Restoring a snapshot from before a default was corrected changes its config. */
  readonly own: { config: GameConfig } & Scenario;
  /** For episodes from now on. */
  stage: string | undefined;
  private configs: EpisodeConfigs | undefined;
  private readonly layers: readonly unknown[];
  private readonly kept = new Map<string, Scenario>();
  private keptCharacters = 0;

  constructor(
    private readonly game: Game,
    config: unknown,
    private readonly settings: Settings,
    private readonly hooks: ScenarioHooks,
  ) {
    const needs = settings.encoding?.needs;
    this.layers = needs ? [needs, ...layersOf(config)] : layersOf(config);
    const stageNamed = (name?: string): Stage | undefined => this.findStage(name, []);
    const { own } = hooks;
    const stage = stageNamed(own ? own.stage : settings.stage);
    const isPlain = !Array.isArray(config) && needs === undefined && stage === undefined;
    const resolved = own || isPlain ? this.complete(own?.config ?? config) : this.resolve([stage?.config]);
    this.own = { config: resolved, stage: stage?.name, stepLimit: stage?.stepLimit };
    this.stage = stageNamed(settings.stage)?.name;
    this.setConfigs(settings.configs);
  }

  /** The curriculum toward the env's config and these keys. It is empty if there is nobody to train. */
  stages(keys: readonly unknown[] = []): readonly Stage[] {
    const config = this.resolve(keys);
    try {
      return trainingFor(this.game, this.settings.control)?.curriculum?.(config, "ppo") ?? [];
    } catch (error) {
      if (error instanceof InputError) return [];
      throw error;
    }
  }

  setStage(name: string | undefined): void {
    const { stage } = this.scenarioOf({}, name);
    if (Array.isArray(this.configs)) this.checkList(this.configs, stage);
    this.stage = stage;
  }

  setConfigs(configs: EpisodeConfigs | undefined): void {
    if (Array.isArray(configs) && configs.length > 0 && configs.length <= LIMITS.episodeConfigs) {
      this.checkList(configs, this.stage);
      this.configs = structuredClone(configs);
    } else if (configs === undefined || typeof configs === "function") this.configs = configs;
    else {
      const given = Array.isArray(configs) ? `a list of ${configs.length}` : quote(configs);
      throw new InputError(
        `configs must be a function, or a list of 1 to ${LIMITS.episodeConfigs} configs, not ${given}.`,
      );
    }
  }

  /** The scenario of an episode that is about to start. */
  next(env: number, seed: number, { config, stage }: ResetOptions = {}): Scenario {
    const { configs } = this;
    const scenarioOf = (episode: unknown): Scenario => this.scenarioOf(episode, this.stage, stage);
    if (config !== undefined || configs === undefined) return scenarioOf(config);
    if (typeof configs !== "function") {
      return within(`configs[${seed % configs.length}]`, () => scenarioOf(configs[seed % configs.length]));
    }
    const given = configs(env, seed);
    return within(`The config for seed ${seed}`, () => scenarioOf(given));
  }

  /** A scenario as a snapshot holds it. */
  read({ config, stage, stepLimit }: Scenario): Scenario {
    return this.keep(textOf({ config, stage, stepLimit }), () => ({ config: this.complete(config), stage, stepLimit }));
  }

  private checkList(configs: readonly unknown[], stage: string | undefined): void {
    for (const [at, entry] of configs.entries()) within(`configs[${at}]`, () => this.scenarioOf(entry, stage));
  }

  /** A reset's stage wins over one that the episode's keys name, and that over the usual one. */
  private scenarioOf(episode: unknown, usualStage: string | undefined, resetStage?: string | null): Scenario {
    if (episode === undefined && resetStage === undefined && usualStage === this.own.stage) return this.own;
    return this.keep(textOf({ usualStage, resetStage, episode }), () => {
      let name: unknown = usualStage;
      // A user's game may have a config key of that name.
      const keys = layersOf(episode ?? {}).map((layer) => {
        if (!isPlainObject(layer) || layer.stage === undefined || "stage" in this.own.config) return layer;
        const { stage, ...rest } = layer;
        name = stage;
        return rest;
      });
      const stage = this.findStage((resetStage === undefined ? name : resetStage) ?? undefined, keys);
      return { config: this.resolve([stage?.config, ...keys]), stage: stage?.name, stepLimit: stage?.stepLimit };
    });
  }

  private keep(text: string | undefined, create: () => Scenario): Scenario {
    const known = text === undefined ? undefined : this.kept.get(text);
    if (known !== undefined) return known;
    const made = create();
    const whole = JSON.stringify(made);
    const scenario = whole === JSON.stringify(this.own) ? this.own : this.checkShape(made);
    if (this.keptCharacters > MOST_KEPT_CHARACTERS) {
      this.kept.clear();
      this.keptCharacters = 0;
    }
    if (text !== undefined) this.kept.set(text, scenario);
    this.keptCharacters += whole.length + (text?.length ?? 0);
    return scenario;
  }

  private findStage(name: unknown, keys: readonly unknown[]): Stage | undefined {
    if (name === undefined) return undefined;
    const stages = this.stages(keys);
    const names = stages.map((stage) => stage.name);
    return stages[names.indexOf(resolveName("stage", name, names))];
  }

  private resolve(over: readonly unknown[]): GameConfig {
    const layers = [...this.layers, ...over].map((keys) => ({ keys }));
    return this.complete(mergeLayers("config", this.game.schema, layers));
  }

  private complete(keys: unknown): GameConfig {
    const config = this.game.resolveConfig(keys);
    return this.hooks.complete?.(config) ?? config;
  }

  /** What an env's arrays and players depend on, each in words. */
  private shapeOf(config: GameConfig): string[] {
    const { game, settings } = this;
    const shape = game.shape(config);
    const { agentCount, observation, actions, allowsUnknownActions } = shape;
    const parts = observation.parts.map((part) => `${part.name} ${part.shape.join(" x ")}`);
    return [
      counted(agentCount, "agent"),
      `observations of ${observation.size} ${observation.type} entries`,
      `the observation range ${observation.range?.join(" to ") ?? "unknown"}`,
      ...parts.map((part) => `the observation part ${part}`),
      `the actions ${actions.join(", ")}`,
      `unknown actions that ${allowsUnknownActions ? "fail" : "are refused"}`,
      `the sides ${JSON.stringify(sidesOf(game, config, agentCount).map(({ agents }) => agents))}`,
      `encoded rows of ${settings.encoding && rowSize(settings.encoding.layout(config, shape))} entries`,
      `a state of ${game.training?.state?.(config).inputs.length} entries`,
    ];
  }

  private checkShape(scenario: Scenario): Scenario {
    const [own, other] = [this.own, scenario].map(({ config }) => this.shapeOf(config));
    const at = own.findIndex((fact, index) => fact !== other[index]);
    if (at < 0) return scenario;
    throw new InputError(
      `This config gives ${other[at]}, but the env has ${own[at]}. An episode cannot change the env's shape, so make another env for it.`,
    );
  }
}

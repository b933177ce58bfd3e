import { z } from "zod";
import { parseInput } from "../core/config.js";
import { layeredConfig } from "../core/config-layers.js";
import { InputError } from "../core/errors.js";
import type { Arena, Game, GameConfig, Observations, RenderOptions, Shape } from "../core/game.js";
import { LIMITS } from "../core/limits.js";
import { CONTROLS, type Control } from "../core/skills.js";
import { findGame } from "../games/registry.js";
import { packHistory, unpackHistory } from "./history-snapshot.js";
import { OrderReader } from "./orders.js";
import { SkillControl } from "./skill-control.js";
import { Snapshots } from "./snapshot.js";
import { SnapshotKind } from "./snapshot-bytes.js";

export interface EnvOptions {
  /** Cuts an episode off after this many steps. That truncates it; the game's own limit terminates it. */
  readonly stepLimit?: number;
  /** With "skills", a step takes skills, and plays ticks until an agent has a choice. The default is "actions". */
  readonly control?: Control;
  /** With skills, each tick's rewards count for this share of the last tick's in a step's sum. The default is 1. */
  readonly discount?: number;
}

const OPTIONS = z.strictObject({
  stepLimit: z.int().min(1).max(LIMITS.steps).default(LIMITS.steps),
  control: z.enum(CONTROLS).default("actions"),
  discount: z.number().min(0).max(1).optional(),
});

const ROOM = z.int().min(0).max(Number.MAX_SAFE_INTEGER).optional();
const RENDER_OPTIONS = z.strictObject({ colour: z.boolean().optional(), columns: ROOM, rows: ROOM });

export function checkRenderOptions(options: unknown): RenderOptions {
  return parseInput("options", RENDER_OPTIONS, options);
}

/** What one env and a batch of them have in common. The typed arrays are reused by every step. */
export abstract class Environment {
  readonly game: Game;
  /** With every default filled in. Restoring a snapshot from before a default was corrected brings that one back. */
  config: GameConfig;
  readonly shape: Shape;
  /** In one env. */
  readonly agentCount: number;
  readonly actionCount: number;
  /** `shape.observation.size` entries an agent. */
  readonly observations: Observations;
  /** `actionCount` entries an agent: 1 where the action is allowed. */
  readonly masks: Uint8Array;
  /** One entry an agent, for the last step. */
  readonly rewards: Float32Array;
  /** @internal The checked actions of the last step. */
  readonly orders: OrderReader;
  /** @internal With the control "skills". */
  readonly skills: SkillControl | undefined;
  protected readonly arena: Arena;
  protected readonly simulations: Arena["simulations"];
  protected readonly stepLimit: number;
  protected readonly snapshots: Snapshots;

  /** `agents` are the caller's, if policies may play others. */
  protected constructor(
    game: string | Game,
    config: unknown,
    count: number,
    options: EnvOptions,
    agents?: readonly number[],
  ) {
    this.game = typeof game === "object" && game !== null && "createArena" in game ? game : findGame(game);
    const layers = Array.isArray(config) && config.map((keys) => ({ keys }));
    this.config = this.game.resolveConfig(layers ? layeredConfig(this.game, layers) : config);
    const { stepLimit, control, discount } = parseInput("options", OPTIONS, options);
    if (discount !== undefined && control !== "skills") {
      throw new InputError(
        'The option "discount" has no effect, since a step is one tick. Leave it out, or use the control "skills".',
      );
    }
    this.stepLimit = stepLimit;
    const shape = this.game.shape(this.config);
    const arena = this.game.createArena(this.config, count);
    this.arena = arena;
    this.simulations = arena.simulations;
    this.orders = new OrderReader(shape, arena.simulations);
    this.snapshots = new Snapshots(this.game, this.config);
    const settings = { stepLimit, discount: discount ?? 1, agents };
    this.skills = control === "skills" ? new SkillControl(this, shape, arena, settings) : undefined;
    this.shape = this.skills?.shape ?? shape;
    this.agentCount = shape.agentCount;
    this.actionCount = this.shape.actions.length;
    this.observations = arena.observations;
    this.masks = (this.skills ?? arena).masks;
    this.rewards = (this.skills ?? arena).rewards;
  }

  protected start(env: number, seed: number): void {
    if (this.skills === undefined) {
      this.simulations[env].reset(seed);
      this.simulations[env].observe();
    } else this.skills.reset(env, seed);
  }

  protected save(regions: readonly ArrayBufferView[]): Uint8Array {
    const state = this.snapshots.save(regions);
    if (this.skills === undefined) return state;
    const { agents, episodes, ticks } = this.skills;
    const logs = episodes.map(({ log }) => log);
    return packHistory(SnapshotKind.Skills, { controlled: agents, states: [state], logs, ticks: [...ticks] });
  }

  /** What skills remember is in no snapshot, so they are shown each episode again from its start. */
  protected load(snapshot: Uint8Array, regions: readonly ArrayBufferView[]): void {
    const { skills, agentCount } = this;
    const wanted = skills && { count: skills.ticks.length, agentCount, controlled: skills.agents };
    const history = wanted && unpackHistory(SnapshotKind.Skills, snapshot, wanted);
    this.resume(this.snapshots.load(history?.states[0] ?? snapshot, regions));
    if (skills === undefined || history === undefined) return;
    skills.ticks.set(history.ticks ?? []);
    for (const [env, log] of history.logs.entries()) {
      skills.reset(env, log.seed, log);
      Array.from(skills.recall(env));
    }
  }

  /** Plays on from the state that a snapshot has just written, under the config that it was saved with. */
  protected resume(config: GameConfig): void {
    for (const simulation of this.simulations) {
      if (config !== this.config) simulation.reconfigure?.(config);
      simulation.refresh();
      simulation.observe();
    }
    this.config = config;
  }
}

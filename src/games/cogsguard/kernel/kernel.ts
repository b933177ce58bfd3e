import { checkArenaSize, Layout } from "../../../core/layout.js";
import { createMemory, lazyModule } from "../../../core/wasm.js";
import { MAP_LIMITS } from "../config/schema.js";
import { Observer, synergyKinds } from "../observation/observer.js";
import { DensePainter, TokenPainter } from "../observation/painters.js";
import { observationSpec } from "../observation/spec.js";
import { TokenRecord } from "../observation/tokens.js";
import { bump } from "../rules/bumps.js";
import { nextClipsTick, runClips } from "../rules/clips.js";
import { collapse } from "../rules/inventory.js";
import type { Changes, Rulebook } from "../rules/rulebook.js";
import { Coverage } from "../state/coverage.js";
import { type Dimensions, World } from "../state/world.js";
import { Act, Sight } from "../vocabulary.js";
import { BASE64, RESERVED_BYTES } from "./kernel.generated.js";
import { Countdown, Descriptor, Marker, Objective, RuleRow, Setting, Strip } from "./layout.js";

/** The exports of `assembly/index.ts`. A descriptor is the address of one env's `Descriptor` words. */
interface Exports {
  setSetting(name: Setting, value: number): void;
  setRuleRow(row: RuleRow, energy: number, hp: number, influence: number): void;
  prepare(): void;
  survey(descriptor: number): void;
  playTick(descriptor: number): void;
  observe(descriptor: number): void;
  stepAll(): number;
}

const compiled = lazyModule(BASE64);

/** Where each part of an env lies, from the start of its descriptor. What every step reads comes first. */
function layOutEnv({ config }: Rulebook, { width, height, mostBuildings, words }: Dimensions) {
  const layout = new Layout();
  const coverageWords = Coverage.wordsFor(width, height, mostBuildings);
  layout.reserve(Descriptor.Size * 4);
  const coverage = layout.reserve(coverageWords * 4);
  // An agent near the map's edge is also drawn on a strip beyond it, so there is a spare one on each side.
  const stripBytes = (height + 2 * Sight.Radius) * 4;
  const strips = layout.reserve((Math.ceil(width / Strip.Columns) + 2) * stripBytes) + stripBytes;
  const rowStarts = layout.reserve((height + Sight.Width) * 2);
  const columns = layout.reserve((mostBuildings + Marker.Group) * 2);
  const markers = layout.reserve(mostBuildings * Marker.Size * 4);
  const records = layout.reserve(config.observation === "tokens" ? mostBuildings * TokenRecord.BuildingSize : 0);
  const state = layout.reserve(words * 4);
  const countdowns = layout.reserve(mostBuildings * Countdown.Size * 4);
  return {
    state,
    coverage,
    coverageWords,
    strips,
    rowStarts,
    columns,
    markers,
    records,
    countdowns,
    size: layout.size,
  };
}

/** The WebAssembly kernel of one arena, and the memory that it shares with that arena's worlds and outputs. */
export class Kernel {
  readonly exports: Exports;
  readonly worlds: readonly World[];
  readonly observers: readonly Observer[];
  /** Env by env, then agent by agent. A tick reads the actions and writes the rest. */
  readonly actions: Int32Array;
  readonly observations: Uint8Array;
  readonly masks: Uint8Array;
  readonly rewards: Float32Array;
  /** One entry an env: what the objective paid each agent in the last tick, unrounded. */
  readonly objectiveRewards: Float64Array;
  /** The agents of one env, in the order that they act. */
  private readonly order: Uint8Array;

  constructor(rules: Rulebook, dimensions: Dimensions, count: number) {
    const env = layOutEnv(rules, dimensions);
    const envObservations = dimensions.agents * observationSpec(rules.config).size;
    const envMasks = dimensions.agents * Act.Count;
    const rows = count * dimensions.agents;
    const arena = new Layout();
    arena.reserve(RESERVED_BYTES);
    const order = arena.reserve(MAP_LIMITS.agents);
    const actions = arena.reserve(rows * 4);
    const rewards = arena.reserve(rows * 4);
    const objectiveRewards = arena.reserve(count * 8);
    const recordMap = arena.reserve(rules.config.observation === "tokens" ? dimensions.cells * 4 : 0);
    const firstDescriptor = arena.reserve(count * env.size);
    const observations = arena.reserve(count * envObservations + TokenRecord.Overrun);
    const masks = arena.reserve(count * envMasks);
    checkArenaSize(arena.size, count);

    const memory = createMemory(arena.size);
    const { buffer } = memory;
    this.order = new Uint8Array(buffer, order, MAP_LIMITS.agents);
    this.actions = new Int32Array(buffer, actions, rows);
    this.rewards = new Float32Array(buffer, rewards, rows);
    this.objectiveRewards = new Float64Array(buffer, objectiveRewards, count);
    this.observations = new Uint8Array(buffer, observations, count * envObservations);
    this.masks = new Uint8Array(buffer, masks, count * envMasks);
    this.worlds = Array.from({ length: count }, (_, index) => {
      const descriptor = firstDescriptor + index * env.size;
      const fields = new Int32Array(buffer, descriptor, Descriptor.Size);
      fields[Descriptor.Env] = index;
      fields[Descriptor.AgentCount] = dimensions.agents;
      fields[Descriptor.State] = descriptor + env.state;
      fields[Descriptor.Grid] = descriptor + env.state + dimensions.gridStart * 4;
      fields[Descriptor.Coverage] = descriptor + env.coverage;
      fields[Descriptor.Countdowns] = descriptor + env.countdowns;
      fields[Descriptor.Markers] = descriptor + env.markers;
      fields[Descriptor.Columns] = descriptor + env.columns;
      fields[Descriptor.RowStarts] = descriptor + env.rowStarts;
      fields[Descriptor.Strips] = descriptor + env.strips;
      fields[Descriptor.Records] = descriptor + env.records;
      fields[Descriptor.Observations] = observations + index * envObservations;
      fields[Descriptor.Masks] = masks + index * envMasks;
      const state = new Int32Array(buffer, descriptor + env.state, dimensions.words);
      return new World(
        rules,
        dimensions,
        fields,
        state,
        new Int32Array(buffer, descriptor + env.coverage, env.coverageWords),
      );
    });
    const painter = rules.config.observation === "dense" ? new DensePainter(buffer) : new TokenPainter(buffer);
    this.observers = this.worlds.map((world) => new Observer(world, painter));
    this.exports = this.instantiate(memory);

    const { setSetting } = this.exports;
    setSetting(Setting.Stride, dimensions.stride);
    setSetting(Setting.Height, dimensions.height);
    setSetting(Setting.EnvCount, count);
    setSetting(Setting.EnvBytes, env.size);
    setSetting(Setting.FirstDescriptor, firstDescriptor);
    setSetting(Setting.Order, order);
    setSetting(Setting.Actions, actions);
    setSetting(Setting.Rewards, rewards);
    setSetting(Setting.ObjectiveRewards, objectiveRewards);
    setSetting(Setting.RecordMap, recordMap);
    copyRules(this.exports, rules);
    this.exports.prepare();
  }

  /** Gives the kernel the functions of `assembly/host.ts`. */
  private instantiate(memory: WebAssembly.Memory): Exports {
    const { worlds, observers, order } = this;
    const host = {
      bump: (env: number, agent: number, cell: number): boolean => bump(worlds[env], worlds[env].agents[agent], cell),
      collapse: (env: number, agent: number): void => collapse(worlds[env].rules, worlds[env].agents[agent]),
      runClips(env: number): void {
        runClips(worlds[env]);
        worlds[env].descriptor[Descriptor.ClipsWakeAt] = nextClipsTick(worlds[env]);
      },
      orderAgents: (env: number): void => worlds[env].chance.orderAgents(order, worlds[env].agents.length),
      touch: (env: number, cell: number): void => worlds[env].touch(worlds[env].buildingAt(cell)),
      repaint: (env: number): void => observers[env].repaint(),
    };
    return new WebAssembly.Instance(compiled(), { env: { memory }, host }).exports as unknown as Exports;
  }
}

function copyRules({ setSetting, setRuleRow }: Exports, rules: Rulebook): void {
  const { agent, upkeep, aura, maxSteps, objective, rewards, observation } = rules.config;
  const paid = objective === "share" ? Objective.Share : Objective.Count;
  setSetting(Setting.MoveEnergy, agent.moveEnergy);
  setSetting(Setting.MaxSteps, maxSteps);
  setSetting(Setting.Objective, rewards.includes("no_objective") ? Objective.None : paid);
  setSetting(Setting.AurasInReadingOrder, +(aura.order === "reading"));
  setSetting(Setting.WritesTokens, +(observation === "tokens"));
  setSetting(Setting.SynergyKinds, synergyKinds(rules));

  const copy = (row: RuleRow, { energy, hp, influence }: Changes): void => setRuleRow(row, energy, hp, influence);
  copy(RuleRow.UpkeepOutside, upkeep);
  copy(RuleRow.UpkeepSheltered, upkeep.drainsInAura ? upkeep : { ...upkeep, hp: 0, influence: 0 });
  copy(RuleRow.CogsAura, aura.cogs);
  copy(RuleRow.ClipsAura, aura.clips);
  for (const [gear, limit] of rules.limits.entries()) copy(RuleRow.Limits + gear, limit);
}

import { checkArenaSize, Layout } from "../../../core/layout.js";
import { createMemory, lazyModule } from "../../../core/wasm.js";
import { MAP_LIMITS } from "../config.js";
import { observationSpec } from "../observation/spec.js";
import { TokenRecord } from "../observation/tokens.js";
import type { Changes, Rulebook } from "../rulebook.js";
import { bump } from "../rules/bumps.js";
import { collapse } from "../rules/inventory.js";
import { Coverage } from "../state/coverage.js";
import { type Dimensions, World } from "../state/world.js";
import { Act } from "../vocabulary.js";
import { Frame, RuleRow } from "./frame.js";
import { BASE64, RESERVED_BYTES } from "./kernel.generated.js";

/** The exports of `assembly/index.ts`. A frame is the address of one env's `Frame` words. */
interface Exports {
  prepare(stride: number, height: number, moveEnergy: number): void;
  setRuleRow(row: RuleRow, energy: number, hp: number, influence: number): void;
  setAuraOrder(reading: boolean): void;
  playAgents(frame: number, order: number, actions: number): void;
  paintWalls(frame: number, cells: number, wall: number): void;
  agentsBeside(frame: number, kinds: number): number;
  writeDense(frame: number, time: number): void;
  writeTokens(frame: number, time: number): void;
}

const compiled = lazyModule(BASE64);

/** Where each part of an env lies, from the start of its frame. What every step reads comes first. */
function layOutEnv({ config }: Rulebook, { width, height, mostBuildings, words, cells }: Dimensions) {
  const layout = new Layout();
  const recordBytes = TokenRecord.FirstBuilding + mostBuildings * TokenRecord.BuildingSize;
  const coverageWords = Coverage.wordsFor(width, height, mostBuildings);
  layout.reserve(Frame.Size * 4);
  const coverage = layout.reserve(coverageWords * 4);
  const state = layout.reserve(words * 4);
  const records = layout.reserve(config.observation === "tokens" ? recordBytes : 0);
  const layer = layout.reserve(cells * 4);
  return { state, coverage, coverageWords, records, layer, size: layout.size };
}

/** The WebAssembly kernel of one arena, and the memory that it shares with that arena's worlds and outputs. */
export class Kernel {
  readonly exports: Exports;
  readonly worlds: readonly World[];
  readonly observations: Uint8Array;
  readonly masks: Uint8Array;
  /** All of the memory. */
  readonly bytes: Uint8Array;
  /** What `playAgents` reads: the agents in the order that they act, and the action of each agent. */
  readonly order: Uint8Array;
  readonly actions: Uint8Array;
  private readonly orderAddress: number;
  private readonly actionsAddress: number;
  private readonly firstFrame: number;
  private readonly envBytes: number;

  constructor(rules: Rulebook, dimensions: Dimensions, count: number) {
    const env = layOutEnv(rules, dimensions);
    const envObservations = dimensions.agents * observationSpec(rules.config).size;
    const envMasks = dimensions.agents * Act.Count;
    const arena = new Layout();
    arena.reserve(RESERVED_BYTES);
    this.orderAddress = arena.reserve(MAP_LIMITS.agents);
    this.actionsAddress = arena.reserve(MAP_LIMITS.agents);
    this.envBytes = env.size;
    this.firstFrame = arena.reserve(count * env.size);
    const observations = arena.reserve(count * envObservations + TokenRecord.Overrun);
    const masks = arena.reserve(count * envMasks);
    checkArenaSize(arena.size, count);

    const memory = createMemory(arena.size);
    const { buffer } = memory;
    this.bytes = new Uint8Array(buffer);
    this.order = new Uint8Array(buffer, this.orderAddress, MAP_LIMITS.agents);
    this.actions = new Uint8Array(buffer, this.actionsAddress, MAP_LIMITS.agents);
    this.observations = new Uint8Array(buffer, observations, count * envObservations);
    this.masks = new Uint8Array(buffer, masks, count * envMasks);
    this.worlds = Array.from({ length: count }, (_, index) => {
      const frame = this.frameOf(index);
      const fields = new Int32Array(buffer, frame, Frame.Size);
      fields[Frame.Env] = index;
      fields[Frame.AgentCount] = dimensions.agents;
      fields[Frame.State] = frame + env.state;
      fields[Frame.Grid] = frame + env.state + dimensions.gridStart * 4;
      fields[Frame.Coverage] = frame + env.coverage;
      fields[Frame.Layer] = frame + env.layer;
      fields[Frame.Records] = frame + env.records;
      fields[Frame.Observations] = observations + index * envObservations;
      fields[Frame.Masks] = masks + index * envMasks;
      const state = new Int32Array(buffer, frame + env.state, dimensions.words);
      return new World(rules, dimensions, state, new Int32Array(buffer, frame + env.coverage, env.coverageWords));
    });
    this.exports = instantiate(memory, this.worlds);
    this.exports.prepare(dimensions.stride, dimensions.height, rules.config.agent.moveEnergy);
    this.copyRules(rules);
  }

  frameOf(env: number): number {
    return this.firstFrame + env * this.envBytes;
  }

  addressOf(env: number, field: Frame): number {
    return new Int32Array(this.bytes.buffer, this.frameOf(env), Frame.Size)[field];
  }

  /** The agents take their turns, and then each has its upkeep and auras. */
  playAgents(env: number): void {
    this.exports.playAgents(this.frameOf(env), this.orderAddress, this.actionsAddress);
  }

  private copyRules({ config: { upkeep, aura }, limits }: Rulebook): void {
    const copy = (row: RuleRow, { energy, hp, influence }: Changes): void =>
      this.exports.setRuleRow(row, energy, hp, influence);
    copy(RuleRow.UpkeepOutside, upkeep);
    copy(RuleRow.UpkeepSheltered, upkeep.drainsInAura ? upkeep : { ...upkeep, hp: 0, influence: 0 });
    copy(RuleRow.CogsAura, aura.cogs);
    copy(RuleRow.ClipsAura, aura.clips);
    for (const [gear, limit] of limits.entries()) copy(RuleRow.Limits + gear, limit);
    this.exports.setAuraOrder(aura.order === "reading");
  }
}

function instantiate(memory: WebAssembly.Memory, worlds: readonly World[]): Exports {
  const host = {
    bump: (env: number, agent: number, cell: number): boolean => bump(worlds[env], worlds[env].agents[agent], cell),
    collapse: (env: number, agent: number): void => collapse(worlds[env].rules, worlds[env].agents[agent]),
  };
  return new WebAssembly.Instance(compiled(), { env: { memory }, host }).exports as unknown as Exports;
}

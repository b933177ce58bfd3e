import { wholeNumber, within } from "../../core/errors.js";
import type { Action, GameConfig } from "../../core/game.js";
import { Hasher } from "../../core/hash.js";
import { LIMITS } from "../../core/limits.js";
import { sum } from "../../core/lists.js";
import { withAllAgents } from "../../core/sides.js";
import { parseSeeds } from "../../evaluate/seeds.js";
import type { Autoreset } from "../../runtime/batch.js";
import { checkOptions, checkResetOptions, type EnvOptions } from "../../runtime/env-options.js";
import type { EnvironmentHooks } from "../../runtime/environment.js";
import type { BatchPart } from "../../runtime/orders.js";
import { PolicyBatch } from "../../runtime/policy-batch.js";
import { checkReplay } from "../../runtime/replay.js";
import { verifyReplay } from "../../runtime/replay-playback.js";
import { readReplay } from "../files/replay-file.js";
import { loadGame } from "../policies/user-games.js";
import { replayPage } from "../server/app-page.js";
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
import type { EvaluateRequest, RunRequest } from "./evaluation.js";
import type { Frame } from "./frames.js";
import { pictureOf } from "./picture.js";
import { loadPlayers, type PlayersRequest, type ProcessesRequest, setUpProcesses } from "./players.js";
import type { Share } from "./shared-file.js";
import { StepResult } from "./step-result.js";
import { type OpenTextRequest, type TextCall, TextService } from "./text-service.js";

/** Pickles may be older than any key that is optional here. */
interface OpenRequest extends PlayersRequest, ProcessesRequest, Pick<EnvironmentHooks, "own"> {
  readonly game: string;
  readonly config: ConfigRequest;
  readonly count: number;
  /** Which envs of a larger batch these are. */
  readonly part: BatchPart;
  readonly stepLimit: number | null;
  readonly timeLimit?: number;
  readonly discount?: number | null;
  readonly encoding?: string | null;
  readonly stage?: string | null;
  readonly rewardTerms?: EnvOptions["rewardTerms"] | null;
  readonly configs?: ConfigsRequest;
}

/** Which of the shared file's places the observations go to. */
interface Place {
  readonly place: number;
}

/** Plain ids come in an array: as bytes, or as float64, which leaves any wrong number as it was for the error. */
interface StepRequest extends Place {
  readonly autoreset: Autoreset;
  readonly inBytes?: boolean;
  /** Any other actions. */
  readonly actions?: Action[];
}

function actionsOf({ actions, inBytes }: StepRequest, ids: Uint8Array): ArrayLike<Action> {
  const { buffer, byteOffset, length } = ids;
  return (
    actions ?? (inBytes ? new Uint8Array(buffer, byteOffset, length) : new Float64Array(buffer, byteOffset, length / 8))
  );
}

interface ResetRequest {
  readonly seeds: readonly (number | null)[];
  readonly config?: readonly LayerRequest[];
  readonly stage?: string | null;
}

interface Which {
  readonly env: number;
}

type Arrays = readonly Uint8Array[];

/** What Python may ask. A request's `call` names a method, which gets the message and the arrays of its frame. */
export class Service {
  private envs!: PolicyBatch;
  private result!: StepResult;
  private plannedReset!: () => Promise<void>;
  private readonly textService = new TextService();

  /** Returns once the next request may be waited for asleep. */
  linger(): void {
    this.result?.file?.awaitBell();
  }

  async open(request: OpenRequest): Promise<Frame> {
    setUpProcesses(request);
    const game = await loadGame(request.game);
    const keys = requestedConfig(game, request.config);
    const { discount, encoding, stage, rewardTerms, own, part, timeLimit } = request;
    // An encoding may imply the control.
    const { control } = checkOptions(game, withoutNulls({ control: request.control, encoding }));
    const players = await loadPlayers(game, game.resolveConfig(own?.config ?? keys), { ...request, control });
    let stepLimit = request.stepLimit === null ? null : wholeNumber("step_limit", request.stepLimit, 1, LIMITS.steps);
    // An arena that steps all its envs at once watches only the limit in ticks.
    if (timeLimit && control !== "skills") stepLimit = Math.min(stepLimit ?? LIMITS.steps, timeLimit);
    const options = withoutNulls({ stepLimit, control, discount, encoding, stage, rewardTerms });
    const complete = request.opponents === null ? undefined : (config: GameConfig) => withAllAgents(game, config);
    this.envs = new PolicyBatch(game, keys, request.count, options, players, { own, part, complete, timeLimit });
    this.result = new StepResult(this.envs);
    const configs = this.setConfigs(request).message;
    const { shape, scenarios, stateNames } = this.envs.batch;
    const { controlled, others, teachers } = players;
    const warnings = [...others, ...teachers].flatMap(({ definition }) => definition.warnings ?? []);
    const { layout } = this.result;
    const facts = { game: game.name, keys, own: scenarios.own, configs, shape, stateNames };
    return { message: { ...facts, controlled, layout, warnings } };
  }

  openText(request: OpenTextRequest): Promise<Frame> {
    return this.textService.open(request);
  }

  inText(request: TextCall, arrays: Arrays): Promise<Frame> {
    return this.textService.call(request, arrays);
  }

  async configKeys({ game }: { game: string }): Promise<Frame> {
    return { message: Object.keys((await loadGame(game)).resolveConfig({})) };
  }

  share(share: Share): Frame {
    this.result.share(share);
    return { message: null };
  }

  /** It answers with a request that gives the same again, and needs no files. */
  setConfigs({ configs = null }: Pick<OpenRequest, "configs">): Frame {
    const { batch } = this.envs;
    const read = configs === true ? configs : (configs?.map(withFilesRead) ?? null);
    batch.setConfigs(requestedConfigs(read, batch.orders.part.first));
    return { message: read };
  }

  setStage({ stage }: { stage: string | null }): Frame {
    this.envs.batch.setStage(stage ?? undefined);
    return { message: this.envs.batch.scenarios.stage ?? null };
  }

  /** Refuses a reset, or makes ready for it. Workers are all asked before any resets, so that all do or none does. */
  planReset({ seeds, config, stage }: ResetRequest): Frame {
    const options = checkResetOptions({ config: config && episodeConfig(config), stage });
    this.plannedReset = this.envs.planReset(seeds, options);
    return { message: null };
  }

  async reset({ place }: Place): Promise<Frame> {
    await this.plannedReset();
    return this.result.write(place);
  }

  /** Where nothing has to be waited for, it makes no promise, since those would take a good part of a small step. */
  step(request: StepRequest, [seeds, ids]: Arrays): Frame | Promise<Frame> {
    const { envs, result } = this;
    const nextSeeds = new Uint32Array(seeds.buffer, seeds.byteOffset, seeds.length / 4);
    const stepped = envs.step(actionsOf(request, ids), request.autoreset, nextSeeds);
    if (typeof stepped === "boolean" && !envs.hasPolicies) return result.write(request.place, stepped);
    return Promise.resolve(stepped).then(async (isEventful) => {
      await envs.decide();
      return result.write(request.place, isEventful);
    });
  }

  /** Refuses what `step` would. Workers are all asked before any steps, so that none gets ahead. */
  checkStep(request: StepRequest, [, ids]: Arrays): Frame {
    this.envs.checkStep(actionsOf(request, ids), request.autoreset);
    return { message: null };
  }

  check({ actions }: { actions: Action[] }): Frame {
    this.envs.readOrders(actions);
    return { message: null };
  }

  /** The result of the last call again, for a caller that was interrupted. */
  look({ place }: Place): Frame {
    return this.result.write(place);
  }

  snapshot(): Frame {
    return { message: null, arrays: [this.envs.snapshot()] };
  }

  /** The snapshots of the workers come end to end. */
  join({ counts, sizes }: { counts: number[]; sizes: number[] }, [bytes]: Arrays): Frame {
    const parts = sizes.map((size, at) => bytes.subarray(sum(sizes.slice(0, at))).subarray(0, size));
    return { message: null, arrays: [this.envs.join(parts, counts)] };
  }

  /** A restore is a `load`, a `remind` of as many envs as that answers, and a `resume`. It may change the config. */
  load(_: unknown, [snapshot]: Arrays): Frame {
    const { batch, needsReminding } = this.envs;
    const before = batch.config;
    this.envs.restore(snapshot);
    const config = batch.config === before ? null : batch.config;
    const hasScenarios = batch.otherScenarios().some(Boolean);
    return { message: { reminders: needsReminding ? batch.count : 0, config, hasScenarios } };
  }

  async remind({ env }: Which): Promise<Frame> {
    await this.envs.remind(env);
    return { message: null };
  }

  async resume({ place }: Place): Promise<Frame> {
    await this.envs.decide();
    return this.result.write(place);
  }

  hash({ env }: Which): Frame {
    return { message: this.envs.batch.hash(env) };
  }

  /** The hash of all envs, which goes on from the `lanes` of the worker before. */
  hashAll({ lanes }: { lanes: number[] | null }): Frame {
    const hasher = new Hasher();
    if (lanes !== null) hasher.lanes.set(lanes);
    for (const { simulation } of this.envs.batch.slots) simulation.digest(hasher);
    return { message: { lanes: [...hasher.lanes], hash: hasher.digest() } };
  }

  state(): Frame {
    return { message: null, arrays: [this.envs.batch.state()] };
  }

  /** Of the episodes that the last step ended, and null for other envs. */
  finalStats(): Frame {
    const { terminated, truncated, finalStats } = this.envs.batch;
    return { message: finalStats.map((stats, env) => (terminated[env] + truncated[env] > 0 ? stats : null)) };
  }

  finalStates(): Frame {
    return { message: null, arrays: [this.envs.batch.finalStates] };
  }

  seeds({ text }: { text: string }): Frame {
    return { message: parseSeeds(text) };
  }

  stages(): Frame {
    return { message: this.envs.batch.stages };
  }

  scenario({ env }: Which): Frame {
    return { message: this.envs.batch.env(env).scenario };
  }

  stats({ env }: Partial<Which>): Frame {
    return { message: env === undefined ? this.envs.batch.stats() : this.envs.batch.stats(env) };
  }

  score({ env, agent }: Which & { agent: number }): Frame {
    const { simulation, shape } = this.envs.batch.env(env);
    return { message: simulation.score(wholeNumber("The agent", agent, 0, shape.agentCount - 1)) };
  }

  advice({ env }: Which): Frame {
    return { message: this.envs.players.controlled.map((agent) => this.envs.advice(env, agent)) };
  }

  mapText({ env }: Which): Frame {
    return { message: this.envs.batch.env(env).simulation.mapText() };
  }

  text({ env, colour }: Which & { colour?: boolean }): Frame {
    return { message: this.envs.batch.render(env, { colour }) };
  }

  picture({ env }: Which): Frame {
    return pictureOf(this.envs.batch.env(env));
  }

  replay({ env, previous }: Which & { previous: boolean }): Frame {
    return { message: this.envs.replay(env, previous) };
  }

  /** Envs start sooner without the code of workers and reports. */
  async evaluate(request: EvaluateRequest & { game: string }): Promise<Frame> {
    return { message: await (await import("./evaluation.js")).evaluate(await loadGame(request.game), request) };
  }

  async run(request: RunRequest & { game: string }): Promise<Frame> {
    return { message: await (await import("./evaluation.js")).run(await loadGame(request.game), request) };
  }

  loadReplay({ path }: { path: string }): Frame {
    const replay = readReplay(path);
    within(path, () => verifyReplay(replay));
    return { message: replay };
  }

  async saveReplay(request: {
    path: string;
    overwrite: boolean;
    replay: unknown;
    game?: string | null;
    fps?: number;
    every?: number;
  }): Promise<Frame> {
    const { saveReplay } = await import("../files/save-replay.js");
    const { path, overwrite: force, fps, every } = request;
    // A replay does not say where a user's game lies.
    if (request.game) await loadGame(request.game);
    // Python passes Ctrl-C on as SIGUSR2.
    const stop = new AbortController();
    process.on("SIGUSR2", () => stop.abort());
    const warnings = await saveReplay(path, checkReplay(request.replay), { force, fps, every, signal: stop.signal });
    return { message: { warnings } };
  }

  replayPage({ replay }: { replay: unknown }): Frame {
    return { message: replayPage(checkReplay(replay)) };
  }
}

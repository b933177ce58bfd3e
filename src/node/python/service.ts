import { InputError, wholeNumber, within } from "../../core/errors.js";
import type { Action } from "../../core/game.js";
import { LIMITS } from "../../core/limits.js";
import type { Autoreset } from "../../runtime/batch.js";
import type { EnvOptions } from "../../runtime/environment.js";
import { PolicyBatch } from "../../runtime/policy-batch.js";
import { checkReplay } from "../../runtime/replay.js";
import { verifyReplay } from "../../runtime/replay-playback.js";
import { writeOutput } from "../files/files.js";
import { readReplay } from "../files/replay-file.js";
import { settings } from "../policies/processes/settings.js";
import { loadGame } from "../policies/user-games.js";
import { replayFile, replayPage } from "../server/app-page.js";
import { type ConfigRequest, requestedConfig } from "./config.js";
import type { EvaluateRequest, RunRequest } from "./evaluation.js";
import { CALLER, type Frame } from "./frames.js";
import { loadPlayers, type PlayersRequest } from "./players.js";
import { StepResult } from "./step-result.js";

interface OpenRequest extends PlayersRequest {
  readonly game: string;
  readonly config: ConfigRequest;
  readonly count: number;
  readonly stepLimit: number | null;
  /** Pickles from before there were skills have neither. */
  readonly control?: EnvOptions["control"] | null;
  readonly discount?: number | null;
  /** For policies in other processes. */
  readonly timeout: number | null;
  /** Whether Python has given functions or classes of its own. */
  readonly callables: boolean;
}

interface Which {
  readonly env: number;
}

type Arrays = readonly Uint8Array[];

/** What Python may ask. A request's `call` names a method, which gets the message and the arrays of its frame. */
export class Service {
  private envs!: PolicyBatch;
  private result!: StepResult;

  async open(request: OpenRequest): Promise<Frame> {
    Object.assign(settings, {
      timeout: request.timeout ?? undefined,
      isStrict: true,
      callables: request.callables ? CALLER : undefined,
    });
    const game = await loadGame(request.game);
    const asked = game.resolveConfig(requestedConfig(game, request.config));
    const { config, ...players } = await loadPlayers(game, asked, request);
    const stepLimit =
      request.stepLimit === null ? undefined : wholeNumber("step_limit", request.stepLimit, 1, LIMITS.steps);
    const options = { stepLimit, control: request.control ?? undefined, discount: request.discount ?? undefined };
    this.envs = new PolicyBatch(game, config, request.count, options, players);
    this.result = new StepResult(this.envs);
    const { shape } = this.envs.batch;
    const { controlled, others, teachers } = players;
    const warnings = [...others, ...teachers].flatMap(({ definition }) => definition.warnings ?? []);
    return { message: { game: game.name, config, shape, controlled, layout: this.result.layout, warnings } };
  }

  async reset({ seeds }: { seeds: (number | null)[] }): Promise<Frame> {
    await this.envs.reset(seeds);
    return { message: null, arrays: this.result.arrays() };
  }

  /** Plain ids come as float64, which leaves any wrong number as it was for the error. Others come in the message. */
  async step(
    { autoreset, actions }: { autoreset: Autoreset; actions?: Action[] },
    [seeds, ids]: Arrays,
  ): Promise<Frame> {
    const isEventful = await this.envs.step(
      actions ?? new Float64Array(ids.buffer),
      autoreset,
      new Uint32Array(seeds.buffer),
    );
    await this.envs.decide();
    return { message: null, arrays: this.result.arrays(isEventful) };
  }

  check({ actions }: { actions: Action[] }): Frame {
    this.envs.readOrders(actions);
    return { message: null };
  }

  snapshot(): Frame {
    return { message: null, arrays: [this.envs.snapshot()] };
  }

  /** A restore is a `load`, a `remind` of as many envs as that answers, and a `resume`. It may change the config. */
  load(_: unknown, [snapshot]: Arrays): Frame {
    const { batch, needsReminding } = this.envs;
    const before = batch.config;
    this.envs.restore(snapshot);
    return {
      message: { reminders: needsReminding ? batch.count : 0, config: batch.config === before ? null : batch.config },
    };
  }

  async remind({ env }: Which): Promise<Frame> {
    await this.envs.remind(env);
    return { message: null };
  }

  async resume(): Promise<Frame> {
    await this.envs.decide();
    return { message: null, arrays: this.result.arrays() };
  }

  hash({ env }: { env: number | null }): Frame {
    return { message: this.envs.batch.hash(env ?? undefined) };
  }

  stats({ env }: { env: number | null }): Frame {
    return { message: env === null ? this.envs.batch.stats() : this.envs.batch.stats(env) };
  }

  score({ env, agent }: Which & { agent: number }): Frame {
    const { simulation, shape } = this.envs.batch.env(env);
    return { message: simulation.score(wholeNumber("The agent", agent, 0, shape.agentCount - 1)) };
  }

  advice({ env }: Which): Frame {
    wholeNumber("The env", env, 0, this.envs.batch.count - 1);
    return { message: this.envs.players.controlled.map((agent) => this.envs.advice(env, agent)) };
  }

  mapText({ env }: Which): Frame {
    return { message: this.envs.batch.env(env).simulation.mapText() };
  }

  text({ env }: Which): Frame {
    return { message: this.envs.batch.render(env) };
  }

  picture({ env }: Which): Frame {
    const { simulation, game } = this.envs.batch.env(env);
    const picture = simulation.picture?.();
    if (picture === undefined) throw new InputError(`${game.title} has no picture. Render it as "ansi".`);
    return { message: { width: picture.width, height: picture.height }, arrays: [picture.pixels] };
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

  saveReplay({ replay, path, overwrite }: { replay: unknown; path: string; overwrite: boolean }): Frame {
    writeOutput(path, replayFile(path, checkReplay(replay)), overwrite);
    return { message: null };
  }

  replayPage({ replay }: { replay: unknown }): Frame {
    return { message: replayPage(checkReplay(replay)) };
  }
}

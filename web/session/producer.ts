import { InputError, quote, within } from "../../src/core/errors.js";
import type { Action, Game } from "../../src/core/game.js";
import type { PolicyDefinition, PolicyNote } from "../../src/core/policy.js";
import { trainedPolicy } from "../../src/networks/trained-policy.js";
import { type Env, make } from "../../src/runtime/env.js";
import { Episode } from "../../src/runtime/episode.js";
import { type Group, groupsOf } from "../../src/runtime/groups.js";
import type { Answer } from "../../src/runtime/live.js";
import { PolicyError } from "../../src/runtime/policy-runner.js";
import { bindParams, isPath, parsePolicySpec, resolvePolicy } from "../../src/runtime/policy-spec.js";
import type { Replay } from "../../src/runtime/replay.js";
import { unpackNote } from "../../src/runtime/replay-notes.js";
import { WEIGHTS } from "../../src/runtime/replay-page.js";
import { Playback } from "../../src/runtime/replay-playback.js";
import { ReplayThenPlay } from "../../src/runtime/replay-then-play.js";
import { withPlainActions } from "../../src/runtime/skill-policy.js";
import { isSameSpec, nameOnServer } from "../served.js";
import type { CreateEventLogger, EventLogger } from "./events.js";
import {
  MOST_STEPS,
  type PackedNotes,
  PERSON,
  type Recording,
  type Report,
  type Setup,
  type Sources,
  type TickRecord,
  type Trained,
} from "./protocol.js";
import { ServerFailure, ServerPolicies } from "./server-policies.js";
import { tickRecordOf } from "./tick-record.js";

const MILLISECONDS_BETWEEN_REPORTS = 40;

/** A page that was exported with a replay holds the network of that replay's game alone. */
function builtInPolicy(game: Game, spec: string): PolicyDefinition {
  const definition = resolvePolicy(game, spec);
  const weights: Readonly<Record<string, string>> | undefined = Reflect.get(globalThis, WEIGHTS);
  if (weights?.[game.name] !== "" || parsePolicySpec(definition.name).source !== "trained") return definition;
  throw new InputError(
    `This exported page does not have ${game.title}'s trained network. Run: marchland play ${game.name}`,
  );
}

function findPolicy(game: Game, spec: string, trained: Trained): PolicyDefinition {
  const { source, params } = parsePolicySpec(spec);
  if (!isPath(source)) return builtInPolicy(game, spec);
  const stored = trained.get(source);
  if (stored === undefined) {
    const remedy = /\.json$/i.test(source) ? "Drop a trained file on it" : "Give it to marchland play with --policy";
    throw new InputError(
      `This page does not have the policy file ${quote(spec)}. ${remedy}, or choose another policy.`,
    );
  }
  const definition = bindParams(game, trainedPolicy(game, source, "A trained network.", stored), params);
  return { ...definition, create: (setup) => within(source, () => definition.create(setup)) };
}

function resolvesHere(game: Game, spec: string): boolean {
  try {
    builtInPolicy(game, spec);
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

function hasPlayed(spec: string, agents: readonly number[], recording: Recording | undefined): boolean {
  return recording !== undefined && agents.every((agent) => isSameSpec(recording.replay.policies[agent], spec));
}

/** Does a session's long work, in the worker: it checks a replay, runs the policies, and reports each tick. */
export class Producer {
  private readonly setup: Setup;
  private readonly createLogger: CreateEventLogger;
  private readonly sources: Sources;
  private readonly send: (report: Report) => void;
  private readonly policies: ReplayThenPlay[] = [];
  private readonly recorded: (readonly Action[])[] = [];
  /** The notes that the replay holds, by the step at which they change, and those in force. */
  private readonly noteChanges = new Map<number, NonNullable<Replay["notes"]>>();
  private readonly storedNotes: (PolicyNote | undefined)[] = [];
  private records: TickRecord[] = [];
  private notes = new Map<number, PackedNotes>();
  private reportedAt = 0;
  private peopleActions: readonly Action[] = [];
  private episode: Episode | undefined;
  private served: ServerPolicies | undefined;
  /** What the policies in the server do at the present tick. */
  private answer: Answer | undefined;
  private live: { readonly episode: Episode; readonly logger: EventLogger } | undefined;

  constructor(setup: Setup, createLogger: CreateEventLogger, sources: Sources, send: (report: Report) => void) {
    this.setup = setup;
    this.createLogger = createLogger;
    this.sources = sources;
    this.send = send;
  }

  /** Goes as far as it can without a person. */
  async start(recording: Recording | undefined): Promise<void> {
    const { game, config, seed, lineup } = this.setup;
    const env = make(game, config);
    const playsOn = recording?.playsOn ?? true;
    const steps = playsOn ? env.config.maxSteps : (recording?.until ?? 0);
    if (steps > MOST_STEPS)
      throw new InputError(`The browser shows at most ${MOST_STEPS} steps, and this game has ${steps}.`);
    if (recording !== undefined) this.recall(recording);
    const groups = groupsOf(this.definitionsFor(env, recording), undefined, this.setup.groups);
    const episode = new Episode(env, { seed, groups });
    this.episode = episode;
    if (playsOn) this.served = this.serverPoliciesOf(groups, recording);
    if (recording === undefined) this.records.push(tickRecordOf(this.setup, env, this.createLogger(env), false));
    this.report();
    this.send({ type: "ready" });
    if (!playsOn) this.send({ type: "ended" });

    while (env.tick < this.recorded.length) await this.advance(episode);
    this.live = { episode, logger: this.createLogger(env) };
    while (playsOn && !episode.done && !lineup.includes(PERSON)) await this.advance(episode);
    await this.finishTurn(episode);
  }

  async step(actions: readonly Action[]): Promise<void> {
    if (this.live === undefined) return;
    this.peopleActions = actions;
    await this.advance(this.live.episode);
    await this.finishTurn(this.live.episode);
  }

  moveCursor(tick: number | undefined): void {
    this.served?.moveCursor(tick);
  }

  /** Ends the session where it is. */
  fail(error: Error): void {
    this.live = undefined;
    this.served?.close();
    this.report();
    if (error instanceof ServerFailure && this.episode !== undefined) {
      const { agent, step, traceback } = error.failure;
      const { message } = new PolicyError(this.setup.lineup[agent], { ...this.episode.result(), steps: step }, error);
      this.send({ type: "failed", message, traceback });
    } else this.send({ type: "failed", message: error.message });
  }

  /** Sends whatever has not been sent. */
  private report(): void {
    this.send({ type: "records", records: this.records, notes: this.notes });
    this.records = [];
    this.notes = new Map();
    this.reportedAt = performance.now();
  }

  /** Playback checks every stored hash on the way. */
  private recall({ replay, until, hasFirstRecord }: Recording): void {
    const playback = new Playback(replay);
    const { env } = playback;
    for (const change of replay.notes ?? []) {
      const changes = this.noteChanges.get(change.step) ?? [];
      changes.push(change);
      this.noteChanges.set(change.step, changes);
    }
    const logger = this.createLogger(env);
    if (!hasFirstRecord) this.records.push(tickRecordOf(this.setup, env, logger, false));
    while (env.tick < until) {
      playback.step();
      const record = tickRecordOf(this.setup, env, logger, env.tick === until);
      this.records.push(record);
      this.recorded.push(record.actions);
      this.reportIfDue();
    }
  }

  private nameOnServer(spec: string): string | undefined {
    return nameOnServer(this.setup.game, spec, this.sources.server?.served);
  }

  private serverPoliciesOf(all: readonly Group[], recording: Recording | undefined): ServerPolicies | undefined {
    const { config, seed, lineup } = this.setup;
    const groups = all.flatMap(({ agents }) => {
      const policy = this.nameOnServer(lineup[agents[0]]);
      return policy === undefined ? [] : [{ policy, agents, thinksAlong: hasPlayed(policy, agents, recording) }];
    });
    const { server } = this.sources;
    if (server === undefined || groups.length === 0) return undefined;
    const start = { config, seed, groups, handover: this.recorded.length, playsAlone: groups.length === all.length };
    return new ServerPolicies(server, start, [...this.recorded], (tick) => {
      // The answer may be long in coming.
      if (tick !== undefined) this.report();
      this.send({ type: "thinking", tick });
    });
  }

  private definitionsFor(env: Env, recording: Recording | undefined): PolicyDefinition[] {
    const { game } = env;
    const person: PolicyDefinition = {
      name: PERSON,
      about: "Whoever is at the page.",
      create: ({ agents }) => ({ act: () => agents.map((agent) => this.peopleActions[agent]) }),
    };
    const inServer = (name: string): PolicyDefinition => ({
      name,
      about: "A policy that runs in the server.",
      create: ({ agents }) => ({ act: () => agents.map((agent) => this.answer?.actions[agent] ?? 0) }),
    });
    const definitionOf = (spec: string): PolicyDefinition => {
      if (recording?.playsOn !== false && this.nameOnServer(spec) !== undefined) return inServer(spec);
      // A replay may name a file, which is neither here nor needed to watch it.
      const isPlayed = spec !== PERSON && (recording?.playsOn !== false || resolvesHere(game, spec));
      const definition = isPlayed ? withPlainActions(env, findPolicy(game, spec, this.sources.trained)) : person;
      return {
        ...definition,
        create: (setup) => {
          const thinksAlong = isPlayed && hasPlayed(spec, setup.agents, recording);
          const policy = new ReplayThenPlay(definition, setup, this.recorded, thinksAlong);
          this.policies.push(policy);
          return policy;
        },
      };
    };
    const definitions = new Map([...new Set(this.setup.lineup)].map((spec) => [spec, definitionOf(spec)]));
    return this.setup.lineup.flatMap((spec) => definitions.get(spec) ?? []);
  }

  private async advance(episode: Episode): Promise<void> {
    const { env } = episode;
    if (this.served !== undefined) this.answer = await this.served.answerAt(env.tick);
    await episode.step();
    for (const { agent, note } of this.noteChanges.get(env.tick - 1) ?? []) this.storedNotes[agent] = unpackNote(note);
    const notes = env.tick <= this.recorded.length ? [...this.storedNotes] : [];
    for (const policy of this.policies) {
      for (const [at, note] of policy.notes().entries()) notes[policy.agents[at]] = note;
    }
    for (const { agent, note } of this.answer?.notes ?? []) notes[agent] = unpackNote(note);
    if (notes.length > 0) this.notes.set(env.tick - 1, JSON.stringify(notes));
    if (this.live !== undefined) {
      const record = tickRecordOf(this.setup, env, this.live.logger, episode.done);
      this.records.push(record);
      this.served?.add(record.actions);
    }
    this.reportIfDue();
  }

  private async finishTurn(episode: Episode): Promise<void> {
    this.report();
    if (episode.done) this.send({ type: "ended" });
    // The policies in the server think of the next tick while the person does.
    await (episode.done ? this.served?.finish() : this.served?.answerAt(episode.env.tick));
  }

  private reportIfDue(): void {
    if (performance.now() - this.reportedAt > MILLISECONDS_BETWEEN_REPORTS) this.report();
  }
}

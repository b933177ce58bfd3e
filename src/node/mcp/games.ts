// The games of one assistant: the one that it plays, and the replays of those before.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { type ConfigLayer, layeredConfig } from "../../core/config-layers.js";
import { InputError, quote } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import { matchName } from "../../core/names.js";
import type { PolicyDefinition } from "../../core/policy.js";
import { findGame } from "../../games/registry.js";
import { PolicyError } from "../../runtime/policy-runner.js";
import { resolveLineup, sourcesIn } from "../../runtime/policy-spec.js";
import type { Replay } from "../../runtime/replay.js";
import { limitWarnings } from "../../runtime/replay-notes.js";
import type { TextEnv } from "../../runtime/text/text-env.js";
import { isFolder } from "../files/files.js";
import { REPLAY_ENDINGS, saveReplay } from "../files/save-replay.js";
import { loadLineup } from "../policies/policy-loader.js";
import { openTextGame, type TextGameOptions } from "../policies/text-game.js";
import type { NewGameArguments, SaveArguments, Saved, Turn } from "./schemas.js";

/** What replays call the player. */
const PLAYER = "assistant";

export interface GamesOptions {
  /** The specs that the command line has allowed besides the built-in policies. */
  readonly policies: readonly string[];
  /** A sentence for each of the layer's keys that has no effect. */
  unusedKeys(env: TextEnv, layer: ConfigLayer, options: TextGameOptions): string[];
}

interface Played {
  readonly replay: Replay;
  readonly facts: Omit<Saved, "path" | "warnings">;
}

export class Games {
  private env: TextEnv | undefined;
  private failure: string | undefined;
  private readonly earlier: Played[] = [];
  /** The numbers of the games with turns that no file holds. */
  private readonly unsaved = new Set<number>();

  constructor(private readonly options: GamesOptions) {}

  get unsavedNumbers(): number[] {
    return [...this.unsaved];
  }

  /** A call that is refused leaves the present game as it is. */
  async start({ game: name, config, ...options }: NewGameArguments): Promise<Turn> {
    const game = findGame(name);
    const layer = { source: "config", keys: config };
    const player = { name: PLAYER, loadLineup: this.loadAllowed.bind(this) };
    const opened = await openTextGame(game, layeredConfig(game, [layer]), options, player);
    const warnings = [...opened.warnings, ...this.options.unusedKeys(opened.env, layer, options)];
    if (this.unsaved.has(this.number)) {
      warnings.push(`Game ${this.number} is not saved. To keep it, call save_replay with game_number ${this.number}.`);
    }
    if (this.env !== undefined) this.earlier.push(this.played());
    this.env?.close();
    this.env = opened.env;
    this.failure = undefined;
    return { ...this.observe(true), warnings };
  }

  observe(withRules = false): Turn {
    const env = this.present();
    if (this.failure !== undefined) throw new InputError(this.failure);
    const { score, hash, ...facts } = this.facts();
    return {
      ...facts,
      ...(facts.done && { score, hash }),
      ...(withRules && { rules: env.rules }),
      observation: env.observation,
      refusals: [...env.refusals],
      warnings: [],
    };
  }

  async act(commands: string | readonly string[]): Promise<Turn> {
    if (this.observe().done) {
      throw new InputError("The game has ended. Call save_replay to keep it, or new_game to play another.");
    }
    this.unsaved.add(this.number);
    try {
      await this.present().step([commands].flat().join("\n"));
    } catch (error) {
      if (!(error instanceof PolicyError || error instanceof InputError)) throw error;
      this.failure = `${error.message}\nThe game cannot go on. Call save_replay to keep it so far, or new_game.`;
    }
    return this.observe();
  }

  async save({ path: given, overwrite = false, game_number: number = this.number }: SaveArguments): Promise<Saved> {
    const { replay, facts } = number === this.number ? this.played() : this.find(number);
    if (given.trim() === "") throw new InputError('The path is empty. Give a file, such as "game.html".');
    // No shell stands between an assistant and this call.
    const path = resolve(given.replace(/^~(?=[\\/])/, homedir));
    const isUsual = REPLAY_ENDINGS.some((ending) => path.toLowerCase().endsWith(ending));
    if (/[\\/]$/.test(given) || isFolder(path)) throw new InputError(`${path} is a folder. Add a file's name.`);
    if (existsSync(path) && !(overwrite && isUsual)) {
      const other = isUsual ? ", or set overwrite to true to replace it" : ", since this is not a replay's name";
      throw new InputError(`${path}: The file exists. Choose another path${other}.`);
    }
    const warnings = [...(await saveReplay(path, replay, { force: overwrite })), ...limitWarnings([replay])];
    if (!isUsual) warnings.push("The file holds plain JSON, which its ending does not say.");
    this.unsaved.delete(number);
    return { ...facts, path, warnings };
  }

  private get number(): number {
    return this.earlier.length + 1;
  }

  private present(): TextEnv {
    if (this.env === undefined) throw new InputError("No game has started. Call new_game first.");
    return this.env;
  }

  private facts(): Played["facts"] {
    const env = this.present();
    const { game, seed, tick, terminated, truncated } = env;
    const done = terminated || truncated;
    return { game: game.name, game_number: this.number, seed, tick, done, score: env.score(), hash: env.hash() };
  }

  private played(): Played {
    return { replay: this.present().replay(), facts: this.facts() };
  }

  private find(number: number): Played {
    this.present();
    if (number < this.number) return this.earlier[number - 1];
    throw new InputError(`There is no game ${number}. The last is game ${this.number}.`);
  }

  /** A tool call may come from text that the assistant has read, so it never chooses what code runs. */
  private async loadAllowed(game: Game, spec: string, agentCount: number): Promise<PolicyDefinition[]> {
    const { policies } = this.options;
    if (policies.includes(spec)) return loadLineup(game, spec, agentCount);
    const names = game.policies.map(({ name }) => name);
    const [, ...members] = sourcesIn(spec);
    if (members.every((member) => matchName(member, names))) return resolveLineup(game, agentCount, spec);
    throw new InputError(
      `This server has no policy ${quote(spec)}. Choose from: ${[...names, ...policies].join(", ")}. ` +
        "Only the user can add one, with marchland mcp --policy SPEC.",
    );
  }
}

import { InputError, quote } from "../../src/core/errors.js";
import { LIMITS } from "../../src/core/limits.js";
import { findGame, findReplayGame, GAMES } from "../../src/games/registry.js";
import type { Replay } from "../../src/runtime/replay.js";
import { decodeReplay } from "../../src/runtime/replay-bytes.js";
import { findView } from "../games/registry.js";
import { Notifier } from "../notifier.js";
import { SERVED } from "../served.js";
import type { Connection } from "../session/protocol.js";
import { PERSON } from "../session/protocol.js";
import { Session } from "../session/session.js";
import { formatAddress, fromBase64, parseAddress, REPLAY_ADDRESS, RESUME_ADDRESS } from "./address.js";
import { Autosave } from "./autosave.js";
import {
  type Choices,
  configOf,
  freshChoices,
  playersOf,
  setupOf,
  withMap,
  withPolicy,
  withSeatsFilled,
} from "./choices.js";
import { bytesOf, downloadReplay, isMapFile, refuseFilm } from "./files.js";
import { decodeSave, readSlot } from "./saved-game.js";
import { isTrainedFile, TrainedFiles } from "./trained-files.js";

/** A session, and how the page came by it. */
export interface OpenSession {
  readonly session: Session;
  readonly address: string;
  readonly autosave?: Autosave;
  /** What it branched from. */
  readonly original?: OpenSession;
}

export interface Question {
  readonly title: string;
  readonly text: string;
  /** The first is the likeliest. */
  readonly answers: readonly string[];
  /** Without an answer, the question was dismissed. */
  reply(answer?: number): void;
}

function withOriginals(opened: OpenSession | undefined): OpenSession[] {
  return opened === undefined ? [] : [opened, ...withOriginals(opened.original)];
}

/** Which screen and which game the page shows, and every way to another. A way that fails changes nothing. */
export class Shell extends Notifier {
  readonly connect: () => Connection;
  /** False in an exported replay or a report's frame, which leave the address and the storage alone. */
  readonly ownsPage: boolean;
  readonly trained: TrainedFiles;
  /** A trained file that was opened during a game, and so is offered to take it over. */
  offeredPolicy: string | undefined;
  choices: Choices = freshChoices();
  /** It stays, paused, behind the start screen. */
  opened: OpenSession | undefined;
  showsGame = false;
  isBusy = false;
  problem: string | undefined;
  question: Question | undefined;

  private stopSaving: (() => void) | undefined;
  /** Counts attempts, so that a slow one gives way to a later one. */
  private attempts = 0;
  private arrival = 0;

  constructor(connect: () => Connection, ownsPage: boolean) {
    super();
    this.trained = new TrainedFiles(ownsPage);
    const server = SERVED && { served: SERVED, origin: location.origin, tab: crypto.randomUUID() };
    this.connect = () => {
      const connection = connect();
      connection.request({ type: "sources", sources: { trained: this.trained.byName, server } });
      return connection;
    };
    this.ownsPage = ownsPage;
  }

  /** Whether the page is still opening what it was loaded with, so that the start screen would only flash by. */
  get isArriving(): boolean {
    return this.isBusy && this.arrival === this.attempts;
  }

  /** Goes where the address says, now and whenever it changes. */
  followAddress(): void {
    addEventListener("hashchange", () => void this.route());
    // Another site's link must not start a policy on this machine.
    void this.route(!SERVED?.isLinked);
    this.arrival = this.attempts;
  }

  choose(choices: Choices): void {
    this.choices = choices;
    this.problem = undefined;
    if (this.ownsPage) history.replaceState(null, "", `#${formatAddress(choices, false)}`);
    this.notify();
  }

  chooseMap(file: File): Promise<void> {
    return this.attempt(`The map ${quote(file.name)} cannot be used.`, () => this.addMapFile(file));
  }

  chooseTrained(file: File): Promise<void> {
    return this.attempt(`${quote(file.name)} cannot play.`, () => this.addTrainedFile(file));
  }

  dismissOfferedPolicy(): void {
    this.offeredPolicy = undefined;
    this.notify();
  }

  start(withPerson: boolean): Promise<void> {
    return this.attempt("The game cannot start.", () => this.begin(withSeatsFilled(this.choices, withPerson)));
  }

  resumeSaved(): Promise<void> {
    return this.attempt("The game cannot be resumed.", () => this.restore());
  }

  openEmbedded(base64: string): Promise<void> {
    this.arrival = this.attempts + 1;
    return this.attempt("The replay in this page cannot be opened.", async () => {
      const replay = decodeReplay(fromBase64(base64));
      const { createEventLogger } = findView(findReplayGame(replay.game).name);
      return this.open(Session.watchAtOnce(this.connect(), replay, createEventLogger));
    });
  }

  openFile(file: File): Promise<void> {
    return this.attempt(`${quote(file.name)} cannot be opened.`, async () => {
      await refuseFilm(file);
      if (await isTrainedFile(file)) return this.addTrainedFile(file);
      if (this.ownsPage && (await isMapFile(file))) return this.addMapFile(file);
      const replay = decodeReplay(await bytesOf(file, LIMITS.replayFileBytes));
      // Before any question about it.
      findReplayGame(replay.game);
      if (replay.result.finished || !replay.policies.includes(PERSON)) return this.watch(replay);
      const text = `A person played this game up to tick ${replay.steps}.`;
      const answer = await this.ask("An unfinished game", text, ["Resume it", "Watch it"]);
      if (answer === undefined) return undefined;
      return answer === 0 ? this.open(await Session.resume(this.connect(), replay)) : this.watch(replay);
    });
  }

  takeOver(original: OpenSession, lineup: readonly string[]): Promise<void> {
    return this.attempt("The game cannot be taken over.", async () => ({
      ...this.open(await original.session.branch(this.connect(), lineup)),
      original,
    }));
  }

  /** Shows a branch that the take-over dialog has made ready. */
  showBranch(original: OpenSession, branch: Session): Promise<void> {
    return this.attempt("The game cannot be taken over.", async () => ({ ...this.open(branch), original }));
  }

  download(session: Session): void {
    downloadReplay(session);
  }

  returnTo(opened: OpenSession): Promise<void> {
    return this.attempt("The game cannot be shown.", async () => opened);
  }

  goToStart(): void {
    this.leaveGame();
    this.pushAddress(formatAddress(this.choices, false));
    this.notify();
  }

  tell(problem: string | undefined): void {
    this.problem = problem;
    this.notify();
  }

  private route(mayStart = true): Promise<void> {
    const address = location.hash.slice(1);
    return this.attempt("This link does not work.", async () => {
      const known = withOriginals(this.opened).find((opened) => opened.address === address);
      if (known !== undefined) return known;
      this.leaveGame();
      if (address === REPLAY_ADDRESS) return undefined;
      if (address === RESUME_ADDRESS) return readSlot() === null || !mayStart ? undefined : this.restore();
      const { choices, starts } = parseAddress(address);
      this.choices = freshChoices(choices.game);
      playersOf(choices, configOf(choices), false);
      this.choices = choices;
      if (!starts || !mayStart) return undefined;
      // One spelling for each game, by which its save and its place in the history are found again.
      const standard = formatAddress(choices, true);
      history.replaceState(null, "", `#${standard}`);
      const saved = decodeSave(readSlot() ?? "");
      return "address" in saved && saved.address === standard ? this.restore() : this.begin(choices);
    });
  }

  private async addMapFile(file: File): Promise<undefined> {
    const choices = withMap(this.choices, new TextDecoder().decode(await bytesOf(file, LIMITS.textSize)));
    if (this.showsGame) this.goToStart();
    this.choose(choices);
  }

  private async addTrainedFile(file: File): Promise<undefined> {
    const session = this.showsGame ? this.opened?.session : undefined;
    const name = await this.trained.add(file, findGame(session?.setup.game ?? this.choices.game));
    if (session === undefined) {
      const players = playersOf(this.choices, configOf(this.choices), true);
      this.choose({ ...this.choices, players: withPolicy(players, name) });
    } else {
      session.setPlaying(false);
      this.offeredPolicy = name;
    }
  }

  private async begin(choices: Choices): Promise<OpenSession> {
    const setup = setupOf(choices);
    return this.open(await Session.start(this.connect(), setup), formatAddress(choices, true));
  }

  private async watch(replay: Replay): Promise<OpenSession> {
    return this.open(await Session.watch(this.connect(), replay));
  }

  private async restore(): Promise<OpenSession> {
    const text = readSlot();
    const saved = decodeSave(text ?? "");
    if (saved instanceof InputError) throw saved;
    const { game } = saved.replay;
    if (!GAMES.some(({ name }) => name === game)) {
      throw new InputError(`This page does not have the game ${quote(game)}. Run: marchland play path/to/game.ts`);
    }
    return this.open(await Session.resume(this.connect(), saved.replay), saved.address, text);
  }

  private open(session: Session, link?: string, resumedFrom?: string | null): OpenSession {
    const isPlayed = session.people.length > 0;
    const address = link ?? (isPlayed ? RESUME_ADDRESS : REPLAY_ADDRESS);
    // `setPlaying` would rewind a branch that is taken at the very end.
    session.playing = !isPlayed;
    const autosave = isPlayed && this.ownsPage ? new Autosave(session, address, resumedFrom) : undefined;
    return { session, address, autosave };
  }

  /** Shows the session that `work` gives, if any, or else says what went wrong. */
  private async attempt(failure: string, work: () => Promise<OpenSession | undefined>): Promise<void> {
    const attempt = ++this.attempts;
    this.question?.reply();
    this.isBusy = true;
    this.tell(undefined);
    try {
      const opened = await work();
      if (opened === undefined) return;
      if (attempt === this.attempts && (await this.mayLeaveFor(opened))) this.show(opened);
      else if (!withOriginals(this.opened).includes(opened)) opened.session.close();
    } catch (error) {
      if (attempt === this.attempts) this.problem = `${failure} ${(error as Error).message}`;
    } finally {
      if (attempt === this.attempts) this.isBusy = false;
      this.notify();
    }
  }

  private closedBy(next: OpenSession): OpenSession[] {
    return withOriginals(this.opened).filter((opened) => !withOriginals(next).includes(opened));
  }

  private async mayLeaveFor(next: OpenSession): Promise<boolean> {
    const isUnsaved = ({ session, autosave }: OpenSession): boolean =>
      session.people.length > 0 &&
      !session.ended &&
      session.timeline.length > (session.origin?.tick ?? 0) &&
      autosave?.state !== "on";
    if (!this.closedBy(next).some(isUnsaved)) return true;
    const text = "The game that you are playing is not saved in this browser. Save keeps it as a file.";
    return (await this.ask("Leave your game?", text, ["Stay", "Leave it"])) === 1;
  }

  private show(opened: OpenSession): void {
    if (opened !== this.opened) this.leaveGame();
    for (const { session } of this.closedBy(opened)) session.close();
    this.opened = opened;
    this.showsGame = true;
    opened.session.setShown(true);
    this.stopSaving ??= opened.autosave?.run();
    this.pushAddress(opened.address);
  }

  private leaveGame(): void {
    this.opened?.session.setPlaying(false);
    this.opened?.session.setShown(false);
    this.stopSaving?.();
    this.stopSaving = undefined;
    this.offeredPolicy = undefined;
    this.showsGame = false;
  }

  private pushAddress(address: string): void {
    if (this.ownsPage && location.hash.slice(1) !== address) history.pushState(null, "", `#${address}`);
  }

  private ask(title: string, text: string, answers: readonly string[]): Promise<number | undefined> {
    this.opened?.session.setPlaying(false);
    return new Promise((resolve) => {
      const reply = (answer?: number): void => {
        this.question = undefined;
        this.notify();
        resolve(answer);
      };
      this.question = { title, text, answers, reply };
      this.notify();
    });
  }
}

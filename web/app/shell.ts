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
import { formatAddress, fromBase64, type Link, parseAddress, REPLAY_ADDRESS, RESUME_ADDRESS } from "./address.js";
import { Autosave } from "./autosave.js";
import {
  type Choices,
  configOf,
  freshChoices,
  playersOf,
  seated,
  setupOf,
  withMap,
  withSeatsFilled,
  withTrainedFile,
} from "./choices.js";
import { bytesOf, downloadReplay, isMapFile, refuseOtherKinds } from "./files.js";
import { type OpenSession, recordOf, warningFor, withOriginals } from "./open-session.js";
import {
  deleteSave,
  gameAt,
  heldSaves,
  type KeptGame,
  listSaves,
  readable,
  readSave,
  saveInHistory,
} from "./save-store.js";
import { replayIn, type SavedGame } from "./saved-game.js";
import { isTrainedFile, TrainedFiles } from "./trained-files.js";

export type { OpenSession };

export interface Question {
  readonly title: string;
  readonly text: string;
  /** The first is the default, and so never loses anything. */
  readonly answers: readonly string[];
  /** Without an answer, the question was dismissed. */
  reply(answer?: number): void;
}

/** Gives the session to show, if there is one. */
type Opening = () => Promise<OpenSession | undefined>;

/** A game that opens as soon as the page has these trained files. */
interface Waiting {
  readonly game: string;
  readonly files: readonly string[];
  readonly goOn: Opening;
}

const NOT_SAVED =
  "This game is not being saved, since the browser's storage is full or switched off. Save downloads it, and deleting saved games on the start screen makes room.";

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
  waiting: Waiting | undefined;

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
    addEventListener("hashchange", () => {
      // Several games may have one address, so Back and Forward go by the save that was played there.
      const key = saveInHistory();
      if (key === undefined || withOriginals(this.opened).some(({ autosave }) => autosave?.key === key))
        return void this.route();
      this.leaveGame();
      void this.resumeSaved(key);
    });
    addEventListener("beforeunload", (event) => {
      this.opened?.autosave?.save();
      if (warningFor(withOriginals(this.opened)) !== undefined) event.preventDefault();
    });
    // Another site's link must not start a policy on this machine.
    void this.route(!SERVED?.isLinked);
    this.arrival = this.attempts;
  }

  choose(choices: Choices): void {
    this.choices = choices;
    if (this.ownsPage) history.replaceState(null, "", `#${this.linkTo(choices, false)}`);
    this.dismiss();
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

  resumeSaved(key: string): Promise<void> {
    return this.attempt("The game cannot be resumed.", async () => {
      const open = withOriginals(this.opened).find(({ autosave }) => autosave?.key === key && autosave.isStored);
      if (open !== undefined) return open;
      const saved = readSave(key) ?? new InputError("It has been deleted in another tab.");
      if (saved instanceof InputError) throw saved;
      // The tab that is playing it keeps it, and this one gets a copy.
      const isHeld = (await heldSaves()).includes(key);
      return this.restore(saved, isHeld ? undefined : key);
    });
  }

  deleteSaved(key: string, name: string): Promise<void> {
    return this.attempt("The game cannot be deleted.", async () => {
      const text = `"${name}" will be gone from this browser. Download keeps it as a file.`;
      if ((await this.ask("Delete this saved game?", text, ["Keep it", "Delete it"])) !== 1) return undefined;
      const { opened } = this;
      if (opened?.autosave?.key === key && opened.autosave.isStored) {
        opened.session.close();
        this.opened = opened.original;
      }
      deleteSave(key);
    });
  }

  openEmbedded(base64: string): Promise<void> {
    this.arrival = this.attempts + 1;
    return this.attempt("The replay in this page cannot be opened.", async () => {
      const replay = this.trained.expectIn(decodeReplay(fromBase64(base64)));
      const { createEventLogger } = findView(findReplayGame(replay.game).name);
      return this.openRecording(Session.watchAtOnce(this.connect(), replay, createEventLogger));
    });
  }

  openFile(file: File): Promise<void> {
    return this.attempt(`${quote(file.name)} cannot be opened.`, async () => {
      await refuseOtherKinds(file);
      if (await isTrainedFile(file)) return this.addTrainedFile(file);
      if (this.ownsPage && (await isMapFile(file))) return this.addMapFile(file);
      const replay = decodeReplay(await bytesOf(file, LIMITS.replayFileBytes));
      // Before any question about it.
      findReplayGame(replay.game);
      if (replay.result.finished || !replay.policies.includes(PERSON)) return this.watch(replay);
      const text = `A person played this game up to tick ${replay.steps}.`;
      const answer = await this.ask("An unfinished game", text, ["Resume it", "Watch it"]);
      if (answer === undefined) return undefined;
      return answer === 0 ? this.resume(replay, { address: RESUME_ADDRESS }) : this.watch(replay);
    });
  }

  /** Trained files come last, since a replay among the others may ask for them. */
  async openFiles(files: readonly File[]): Promise<void> {
    const areTrained = await Promise.all(files.map(isTrainedFile));
    const others = files.filter((_, at) => !areTrained[at]);
    if (others.length > 1) return this.tell("Drop one replay or map at a time, with any trained files that it needs.");
    for (const file of [...others, ...files.filter((_, at) => areTrained[at])]) {
      await this.openFile(file);
      if (this.problem !== undefined) return;
    }
  }

  /** Shows a branch that the take-over dialog has made ready. */
  showBranch(original: OpenSession, branch: Session): Promise<void> {
    return this.attempt("The game cannot be taken over.", async () => ({ ...this.open(branch), original }));
  }

  download(session: Session): void {
    const opened = withOriginals(this.opened).find((each) => each.session === session);
    downloadReplay(opened?.record() ?? session.toReplay());
    session.markSaved();
  }

  returnTo(opened: OpenSession): Promise<void> {
    return this.attempt("The game cannot be shown.", async () => opened);
  }

  goToStart(): void {
    this.leaveGame();
    this.pushAddress(this.linkTo(this.choices, false));
    this.notify();
  }

  tell(problem: string | undefined): void {
    this.problem = problem;
    this.notify();
  }

  /** Puts away the problem, and stops waiting for any file. */
  dismiss(): void {
    this.waiting = undefined;
    this.tell(undefined);
  }

  private linkTo(choices: Choices, starts: boolean): string {
    return formatAddress(choices, starts, this.trained.digestsOf(choices.players ?? []));
  }

  private route(mayStart = true): Promise<void> {
    const address = location.hash.slice(1);
    this.waiting = undefined;
    return this.attempt("This link does not work.", async () => {
      const known = withOriginals(this.opened).find((opened) => opened.address === address);
      if (known !== undefined) return known;
      this.leaveGame();
      if (address === REPLAY_ADDRESS) return undefined;
      if (address !== RESUME_ADDRESS) return this.followLink(parseAddress(address), mayStart);
      const kept = mayStart ? await gameAt(address) : undefined;
      if (kept?.saved !== undefined) return this.restore(kept.saved, kept.key);
      const [newest] = listSaves();
      if (mayStart && readable(newest?.saved)?.finished === false) void this.resumeSaved(newest.key);
    });
  }

  private async followLink({ choices, digests, starts, faults }: Link, mayStart: boolean): ReturnType<Opening> {
    const spell = this.trained.expect(choices.game, choices.players ?? [], digests);
    const isRenamed = Object.keys(digests).some((name) => spell(name) !== name);
    const players = isRenamed ? playersOf(choices, configOf(choices), false).map(spell) : choices.players;
    this.choices = { ...choices, players };
    if (faults.length > 0) throw new InputError(`${faults.join(" ")} Its other choices are set below.`);
    if (!starts || !mayStart) return undefined;
    // One spelling for each game, by which its save and its place in the history are found again.
    const standard = formatAddress(choices, true, digests);
    history.replaceState(null, "", `#${standard}`);
    const kept = await gameAt(standard);
    return kept?.saved === undefined ? this.begin(this.choices, true) : this.restore(kept.saved, kept.key);
  }

  private async addMapFile(file: File): Promise<undefined> {
    const choices = withMap(this.choices, new TextDecoder().decode(await bytesOf(file, LIMITS.textSize)));
    if (this.showsGame) this.goToStart();
    this.choose(choices);
  }

  private async addTrainedFile(file: File): Promise<undefined> {
    await refuseOtherKinds(file);
    const { waiting, trained, choices } = this;
    const session = this.showsGame ? this.opened?.session : undefined;
    const game = waiting?.game ?? session?.setup.game ?? choices.game;
    const missing = trained.missingFrom(game, waiting?.files ?? session?.setup.lineup ?? seated(choices) ?? []);
    const isAskedFor = missing.length > 0 && (waiting !== undefined || session === undefined);
    const name = await trained.add(file, findGame(game), missing, isAskedFor);
    if (waiting !== undefined) {
      await this.attempt("The game cannot start.", () => this.withFiles(game, waiting.files, waiting.goOn));
    } else if (session === undefined) {
      this.choose(isAskedFor ? choices : withTrainedFile(choices, name));
    } else {
      session.setPlaying(false);
      this.offeredPolicy = name;
    }
  }

  /** Goes on at once, or when the trained files of a lineup have been given. */
  private async withFiles(game: string, lineup: readonly string[], goOn: Opening): ReturnType<Opening> {
    const files = this.trained.missingFrom(game, lineup);
    this.waiting = files.length === 0 ? undefined : { game, files, goOn };
    return files.length === 0 ? goOn() : undefined;
  }

  private async begin(choices: Choices, isAtLink = false): ReturnType<Opening> {
    const setup = setupOf(choices);
    return this.withFiles(setup.game, setup.lineup, async () => {
      const address = this.linkTo(choices, true);
      if (isAtLink) history.replaceState(null, "", `#${address}`);
      return this.open(await Session.start(this.connect(), setup), { address });
    });
  }

  private async watch(replay: Replay): Promise<OpenSession> {
    return this.openRecording(await Session.watch(this.connect(), this.trained.expectIn(replay)));
  }

  private restore(saved: SavedGame, key: string | undefined): ReturnType<Opening> {
    if (!GAMES.some(({ name }) => name === saved.game)) {
      throw new InputError(
        `This page does not have the game ${quote(saved.game)}. Run: marchland play path/to/game.ts`,
      );
    }
    return this.resume(replayIn(saved), { address: saved.address, saved, key });
  }

  private resume(stored: Replay, kept: KeptGame): ReturnType<Opening> {
    const replay = this.trained.expectIn(stored);
    return this.withFiles(replay.game, replay.policies, async () => {
      const session = await Session.resume(this.connect(), replay);
      try {
        if (replay.orders !== undefined) findView(replay.game).orders?.restore(session, replay.orders);
      } catch (error) {
        this.problem = `The game goes on without its orders. ${(error as Error).message}`;
        // A newer Marchland may be able to read them, so that save stays as it is.
        return this.open(session, { ...kept, key: undefined });
      }
      return this.open(session, kept);
    });
  }

  private openRecording(session: Session): OpenSession {
    session.playing = true;
    return { session, address: REPLAY_ADDRESS, record: () => session.toReplay() };
  }

  private open(session: Session, kept?: KeptGame): OpenSession {
    const isPlayed = session.people.length > 0;
    const address = kept?.address ?? (isPlayed ? RESUME_ADDRESS : REPLAY_ADDRESS);
    // `setPlaying` would rewind a branch that is taken at the very end.
    session.playing = !isPlayed;
    const record = (): Replay => recordOf(session, this.trained);
    const autosave = isPlayed && this.ownsPage ? new Autosave(session, kept ?? { address }, record) : undefined;
    autosave?.subscribe(() => this.tell(autosave.state === "off" ? NOT_SAVED : undefined));
    return { session, address, record, autosave };
  }

  /** Shows the session that `work` gives, if any, or else says what went wrong. */
  private async attempt(failure: string, work: Opening): Promise<void> {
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
    const closing = this.closedBy(next);
    for (const { autosave } of closing) autosave?.save();
    const warning = warningFor(closing);
    if (warning === undefined || (await this.ask(...warning, ["Stay", "Leave it"])) === 1) return true;
    // The browser's Back button has already changed the address.
    if (this.showsGame && this.opened !== undefined) this.pushAddress(this.opened.address);
    return false;
  }

  private show(opened: OpenSession): void {
    if (opened !== this.opened) this.leaveGame();
    for (const { session } of this.closedBy(opened)) session.close();
    this.opened = opened;
    this.showsGame = true;
    this.waiting = undefined;
    opened.session.setShown(true);
    this.pushAddress(opened.address);
    this.stopSaving ??= opened.autosave?.run();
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

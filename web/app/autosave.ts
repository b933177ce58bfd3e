import type { Replay } from "../../src/runtime/replay.js";
import { findView } from "../games/registry.js";
import { Notifier } from "../notifier.js";
import type { Session } from "../session/session.js";
import { RESUME_ADDRESS } from "./address.js";
import {
  addSave,
  holdSave,
  type KeptGame,
  noteInHistory,
  readable,
  readSave,
  writeSave,
  writeTabGame,
} from "./save-store.js";
import { type SavedGame, savedGameOf } from "./saved-game.js";

const LEAST_MILLISECONDS_BETWEEN_SAVES = 500;
/** A long game takes longer to record, and so is saved less often. */
const WAIT_PER_SAVING_TIME = 40;

/** Keeps a person's game in the browser's storage. It writes only over what it last read or wrote itself. */
export class Autosave extends Notifier {
  /** "off" while the browser's storage is full or forbidden. */
  state: "on" | "off" = "on";
  key: string | undefined;

  private readonly session: Session;
  private readonly address: string;
  private readonly record: () => Replay;
  private saved: SavedGame | undefined;
  /** The replay under `key`, as long as that save is this game's. */
  private written: string | undefined;
  private progress: string | undefined;
  /** Set while it runs. */
  private hold: AbortController | undefined;

  constructor(session: Session, { address, saved, key }: KeptGame, record: () => Replay) {
    super();
    this.session = session;
    this.address = address;
    this.record = record;
    this.saved = saved;
    this.key = key;
    this.written = key === undefined ? undefined : saved?.replay;
    // Until the first move or order, a link says all that there is to keep.
    if (saved !== undefined || address !== RESUME_ADDRESS) this.progress = this.progressNow();
  }

  /** Whether the storage holds the game as it stands. Another tab may have deleted its save, or played on in it. */
  get isStored(): boolean {
    return this.state === "on" && (this.saved === undefined || this.ownSave() !== undefined);
  }

  /** Saves now and then, until the returned function is called. */
  run(): () => void {
    const { session } = this;
    const listening = new AbortController();
    const save = (): void => this.save();
    let wasPlaying = session.playing;
    const unsubscribe = session.subscribe(() => {
      const hasStopped = session.ended || (wasPlaying && !session.playing);
      wasPlaying = session.playing;
      if (hasStopped) save();
    });
    let timer: ReturnType<typeof setTimeout>;
    const saveAndWait = (): void => {
      const start = performance.now();
      save();
      const wait = WAIT_PER_SAVING_TIME * (performance.now() - start);
      timer = setTimeout(saveAndWait, Math.max(LEAST_MILLISECONDS_BETWEEN_SAVES, wait));
    };
    addEventListener("pagehide", save, listening);
    // Phones may close a hidden page without a word.
    document.addEventListener("visibilitychange", save, listening);
    this.claim();
    saveAndWait();
    return () => {
      save();
      unsubscribe();
      clearTimeout(timer);
      listening.abort();
      this.hold?.abort();
      this.hold = undefined;
    };
  }

  save(): void {
    const progress = this.progressNow();
    if (progress !== this.progress) {
      const saved = savedGameOf(this.record(), this.address, this.session.env);
      const name = this.saved?.name ?? (this.session.origin ? `${saved.name}, taken over` : saved.name);
      this.saved = { ...saved, name, savedAt: Date.now() };
      this.progress = progress;
    }
    if (this.saved !== undefined && this.saved.replay !== this.written) this.write(this.saved);
  }

  private progressNow(): string {
    const { session } = this;
    return JSON.stringify([session.timeline.length, findView(session.setup.game).orders?.save(session)]);
  }

  private ownSave(): SavedGame | undefined {
    const stored = this.key === undefined ? undefined : readable(readSave(this.key));
    return stored?.replay === this.written ? stored : undefined;
  }

  private write(saved: SavedGame): void {
    const { key, state } = this;
    const own = this.ownSave();
    // It may have been renamed in another tab.
    this.saved = { ...saved, name: own?.name ?? saved.name };
    try {
      this.key = key !== undefined && own !== undefined ? writeSave(key, this.saved) : addSave(this.saved);
      this.written = saved.replay;
      this.state = "on";
    } catch {
      this.state = "off";
    }
    if (this.hold !== undefined) this.claim();
    if (this.state !== state) this.notify();
  }

  /** Marks the game as this tab's. */
  private claim(): void {
    const { address, saved, key } = this;
    writeTabGame({ address, saved, key: this.state === "on" ? key : undefined });
    const before = this.hold;
    this.hold = new AbortController();
    if (key !== undefined) {
      holdSave(key, this.hold.signal);
      noteInHistory(address, key);
    }
    before?.abort();
  }
}

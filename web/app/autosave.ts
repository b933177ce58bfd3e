import { Notifier } from "../notifier.js";
import type { Session } from "../session/session.js";
import { encodeSave, readSlot, writeSlot } from "./saved-game.js";

const MILLISECONDS_BETWEEN_SAVES = 3000;

/** Keeps a person's game in the browser's storage, but never in place of another without their word. */
export class Autosave extends Notifier {
  /** "blocked" waits for the person to answer; "off" is their no, or the browser's. */
  state: "on" | "blocked" | "off" = "on";

  private readonly session: Session;
  private readonly address: string;
  /** What the slot holds as long as it is this game's. */
  private written: string | null;
  private savedLength: number;

  /** `resumedFrom` is the slot's text, if the session came from there. */
  constructor(session: Session, address: string, resumedFrom: string | null = null) {
    super();
    this.session = session;
    this.address = address;
    this.written = resumedFrom;
    this.savedLength = resumedFrom === null ? 0 : session.timeline.length;
  }

  /** Saves now and then, until the returned function is called. */
  run(): () => void {
    const { session } = this;
    const save = (): void => this.save();
    let wasPlaying = session.playing;
    const unsubscribe = session.subscribe(() => {
      const hasStopped = session.ended || (wasPlaying && !session.playing);
      wasPlaying = session.playing;
      if (hasStopped) save();
    });
    const timer = setInterval(save, MILLISECONDS_BETWEEN_SAVES);
    addEventListener("pagehide", save);
    // Phones may close a hidden page without a word.
    document.addEventListener("visibilitychange", save);
    if (this.state === "on" && !session.ended && this.isTaken()) this.enter("blocked");
    return () => {
      save();
      unsubscribe();
      clearInterval(timer);
      removeEventListener("pagehide", save);
      document.removeEventListener("visibilitychange", save);
    };
  }

  /** Takes the slot from whichever game has it. */
  replace(): void {
    this.enter("on");
    this.write();
  }

  decline(): void {
    this.enter("off");
  }

  private get isFinished(): boolean {
    return this.session.ended && this.session.failure === undefined;
  }

  private isTaken(): boolean {
    const text = readSlot();
    return text !== null && text !== this.written;
  }

  private save(): void {
    const hasNews = this.isFinished ? this.written !== null : this.session.timeline.length !== this.savedLength;
    if (this.state !== "on" || !hasNews) return;
    if (this.isTaken()) this.enter(this.isFinished ? "off" : "blocked");
    else this.write();
  }

  private write(): void {
    const { session, address } = this;
    const isWorthKeeping = !this.isFinished && session.timeline.length > 0;
    const text = isWorthKeeping ? encodeSave({ address, replay: session.toReplay() }) : null;
    try {
      writeSlot(text);
      this.written = text;
      this.savedLength = session.timeline.length;
    } catch {
      this.enter("off");
    }
  }

  private enter(state: Autosave["state"]): void {
    this.state = state;
    if (state === "blocked") this.session.setPlaying(false);
    this.notify();
  }
}

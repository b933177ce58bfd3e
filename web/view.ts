// The contract between the app and each game's renderer. Only `games/registry.ts` names a game.
import type { ComponentType } from "preact";
import type { Tone } from "../src/core/events.js";
import type { ConfigInput, SummaryLine } from "../src/core/game.js";
import type { GaugeChart, Readings } from "../src/core/gauges.js";
import type { Env } from "../src/runtime/env.js";
import type { Scene } from "./scene.js";
import type { CreateEventLogger, LoggedEvent } from "./session/events.js";
import type { Session } from "./session/session.js";
import type { ViewState } from "./view-state.js";

export interface Overlay {
  readonly id: string;
  readonly label: string;
  readonly initially: boolean;
  /** Such an overlay is on at first while a policy of the user's own plays. */
  readonly showsNotes?: boolean;
}

export interface ViewProps {
  readonly session: Session;
  readonly viewState: ViewState;
}

/** How a game is set up on the start screen. A player is a policy spec, or `PERSON`. */
export interface Seating {
  /** One for each place that a player can take under a config. */
  labels(config: ConfigInput): readonly string[];
  /** Who takes them at first, with and without a person. */
  defaults(config: ConfigInput, withPerson: boolean): readonly string[];
  /** The config and the player of each agent, once the players are chosen. */
  seat(config: ConfigInput, players: readonly string[]): { config: ConfigInput; lineup: readonly string[] };
}

/** A chart of a whole game, which is read from an env at many ticks. */
export interface Course extends Pick<GaugeChart, "title" | "unit"> {
  readonly lines: readonly { readonly gauge: string; readonly label: string; readonly colour?: string }[];
  read(env: Env): Readings;
}

/** What the page tells of a finished game. */
export interface Ending {
  /** For the person who played. With one, the score is of little interest, and is folded away. */
  readonly verdict?: { readonly text: string; readonly tone: Tone };
  readonly title: string;
  /** A few sentences on how it was won. */
  readonly story?: string;
  readonly course?: Course;
  /** The few events that shaped it, in their order. */
  readonly moments?: readonly LoggedEvent[];
  readonly facts: readonly SummaryLine[];
}

export interface GameView {
  readonly game: string;
  /** At 1 times speed. */
  readonly ticksPerSecond: number;
  readonly seating: Seating;
  readonly overlays: readonly Overlay[];
  /** What to call an agent, such as "Agent 3" or "Blue". */
  agentLabel(env: Env, agent: number): string;
  /** A tick as the game counts time, such as "Turn 12". Without it, the page counts in ticks. */
  when?(env: Env, tick: number): string;
  /** The orders that people have given and no tick has played yet, which a saved game keeps as JSON. */
  readonly orders?: {
    save(session: Session): unknown;
    /** Called before the session is shown. Throws InputError if `stored` is damaged. */
    restore(session: Session, stored: unknown): void;
  };
  /** For a game whose own summary does not suit the page. */
  outcome?(session: Session): Ending;
  readonly createEventLogger: CreateEventLogger;
  createScene(session: Session, viewState: ViewState): Scene;
  /** How things stand, in a strip above the board. */
  readonly Status: ComponentType<ViewProps>;
  /** What a person plays with, at the top of the side panel. It is shown only in sessions that have one. */
  readonly Controls: ComponentType<ViewProps>;
  /** All about the selection, or about the whole game if there is none. */
  readonly Inspector: ComponentType<ViewProps>;
  readonly Legend: ComponentType;
}

// The contract between the app and each game's renderer. Only `games/registry.ts` names a game.
import type { ComponentType } from "preact";
import type { ConfigInput, SummaryLine } from "../src/core/game.js";
import type { Env } from "../src/runtime/env.js";
import type { Scene } from "./scene.js";
import type { CreateEventLogger } from "./session/events.js";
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
  /** The headline and the facts of a finished game, where the game's own summary does not suit the page. */
  outcome?(session: Session): { readonly title: string; readonly facts: readonly SummaryLine[] };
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

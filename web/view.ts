// The contract between the app and each game's renderer. Only `games/registry.ts` names a game.
import type { ComponentType } from "preact";
import type { ConfigInput, SummaryLine } from "../src/core/game.js";
import type { Place } from "../src/core/policy.js";
import type { Env } from "../src/runtime/env.js";
import type { Session } from "./session/session.js";
import type { Selection, Viewpoint } from "./viewpoint.js";

/** A place in a scene's own units, in which a tile is about 1 across. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export interface Lens {
  /** The part of the scene that is on screen. */
  readonly visible: Box;
  /** CSS pixels for one scene unit, and device pixels for one CSS pixel. */
  readonly scale: number;
  readonly pixelRatio: number;
}

/** Draws one session. The context that it is given is already transformed to scene units. */
export interface Scene {
  readonly bounds: Box;
  /** What a person who plays should see first. Without it, everything. */
  readonly home?: Box;
  /** Draws `session.env`, with whatever moves `session.fraction` of the way there from `session.before`. */
  draw(context: CanvasRenderingContext2D, lens: Lens): void;
  drawMinimap(context: CanvasRenderingContext2D): void;
  pick(point: Point): Selection | undefined;
  /** Where a selection is drawn now, for the camera to follow. */
  locate(selection: Selection): Point | undefined;
  /** The selection one tile away, for the arrow keys. Without a selection, a sensible first one. */
  nudge(selection: Selection | undefined, right: number, down: number): Selection;
}

/** Something worth a mark on the timeline and a line in the log. */
export interface GameEvent {
  readonly text: string;
  /** For agent 0's side. */
  readonly tone: "good" | "bad" | "neutral";
  /** Minor events are in the log only. */
  readonly minor?: boolean;
  readonly tile?: Place;
}

/** Follows an env in the worker. It is made at tick 0, and must touch nothing of the page. */
export interface Chronicler {
  /** What happened since the last call. It is called after every step. */
  events(): GameEvent[];
  /** Where the things that move are now, in any form that the game's scene reads, for trails and the heat map. */
  places(): number[];
}

export interface Overlay {
  readonly id: string;
  readonly label: string;
  readonly initially: boolean;
}

export interface ViewProps {
  readonly session: Session;
  readonly viewpoint: Viewpoint;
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
  /** The headline and the facts of a finished game, where the game's own summary does not suit the page. */
  outcome?(session: Session): { readonly title: string; readonly facts: readonly SummaryLine[] };
  createChronicler(env: Env): Chronicler;
  createScene(session: Session, viewpoint: Viewpoint): Scene;
  /** How things stand, in a strip above the board. */
  readonly Status: ComponentType<ViewProps>;
  /** What a person plays with, at the top of the side panel. It is shown only in sessions that have one. */
  readonly Controls: ComponentType<ViewProps>;
  /** All about the selection, or about the whole game if there is none. */
  readonly Inspector: ComponentType<ViewProps>;
  readonly Legend: ComponentType;
}

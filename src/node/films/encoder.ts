import type { Picture } from "../../core/picture.js";

/** The frames of a film. Each is good only until the next is asked for, so a film never holds more than one. */
export interface Reel {
  readonly width: number;
  readonly height: number;
  readonly fps: number;
  readonly frames: AsyncIterable<{ readonly picture: Picture; readonly isLast: boolean }>;
}

/** Writes one kind of film. */
export interface Encoder {
  readonly mostFps: number;
  /** Throws InputError if this machine cannot. */
  check?(): void;
  write(path: string, reel: Reel): Promise<void>;
}

// Playwright drives only its own builds of Firefox and WebKit. The real ones speak two protocols, and share this.

/** One tab of a running browser. Each selector is CSS, and is waited for. */
export interface Driver {
  /** Loads the address anew, even if it differs from the last only after the "#". */
  open(address: string): Promise<void>;
  /** Clicks the middle of an element. */
  click(selector: string): Promise<void>;
  /** Presses the key of each character in turn. */
  type(selector: string, keys: string): Promise<void>;
  attribute(selector: string, name: string): Promise<string | null>;
  evaluate(expression: string): Promise<unknown>;
  resize(width: number, height: number): Promise<void>;
  /** As a PNG file. */
  screenshot(): Promise<Uint8Array>;
  /** What the page has thrown, or logged as an error, since it was opened. */
  errors(): Promise<string[]>;
  close(): Promise<void>;
}

export interface DrivenBrowser {
  readonly name: string;
  /** What to install, if it cannot be launched on this machine. */
  readonly missing: string | undefined;
  /** The browser saves its downloads in `folder`, and may keep files of its own there. */
  launch(folder: string): Promise<Driver>;
}

/** Only a failing test waits this long, or one on a very busy machine. */
export const WAIT_MILLISECONDS = 40_000;

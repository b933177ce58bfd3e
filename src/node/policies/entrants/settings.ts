// What workers are told of entrants: strangers' policies, each of which plays in a sandbox. It is all plain data.
import type { SandboxSettings } from "../../sandbox/options.js";

const PREFIX = "entrant:";

export interface EntrantSource {
  /** An absolute path. */
  readonly folder: string;
  /** Of any kind. Its paths start from the folder. */
  readonly spec: string;
}

/** What an entrant that is a language model may spend of the organiser's key. */
export interface ModelAllowance {
  /** The names of the models that it may ask. */
  readonly models: readonly string[];
  /** In one episode. An entrant that needs more fails it. */
  readonly maxCalls?: number;
  readonly maxTokens?: number;
  /** The folder in which answers are kept. Without one, none is. */
  readonly cache?: string;
}

export interface EntrantSettings {
  readonly byId: Readonly<Record<string, EntrantSource>>;
  readonly sandbox: SandboxSettings;
  readonly allowState?: boolean;
  readonly allowModels?: ModelAllowance | false;
}

/** What a lineup calls an entrant. */
export function entrantSpec(id: string): string {
  return PREFIX + id;
}

/** The entrant that a spec of a lineup names, if it names one. */
export function entrantOf(settings: EntrantSettings | undefined, spec: string): EntrantSource | undefined {
  if (settings === undefined || !spec.startsWith(PREFIX)) return undefined;
  const id = spec.slice(PREFIX.length);
  if (!Object.hasOwn(settings.byId, id)) throw new Error(`The setup has no entrant ${id}.`);
  return settings.byId[id];
}

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

export interface Scratch {
  readonly folder: string;
  path(name: string): string;
  /** Writes a file and returns its path. */
  write(name: string, data: string | Uint8Array): string;
}

/** A folder that lasts until the calling test file ends. */
export function scratch(): Scratch {
  const folder = mkdtempSync(join(tmpdir(), "marchland-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const path = (name: string): string => join(folder, name);
  const write = (name: string, data: string | Uint8Array): string => {
    writeFileSync(path(name), data);
    return path(name);
  };
  return { folder, path, write };
}

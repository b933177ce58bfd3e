import { isPlainObject } from "../core/config.js";
import { InputError, quote } from "../core/errors.js";
import type { Game, GameConfig } from "../core/game.js";
import { Hasher } from "../core/hash.js";

/** "MLSN" */
const MAGIC = 0x4e534c4d;
const FORMAT_VERSION = 1;

/** The words that come before the saved regions. */
const enum Field {
  Magic,
  FormatVersion,
  Checksum,
  Fingerprint,
  Size,
}

/** The `key=value` of each setting that is not the default, so that a key added later changes nothing. */
function differences(value: unknown, initial: unknown, path: string): string[] {
  if (isPlainObject(value) && isPlainObject(initial)) {
    return Object.keys(value).flatMap((key) => differences(value[key], initial[key], `${path}.${key}`));
  }
  return JSON.stringify(value) === JSON.stringify(initial) ? [] : [`${path}=${JSON.stringify(value)}`];
}

/** Copies some regions of memory to and from a snapshot, and refuses one that is damaged or from another config. */
export class Snapshots {
  private readonly game: Game;
  private readonly config: GameConfig;
  private readonly regions: readonly Uint8Array[];
  private readonly words: number;
  private knownFingerprint: number | undefined;

  constructor(game: Game, config: GameConfig, regions: readonly ArrayBufferView[]) {
    this.game = game;
    this.config = config;
    this.regions = regions.map((region) => new Uint8Array(region.buffer, region.byteOffset, region.byteLength));
    this.words = Field.Size + Math.ceil(regions.reduce((bytes, region) => bytes + region.byteLength, 0) / 4);
  }

  save(): Uint8Array {
    const words = new Int32Array(this.words);
    const bytes = new Uint8Array(words.buffer);
    let offset = Field.Size * 4;
    for (const region of this.regions) {
      bytes.set(region, offset);
      offset += region.length;
    }
    words[Field.Magic] = MAGIC;
    words[Field.FormatVersion] = FORMAT_VERSION;
    words[Field.Fingerprint] = this.fingerprint;
    words[Field.Checksum] = checksum(words);
    return bytes;
  }

  load(snapshot: Uint8Array): void {
    this.check(snapshot);
    let offset = Field.Size * 4;
    for (const region of this.regions) {
      region.set(snapshot.subarray(offset, offset + region.length));
      offset += region.length;
    }
  }

  private get fingerprint(): number {
    const { game, config } = this;
    this.knownFingerprint ??= new Hasher()
      .addText(`${game.name} ${game.rulesVersion} ${differences(config, game.resolveConfig({}), "").sort().join(" ")}`)
      .word();
    return this.knownFingerprint;
  }

  private check(snapshot: unknown): void {
    if (!(snapshot instanceof Uint8Array)) {
      throw new InputError(`restore takes the bytes that snapshot() returned, not ${quote(snapshot)}.`);
    }
    const aligned = snapshot.byteOffset % 4 === 0 ? snapshot : new Uint8Array(snapshot);
    const words = new Int32Array(aligned.buffer, aligned.byteOffset, aligned.length >> 2);
    if (words[Field.Magic] !== MAGIC)
      throw new InputError("These bytes are not a snapshot. Use what snapshot() returned.");
    if (words[Field.FormatVersion] > FORMAT_VERSION) {
      throw new InputError(
        `This snapshot has format version ${words[Field.FormatVersion]}. Upgrade Marchland to open it.`,
      );
    }
    if (words[Field.FormatVersion] < 1 || snapshot.length % 4 !== 0 || words[Field.Checksum] !== checksum(words)) {
      throw new InputError("This snapshot is damaged or cut short. Use another copy of it.");
    }
    if (words[Field.Fingerprint] !== this.fingerprint || words.length !== this.words) {
      throw new InputError(
        "This snapshot is from another game, config or batch size. Restore it where those are the same.",
      );
    }
  }
}

function checksum(words: Int32Array): number {
  return new Hasher().add(words, Field.Fingerprint).word();
}

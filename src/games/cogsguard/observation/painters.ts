import { BYTE } from "../config/schema.js";
import { Descriptor, Marker } from "../kernel/layout.js";
import { fullOutput, waitOf } from "../rules/extractors.js";
import type { Building } from "../state/building.js";
import type { World } from "../state/world.js";
import { Kind, Owner } from "../vocabulary.js";
import { Channel } from "./dense.js";
import { Feature, Token, TokenRecord, TokenValue } from "./tokens.js";

/** Encodes buildings for the kernel, in one observation format. All envs of an arena share one. */
export interface Painter {
  paint(world: World, building: Building): void;
  /** The address of the byte that shows the wait of an extractor that is cooling down. */
  waitAddress(world: World, extractor: Building): number;
}

function markerWord({ descriptor }: World, index: number, field: Marker): number {
  return (descriptor[Descriptor.Markers] >> 2) + index * Marker.Size + field;
}

function looksOf(world: World, building: Building): number {
  const { kind } = building;
  const extractor = world.rules.extractorOf[kind];
  if (extractor === undefined) return kind | (building.owner << (8 * Channel.Owner));
  if (!world.rules.tableExtractors) return kind | (building.left << (8 * Channel.Amount));
  const output = Math.min(BYTE, fullOutput(world, building, extractor));
  const wait = Math.min(BYTE, waitOf(world, building));
  return kind | (output << (8 * Channel.Output)) | (building.left << (8 * Channel.Uses)) | (wait << (8 * Channel.Wait));
}

/** Keeps a `Marker` for each building. */
export class DensePainter implements Painter {
  private readonly words: Int32Array;

  constructor(memory: ArrayBuffer) {
    this.words = new Int32Array(memory);
  }

  paint(world: World, building: Building): void {
    this.words[markerWord(world, building.index, Marker.Looks)] = looksOf(world, building);
  }

  waitAddress(world: World, { index }: Building): number {
    return markerWord(world, index, Marker.Looks) * 4 + Channel.Wait;
  }
}

function recordOf({ descriptor }: World, index: number): number {
  return descriptor[Descriptor.Records] + index * TokenRecord.BuildingSize;
}

/** Keeps a `TokenRecord` for each building. */
export class TokenPainter implements Painter {
  private readonly bytes: Uint8Array;
  private record = 0;

  constructor(memory: ArrayBuffer) {
    this.bytes = new Uint8Array(memory);
  }

  paint(world: World, building: Building): void {
    const { kind } = building;
    const extractor = world.rules.extractorOf[kind];
    this.record = recordOf(world, building.index);
    this.bytes[this.record + TokenRecord.Length] = 0;
    if (extractor === undefined) {
      const { owner } = building;
      if (owner !== Owner.Neutral)
        this.put(Feature.Owner, owner === Owner.Cogs ? TokenValue.OwnerCogs : TokenValue.OwnerClips);
      if (kind !== Kind.Junction) this.put(Feature.Tag, TokenValue.CogsTag);
      this.put(Feature.Tag, kind);
    } else if (world.rules.tableExtractors) {
      const wait = waitOf(world, building);
      this.put(Feature.Tag, kind);
      if (wait > 0) this.put(Feature.Wait, Math.min(BYTE, wait));
      this.put(Feature.UsesLeft, building.left);
      if (extractor.energy > 0) this.put(Feature.EnergyInput, extractor.energy);
      this.put(Feature.Output + extractor.element, Math.min(BYTE, fullOutput(world, building, extractor)));
    } else {
      const feature = Feature.Inventory + 2 * extractor.element;
      this.put(Feature.Tag, kind);
      if (building.left > 0) this.put(feature, building.left & BYTE);
      if (building.left > BYTE) this.put(feature + 1, building.left >> 8);
    }
  }

  /** It is the last byte of the second token. */
  waitAddress(world: World, { index }: Building): number {
    return recordOf(world, index) + TokenRecord.Tokens + 2 * Token.Size - 1;
  }

  private put(feature: number, value: number): void {
    const { bytes, record } = this;
    const token = record + TokenRecord.Tokens + bytes[record + TokenRecord.Length];
    bytes[token + 1] = feature;
    bytes[token + 2] = value;
    bytes[record + TokenRecord.Length] += Token.Size;
  }
}

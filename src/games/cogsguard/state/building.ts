import { Kind, type Owner } from "../vocabulary.js";
import { BuildingField } from "./fields.js";

/** Names the words of one hub, junction, chest, station or extractor in the flat state. */
export class Building {
  private readonly words: Int32Array;
  private readonly base: number;
  readonly index: number;

  // Caches, which the world fills in when a map is laid.
  kind: Kind = Kind.Empty;
  row = 0;
  column = 0;
  /** Its place among the aura sources, for a hub or a junction. */
  source = 0;
  /** Whether it is on the world's list of buildings that observers must look at again. */
  isTouched = false;

  constructor(words: Int32Array, base: number, index: number) {
    this.words = words;
    this.base = base;
    this.index = index;
  }

  /** Its index in the padded grid. */
  get cell(): number {
    return this.words[this.base + BuildingField.Cell];
  }

  set cell(cell: number) {
    this.words[this.base + BuildingField.Cell] = cell;
  }

  /** For all but extractors. */
  get owner(): Owner {
    return this.words[this.base + BuildingField.Value];
  }

  set owner(owner: Owner) {
    this.words[this.base + BuildingField.Value] = owner;
  }

  /** The uses left in a table extractor, or the amount left in a simple one. */
  get left(): number {
    return this.words[this.base + BuildingField.Value];
  }

  set left(left: number) {
    this.words[this.base + BuildingField.Value] = left;
  }

  /** The tick at which a table extractor's cooldown ends. */
  get readyAt(): number {
    return this.words[this.base + BuildingField.ReadyAt];
  }

  set readyAt(tick: number) {
    this.words[this.base + BuildingField.ReadyAt] = tick;
  }
}

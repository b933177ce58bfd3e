import type { Genome } from "./genome.js";

/**
 * Numbers new genes, so that the same change gets the same number in every genome that makes it. It remembers the genes
 * of the living alone, so a checkpoint needs only `next`, and no number is ever used for another gene.
 */
export class Innovations {
  next: number;
  private readonly links = new Map<string, number>();
  private readonly nodes = new Map<number, number>();

  constructor(next: number, living: readonly Genome[] = []) {
    this.next = next;
    for (const { nodes, links } of living) {
      for (const { from, to, innovation } of links) this.links.set(`${from}>${to}`, innovation);
      for (const { id, splits } of nodes) if (splits !== undefined) this.nodes.set(splits, id);
    }
  }

  link(from: number, to: number): number {
    return this.number(this.links, `${from}>${to}`);
  }

  /** The id of the node that splits the link with this innovation number. */
  node(splits: number): number {
    return this.number(this.nodes, splits);
  }

  private number<Key>(known: Map<Key, number>, key: Key): number {
    const number = known.get(key) ?? this.next++;
    known.set(key, number);
    return number;
  }
}

import type { Random } from "../../core/random.js";
import type { Genome } from "./genome.js";

/** A child with the fitter parent's structure, and so with no cycle. Each gene that both have comes from either. */
export function cross(fitter: Genome, other: Genome, random: Random): Genome {
  const nodes = new Map(other.nodes.map((node) => [node.id, node]));
  const links = new Map(other.links.map((link) => [link.innovation, link]));
  const either = <Gene>(own: Gene, match: Gene | undefined): Gene =>
    match !== undefined && random.chance(50) ? match : own;
  return {
    nodes: fitter.nodes.map((node) => either(node, nodes.get(node.id))),
    links: fitter.links.map((link) => either(link, links.get(link.innovation))),
  };
}

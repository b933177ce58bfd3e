import type { Changes, Rulebook } from "../rulebook.js";
import type { Agent } from "../state/agent.js";
import type { World } from "../state/world.js";
import { Owner } from "../vocabulary.js";
import { changeEnergy, changeHp, changeInfluence } from "./inventory.js";

function applySource(rules: Rulebook, agent: Agent, aura: Changes): void {
  changeHp(rules, agent, aura.hp);
  changeEnergy(rules, agent, aura.energy);
  changeInfluence(rules, agent, aura.influence);
}

function applyInReadingOrder({ rules, coverage }: World, agent: Agent): void {
  for (let word = 0; word < coverage.words; word++) {
    const cogs = coverage.ownedBy(Owner.Cogs, word);
    let sources = coverage.covering(agent.row, agent.column, word) & (cogs | coverage.ownedBy(Owner.Clips, word));
    for (; sources !== 0; sources &= sources - 1) {
      const first = sources & -sources;
      applySource(rules, agent, (first & cogs) !== 0 ? rules.cogsAura : rules.clipsAura);
    }
  }
}

/** Upkeep, and then every aura source that covers the agent, each in turn. */
export function applyUpkeepAndAuras(world: World, agent: Agent): void {
  const { rules, coverage } = world;
  const friendly = coverage.count(Owner.Cogs, agent.row, agent.column);
  const hostile = coverage.count(Owner.Clips, agent.row, agent.column);

  if (rules.drainsInAura || friendly === 0) applySource(rules, agent, rules.upkeep);
  else changeEnergy(rules, agent, rules.upkeep.energy);

  // The order of sources matters only where the two sides overlap.
  if (rules.aurasInReadingOrder && friendly > 0 && hostile > 0) {
    applyInReadingOrder(world, agent);
  } else {
    for (let source = 0; source < friendly; source++) applySource(rules, agent, rules.cogsAura);
    for (let source = 0; source < hostile; source++) applySource(rules, agent, rules.clipsAura);
  }
}

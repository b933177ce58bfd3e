import { byElement, type CogsGuardConfig } from "../config/schema.js";
import { limitOf, priceOf } from "../policies/common/rules.js";
import { ELEMENT_NAMES, type ElementName, Gear, Sight } from "../vocabulary.js";
import { paceOf } from "./pace.js";
import { agentList, counted, GEARS, gearName, priceText } from "./words.js";

const LIMITED = ["hp", "energy", "cargo", "influence"] as const;

function changes(amounts: { readonly hp: number; readonly energy: number; readonly influence: number }): string {
  const parts = (["hp", "energy", "influence"] as const)
    .filter((item) => amounts[item] !== 0)
    .map((item) => `${amounts[item] > 0 ? "+" : ""}${amounts[item]} ${item}`);
  return parts.join(", ") || "nothing";
}

function goal(config: CogsGuardConfig, agents: readonly number[]): string {
  const others = config.agents - agents.length;
  const rest =
    others > 0 ? ` Others play the other ${others}: you share the stock and the score, but not their sight.` : "";
  return (
    `You play CogsGuard. The Cogs are a team of ${counted(config.agents, "agent")} on a grid with walls, and you lead ${agentList(agents)}.${rest}` +
    ` The score, from 0 to 1, is the share of the map's junctions that Cogs own, averaged over ${counted(config.maxSteps, "tick")}, so take junctions early and keep them.`
  );
}

function territory({ junction, aura, upkeep, agent }: CogsGuardConfig): string {
  return (
    `Junctions are neutral, ours or the Clips'. An aligner with ${junction.alignInfluence} influence spends ${counted(junction.alignHearts, "heart")} to make a neutral one ours.` +
    ` A scrambler spends ${counted(junction.scrambleHearts, "heart")} to make a Clips' one neutral.` +
    ` The hub (our base) and each owned junction have an aura, the square within ${aura.radius} cells.` +
    ` Each tick, each of our auras gives an agent ${changes(aura.cogs)}, and each Clips' aura ${changes(aura.clips)}.` +
    ` Upkeep is ${changes(upkeep)} a tick${upkeep.drainsInAura ? "" : "; its hp and influence parts apply only outside our auras"}.` +
    ` A step takes a tick and ${agent.moveEnergy} energy. At 0 hp an agent loses its gear and hearts, but lives on.`
  );
}

function gearLine(config: CogsGuardConfig, gear: Gear): string {
  const raised = LIMITED.filter((item) => limitOf(config, gear, item) !== config.limits[item]);
  const limits = raised.map((item) => `${limitOf(config, gear, item)} ${item}`).join(", ");
  return `- ${gearName(gear)}: costs ${priceText(priceOf(config, gear))}${limits && `; holds ${limits}`}`;
}

function economy(config: CogsGuardConfig): string {
  const { limits, stock, heartPrice } = config;
  const bare = LIMITED.map((item) => `${limitOf(config, Gear.None, item)} ${item}`).join(", ");
  return [
    `Agents mine four elements at extractors, and deposit this cargo at the hub or any junction of ours into the team's stock, which holds ${stock.limit}.` +
      ` The stock pays for hearts at a chest and for gear at stations. Its first ${counted(stock.heart, "heart")} cost nothing; then a heart costs ${priceText(byElement(heartPrice))}.` +
      ` An agent holds at most ${counted(limits.heart, "heart")}, ${bare}. It wears one gear, and pays again for each change:`,
    ...GEARS.map((gear) => gearLine(config, gear)),
  ].join("\n");
}

function extractorLine({ extractors }: CogsGuardConfig, element: ElementName): string {
  const { output, uses, cooldown, partial, synergy, energy } = extractors[element];
  return [
    `- ${element}: ${counted(uses, "use")} of ${output}`,
    ...(cooldown > 0 ? [`${counted(cooldown, "tick")} apart${partial ? " (less if sooner)" : ""}`] : []),
    ...(energy > 0 ? [`each for ${energy} energy`] : []),
    ...(synergy > 0 ? [`+${synergy}% for each helper beside it, up to ${extractors.synergyAgents - 1}`] : []),
  ].join(", ");
}

function mining(config: CogsGuardConfig): string {
  const { model, simple, minerFactor } = config.extractors;
  if (model === "simple") {
    return `An extractor holds ${simple.amount} and never refills. It gives ${simple.output} a tick, or ${simple.minerOutput} to a miner.`;
  }
  const lines = ELEMENT_NAMES.map((element) => extractorLine(config, element));
  return [`An extractor never refills. A miner gets ${minerFactor} times these amounts:`, ...lines].join("\n");
}

function enemy({ clips }: CogsGuardConfig): string {
  if (!clips.enabled) return "Clips, the opponent, make no moves in this game.";
  const seeds =
    clips.seeds > 0 ? ` At tick ${clips.seedTick} they seize ${counted(clips.seeds, "junction")} anywhere.` : "";
  return (
    `Clips, the opponent, have no agents and pick junctions by chance, seen or not.${seeds}` +
    ` From tick ${clips.strikeStart}, every ${counted(clips.strikeEvery, "tick")}, they strike: one of ours within ${clips.reach} cells of theirs turns neutral, and if they own none they seize one anywhere.` +
    ` From tick ${clips.spreadStart}, every ${counted(clips.spreadEvery, "tick")}, they take a neutral one within that reach, or else strike.`
  );
}

function play(config: CogsGuardConfig, agents: readonly number[]): string {
  const { soonest, latest } = paceOf(config);
  return [
    `An agent sees ${Sight.Radius} cells around it. You are told only what yours have seen, as they last saw it, so most junctions must first be found by exploring.` +
      " A place (x,y) is x cells east and y south of the hub. J3 is a junction, H1 a hub, and O1, C1, G1 and S1 are extractors, by their element's initial.",
    "Each agent has one job, which lasts until you give another. Without one it does nothing." +
      " It finds its own way, buys the gear and hearts that its job needs when the stock can pay (earlier commands first), and turns back before it would lose its gear." +
      " Named targets come first; then it picks its own. When its job has no work it waits, unless you have set `meanwhile`." +
      ` You are asked every ${soonest} to ${latest} ticks, sooner when there is something to decide.`,
    agents.length === 1
      ? "You may leave out AGENTS."
      : "AGENTS is a number, a list such as 0,2,5-7, `all`, or `idle` for those with nothing to do.",
  ].join("\n");
}

/** `config.start` and the map are left out, since they tell what no agent has seen. */
export function rules(config: CogsGuardConfig, agents: readonly number[]): string {
  return [
    goal(config, agents),
    territory(config),
    economy(config),
    mining(config),
    enemy(config),
    play(config, agents),
  ].join("\n\n");
}

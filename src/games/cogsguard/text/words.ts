// How amounts and lists are written, alike in the rules, the prompts and the refusals.
import { ELEMENT_NAMES, GEAR_NAMES, Gear, type GearName } from "../vocabulary.js";

export const GEARS: readonly Gear[] = [Gear.Aligner, Gear.Scrambler, Gear.Miner, Gear.Scout];

export function gearName(gear: Gear): GearName {
  return GEAR_NAMES[gear - Gear.Aligner];
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Such as "2 oxygen, 1 silicon". It is empty if all amounts are 0. */
export function elementList(amounts: readonly number[]): string {
  return ELEMENT_NAMES.flatMap((name, element) => (amounts[element] > 0 ? `${amounts[element]} ${name}` : [])).join(
    ", ",
  );
}

export function priceText(price: readonly number[]): string {
  const isEven = price[0] > 0 && price.every((amount) => amount === price[0]);
  return isEven ? `${price[0]} of each element` : elementList(price) || "nothing";
}

/** The first items, and the number of the rest. */
export function listed(items: readonly string[], most: number): string {
  const rest = items.length > most ? `, and ${counted(items.length - most, "other")}` : "";
  return items.slice(0, most).join(", ") + rest;
}

/** Such as "agents 0-2,5", in the form that commands take. */
export function agentList(agents: readonly number[]): string {
  const runs: [first: number, last: number][] = [];
  for (const agent of [...agents].sort((one, other) => one - other)) {
    const run = runs.at(-1);
    if (run?.[1] === agent - 1) run[1] = agent;
    else runs.push([agent, agent]);
  }
  const numbers = runs.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(",");
  return `${agents.length === 1 ? "agent" : "agents"} ${numbers}`;
}

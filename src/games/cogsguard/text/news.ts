import { CELL_STEP } from "../policies/common/local-grid.js";
import { type Building, Ground } from "../policies/common/memory-map.js";
import type { Team } from "../skills/team.js";
import { Act, Gear, Kind, Owner } from "../vocabulary.js";
import type { Atlas } from "./atlas.js";
import { agentList, elementList, gearName, listed } from "./words.js";
import type { Worker } from "./worker.js";

const MOST_NAMES = 12;
const MOST_SENTENCES = 12;
/** An agent that has walked into others this often between two decisions is said to be blocked. */
const BLOCKED_TICKS = 8;

const CHANGES: Readonly<Record<Owner, string>> = {
  [Owner.Neutral]: "Freed from Clips",
  [Owner.Cogs]: "Became ours",
  [Owner.Clips]: "Taken by Clips",
};

function add<Item>(groups: Map<string, Set<Item>>, key: string, item: Item): void {
  groups.set(key, (groups.get(key) ?? new Set<Item>()).add(item));
}

/** What the agents have seen happen since the player last answered. */
export class News {
  /** Whether any of it calls for a decision. */
  isUrgent = false;
  private readonly names = new Map<string, Set<string>>();
  private readonly agents = new Map<string, Set<number>>();
  private readonly deposited = [0, 0, 0, 0];
  private readonly owners = new Map<Building, Owner>();
  private readonly cargoes = new Map<Worker, readonly number[]>();
  private readonly collisions = new Map<Worker, number>();
  private readonly explored = new Set<Team>();
  private isNewlyExplored = false;

  constructor(private readonly atlas: Atlas) {}

  /** Tells what became of an agent or its job. Agents with the same news share a sentence. */
  report({ agent }: Worker, what: string, isUrgent = true): void {
    add(this.agents, what, agent);
    this.isUrgent ||= isUrgent;
  }

  /** Call it at every tick. */
  watchMap(team: Team): void {
    for (const { kind, cell, owner } of this.atlas.survey(team.map)) {
      const name = this.atlas.label(team, cell);
      if (kind === Kind.Junction || kind === Kind.Hub)
        add(this.names, "Found", owner === Owner.Clips ? `${name} (Clips')` : name);
      this.isUrgent ||= owner === Owner.Clips;
    }
    for (const junction of team.map.all(Kind.Junction)) {
      const { owner, cell } = junction;
      const before = this.owners.get(junction);
      if (before === owner) continue;
      this.owners.set(junction, owner);
      if (before === undefined) continue;
      const isLost = before === Owner.Cogs && owner === Owner.Neutral;
      add(this.names, isLost ? "Lost" : CHANGES[owner], this.atlas.label(team, cell));
      this.isUrgent ||= isLost || owner === Owner.Clips;
    }
    if (team.isExplored && !this.explored.has(team)) {
      this.explored.add(team);
      this.isNewlyExplored = this.isUrgent = true;
    }
  }

  /** Call it at every tick. */
  watchAgent(worker: Worker): void {
    const { gear, before, elements } = worker;
    const carried = this.cargoes.get(worker);
    this.cargoes.set(worker, [...elements]);
    if (carried === undefined) return;
    this.watchStep(worker);
    if (gear === before.gear) {
      for (const [element, amount] of carried.entries())
        this.deposited[element] += Math.max(0, amount - elements[element]);
    } else if (gear === Gear.None)
      this.report(worker, `fell to 0 hp, and lost the ${gearName(before.gear)} gear and any hearts`);
    else this.report(worker, `bought ${gearName(gear)} gear`, false);
  }

  lines(): string[] {
    const deposits = elementList(this.deposited);
    const sentences = [...this.agents].map(([what, agents]) => `A${agentList([...agents]).slice(1)} ${what}.`);
    const untold = sentences.length - MOST_SENTENCES;
    return [
      ...[...this.names].map(([what, names]) => `${what}: ${listed([...names], MOST_NAMES)}.`),
      ...(deposits === "" ? [] : [`Deposited: ${deposits}.`]),
      ...(this.isNewlyExplored ? ["An explorer found no more unknown ground in its reach."] : []),
      ...sentences.slice(0, MOST_SENTENCES),
      ...(untold > 0 ? [`And ${untold} more such reports; see the agents below.`] : []),
    ];
  }

  clear(): void {
    this.names.clear();
    this.agents.clear();
    this.collisions.clear();
    this.deposited.fill(0);
    this.isUrgent = this.isNewlyExplored = false;
  }

  private watchStep(worker: Worker): void {
    const { order, lastAction, cell, team } = worker;
    if (order === Act.Noop || lastAction !== Act.Noop || team.map.ground[cell + CELL_STEP[order]] !== Ground.Open)
      return;
    const collisions = (this.collisions.get(worker) ?? 0) + 1;
    this.collisions.set(worker, collisions);
    if (collisions === BLOCKED_TICKS)
      this.report(worker, "found the way blocked by another agent, and will keep trying");
  }
}

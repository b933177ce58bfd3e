// Who plays which steps of an episode in which agents change hands.
import { partition, type Roster } from "./groups.js";

/** A policy that is created with an empty memory, and is shown the observations of these agents for as long as it lasts. */
export interface Instance {
  policy: string;
  agents: number[];
}

/** Who plays from a step on. Each agent goes to the instance of its policy that was last started with it. */
export interface Lineup {
  step: number;
  policies: string[];
  starts: Instance[];
}

/** Those of an instance's agents that do as it says, from a step on. */
export interface Assignment {
  readonly step: number;
  readonly agents: readonly number[];
}

/** An instance from its start to its end. It starts with its first assignment, and ends if its last has no agents. */
export interface Stint {
  readonly policy: string;
  readonly agents: readonly number[];
  readonly assignments: readonly Assignment[];
}

/** Who played, as a replay or a result tells it. */
export interface Players {
  readonly policies: Roster["policies"];
  readonly groups?: Roster["groups"];
  readonly lineups?: Lineup[];
}

/** The lineups of a replay. One in which no agent changes hands stores none. */
export function lineupsOf({ policies, groups, lineups }: Players): Lineup[] {
  if (lineups !== undefined) return lineups;
  const starts = partition(policies, undefined, groups).map((agents) => ({ policy: policies[agents[0]], agents }));
  return [{ step: 0, policies: [...policies], starts }];
}

/** The lineup that plays a step. */
export function lineupAt(lineups: readonly Lineup[], step: number): Lineup {
  return lineups.findLast((lineup) => lineup.step <= step) ?? lineups[0];
}

function latestFor(instances: readonly Instance[], policies: readonly string[]): (Instance | undefined)[] {
  return policies.map((spec, agent) =>
    instances.findLast(({ policy, agents }) => policy === spec && agents.includes(agent)),
  );
}

function startedBy(lineups: readonly Lineup[], step: number): Instance[] {
  return lineups.flatMap((lineup) => (lineup.step <= step ? lineup.starts : []));
}

/** By agent, the instance that plays it at a step. Only damaged lineups leave one without. */
export function instancesAt(lineups: readonly Lineup[], step: number): (Instance | undefined)[] {
  return latestFor(startedBy(lineups, step), lineupAt(lineups, step).policies);
}

export function stintsOf(lineups: readonly Lineup[]): Stint[] {
  const players = lineups.map(({ step }) => instancesAt(lineups, step));
  return lineups.flatMap(({ starts }, first) =>
    starts.map((instance) => {
      const assignments = lineups
        .map(({ step }, at) => ({ step, agents: instance.agents.filter((agent) => players[at][agent] === instance) }))
        .slice(first)
        .filter(({ agents }, at, all) => at === 0 || agents.join() !== all[at - 1].agents.join());
      return { ...instance, assignments };
    }),
  );
}

export function agentsAt({ assignments }: Stint, step: number): readonly number[] {
  return assignments.findLast((assignment) => assignment.step <= step)?.agents ?? [];
}

/** Whether it plays none of the steps from this one on. */
export function isOver({ assignments }: Stint, step: number): boolean {
  const last = assignments[assignments.length - 1];
  return last.agents.length === 0 && last.step <= step;
}

/**
 * The lineups before `next`, and then that one. An agent stays with, or goes back to, an instance that is still playing.
 * The rest get new instances, which are added to those that `next` starts, and none of which spans two `sides`.
 */
export function handOver(lineups: readonly Lineup[], next: Lineup, sides: readonly (readonly number[])[]): Lineup[] {
  const { step, policies } = next;
  const playing = [...instancesAt(lineups, step - 1), ...instancesAt(lineups, step), ...next.starts];
  const known = latestFor([...startedBy(lineups, step), ...next.starts], policies);
  const left = [...policies.keys()].filter((agent) => known[agent] === undefined || !playing.includes(known[agent]));
  const specs = left.map((agent) => policies[agent]);
  const added = partition(specs, left, sides).map((agents) => ({ policy: policies[agents[0]], agents }));
  const offered = [...(lineups.find((lineup) => lineup.step === step)?.starts ?? []), ...next.starts, ...added];
  const used = latestFor(offered, policies);
  const starts = offered.filter((instance) => used.includes(instance));
  const earlier = lineups.filter((lineup) => lineup.step < step);
  const isSame = starts.length === 0 && earlier.at(-1)?.policies.every((spec, agent) => spec === policies[agent]);
  return isSame ? earlier : [...earlier, { step, policies, starts }];
}

/** What a replay of so many steps stores of its lineups. They are left out if `policies` and `groups` say it all. */
export function storedPlayers(all: readonly Lineup[], steps: number): Players & Pick<Roster, "groups"> {
  const lineups = all.filter(({ step }) => step <= steps);
  const { policies, starts } = lineupAt(lineups, steps);
  const isPlain = lineups.length === 1 && starts.flatMap(({ agents }) => agents).length === policies.length;
  return isPlain
    ? { policies, groups: partition(instancesAt(lineups, 0)) }
    : { policies, groups: partition(policies), lineups };
}

/** Who played some agents, such as "marshal, then noop from step 600". `describe` words the specs of one lineup. */
export function creditsOf(
  lineups: readonly Lineup[],
  agents: readonly number[],
  describe: (policies: readonly string[]) => string,
  when = (step: number): string => `step ${step}`,
): string {
  return lineups
    .map(({ step, policies }) => ({ step, specs: agents.map((agent) => policies[agent]) }))
    .filter(({ specs }, at, all) => at === 0 || specs.some((spec, slot) => spec !== all[at - 1].specs[slot]))
    .map(({ step, specs }) => (step === 0 ? describe(specs) : `then ${describe(specs)} from ${when(step)}`))
    .join(", ");
}

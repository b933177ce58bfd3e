// What the page says of the policies that a take-over leaves in place.
import { InputError, quote } from "../../src/core/errors.js";
import { groupBy } from "../../src/core/lists.js";
import { instancesAt, type Lineup, lineupAt } from "../../src/runtime/lineups.js";
import { findView } from "../games/registry.js";
import { nameOnServer } from "../served.js";
import { isFile, tryPolicy } from "../session/page-policies.js";
import { PERSON, type SessionLapse, type Trained } from "../session/protocol.js";
import type { Session } from "../session/session.js";
import { exactTimeText, timeText } from "../session/time-words.js";

const MOST_NAMED = 3;

function namesOf({ env }: Session, agents: readonly number[]): string {
  if (agents.length > MOST_NAMED) return `${agents.length} agents`;
  const view = findView(env.game.name);
  return new Intl.ListFormat("en").format(agents.map((agent) => view.agentLabel(env, agent)));
}

/** A sentence for each policy that is left in place, and that the page cannot run. */
export function missingPolicies(session: Session, changed: readonly number[], trained: Trained): string[] {
  const { players, env } = session;
  const untouched = [...players.keys()].filter((agent) => !changed.includes(agent) && players[agent] !== PERSON);
  return [...groupBy(untouched, (agent) => players[agent])].flatMap(([spec, agents]) => {
    const found = nameOnServer(env.game.name, spec) ?? tryPolicy(env.game, spec, trained);
    if (!(found instanceof InputError)) return [];
    const isKnown = isFile(spec) || env.game.policies.some(({ name }) => name === spec.split("?")[0]);
    const reason = isKnown ? found.message : `This page cannot run ${quote(spec)}. Choose another player.`;
    return [`${namesOf(session, agents)} cannot go on as before. ${reason}`];
  });
}

/** Says who is replaced, since the dialog may open with a file already in some seats. */
export function replacements(session: Session, changed: readonly number[], lineup: readonly string[]): string[] {
  const changeOf = (agent: number): string => `${quote(lineup[agent])} replaces ${quote(session.players[agent])}`;
  return [...groupBy(changed, changeOf)].map(([change, agents]) => `${change} for ${namesOf(session, agents)}.`);
}

/** A sentence for each policy that keeps some of its agents and loses others. */
export function splitTeams(session: Session, changed: readonly number[]): string[] {
  const instances = instancesAt(session.timeline.lineups, session.tick);
  return [...groupBy([...instances.keys()], (agent) => instances[agent])].flatMap(([instance, agents]) => {
    const lost = agents.filter((agent) => changed.includes(agent));
    if (instance === undefined || instance.policy === PERSON || [0, agents.length].includes(lost.length)) return [];
    const kept = namesOf(
      session,
      agents.filter((agent) => !lost.includes(agent)),
    );
    return [
      `${quote(instance.policy)} plays on for ${kept}, with its memory. It still sees ${namesOf(session, lost)}, but its orders there are ignored.`,
    ];
  });
}

/** Such as "noop takes Agent 9 at tick 600", for the agents that are left as they were. */
export function laterHandovers(session: Session, changed: readonly number[], later: readonly Lineup[]): string[] {
  const view = findView(session.env.game.name);
  return later.flatMap(({ step, policies }) => {
    const before = lineupAt(session.timeline.lineups, step - 1).policies;
    const handed = [...policies.keys()].filter(
      (agent) => policies[agent] !== before[agent] && !changed.includes(agent),
    );
    return [...groupBy(handed, (agent) => policies[agent])].map(
      ([spec, agents]) => `${spec} takes ${namesOf(session, agents)} at ${timeText(view, session.env, step)}`,
    );
  });
}

export function lapseText(session: Session, { policy, agents, step, restart }: SessionLapse): string {
  const when = (tick: number): string => exactTimeText(findView(session.env.game.name), session, tick);
  const outcome =
    restart === undefined
      ? "So the game would take another course even with no change."
      : `So its memory cannot be brought back, and it starts afresh at ${when(restart)}.`;
  return `${quote(policy)} does not repeat what it did for ${namesOf(session, agents)} at ${when(step)}. It may have changed, or use chance of its own. ${outcome}`;
}

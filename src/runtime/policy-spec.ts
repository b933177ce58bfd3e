import { z } from "zod";
import { parseInput } from "../core/config.js";
import { InputError, quote, within } from "../core/errors.js";
import type { Game } from "../core/game.js";
import { matchName, resolveName } from "../core/names.js";
import type { Policy, PolicyDefinition } from "../core/policy.js";
import { CONTROLS } from "../core/skills.js";
import { counted } from "../core/words.js";
import { encodingNames, type Trainable } from "../networks/encodings.js";
import { withEncoding } from "./encoded-policy.js";

/** A spec such as `name?miner=4&scout=1` or the team `name*8+other*2`, or a definition of the caller's own. */
export type PolicyChoice = string | PolicyDefinition;

export interface PolicySpec {
  /** What stands before the `?`. */
  readonly source: string;
  readonly params: Readonly<Record<string, string>>;
}

const NO_PARAMS = z.strictObject({});

export function parsePolicySpec(text: string): PolicySpec {
  const [source, ...query] = text.split("?");
  const params = new Map<string, string>();
  for (const [given, value] of new URLSearchParams(query.join("?"))) {
    const key = given.trim();
    if (value.trim() === "") {
      const advice = text.includes(`${given}=`)
        ? 'Put one after "=". If a shell variable stands there, it is not set in this terminal.'
        : "Write name?key=value&key=value.";
      throw new InputError(`The policy ${quote(text)} gives ${quote(key)} no value. ${advice}`);
    }
    if (params.has(key)) throw new InputError(`The policy ${quote(text)} gives ${quote(key)} twice. Keep one.`);
    params.set(key, value.trim());
  }
  return { source: source.trim(), params: Object.fromEntries(params) };
}

/** A team's counts do not add up to the game's agents. */
export class TeamSizeError extends InputError {}

const COUNTED = /^(.*)\*\s*(\d+)$/;

/**
 * The spec of each agent, from a team such as `marshal*8+noop*2`. A member without a count plays one agent, and the
 * last of those also plays any that are left.
 */
export function expandTeam(text: string, agentCount: number): string[] {
  const members = text.split("+").map((member) => {
    const [, spec = member, count] = COUNTED.exec(member.trim()) ?? [];
    return { spec: spec.trim(), count: count === undefined ? 1 : Number(count), isOpen: count === undefined };
  });
  const open = members.findLast((member) => member.isOpen);
  const left = agentCount - members.reduce((sum, member) => sum + member.count, 0);
  if (members.length === 1 && open !== undefined)
    return Array.from({ length: Math.max(1, agentCount) }, () => open.spec);
  if (left < 0 || (left > 0 && open === undefined)) {
    throw new TeamSizeError(
      `The team ${quote(text)} has ${counted(agentCount - left, "member")}, but the game has ${counted(agentCount, "agent")}. Change its counts, or the config key "agents".`,
    );
  }
  return members.flatMap((member) =>
    Array.from({ length: member.count + (member === open ? left : 0) }, () => member.spec),
  );
}

/** What a spec may name, unchecked: itself, since a file's name may hold a `+`, and each member of a team. */
export function sourcesIn(spec: string): string[] {
  return [spec, ...spec.split("+")].map((member) => member.replace(/\?.*|\*\s*\d+\s*$/, "").trim());
}

/** Whether a spec's source is a file and not the name of a built-in policy. */
export function isPath(source: string): boolean {
  return /[./\\]/.test(source);
}

function checkPolicy(policy: Policy): Policy {
  if (typeof policy?.act === "function") return policy;
  const given = policy instanceof Promise ? "a promise" : quote(policy);
  throw new Error(`It must return an object with an act function, not ${given}.`);
}

/** A policy's control or encoding under a spec, and the values of the spec that are left for the policy itself. */
function takeSetting<Name extends string>(
  what: "control" | "encoding",
  names: readonly Name[],
  definition: PolicyDefinition,
  given: PolicySpec["params"],
): [setting: Name | undefined, own: PolicySpec["params"]] {
  const { params } = definition;
  const declared = definition[what] === undefined ? undefined : resolveName(what, definition[what], names);
  const isTaken = what === "control" ? definition.takesControl : definition.takesEncoding;
  const key = isTaken ? matchName(what, Object.keys(given)) : undefined;
  if (key === undefined) return [declared, given];
  const { [key]: value, ...rest } = given;
  // A policy that declares no params gets all that were typed, and may have its own use for another value.
  const isPassedOn = params instanceof z.ZodObject && matchName(key, Object.keys(params.shape)) !== undefined;
  const asked = isPassedOn ? matchName(value, names) : resolveName(what, value, names);
  if (declared !== undefined && asked !== undefined && asked !== declared) {
    throw new InputError(`It declares the ${what} "${declared}". Leave ${key}=${value} out.`);
  }
  return [asked ?? declared, isPassedOn ? given : rest];
}

/** What the parameters of a spec mean for a definition. It refuses those that the definition does not take. */
export function readSpec(
  game: Trainable,
  definition: PolicyDefinition,
  given: PolicySpec["params"],
): Pick<PolicyDefinition, "control" | "encoding"> & { readParams(): unknown } {
  if (definition.params !== undefined && !(definition.params instanceof z.ZodType)) {
    throw new InputError(`Policy ${quote(definition.name)}: "params" must be a zod schema, or be left out.`);
  }
  const whose = `Policy ${quote(definition.name)}`;
  const [control, rest] = within(whose, () => takeSetting("control", CONTROLS, definition, given));
  const [encoding, own] = within(whose, () => takeSetting("encoding", encodingNames(game), definition, rest));
  // Read anew for each episode, since a policy may change what it is given.
  const readParams = (): unknown => parseInput("parameter", definition.params ?? NO_PARAMS, own);
  within(whose, readParams);
  return { control, encoding, readParams };
}

/**
 * A definition with its params checked and filled in, named by its spec in standard spelling.
 * A loader of policies from other sources calls this with what it found at a spec's `source`.
 */
export function bindParams(
  game: Trainable,
  definition: PolicyDefinition,
  given: PolicySpec["params"],
): PolicyDefinition {
  const { control, encoding, readParams } = readSpec(game, definition, given);
  const whose = `Policy ${quote(definition.name)}`;
  const query = new URLSearchParams(given).toString();
  const bound: PolicyDefinition = {
    name: query === "" ? definition.name : `${definition.name}?${query}`,
    about: definition.about,
    warnings: definition.warnings,
    readsState: definition.readsState,
    control,
    readsFeatures: definition.readsFeatures,
    readsText: definition.readsText,
    ignoresObservations: definition.ignoresObservations,
    isProxy: definition.isProxy,
    interleaves: definition.interleaves,
    create: (setup) => checkPolicy(definition.create({ ...setup, params: readParams() })),
  };
  return encoding === undefined ? bound : within(whose, () => withEncoding(game, bound, encoding));
}

const builtIn = new WeakSet<PolicyDefinition>();

/** Whether `resolvePolicy` found it among a game's own. A name alone proves nothing. */
export function isBuiltIn(definition: PolicyDefinition): boolean {
  return builtIn.has(definition);
}

/** The policy that a choice means in a game, ready to be created. */
export function resolvePolicy(game: Game, choice: PolicyChoice): PolicyDefinition {
  if (typeof choice === "string") {
    const { source, params } = parsePolicySpec(choice);
    if (isPath(source)) throw new InputError(`The policy ${quote(source)} is a file, which only Node can load.`);
    const names = game.policies.map((policy) => policy.name);
    const definition = bindParams(game, game.policies[names.indexOf(resolveName("policy", source, names))], params);
    builtIn.add(definition);
    return definition;
  }
  if (isBuiltIn(choice)) return choice;
  if (typeof choice?.create === "function" && typeof choice.name === "string") return bindParams(game, choice, {});
  throw new InputError(`A policy is a spec, or an object with a name and a create function, not ${quote(choice)}.`);
}

/** Gives the very same entry for equal choices, however their specs are spelled, so that they make one group. */
export function shareEqual(
  choices: readonly PolicyChoice[],
  resolve: (choice: PolicyChoice) => PolicyDefinition,
): PolicyDefinition[] {
  const entries = new Map<PolicyChoice, PolicyDefinition>();
  return choices.map((choice) => {
    const resolved = resolve(choice);
    const key = typeof choice === "string" ? resolved.name : choice;
    const entry = entries.get(key) ?? resolved;
    entries.set(key, entry);
    return entry;
  });
}

/** The policy of each agent, from one choice for all or one for each. */
export function resolveLineup(
  game: Game,
  agentCount: number,
  policy: PolicyChoice | readonly PolicyChoice[] = game.defaultPolicy,
): PolicyDefinition[] {
  const choices: readonly PolicyChoice[] =
    typeof policy === "string" ? expandTeam(policy, agentCount) : Array.isArray(policy) ? policy : [policy];
  if (choices.length !== 1 && choices.length !== agentCount) {
    throw new InputError(`Give one policy for all ${agentCount} agents or one for each, not ${choices.length}.`);
  }
  const lineup = shareEqual(choices, (choice) => resolvePolicy(game, choice));
  return Array.from({ length: agentCount }, (_, agent) => lineup[agent % lineup.length]);
}

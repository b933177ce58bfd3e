import { mergeConfig } from "../core/config.js";
import { InputError } from "../core/errors.js";
import type { ConfigInput, Game, ObservationSpec, Shape } from "../core/game.js";
import { resolveName } from "../core/names.js";
import type { PolicyDefinition } from "../core/policy.js";
import { configKeys, type KeyReference, listKeys, valueText } from "../core/reference.js";
import { type Suite, type SuiteTitle, versionedName } from "../core/suite.js";
import { findGame, GAMES } from "../games/registry.js";
import { hasCases, suiteNamesOf, suitesOf } from "../games/suites.js";
import { ALGORITHMS } from "../learn/algorithms.js";
import { defaultAlgorithm, defaultMinutes, resolveTuning, tunedKeys, tuningSchema } from "../learn/run/plan.js";
import { encodedSpec } from "../networks/encoded-rows.js";
import { encodingsOf, RAW_ENCODING } from "../networks/encodings.js";
import { type ConfigOptions, loadConfig } from "./config-options.js";
import { printJson, printLines, table } from "./output.js";

const SECTIONS = ["policies", "suites", "actions", "observation", "skills", "encodings", "config", "training"] as const;
type Section = (typeof SECTIONS)[number];

interface DescribeOptions extends ConfigOptions {
  /** Sections, with commas between. */
  readonly only?: string;
  readonly json?: boolean;
}

interface PolicyFacts {
  readonly name: string;
  readonly about: string;
  readonly readsState: boolean;
  readonly params: readonly KeyReference[];
}

interface GameFacts extends Pick<Game, "name" | "title" | "summary" | "rulesVersion" | "defaultPolicy"> {
  readonly policies: readonly PolicyFacts[];
}

/** A config key with the value that the options give it. */
interface KeyFacts extends KeyReference {
  readonly value: unknown;
}

interface SkillFacts {
  readonly id: number;
  readonly name: string;
  readonly about: string;
}

interface EncodingFacts {
  readonly name: string;
  readonly observation: ObservationSpec;
}

type SuiteFacts = SuiteTitle & Partial<Pick<Suite, "cases">>;

interface TrainingFacts {
  /** What `train` uses unless told otherwise. */
  readonly algorithm: string;
  readonly minutes: number;
  /** By algorithm. */
  readonly settings: Readonly<Record<string, readonly KeyReference[]>>;
}

function policyFacts({ name, about, readsState = false, params }: PolicyDefinition): PolicyFacts {
  return { name, about, readsState, params: params ? listKeys(params, { default: params.safeParse({}).data }) : [] };
}

function gameFacts({ name, title, summary, rulesVersion, defaultPolicy, policies }: Game): GameFacts {
  return { name, title, summary, rulesVersion, defaultPolicy, policies: policies.map(policyFacts) };
}

function policyRows({ policies, defaultPolicy }: GameFacts): string[][] {
  return policies.flatMap(({ name, about, readsState, params }) => [
    [name, `${about}${readsState ? " Reads the whole state." : ""}${name === defaultPolicy ? " The default." : ""}`],
    ...params.map((param) => [
      `  ?${param.key}=${param.defaults.default === undefined ? "..." : valueText(param.defaults.default)}`,
      `${param.about} (${param.values})`,
    ]),
  ]);
}

function actionLines({ agentCount, actions }: Shape): string[] {
  const rows = actions.map((name, id) => [`${id}`, name]);
  return [`Actions (one a step from each agent; agents: ${agentCount})`, ...table(rows), ""];
}

function observationLines({ observation }: Shape): string[] {
  const parts = observation.parts.map(({ name, offset, shape, about }) => [
    name,
    `${offset}`,
    shape.join(" x "),
    about,
  ]);
  return [
    `Observation (${observation.size} entries of ${observation.type} for each agent)`,
    ...table([["part", "offset", "shape", "meaning"], ...parts]),
    "",
  ];
}

function skillFacts({ skills }: Game): SkillFacts[] {
  return skills?.names.map((name, id) => ({ id, name, about: skills.about[id] })) ?? [];
}

function skillLines(skills: readonly SkillFacts[]): string[] {
  if (skills.length === 0) return [];
  const rows = skills.map(({ id, name, about }) => [`${id}`, name, about]);
  return ['Skills (in place of actions, with the control "skills")', ...table(rows), ""];
}

function suiteFacts(game: Game): SuiteFacts[] {
  return suitesOf(game).map((suite) => {
    const { name, version, alias, about } = suite;
    return { name, version, alias, about, ...(hasCases(suite) && { cases: suite.cases }) };
  });
}

function suiteLines(suites: readonly SuiteFacts[]): string[] {
  if (suites.length === 0) return [];
  const rows = suites.map((suite) => [
    versionedName(suite),
    `${suite.about}${suite.alias ? ` Also called ${suite.alias}.` : ""}`,
  ]);
  return ["Suites (eval --suite NAME; without its version, a name means the latest)", ...table(rows), ""];
}

function encodingFacts(game: Game, given: ConfigInput): EncodingFacts[] {
  return encodingsOf(game)
    .filter(({ name }) => name !== RAW_ENCODING)
    .map((encoding) => {
      const config = game.resolveConfig(mergeConfig(given, encoding.needs));
      return { name: encoding.name, observation: encodedSpec(encoding, config, game.shape(config)) };
    });
}

function encodingLines(encodings: readonly EncodingFacts[]): string[] {
  if (encodings.length === 0) return [];
  const rows = encodings.map(({ name, observation: { type, parts } }) => [
    name,
    type,
    parts.map((part) => `${part.name} ${part.shape.join(" x ")}`).join(", then "),
  ]);
  return [
    'Encodings (in place of observations, with the option "encoding"; --json names their entries)',
    ...table(rows),
    "",
  ];
}

function keyRow({ key, value, about, values }: KeyFacts): string[] {
  const shown = key === "map" && value !== null ? "(given)" : valueText(value);
  return [`${key}=${shown}`, `${about} (${values})`];
}

function trainingFacts(game: Game): TrainingFacts {
  const settings = Object.values(ALGORITHMS).map((algorithm) => {
    const defaults = { default: tunedKeys(resolveTuning(game, algorithm)) };
    return [algorithm.name, listKeys(tuningSchema(game, algorithm), defaults)];
  });
  return { algorithm: defaultAlgorithm(game), minutes: defaultMinutes(game), settings: Object.fromEntries(settings) };
}

function trainingLines({ algorithm, minutes, settings }: TrainingFacts): string[] {
  return Object.entries(settings).flatMap(([name, keys]) => [
    `Training with --algo ${name}${name === algorithm ? `, the default, for ${minutes} minutes` : ""} (--tune key=value)`,
    ...table(keys.map((key) => keyRow({ ...key, value: key.defaults.default }))),
    "  Some defaults change with the control, a teacher or rivals. A run's config.json lists its own.",
    "",
  ]);
}

function describeGame(game: Game, options: DescribeOptions): void {
  const given = loadConfig(game, options);
  const config = game.resolveConfig(given);
  const encodings = encodingFacts(game, given);
  const facts = gameFacts(game);
  const shape = game.shape(config);
  const inForce = listKeys(game.schema, { value: config });
  const keys = configKeys(game).map((key, at) => ({ ...key, value: inForce[at].defaults.value }));
  if (options.json) {
    const { agentCount, actions, observation } = shape;
    printJson({
      ...facts,
      agentCount,
      actions,
      skills: skillFacts(game),
      observation,
      encodings,
      config: keys,
      training: trainingFacts(game),
      suites: suiteFacts(game),
    });
    return;
  }
  const sections: Record<Section, string[]> = {
    policies: ["Policies (--policy NAME, or NAME?key=value&key=value)", ...table(policyRows(facts)), ""],
    suites: suiteLines(suiteFacts(game)),
    actions: actionLines(shape),
    observation: observationLines(shape),
    skills: skillLines(skillFacts(game)),
    encodings: encodingLines(encodings),
    config: ["Config (--set key=value, or --config FILE)", ...table(keys.map(keyRow)), ""],
    training: trainingLines(trainingFacts(game)),
  };
  const asked = options.only?.split(",").map((name) => resolveName("section", name, SECTIONS));
  const lines = asked
    ? asked.flatMap((name) => (sections[name].length > 0 ? sections[name] : [`${game.title} has no ${name}.`, ""]))
    : SECTIONS.flatMap((name) => sections[name]);
  // Each section ends in a blank line, which the last does not need.
  printLines([`${game.title}: ${game.summary}`, "", ...lines.slice(0, -1)]);
}

function listGames(options: DescribeOptions): void {
  if ((options.config ?? options.set ?? options.map) !== undefined) {
    throw new InputError("--config, --set and --map need a game: marchland describe GAME.");
  }
  if (options.only !== undefined) throw new InputError("--only needs a game: marchland describe GAME.");
  if (options.json) {
    printJson({ games: GAMES.map(gameFacts) });
    return;
  }
  const rows = GAMES.flatMap((game) => {
    const suites = suiteNamesOf(game);
    return [
      [game.name, game.summary],
      ["", `Policies: ${game.policies.map((policy) => policy.name).join(", ")}`],
      ...(suites.length > 0 ? [["", `Suites: ${suites.join(", ")}`]] : []),
    ];
  });
  printLines([
    "Games",
    ...table(rows),
    "",
    "For its policies, actions, observation and config keys: marchland describe GAME",
  ]);
}

export function describeCommand(gameName: string | undefined, options: DescribeOptions): void {
  if (gameName === undefined) listGames(options);
  else describeGame(findGame(gameName), options);
}

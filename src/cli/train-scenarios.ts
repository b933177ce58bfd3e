// The maps and configs that the options of `train` give a run.
import { mergeConfig } from "../core/config.js";
import { layeredConfig } from "../core/config-layers.js";
import { InputError } from "../core/errors.js";
import type { Game } from "../core/game.js";
import { counted } from "../core/words.js";
import type { Experiment, Scenario } from "../learn/algorithm.js";
import { examsOf, stagesOf } from "../learn/curriculum.js";
import { experimentOf, firstDifference, type RunPlan } from "../learn/run/plan.js";
import { forEachScenario, MOST_SCENARIOS } from "../learn/scenarios.js";
import type { ScenarioLayers, ScenarioOptions } from "./config-options.js";
import { warn } from "./output.js";
import { type Purpose, warnOfUnusedKeys } from "./unused-keys.js";

/** Every checkpoint holds them all, beside the network and its rivals. */
const MOST_SCENARIO_BYTES = 16_000_000;

type Configs = Pick<RunPlan, "config" | "scenarios">;

export function checkScenarioCount({ map, configs }: ScenarioOptions): void {
  const count = (map?.length ?? 1) * (configs?.length ?? 1);
  if (count <= MOST_SCENARIOS) return;
  throw new InputError(`--map and --configs give ${count} scenarios, over the limit of ${MOST_SCENARIOS}. Give fewer.`);
}

function nameOf({ map, config }: ScenarioLayers): string {
  return [map, config].flatMap((layer) => layer?.source ?? []).join(" with ");
}

function configsOf(scenarios: readonly Scenario[]): Configs {
  return { config: scenarios[0].config, ...(scenarios.length > 1 && { scenarios }) };
}

export function newConfigs(game: Game, given: readonly ScenarioLayers[]): Configs {
  let bytes = 0;
  return configsOf(
    given.map((each) => {
      const config = game.resolveConfig(layeredConfig(game, each.layers));
      bytes += JSON.stringify(config).length;
      if (bytes <= MOST_SCENARIO_BYTES) return { name: nameOf(each), config };
      throw new InputError(
        `${nameOf(each)}: With this, the maps and configs pass the limit of ${MOST_SCENARIO_BYTES} bytes that a run stores. Give fewer.`,
      );
    }),
  );
}

/** Lays the options over a stored run's configs. Its scenarios must stay as they are, wherever their files are now. */
export function resumedConfigs(game: Game, given: readonly ScenarioLayers[], stored: RunPlan): Configs {
  const { scenarios = [{ name: "", config: stored.config }] } = stored;
  if (given.length > 1 && given.length !== scenarios.length) {
    throw new InputError(
      `This run has ${counted(scenarios.length, "scenario")}, and the options give ${given.length}. Leave out --map and --configs, since the run holds its own.`,
    );
  }
  const laidOver = scenarios.map(({ name, config }, at) => {
    const keys = layeredConfig(game, given[at % given.length].layers);
    return { name, config: game.resolveConfig(mergeConfig(config, keys)) };
  });
  for (const [at, { name, config }] of stored.scenarios?.entries() ?? []) {
    const difference = firstDifference({ config }, { config: laidOver[at].config });
    if (difference === undefined) continue;
    throw new InputError(`In the scenario ${name}, this run's ${difference}. Resume it as it is, or start a new run.`);
  }
  return configsOf(laidOver);
}

function warnOfTwins({ scenarios = [] }: Experiment): void {
  const names = new Map<string, string>();
  for (const { name, config } of scenarios) {
    const text = JSON.stringify(config);
    const twin = names.get(text);
    if (twin === undefined) names.set(text, name);
    else warn(`${name} gives the same config as ${twin}, so episodes draw that config more often.`);
  }
}

/** A key is judged on all the scenarios that its file or option is a part of. */
export function warnOfScenarios(plan: RunPlan, given: readonly ScenarioLayers[], purpose: Purpose): void {
  const experiment = experimentOf(plan);
  const reason = experiment.opposition
    ? "rivals take every other seat"
    : "the curriculum and the validation set it themselves";
  const played = forEachScenario(experiment, (alone) =>
    [...examsOf(alone), ...stagesOf(alone, plan.algorithm)].map(({ config }) => config),
  );
  const [first] = given;
  const judge = ({ layers }: ScenarioLayers, judged: Purpose["judged"], configs: typeof played): void =>
    warnOfUnusedKeys(experiment.game, layers, { ...purpose, judged, instead: { configs: configs.flat(), reason } });
  const shared = first.layers.filter((layer) => layer !== first.config);
  judge(first, shared, played);
  for (const each of given.filter(({ map }) => map === first.map)) {
    const withIt = played.filter((_, at) => given[at].config === each.config);
    if (each.config !== undefined) judge(each, [each.config], withIt);
  }
  warnOfTwins(experiment);
}

import type { Game } from "../../core/game.js";
import { resolveConfig } from "./config/resolve.js";
import { type CogsGuardConfig, PRESETS, schema } from "./config/schema.js";
import { unusedKeys } from "./config/unused-keys.js";
import { readEvents } from "./events.js";
import { observationLayout } from "./observation/layout.js";
import { observationSpec } from "./observation/spec.js";
import { POLICIES } from "./policies/index.js";
import { type CogsGuardSimulation, createArena } from "./simulation.js";
import { skills } from "./skills/index.js";
import { CHARTS } from "./stats/gauges.js";
import { summarise } from "./stats/stats.js";
import { text } from "./text/index.js";
import { TRAINING } from "./training/index.js";
import { ACTION_NAMES, Act } from "./vocabulary.js";

export const cogsguard: Game<CogsGuardConfig> = {
  name: "cogsguard",
  title: "CogsGuard",
  summary: "A team mines, gears up and holds junctions against the automated Clips.",
  rulesVersion: 1,
  schema,
  presets: Object.fromEntries(Object.keys(PRESETS).map((rules) => [rules, { rules }])),
  policies: POLICIES,
  defaultPolicy: "marshal",
  anchors: [{ policy: "random" }, { policy: "smart" }, { policy: "marshal" }],
  benchActionCount: Act.FirstVibe,
  charts: CHARTS,
  training: TRAINING,
  skills,
  text,
  resolveConfig,
  unusedKeys,
  shape: (config) => ({
    agentCount: config.agents,
    actions: ACTION_NAMES,
    allowsUnknownActions: config.unknownActions === "fail",
    observation: observationSpec(config),
  }),
  layout: observationLayout,
  createArena,
  readEvents: (simulation) => readEvents((simulation as CogsGuardSimulation).world),
  summarise,
};

import type { Game } from "../../core/game.js";
import { ANCHORS } from "./anchors.js";
import { createArena, shapeOf } from "./arena.js";
import { resolveConfig } from "./config/resolve.js";
import { type EmpireConfig, FORMER_DEFAULTS, PRESETS, schema } from "./config/schema.js";
import { allAgents, seatOfAgent, sides } from "./config/sides.js";
import { unusedKeys } from "./config/unused-keys.js";
import { readEvents } from "./events/index.js";
import { observationLayout } from "./observation/layout.js";
import { POLICIES } from "./policies/index.js";
import { SKILLS } from "./skills/index.js";
import { worldOf } from "./state/world.js";
import { CHARTS } from "./stats/gauges.js";
import { summarise } from "./stats/stats.js";
import { text } from "./text/index.js";
import { TRAINING } from "./training/index.js";
import { Act } from "./vocabulary.js";

export const empire: Game<EmpireConfig> = {
  name: "empire",
  title: "Empire",
  summary: "Grow a hut into an empire on a hex map, and win by land, by arms or by learning.",
  rulesVersion: 1,
  schema,
  presets: PRESETS,
  formerDefaults: FORMER_DEFAULTS,
  policies: POLICIES,
  defaultPolicy: "marshal",
  anchors: ANCHORS,
  benchActionCount: Act.Count,
  charts: CHARTS,
  skills: SKILLS,
  text,
  training: TRAINING,
  sides,
  allAgents,
  statsIndex: seatOfAgent,
  resolveConfig,
  unusedKeys,
  shape: shapeOf,
  layout: observationLayout,
  createArena,
  readEvents: ({ state }) => readEvents(worldOf(state)),
  summarise,
};

import type { Observations } from "../core/game.js";
import { bySide, sidesOf } from "../core/sides.js";
import type { SkillController } from "../core/skills.js";
import type { Encoding } from "../core/training.js";
import { startEncoder } from "../networks/encoded-rows.js";
import type { EnvView } from "./env-view.js";
import { viewsOf } from "./policy-inputs.js";

/** A function that writes the rows of some agents among those of their env. */
function writerOf(
  encoding: Encoding,
  env: EnvView,
  agents: readonly number[],
  rows: Observations,
  skills: SkillController | undefined,
): () => void {
  const encode = startEncoder(encoding, env, agents.length, skills);
  const { observations } = viewsOf(env, agents);
  const size = rows.length / env.shape.agentCount;
  const inPlace = rows.subarray(agents[0] * size, (agents[0] + agents.length) * size);
  if (agents.every((agent, slot) => agent === agents[0] + slot)) return () => encode(observations, inPlace);
  const own = inPlace.slice();
  return () => {
    encode(observations, own);
    for (const [slot, agent] of agents.entries()) rows.set(own.subarray(slot * size, (slot + 1) * size), agent * size);
  };
}

/** Writes the rows of the caller's agents through one episode. Rivals share no memory, as their skills already do not. */
export function startEnvEncoder(
  encoding: Encoding,
  env: EnvView,
  agents: readonly number[],
  rows: Observations,
  skills: SkillController | undefined,
): () => void {
  if (encoding.control === "skills") return writerOf(encoding, env, agents, rows, skills);
  const sides = sidesOf(env.game, env.config, env.shape.agentCount);
  const writers = bySide(sides, agents).map((own) => writerOf(encoding, env, own, rows, undefined));
  return () => {
    for (const write of writers) write();
  };
}

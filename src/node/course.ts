import { InputError } from "../core/errors.js";
import { findGame } from "../games/registry.js";
import type { Course } from "../learn/algorithm.js";
import type { RunPlan } from "../learn/run/plan.js";
import { teacherOf } from "../learn/run/teacher.js";
import { loadLineup } from "./policy-loader.js";

/** What a plan sets out to learn, with its teacher loaded. Each thread loads its own. */
export async function loadCourse({ game: name, config, seed, imitate }: RunPlan): Promise<Course> {
  const game = findGame(name);
  if (imitate === null) return { game, config, seed };
  try {
    const lineup = await loadLineup(game, imitate, game.shape(config).agentCount);
    return { game, config, seed, teacher: teacherOf(imitate, lineup) };
  } catch (cause) {
    throw cause instanceof InputError ? new InputError(`--imitate: ${cause.message}`, { cause }) : cause;
  }
}

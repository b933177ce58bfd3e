import { InputError } from "../../core/errors.js";
import { TrainingError } from "../../learn/algorithm.js";
import type { RunPlan } from "../../learn/run/plan.js";
import type { RunCrew } from "../crew.js";
import { Cluster, ClusterError, type ClusterOptions } from "./cluster.js";

function asTrainingError(error: unknown): never {
  throw error instanceof ClusterError ? new TrainingError(error.message) : error;
}

/** Any engine may do any hand's job, or do it twice. That suits NEAT, whose hands remember nothing. */
export async function startClusterCrew(plan: RunPlan, options: ClusterOptions): Promise<RunCrew> {
  if (plan.algorithm !== "neat") {
    throw new InputError(
      `The algorithm ${plan.algorithm} runs on one machine. Leave out --cluster, or use --algo neat.`,
    );
  }
  const cluster = new Cluster(options, { plan });
  return {
    size: await cluster.ready.catch(asTrainingError),
    run: (_, task) => cluster.run(task).then(({ result }) => result, asTrainingError),
    close: () => cluster.close(),
  };
}

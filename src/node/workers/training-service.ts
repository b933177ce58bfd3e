import { InputError, quote } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import type { PolicyDefinition } from "../../core/policy.js";
import { EpisodePlayer, type Loaded } from "../../evaluate/episode-player.js";
import type { Team } from "../../evaluate/seating.js";
import { type Cast, type Player, TEACHER } from "../../learn/opponents/players.js";
import { createRunWorker, type RunJob } from "../../learn/run/jobs.js";
import { placesOf } from "../../learn/run/plan.js";
import { make } from "../../runtime/env.js";
import { groupsOf } from "../../runtime/groups.js";
import { PolicyError, PolicyRunner, type Watchdog } from "../../runtime/policy-runner.js";
import { loadLineup } from "../policies/policy-loader.js";
import { Activity, type Heartbeat } from "./heartbeat.js";
import type { TrainingSetup } from "./messages.js";

/** In place of a role, for the run's own networks. */
const NO_ROLE = -1;

/**
 * Does a training run's jobs. Who plays an agent changes with every episode, so the heartbeat and faults name a
 * policy by its index among the setup's roles, in place of an agent.
 */
export class TrainingService implements Cast {
  private readonly player: EpisodePlayer;
  private readonly watchdog: Watchdog;
  private work: ((job: RunJob) => unknown) | undefined;
  /** By agent, in the present episode. */
  private roleOf: number[] = [];
  private loadedCount = 0;

  constructor(
    private readonly game: Game,
    private readonly setup: TrainingSetup,
    private readonly heartbeat: Heartbeat,
  ) {
    this.player = new EpisodePlayer(game, [], ({ spec, size }) => loadLineup(game, spec, size));
    this.watchdog = {
      reach: (seed, step) => heartbeat.reach(seed, step),
      enter: (agent) => heartbeat.enter(this.roleOf[agent]),
      waitFor: (agent) => heartbeat.waitFor(this.roleOf[agent]),
      leave: () => heartbeat.leave(),
    };
  }

  /** The setup's teams come in order. Each is started once, so that one which does not suit the game is refused at once. */
  async load(team: Team): Promise<Loaded> {
    const role = this.loadedCount++;
    this.heartbeat.enter(role, Activity.Loading);
    const loaded = await this.player.load(team);
    const { plan, roles } = this.setup;
    const places = placesOf(plan);
    const [{ config, agents }] = places.filter(({ agents }) => agents.length === team.size);
    const env = make(this.game, { ...config });
    const groups = groupsOf(this.player.lineupOf(team), agents);
    const plain = groups.find(({ definition }) => definition.control !== "skills");
    if (roles[role].isTeacher && plan.settings.control === "skills" && plain !== undefined) {
      throw new InputError(
        `The teacher ${quote(plain.definition.name)} gives plain actions, and this run learns skills. Give a teacher that chooses skills, or add --tune control=actions.`,
      );
    }
    this.roleOf = Array(env.agentCount).fill(role);
    await this.blaming(async () => {
      const trial = new PolicyRunner(env, groups, { watchdog: this.watchdog });
      // A policy in another process starts with its first step.
      if (groups.some(({ definition }) => definition.isProxy)) await trial.decide();
      trial.end();
    });
    return loaded;
  }

  perform(job: RunJob): Promise<unknown> {
    return this.blaming(() => {
      this.work ??= createRunWorker(this.setup.plan, this);
      return this.work(job);
    });
  }

  lineupOf(spec: string | undefined, size: number): readonly PolicyDefinition[] {
    return this.player.lineupOf(this.setup.teams[this.findRole(spec, size)]);
  }

  watch(players: readonly Player[]): Watchdog {
    for (const { policy, agents } of players) {
      const isNetwork = policy !== TEACHER && ("create" in policy || policy.policy !== undefined);
      const role = isNetwork ? NO_ROLE : this.findRole(policy === TEACHER ? undefined : policy.name, agents.length);
      for (const agent of agents) this.roleOf[agent] = role;
    }
    return this.watchdog;
  }

  private findRole(spec: string | undefined, size: number): number {
    return this.setup.roles.findIndex(
      (role) => role.size === size && (spec === undefined ? role.isTeacher : !role.isTeacher && role.spec === spec),
    );
  }

  private async blaming(work: () => unknown): Promise<unknown> {
    try {
      return await work();
    } catch (error) {
      throw error instanceof PolicyError ? Object.assign(error, { agent: this.roleOf[error.agent] }) : error;
    }
  }
}

import type { ConfigInput, Game } from "../core/game.js";
import type { PolicyDefinition } from "../core/policy.js";
import { type Env, make } from "../runtime/env.js";
import { Episode } from "../runtime/episode.js";
import type { Group } from "../runtime/groups.js";
import type { Watchdog } from "../runtime/policy-runner.js";
import { groupsFor, type Seating, type Team } from "./seating.js";

const MOST_KEPT_ENVS = 64;

export interface EpisodeJob {
  /** An index of the configs. */
  readonly scenario: number;
  readonly seed: number;
  readonly lineup: Seating;
  /** The seed of its entrants' own chance, which must not lead them to `seed`. The default is 0. */
  readonly policySeed?: number;
  /** Its entrants have passed a check, so a runtime that one of them lacks is the machine's fault. */
  readonly isRated?: boolean;
  /** The same in every job of a scenario. */
  readonly stepLimit?: number;
}

/** What is known of a spec once it is loaded. */
export interface Loaded {
  readonly spec: string;
  readonly readsState: boolean;
  readonly warnings: readonly string[];
  /** Whether it may gain from being given several episodes at once. */
  readonly interleaves?: boolean;
}

interface StartOptions {
  readonly record?: boolean;
  readonly watchdog?: Watchdog;
  readonly lane?: number;
  /** In place of those that have been loaded. */
  readonly groups?: readonly Group[];
}

export function stateReadersIn(teams: readonly Loaded[]): Set<string> {
  return new Set(teams.filter(({ readsState }) => readsState).map(({ spec }) => spec));
}

/** Starts the episodes of an evaluation in this thread. It loads each policy once, and keeps its envs. */
export class EpisodePlayer {
  private readonly envs = new Map<string, Env>();
  private readonly lineups = new Map<string, readonly PolicyDefinition[]>();

  constructor(
    private readonly game: Game,
    private readonly configs: readonly ConfigInput[],
    private readonly loadLineup: (team: Team) => Promise<readonly PolicyDefinition[]>,
  ) {}

  async load({ spec, size }: Team): Promise<Loaded> {
    const lineup = this.lineups.get(`${size} ${spec}`) ?? (await this.loadLineup({ spec, size }));
    this.lineups.set(`${size} ${spec}`, lineup);
    const warnings = [...new Set(lineup)].flatMap((definition) => definition.warnings ?? []);
    const interleaves = lineup.some((definition) => definition.interleaves !== undefined);
    return { spec, readsState: lineup.some(({ readsState }) => readsState), warnings, interleaves };
  }

  /** The policy of each agent of a team that has been loaded. */
  lineupOf({ spec, size }: Team): readonly PolicyDefinition[] {
    return this.lineups.get(`${size} ${spec}`) ?? [];
  }

  groupsFor({ lineup }: EpisodeJob): Group[] {
    return groupsFor(lineup, (team) => this.lineupOf(team));
  }

  /** Episodes that are played at the same time each need a lane of their own. */
  envFor({ scenario, stepLimit }: EpisodeJob, lane = 0): Env {
    const env = this.envs.get(`${scenario} ${lane}`) ?? make(this.game, this.configs[scenario], { stepLimit });
    if (this.envs.size < MOST_KEPT_ENVS) this.envs.set(`${scenario} ${lane}`, env);
    return env;
  }

  start(job: EpisodeJob, { lane, groups = this.groupsFor(job), ...options }: StartOptions = {}): Episode {
    return new Episode(this.envFor(job, lane), { ...options, groups, seed: job.seed, isPrivate: true });
  }
}

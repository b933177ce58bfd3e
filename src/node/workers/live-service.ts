// What a worker thread does for a live game. LivePlayer is the other end.
import { extname } from "node:path";
import type { Game } from "../../core/game.js";
import type { PolicyDefinition } from "../../core/policy.js";
import type { Team } from "../../evaluate/seating.js";
import { make } from "../../runtime/env.js";
import { groupsOf } from "../../runtime/groups.js";
import type { Answer, LiveStart, Steps } from "../../runtime/live.js";
import { Mirror } from "../../runtime/mirror.js";
import { PolicyRunner } from "../../runtime/policy-runner.js";
import { isBuiltIn, parsePolicySpec } from "../../runtime/policy-spec.js";
import { isFolder } from "../files/files.js";
import { loadLineup } from "../policies/policy-loader.js";
import { Activity, type Heartbeat } from "./heartbeat.js";
import type { EpisodeSetup, LiveJob, LiveOptions, LoadedTeam } from "./messages.js";
import { PrintLog } from "./print-log.js";

/** Creating such a policy runs no code of the user's. */
function isBuiltInOrModel(definition: PolicyDefinition): boolean {
  const { source } = parsePolicySpec(definition.name);
  return isBuiltIn(definition) || isFolder(source) || [".onnx", ".json"].includes(extname(source).toLowerCase());
}

/** Plays one game at a time, since games that overlapped would share a module's or a Python file's variables. */
export class LiveService {
  private readonly lineups = new Map<string, readonly PolicyDefinition[]>();
  private readonly definitions = new Map<string, PolicyDefinition>();
  private mirror: Mirror | undefined;

  constructor(
    private readonly game: Game,
    private readonly setup: EpisodeSetup,
    { prints }: LiveOptions,
    private readonly watchdog: Heartbeat,
  ) {
    if (prints !== undefined) new PrintLog(prints).capture();
  }

  /** It also refuses a model that does not suit the config, which shows only when one is created. */
  async load(team: Team): Promise<LoadedTeam> {
    const lineup = await this.lineupOf(team);
    const trials = groupsOf(lineup).filter(({ definition }) => isBuiltInOrModel(definition));
    if (trials.length > 0) new PolicyRunner(make(this.game, this.setup.configs[0]), trials).end();
    return {
      spec: team.spec,
      readsState: lineup.some(({ readsState }) => readsState),
      warnings: [...new Set(lineup)].flatMap(({ warnings }) => warnings ?? []),
      members: lineup.map((definition) => ({
        name: definition.name,
        about: definition.about,
        // The page holds no text.
        isBuiltIn: isBuiltIn(definition) && !definition.readsText,
        readsState: definition.readsState === true,
      })),
    };
  }

  async perform(job: LiveJob): Promise<Answer | undefined> {
    if ("end" in job) this.end();
    else if (job.start === undefined) this.mirror?.add(job.steps);
    else await this.begin(job.start, job.teams ?? [], job.steps);
    return this.mirror?.next();
  }

  private async lineupOf({ spec, size }: Team, agent = 0): Promise<readonly PolicyDefinition[]> {
    this.watchdog.enter(agent, Activity.Loading);
    const lineup = this.lineups.get(spec) ?? (await loadLineup(this.game, spec, size));
    this.lineups.set(spec, lineup);
    for (const definition of lineup) this.definitions.set(definition.name, definition);
    return lineup;
  }

  private async begin(start: LiveStart, teams: readonly Team[], steps: Steps): Promise<void> {
    this.end();
    // A thread that replaces another, or plays beside it, has loaded nothing yet.
    for (const [at, team] of teams.entries()) await this.lineupOf(team, start.groups[at].agents[0]);
    const definitionOf = (name: string): PolicyDefinition => this.definitions.get(name) as PolicyDefinition;
    this.mirror = new Mirror(make(this.game, start.config), start, steps, definitionOf, this.watchdog);
  }

  private end(): void {
    this.mirror?.end();
    this.mirror = undefined;
  }
}

import { InputError } from "../../../core/errors.js";
import type { Observations } from "../../../core/game.js";
import { resolveName } from "../../../core/names.js";
import type { PolicyNote } from "../../../core/policy.js";
import type { SkillSetup } from "../../../core/skills.js";
import type { TextController } from "../../../core/text.js";
import type { CogsGuardConfig } from "../config/schema.js";
import { noteOn } from "../skills/notes.js";
import type { Team } from "../skills/team.js";
import { carryOn, Teams } from "../skills/teams.js";
import { senseClips } from "../skills/tracing.js";
import { SKILL_TUNING, type SkillTuning } from "../skills/tuning.js";
import { type Act, Kind, Owner } from "../vocabulary.js";
import { readArguments } from "./arguments.js";
import { Atlas } from "./atlas.js";
import { commands } from "./commands.js";
import { needsPlan, plan } from "./jobs.js";
import { News } from "./news.js";
import { readFallback, readJob } from "./orders.js";
import { paceOf } from "./pace.js";
import { partyLines, stockLines } from "./situation.js";
import { Targets } from "./targets.js";
import { counted } from "./words.js";
import { type Fallback, type Job, type JobName, newJob, Worker } from "./worker.js";

export class CogsGuardText implements TextController {
  private readonly config: CogsGuardConfig;
  private readonly workers: readonly Worker[];
  private readonly memory: Teams<SkillTuning, Worker>;
  private readonly atlas = new Atlas();
  private readonly news = new News(this.atlas);
  private readonly targets = new Targets(this.atlas, this.news);
  /** Those that have had a command, in the order of their jobs, so that the earlier has first call on the stock. */
  private readonly queue = new Set<Worker>();
  /** Those that were idle when the player last answered, which is no news to it. */
  private knownIdle: readonly Worker[] = [];
  private teams: readonly Team[] = [];
  private answeredAt: number | undefined;
  /** Whether no heart can have left the stock unseen. */
  private seesAllHearts = false;
  private heartsTaken = 0;

  constructor(setup: SkillSetup<CogsGuardConfig>) {
    this.config = setup.config;
    this.workers = setup.agents.map((agent) => new Worker(agent));
    this.memory = new Teams(setup, SKILL_TUNING, this.workers);
  }

  private get tick(): number {
    return this.teams[0].tick;
  }

  observe(observations: readonly Observations[]): void {
    const { workers, news } = this;
    const before = this.teams.length > 1 ? workers.map(({ team, start }) => ({ team, start })) : [];
    const teams = this.memory.observe(observations);
    if (this.teams.length === 0) this.seesAllHearts = teams[0].tick === 0 && workers.length === this.config.agents;
    this.teams = teams;
    for (const team of teams) for (const worker of team.members) worker.team = team;
    before.forEach(({ team, start }, slot) => {
      const worker = workers[slot];
      if (worker.team === team) return;
      this.atlas.merge(team.map, worker.team.map, worker.start - start);
      news.report(worker, "joined the map of others at the hub", false);
    });
    for (const team of teams) news.watchMap(team);
    for (const worker of workers) {
      this.heartsTaken += worker.heartsGained;
      news.watchAgent(worker);
      this.targets.review(worker);
    }
  }

  isDue(): boolean {
    if (this.answeredAt === undefined) return true;
    const { soonest, latest } = paceOf(this.config);
    const ticks = this.tick - this.answeredAt;
    if (ticks < soonest) return false;
    return (
      ticks >= latest ||
      this.news.isUrgent ||
      this.workers.some((each) => each.isIdle && !this.knownIdle.includes(each))
    );
  }

  describe(): string {
    const { teams, answeredAt } = this;
    const untaken = Math.max(0, this.config.stock.heart - this.heartsTaken);
    const hearts = Math.min(untaken, ...teams.map(({ stockHearts }) => stockHearts));
    const news = answeredAt === undefined ? [] : this.news.lines();
    return [
      `Tick ${this.tick} of ${this.config.maxSteps}.`,
      ...(news.length > 0 ? [`Since tick ${answeredAt}:`, ...news.map((line) => `- ${line}`)] : []),
      ...stockLines(teams[0], hearts, this.seesAllHearts),
      ...teams.flatMap((team) => partyLines(team, this.atlas, teams.length)),
    ].join("\n");
  }

  ending(): string {
    const junctions = this.teams.flatMap(({ map }) => map.all(Kind.Junction));
    const held = (owner: Owner): number => junctions.filter((junction) => junction.owner === owner).length;
    return `Time is up. As your agents last saw them, Cogs held ${held(Owner.Cogs)} and Clips ${held(Owner.Clips)} of the ${counted(junctions.length, "junction")} that they had found.`;
  }

  give(command: string, words: readonly string[]): string | undefined {
    try {
      const names = commands(this.config).map(({ name }) => name as JobName | "meanwhile");
      this.take(resolveName("command", command, names), words);
      return undefined;
    } catch (error) {
      if (error instanceof InputError) return error.message;
      throw error;
    }
  }

  resume(): void {
    this.answeredAt = this.tick;
    this.knownIdle = this.workers.filter(({ isIdle }) => isIdle);
    this.news.clear();
  }

  act(): Act[] {
    for (const worker of this.queue) {
      senseClips(worker.team, worker);
      if (worker.job !== undefined && needsPlan(worker)) plan(worker, worker.job, this.targets);
      worker.makeWay();
      worker.order = carryOn(worker.team, worker);
    }
    return this.workers.map(({ order }) => order);
  }

  notes(): PolicyNote[] {
    return this.workers.map(noteOn);
  }

  /** Checks the command for every agent before it changes any. */
  private take(name: JobName | "meanwhile", words: readonly string[]): void {
    const given = readArguments(name, words, this.workers);
    if (name === "meanwhile") {
      const fallback = readFallback(given);
      for (const worker of given.workers) this.assign(worker, worker.job ?? newJob("stop"), fallback);
      return;
    }
    const jobs = given.workers.map((worker) => readJob(name, worker, given, this.atlas));
    for (const [at, worker] of given.workers.entries())
      this.assign(worker, jobs[at], name === "stop" ? "stop" : worker.fallback);
  }

  /** Players repeat themselves, and that must not make an agent start again. */
  private assign(worker: Worker, job: Job, fallback: Fallback): void {
    const isNewJob = JSON.stringify(job) !== JSON.stringify(worker.job);
    const isStandingBy = worker.obstacle !== undefined || worker.isIdle;
    const mustPlan = isNewJob || (isStandingBy && fallback !== worker.fallback);
    if (isNewJob) this.queue.delete(worker);
    this.queue.add(worker);
    worker.job = job;
    worker.fallback = fallback;
    if (mustPlan) worker.interrupt();
  }
}

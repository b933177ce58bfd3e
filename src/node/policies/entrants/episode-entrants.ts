import { homedir } from "node:os";
import { InputError } from "../../../core/errors.js";
import type { Game } from "../../../core/game.js";
import type { Policy, PolicyDefinition, PolicySetup } from "../../../core/policy.js";
import { Random, Stream } from "../../../core/random.js";
import type { EpisodeJob } from "../../../evaluate/episode-player.js";
import type { Fault, SandboxReport } from "../../../evaluate/ledger.js";
import { type SeatedTeam, teamsOf } from "../../../evaluate/seating.js";
import { ModelError } from "../../llm/model-error.js";
import { withLimit } from "../../sandbox/breaches.js";
import { SandboxError } from "../../sandbox/machine.js";
import { ProcessError } from "../processes/process-error.js";
import { conceal } from "./conceal.js";
import { Entrant } from "./entrant.js";
import { MissingRuntime } from "./runtimes.js";
import { type EntrantSettings, entrantOf } from "./settings.js";

const MOST_CHARACTERS = { reason: 500, traceback: 8000 };

/** A refusal would pass for the caller's mistake, and end the run. An entrant shares its process with no one. */
function blame(error: unknown): never {
  if (error instanceof InputError) throw new ProcessError(error.message);
  throw error instanceof ProcessError ? new ProcessError(error.message, error.kind, error.traceback) : error;
}

/** The definition under the entrant's name, and with its chance drawn from `seed` and not from the episode's. */
function guarded(definition: PolicyDefinition, name: string, seed: number): PolicyDefinition {
  function create(setup: PolicySetup): Policy {
    const random = new Random().seed(seed, Stream.Policy, setup.agents[0]);
    try {
      return definition.create({ ...setup, random, episode: setup.episode && { ...setup.episode, seed } });
    } catch (error) {
      return blame(error);
    }
  }
  function createProxy(setup: PolicySetup): Policy {
    const policy = create(setup);
    return {
      notes: policy.notes?.bind(policy),
      seeTick: policy.seeTick?.bind(policy),
      exchanges: policy.exchanges?.bind(policy),
      end: policy.end?.bind(policy),
      act(observations, masks) {
        const decision = policy.act(observations, masks);
        return decision instanceof Promise ? decision.catch(blame) : decision;
      },
    };
  }
  return { ...definition, name, interleaves: undefined, create: definition.isProxy ? createProxy : create };
}

function cut(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most)}...` : text;
}

interface Seat {
  readonly team: SeatedTeam;
  readonly entrant: Entrant;
  /** By place in the team. */
  readonly lineup: PolicyDefinition[];
}

/** The entrants of one episode. Close it whatever happens. */
export class EpisodeEntrants {
  private readonly seats: Seat[];

  constructor(
    game: Game,
    private readonly settings: EntrantSettings,
    private readonly job: EpisodeJob,
  ) {
    this.seats = teamsOf(job.lineup).flatMap((team) => {
      const source = team.agents.length > 0 ? entrantOf(settings, team.spec) : undefined;
      return source ? [{ team, entrant: new Entrant(game, settings, source), lineup: [] }] : [];
    });
    this.seats.sort((a, b) => a.team.agents[0] - b.team.agents[0]);
  }

  /** Starts them all at once, and gives the fault of the first that cannot play. Rejects if this machine is at fault. */
  async load(): Promise<Fault | undefined> {
    const outcomes = await Promise.allSettled(this.seats.map((seat) => this.loadSeat(seat)));
    for (const { entrant } of this.seats) await entrant.checkStarts();
    const faults = outcomes.flatMap((outcome, at) =>
      outcome.status === "rejected" ? [faultInLoading(outcome.reason, this.seats[at].team.agents[0])] : [],
    );
    return faults[0];
  }

  /** The policy of each place of a team, if it is an entrant's. */
  lineupOf({ agents }: SeatedTeam): readonly PolicyDefinition[] | undefined {
    return this.seats.find(({ team }) => team.agents[0] === agents[0])?.lineup;
  }

  /** A fault as it may be published: short, plain, and without this machine's paths. */
  publishable(fault: Fault): Fault {
    const seat = this.seats.find(({ team }) => team.agents.includes(fault.agent));
    if (seat === undefined || "stopsRun" in fault) return fault;
    const reason = cut(this.conceal(fault.reason, seat.entrant).replace(/\s+/g, " ").trim(), MOST_CHARACTERS.reason);
    const traceback = fault.traceback && cut(this.conceal(fault.traceback, seat.entrant), MOST_CHARACTERS.traceback);
    return { ...fault, reason: withLimit(reason, this.settings.sandbox.limits), traceback };
  }

  async close(): Promise<SandboxReport> {
    const entrants = this.seats.map(({ entrant }) => entrant);
    await Promise.all(entrants.map((entrant) => entrant.close()));
    const used: Record<string, number> = {};
    for (const child of entrants.flatMap(({ children }) => children))
      for (const [limit, amount] of Object.entries(child.used)) used[limit] = Math.max(used[limit] ?? 0, amount);
    const logs = entrants.map((entrant) => this.conceal(entrant.children.map(({ log }) => log).join(""), entrant));
    return { used, printed: logs.join("") };
  }

  private conceal(text: string, { source: { folder }, shown }: Entrant): string {
    const { readable = [], hidden = [] } = this.settings.sandbox;
    return conceal(text, { folder, shown: [...shown, ...readable, process.execPath], hidden: [...hidden, homedir()] });
  }

  private async loadSeat({ team, entrant, lineup }: Seat): Promise<void> {
    const places = team.agents.map((agent) => team.places.indexOf(agent));
    const loaded = await entrant.load(team.size, places).catch((error) => {
      if (!(error instanceof MissingRuntime && this.job.isRated)) throw error;
      throw new SandboxError(`This machine lacks what an entrant had in its check. ${error.message}`);
    });
    const guards = new Map(loaded.map((each) => [each, guarded(each, team.spec, this.job.policySeed ?? 0)]));
    for (const [at, place] of places.entries()) lineup[place] = guards.get(loaded[at]) as PolicyDefinition;
  }
}

function faultInLoading(error: unknown, agent: number): Fault & { readonly stopsRun?: true } {
  if (error instanceof ModelError) return { kind: "error", agent, reason: error.message, stopsRun: true };
  if (!(error instanceof InputError)) throw error;
  let cause: unknown = error;
  for (; cause instanceof InputError; cause = cause.cause) if (cause instanceof SandboxError) throw cause;
  const { kind = "error", traceback } = cause instanceof ProcessError ? cause : {};
  return { kind, agent, reason: error.message, traceback };
}

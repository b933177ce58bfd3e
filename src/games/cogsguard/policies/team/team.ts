import type { PerAgent, Source } from "../../../../core/agent-inputs.js";
import { InputError } from "../../../../core/errors.js";
import type { Observations } from "../../../../core/game.js";
import type { PolicyNote } from "../../../../core/policy.js";
import { Random, Stream } from "../../../../core/random.js";
import { configOf, readAll } from "../../observation/view.js";
import { Parties } from "../common/parties.js";
import { PathFinder } from "../common/path-finder.js";
import type { Agent } from "./agent.js";
import { Navigator, type Tools, type Traveller } from "./navigator.js";

/** Remembers what some agents have seen in one episode, on the map and with the path finder of the built-in teams. */
export class Team {
  private readonly source: Source;
  private readonly tools: Tools;
  private agents: Navigator[] = [];
  private parties: Parties<Traveller> | undefined;

  /** `source` is a policy's setup or an env. */
  constructor(source: Source) {
    const config = configOf(source);
    if (source.shape.plainActions !== undefined) {
      throw new InputError('A Team must see every tick, and with the control "skills" it would not. Use decode.');
    }
    this.source = source;
    // Chance only undoes jams. A generator of its own leaves the policy's draws as they would be without a team.
    this.tools = { config, finder: new PathFinder(config), random: new Random().seed(0, Stream.Policy) };
  }

  /** The tick of the latest observations. */
  get tick(): number {
    return this.parties?.tick ?? 0;
  }

  /** Adds a tick's observations to the map, and gives the agents, which are the same objects at every tick. */
  observe(observations: PerAgent<Observations>, masks?: PerAgent<Uint8Array>): Agent[] {
    const seen = readAll(this.source, observations, masks);
    if (this.parties === undefined) {
      this.agents = seen.map((_, index) => new Navigator(index, this.tools));
      const walkers = this.agents.map(({ walker }) => walker);
      this.parties = new Parties(this.tools.config, walkers);
    } else if (seen.length !== this.agents.length) {
      throw new InputError(`This team has ${this.agents.length} agents, but got ${seen.length} observations.`);
    } else if (seen.length > 0 && seen[0].view.tick < this.agents[0].view.tick) {
      throw new InputError("These observations are earlier than the last ones. Make a new Team for each episode.");
    }
    const { agents, parties } = this;
    for (const { walker, index } of agents) walker.read(seen[index].dense);
    parties.update();
    for (const party of parties.all) {
      for (const agent of agents) {
        if (party.members.includes(agent.walker)) agent.update(seen[agent.index].view, party, parties.tick);
      }
    }
    return [...agents];
  }

  /** Each agent's gear, purpose and route at this tick, for a policy's `notes`. */
  notes(): PolicyNote[] {
    return this.agents.map((agent) => agent.note());
  }
}

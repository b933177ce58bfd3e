import type { Observations } from "../../../core/game.js";
import type { SkillSetup } from "../../../core/skills.js";
import type { CogsGuardConfig } from "../config/schema.js";
import { denseReader } from "../observation/decode.js";
import { readStock } from "../policies/common/cog.js";
import { CELL_STEP } from "../policies/common/local-grid.js";
import { Parties, type Party } from "../policies/common/parties.js";
import { PathFinder } from "../policies/common/path-finder.js";
import { ELEMENTS } from "../policies/common/rules.js";
import { Act, Kind } from "../vocabulary.js";
import { Frontier } from "./frontier.js";
import { countStockHearts } from "./hearts.js";
import { Member, type Team } from "./team.js";
import type { SkillTuning } from "./tuning.js";

type Setup = Pick<SkillSetup<CogsGuardConfig>, "config" | "agents" | "random">;

/** A team with a policy's own tuning and kind of member. */
export type TeamOf<Tuning extends SkillTuning, Agent extends Member> = Omit<Team, "tuning" | "members"> & {
  readonly tuning: Tuning;
  readonly members: readonly Agent[];
};

export function newTeam<Tuning extends SkillTuning, Agent extends Member>(
  { config, random }: Omit<Setup, "agents">,
  tuning: Tuning,
  finder: PathFinder,
  party: Party<Agent>,
): TeamOf<Tuning, Agent> {
  return {
    config,
    tuning,
    random,
    finder,
    tick: 0,
    map: party.map,
    members: party.members,
    frontier: new Frontier(party.map),
    stock: ELEMENTS.map(() => 0),
    launches: new Map(),
    stockHearts: config.stock.heart,
    isExplored: false,
    exploresAt: 0,
    mostHeld: 0,
  };
}

function takeStock(team: Team): void {
  const { members, map } = team;
  readStock(members[0].view, team.stock);
  // New territory brings new ground within reach.
  if (map.depots.length > team.mostHeld) team.isExplored = false;
  team.mostHeld = Math.max(team.mostHeld, map.depots.length);
  for (const member of members) {
    const hasFailed = member.lastAction === Act.Noop && member.order <= Act.East;
    const bumped = hasFailed ? map.at(member.cell + CELL_STEP[member.order]) : undefined;
    countStockHearts(team, member, bumped?.kind === Kind.Chest);
  }
}

/** Keeps what the agents of one policy know: a team for each party of them that shares a map. */
export class Teams<Tuning extends SkillTuning, Agent extends Member = Member> {
  private readonly toDense: ReturnType<typeof denseReader>;
  private readonly parties: Parties<Agent>;
  private readonly finder: PathFinder;
  private readonly teams = new WeakMap<Party<Agent>, TeamOf<Tuning, Agent>>();

  constructor(
    private readonly setup: Setup,
    private readonly tuning: Tuning,
    readonly members: readonly Agent[] = setup.agents.map(() => new Member() as Agent),
  ) {
    this.toDense = denseReader(setup.config);
    this.parties = new Parties(setup.config, this.members);
    this.finder = new PathFinder(setup.config);
  }

  /** Takes in a tick, and gives the teams as they then are. */
  observe(observations: readonly Observations[]): TeamOf<Tuning, Agent>[] {
    const { members, parties } = this;
    for (let slot = 0; slot < members.length; slot++) members[slot].read(this.toDense(observations[slot], slot));
    parties.update();
    return parties.all.map((party) => {
      const team = this.teams.get(party) ?? this.found(party);
      team.tick = parties.tick;
      if (team.launches.size > 0) team.launches.clear();
      takeStock(team);
      return team;
    });
  }

  private found(party: Party<Agent>): TeamOf<Tuning, Agent> {
    const team = newTeam(this.setup, this.tuning, this.finder, party);
    this.teams.set(party, team);
    return team;
  }
}

/** The member's action toward its intent. */
export function carryOn(team: Team, member: Member): Act {
  if (member.energy < team.config.agent.moveEnergy || member.intent.mustWait()) return Act.Noop;
  return member.step(team.map, team.finder, team.random);
}

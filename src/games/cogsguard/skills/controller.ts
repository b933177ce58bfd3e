import type { Action, Observations } from "../../../core/game.js";
import type { Place, PolicyNote } from "../../../core/policy.js";
import type { SkillController, SkillSetup } from "../../../core/skills.js";
import type { CogsGuardConfig } from "../config/schema.js";
import { columnOf, LocalGrid, rowOf, shifted } from "../policies/common/local-grid.js";
import { Act } from "../vocabulary.js";
import { Features } from "./features.js";
import { OUT_OF_REACH, SKILLS } from "./list.js";
import { noteOn } from "./notes.js";
import { isInDanger } from "./safety.js";
import { Activity, type Member, NO_INTENT, type Team } from "./team.js";
import { carryOn, Teams } from "./teams.js";
import { senseClips } from "./tracing.js";
import { SKILL_TUNING, type SkillTuning } from "./tuning.js";

/** A skill that found no way is masked for this many ticks, since only a search could tell sooner that there is one. */
const RETRY_TICKS = 10;
/** An agent in danger that does not retreat is asked again this often. */
const DANGER_TICKS = 3;

/** One agent's place in its skill. */
class Progress {
  team: Team | undefined;
  hasChoice = true;
  skill = 0;
  startedAt = 0;
  /** By skill: the steps to it at the latest choice, and the tick until which it is masked. */
  readonly reaches = new Float64Array(SKILLS.length);
  readonly retriesAt = new Int32Array(SKILLS.length);
}

/** A skill that has been chosen, and how far it would lead. */
interface Request {
  readonly slot: number;
  readonly id: number;
  readonly place: Place | undefined;
  readonly reach: number;
}

/** A place beyond the frame is taken for its edge, which no map reaches. */
function cellAt({ cell }: Member, [east, south]: Place): number {
  const inFrame = (line: number): number => Math.min(LocalGrid.Side - 1, Math.max(0, line));
  return shifted(0, inFrame(rowOf(cell) + south), inFrame(columnOf(cell) + east));
}

export class CogsGuardSkills implements SkillController {
  private readonly teams: Teams<SkillTuning>;
  private readonly progress: readonly Progress[];
  private readonly features = new Features();
  private readonly actions: Int32Array;
  private readonly requests: Request[] = [];

  constructor(setup: SkillSetup<CogsGuardConfig>) {
    this.teams = new Teams(setup, SKILL_TUNING);
    this.progress = setup.agents.map(() => new Progress());
    this.actions = new Int32Array(setup.agents.length);
  }

  observe(observations: readonly Observations[]): void {
    const { members } = this.teams;
    for (const team of this.teams.observe(observations)) {
      for (const member of team.members) this.review(team, member, this.progress[members.indexOf(member)]);
    }
    for (let slot = 0; slot < members.length; slot++) if (this.progress[slot].hasChoice) this.survey(slot);
  }

  hasChoice(slot: number): boolean {
    return this.progress[slot].hasChoice;
  }

  writeMask(slot: number, masks: Uint8Array, at: number): void {
    const { hasChoice, reaches } = this.progress[slot];
    for (let id = 0; id < SKILLS.length; id++)
      masks[at + id] = +(id === 0 || (hasChoice && reaches[id] < OUT_OF_REACH));
  }

  writeFeatures(slot: number, rows: Float32Array, at: number): void {
    const { hasChoice, reaches, skill } = this.progress[slot];
    if (!hasChoice) this.survey(slot);
    this.features.write(this.teamOf(slot), this.teams.members[slot], reaches, skill, rows, at);
  }

  /** The skill begins in `act`, once all have chosen. */
  start(slot: number, skill: Action): void {
    const { hasChoice, reaches } = this.progress[slot];
    const id = typeof skill === "number" ? skill : skill.action;
    if (id === 0 && !hasChoice) return;
    const place = typeof skill === "number" ? undefined : (skill.target as Place | undefined);
    // An aimed skill begins last: it gets its target whoever else wants it, and may help one that has just begun.
    const reach = place !== undefined ? OUT_OF_REACH : hasChoice ? reaches[id] : 0;
    this.requests.push({ slot, id, place, reach });
  }

  act(): Int32Array {
    const { requests } = this;
    const { members } = this.teams;
    // The nearest go first, so that they get what several have chosen.
    requests.sort((one, other) => one.reach - other.reach || one.slot - other.slot);
    let isFirst = true;
    for (const request of requests.splice(0)) if (this.begin(request, isFirst)) isFirst = false;
    for (let slot = 0; slot < members.length; slot++) {
      members[slot].order = this.progress[slot].hasChoice ? Act.Noop : carryOn(this.teamOf(slot), members[slot]);
      this.actions[slot] = members[slot].order;
    }
    return this.actions;
  }

  notes(): PolicyNote[] {
    return this.teams.members.map((member, slot) => ({
      ...noteOn(member),
      text: SKILLS[this.progress[slot].skill].name,
    }));
  }

  /** Whether it could begin. Unless it is the first of its tick, a teammate may just have taken its place. */
  private begin({ slot, id, place }: Request, isFirst: boolean): boolean {
    const progress = this.progress[slot];
    const [team, member] = [this.teamOf(slot), this.teams.members[slot]];
    const { route, intent: earlier } = member;
    member.intent = NO_INTENT;
    member.role = member.gear;
    progress.hasChoice = false;
    const intent = SKILLS[id].plan(team, member, place && cellAt(member, place));
    if (intent === undefined && !isFirst && earlier.activity === Activity.Explore) {
      // News of a junction stops every explorer, and those who do not get it need no new goal.
      member.intent = earlier;
    } else {
      member.intent = intent ?? NO_INTENT;
      progress.skill = id;
      progress.startedAt = team.tick;
    }
    if (intent !== undefined) return true;
    member.role = member.gear;
    // It keeps walking for this tick, but bumps nothing.
    member.route = route.length > 1 ? route : [];
    if (place === undefined && isFirst) progress.retriesAt[id] = team.tick + RETRY_TICKS;
    return false;
  }

  private teamOf(slot: number): Team {
    const { team } = this.progress[slot];
    if (team === undefined) throw new Error("The skills have had no observation yet.");
    return team;
  }

  /** An intent that has ended stays until the next starts, so that teammates who choose first respect its claim. */
  private review(team: Team, member: Member, progress: Progress): void {
    progress.team = team;
    senseClips(team, member);
    const { intent } = member;
    const mayFlee = intent.activity !== Activity.Retreat && team.tick >= progress.startedAt + DANGER_TICKS;
    progress.hasChoice ||=
      team.tick >= intent.expires ||
      member.gear !== member.before.gear ||
      intent.isDone() ||
      (mayFlee && isInDanger(team, member));
    if (!progress.hasChoice) return;
    member.role = member.gear;
    // What it was to mine is now cargo, and must not count twice.
    if (intent.activity === Activity.Mine) member.intent = NO_INTENT;
  }

  private survey(slot: number): void {
    const { reaches, retriesAt } = this.progress[slot];
    const [team, member] = [this.teamOf(slot), this.teams.members[slot]];
    for (let id = 0; id < SKILLS.length; id++) {
      reaches[id] = team.tick < retriesAt[id] ? OUT_OF_REACH : SKILLS[id].reach(team, member);
    }
  }
}

import type { Action } from "../../../core/game.js";
import type { PolicyNote } from "../../../core/policy.js";
import type { SkillController, SkillSetup, Skills } from "../../../core/skills.js";
import type { EmpireConfig } from "../config/schema.js";
import { boardFor } from "../map/board.js";
import { checkParts } from "../rules/targets.js";
import { NONE } from "../state/fields.js";
import { worldOf } from "../state/world.js";
import { Act } from "../vocabulary.js";
import { CANCEL, CATALOGUE, MEMBERS, WAIT } from "./catalogue.js";
import { CUES, writeCues } from "./cues.js";
import { FeatureWriter, INPUTS } from "./features.js";
import { SeatSkills } from "./seat-skills.js";

const NAMES = CATALOGUE.map(({ name }) => name);

/** Each agent plays its own seat, for itself. */
class EmpireSkills implements SkillController {
  private readonly seats: readonly SeatSkills[];
  private readonly actions: Action[];
  private readonly features = new FeatureWriter();

  constructor({ state, agents }: SkillSetup<EmpireConfig>) {
    const world = worldOf(state);
    this.seats = agents.map((agent) => new SeatSkills({ world, seat: world.seats[world.rules.agentSeats[agent]] }));
    this.actions = agents.map(() => Act.Idle);
  }

  observe(): void {
    for (let slot = 0; slot < this.seats.length; slot++) this.seats[slot].observe();
  }

  hasChoice(slot: number): boolean {
    return this.seats[slot].asked !== NONE;
  }

  writeMask(slot: number, masks: Uint8Array, at: number): void {
    const { asked, offered, canCancel } = this.seats[slot];
    masks.fill(0, at, at + NAMES.length);
    masks[at + WAIT] = 1;
    if (asked === NONE) return;
    masks[at + CANCEL] = Number(canCancel);
    const members = MEMBERS[asked];
    for (let place = 0; place < members.length; place++) masks[at + members[place]] = (offered >> place) & 1;
  }

  writeFeatures(slot: number, rows: Float32Array, at: number): void {
    this.features.write(this.seats[slot], rows, at);
    writeCues(this.seats[slot], rows, at + INPUTS.length);
  }

  start(slot: number, skill: Action): void {
    const seat = this.seats[slot];
    if (typeof skill === "number") {
      seat.start(skill, NONE, NONE, undefined);
      return;
    }
    const hex = skill.tile as readonly number[] | undefined;
    const tile = hex === undefined ? NONE : seat.realm.world.board.tileAt(hex[0], hex[1]);
    seat.start(
      skill.action,
      tile,
      (skill.settlement as number | undefined) ?? NONE,
      skill.units as number[] | undefined,
    );
  }

  act(): readonly Action[] {
    for (let slot = 0; slot < this.seats.length; slot++) this.actions[slot] = this.seats[slot].act();
    return this.actions;
  }

  notes(): PolicyNote[] {
    return this.seats.map((seat) => seat.note());
  }
}

export const SKILLS: Skills<EmpireConfig> = {
  names: NAMES,
  about: CATALOGUE.map(({ about }) => about),
  features: { inputs: INPUTS, cues: CUES },
  readsState: true,
  checkTarget: (skill, { size }) => checkParts(boardFor(size), skill, CATALOGUE[skill.action].keys, "Skill", NAMES),
  create: (setup) => new EmpireSkills(setup),
};

import type { Realm } from "../../../../src/games/empire/skills/command.js";
import type { Unit } from "../../../../src/games/empire/state/unit.js";
import type { UnitKind } from "../../../../src/games/empire/vocabulary.js";
import { soldiersOf } from "./army-orders.js";

/** A group of soldiers that a person has picked up, and those of them that the next order is for. */
export class PickedSoldiers {
  private readonly realm: Realm;
  private groupIds: readonly number[] = [];
  private chosenIds: readonly number[] = [];

  constructor(realm: Realm) {
    this.realm = realm;
  }

  /** Those to go first come first: the ones in the field before a garrison, and the fit before the wounded. */
  get group(): Unit[] {
    const { settled } = this.realm.world;
    const fitness = ({ health, fullHealth }: Unit): number => health / fullHealth;
    return soldiersOf(this.realm, this.groupIds).sort(
      (a, b) => settled[a.tile] - settled[b.tile] || fitness(b) - fitness(a),
    );
  }

  get chosen(): Unit[] {
    return soldiersOf(this.realm, this.chosenIds);
  }

  /** The chosen as an aim takes them: undefined, which is the whole army, for none or all. */
  get units(): number[] | undefined {
    const ids = this.chosen.map(({ id }) => id);
    return ids.length === 0 || ids.length === this.realm.seat.army ? undefined : ids;
  }

  hold(group: readonly Unit[]): void {
    this.groupIds = group.map(({ id }) => id);
    this.chosenIds = this.groupIds;
  }

  holdsExactly(group: readonly Unit[]): boolean {
    const { chosen } = this;
    return group.length > 0 && group.length === chosen.length && group.every((unit) => chosen.includes(unit));
  }

  /** How many of a kind are chosen, and how many the group has. */
  countOf(kind: UnitKind): { chosen: number; most: number } {
    return { chosen: ofKind(this.chosen, kind).length, most: ofKind(this.group, kind).length };
  }

  /** Chooses one more or one fewer of a kind. At least one soldier stays chosen. */
  change(kind: UnitKind, by: 1 | -1): void {
    const alike = ofKind(this.group, kind).slice(0, Math.max(0, this.countOf(kind).chosen + by));
    this.choose([...this.chosen.filter((unit) => unit.kind !== kind), ...alike]);
  }

  chooseOne(): void {
    const { chosen } = this;
    this.choose(this.group.filter((unit) => chosen.includes(unit)).slice(0, 1));
  }

  /** Half of the chosen, rounded up, in the same mix of kinds. */
  halve(): void {
    const { chosen } = this;
    const ordered = this.group.filter((unit) => chosen.includes(unit));
    const share = (unit: Unit): number => {
      const alike = ofKind(ordered, unit.kind);
      return alike.indexOf(unit) / alike.length;
    };
    this.choose([...ordered].sort((a, b) => share(a) - share(b)).slice(0, Math.ceil(chosen.length / 2)));
  }

  private choose(soldiers: readonly Unit[]): void {
    if (soldiers.length > 0) this.chosenIds = soldiers.map(({ id }) => id);
  }
}

export function ofKind(soldiers: readonly Unit[], wanted: UnitKind): Unit[] {
  return soldiers.filter(({ kind }) => kind === wanted);
}

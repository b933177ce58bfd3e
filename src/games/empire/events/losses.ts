import type { GameEvent } from "../../../core/events.js";
import { groupBy } from "../../../core/lists.js";
import type { Place } from "../../../core/policy-note.js";
import { NONE } from "../state/fields.js";
import type { Fall, Loss, WarRecord } from "../state/war-record.js";
import type { World } from "../state/world.js";
import { agentsIn } from "./audience.js";
import { whereabouts } from "./battles.js";
import { nameOf, settlementName, unitsText } from "./words.js";

export const DESERTION = "to desertion, with no gold for upkeep";

/** Units of one seat that were lost on one tile, in the same way. */
export interface LossEvent extends GameEvent {
  readonly kind: "loss" | "desertion";
  readonly tile: Place;
  readonly seat: number;
  readonly count: number;
}

export interface FallEvent extends GameEvent {
  readonly kind: "fall";
  readonly tile: Place;
  readonly seat: number;
  readonly by: number;
  readonly isCapital: boolean;
}

export function isLoss(event: GameEvent): event is LossEvent {
  return event.kind === "loss" || event.kind === "desertion";
}

export function isFall(event: GameEvent): event is FallEvent {
  return event.kind === "fall";
}

function lossEvent(world: World, { falls }: WarRecord, alike: readonly Loss[]): LossEvent {
  const [{ seat, tile, fate, by }] = alike;
  const isRuin = falls.some((fall) => fall.tile === tile);
  const place = isRuin ? `at ${settlementName(world, tile)}` : whereabouts(world, tile);
  const causes = {
    killed: () => `to ${nameOf({ index: by })} ${place}`,
    deserted: () => DESERTION,
    disbanded: () => `${place}, with no capital left`,
  };
  return {
    kind: fate === "deserted" ? "desertion" : "loss",
    text: `${nameOf({ index: seat })} loses ${unitsText(alike)} ${causes[fate]()}`,
    tile: world.board.hexOf(tile),
    badFor: agentsIn(world, seat),
    goodFor: by === NONE ? [] : agentsIn(world, by),
    alarms: agentsIn(world, seat),
    minor: true,
    seat,
    count: alike.length,
  };
}

function fallEvent(world: World, { seat, tile, isCapital, by }: Fall): FallEvent {
  const [loser, taker] = [seat, by].map((index) => nameOf({ index }));
  const name = settlementName(world, tile);
  return {
    kind: "fall",
    text: isCapital ? `${name} falls to ${taker}, and ${loser} is out` : `${loser}'s ${name} falls to ${taker}`,
    tile: world.board.hexOf(tile),
    badFor: agentsIn(world, seat),
    goodFor: agentsIn(world, by),
    alarms: agentsIn(world, seat, by),
    seat,
    by,
    isCapital,
  };
}

/** Every unit and every settlement that was lost in a turn. */
export function lossesIn(world: World, record: WarRecord): GameEvent[] {
  const groups = groupBy(record.losses, ({ seat, tile, fate, by }) => [seat, tile, fate, by].join());
  return [
    ...[...groups.values()].map((alike) => lossEvent(world, record, alike)),
    ...record.falls.map((fall) => fallEvent(world, fall)),
  ];
}

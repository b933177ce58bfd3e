// What a valid action does with the parts of its aim that were left out.
import { NONE, Stock } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import type { Settlement } from "../state/settlement.js";
import type { World } from "../state/world.js";
import { Act, Building, isMilitary, only, UnitKind } from "../vocabulary.js";
import type { Aim } from "./aim.js";
import { Reason } from "./reasons.js";
import { defaultSoldier, whyNotBuild, whyNotIn } from "./validity.js";

/** The settlement that was aimed at, or else the oldest that can do the action. */
export function settlementFor(world: World, seat: Seat, action: Act, aim: Readonly<Aim>): Settlement {
  let slot = 0;
  while (whyNotIn(world, seat, seat.settlements[slot], action, aim) !== Reason.None) slot++;
  return seat.settlements[slot];
}

/** The `UnitKind`, `Building`, tech or `Stock` that an action is about, or NONE. */
export function choiceFor(world: World, seat: Seat, action: Act, aim: Readonly<Aim>): number {
  if (action === Act.SpawnSettler) return UnitKind.Settler;
  if (action === Act.SpawnWorker) return UnitKind.Worker;
  if (action === Act.BuildGranary) return Building.Granary;
  if (action === Act.BuildBarracks) return Building.Barracks;
  if (aim.choice !== NONE) return aim.choice;
  if (action === Act.SpawnSoldier) return defaultSoldier(world, seat);
  if (action === Act.BuildCivic) return firstCivicBuilding(world, seat, settlementFor(world, seat, action, aim));
  if (action === Act.ResearchNextTech) return seat.nextTech;
  return action === Act.CollectResources ? scarcestStock(seat) : NONE;
}

function firstCivicBuilding({ config }: World, seat: Seat, settlement: Settlement): Building {
  let building = Building.Marketplace;
  while (whyNotBuild(config, seat, settlement, only(building)) !== Reason.None) building++;
  return building;
}

function scarcestStock(seat: Seat): Stock {
  const scarcer = seat.stone < seat.wood ? Stock.Stone : Stock.Wood;
  return seat.gold < seat.stock(scarcer) ? Stock.Gold : scarcer;
}

/** The settlement nearest to a rival's soldier if that is near enough for alarm, and otherwise the capital. */
export function mostExposed({ seats, config }: World, seat: Seat): Settlement {
  let exposed = 0;
  let least = config.combat.alarmDistance;
  let found = false;
  for (let index = 0; index < seats.length; index++) {
    if (index === seat.index) continue;
    for (let slot = 0; slot < seats[index].unitCount; slot++) {
      const { tile, kind } = seats[index].units[slot];
      const distance = seat.homeDistances[tile];
      if (distance > least || !isMilitary(kind)) continue;
      if (found && distance === least && seat.homes[tile] > exposed) continue;
      exposed = seat.homes[tile];
      least = distance;
      found = true;
    }
  }
  return seat.settlements[exposed];
}

// A shortcut past `whyNot` for actions with default aims, which agents, CPUs and the tick ask about in every tick.
// It finds them all at once, and keeps them until the seat or the land changes. `violationsIn` holds it to `whyNot`.

import { type Aim, DEFAULT_AIM } from "../rules/aim.js";
import { Reason } from "../rules/reasons.js";
import { researchPrice } from "../rules/research.js";
import { claimPrice } from "../rules/territory.js";
import { isShortOfArchers, isValid, whyNotOnceReady } from "../rules/validity.js";
import { Act, type ActSet, Building, CIVIC_BUILDINGS, Stage, UnitKind } from "../vocabulary.js";
import { NONE, Result } from "./fields.js";
import { Purchase } from "./prices.js";
import type { Seat } from "./seat.js";
import type { World } from "./world.js";

const UPGRADES = ((1 << Stage.Empire) - 1) << Purchase.Upgrades;
const ORDERS = (1 << Act.MoveUnitsAggressive) | (1 << Act.MoveUnitsDefensive);

/** Each term is 1 or 0, since branches on them would be mispredicted. */
function findValid(world: World, seat: Seat): ActSet {
  const { config } = world;
  const { army, unitCounts, nextTech } = seat;
  const open = seat.prospects & world.rules.prices.metBy(seat);
  const units = open >> Purchase.Units;
  const soldier = (units >> UnitKind.Warrior) | ((units >> UnitKind.Archer) & +isShortOfArchers(seat));
  const settler =
    (units >> UnitKind.Settler) &
    +(unitCounts.settlers < config.civilians.settlers) &
    +(seat.settlementCount < config.settlements.most);
  const research =
    +(seat.researching === NONE) & +(nextTech !== NONE && seat.gold >= researchPrice(world, seat, nextTech));
  return (
    (1 << Act.Idle) |
    ((+(seat.production >= claimPrice(world, seat)) & +(seat.frontier.size > 0)) << Act.ExpandTerritory) |
    (+(settler === 1 && whyNotOnceReady(world, seat, Act.SpawnSettler, DEFAULT_AIM) === Reason.None) <<
      Act.SpawnSettler) |
    ((soldier & +(army < config.army.most)) << Act.SpawnSoldier) |
    (((units >> UnitKind.Worker) & +(unitCounts.workers < config.civilians.workers)) << Act.SpawnWorker) |
    (+((open & UPGRADES) !== 0) << Act.UpgradeSettlement) |
    (research << Act.ResearchNextTech) |
    (+(army > 0) * ORDERS) |
    (+(seat.food >= config.economy.collectFood) << Act.CollectResources) |
    (((open >> Building.Granary) & 1) << Act.BuildGranary) |
    (((open >> Building.Barracks) & 1) << Act.BuildBarracks) |
    (+((open & CIVIC_BUILDINGS) !== 0) << Act.BuildCivic)
  );
}

/** The actions that are valid with their default aims, or will be once they have cooled down. */
export function validOnceReady(world: World, seat: Seat): ActSet {
  if (seat.result !== Result.Undecided) return 1 << Act.Idle;
  if (seat.validActions === NONE) seat.validActions = findValid(world, seat);
  return seat.validActions;
}

/** The same as `isValid` with the default aim. */
export function isValidByDefault(world: World, seat: Seat, action: Act): boolean {
  return ((validOnceReady(world, seat) >> action) & +(world.tick >= seat.readyAt(action))) === 1;
}

/** The same as `isValid`. */
export function isValidMove(world: World, seat: Seat, action: Act, aim: Readonly<Aim>): boolean {
  return aim.isDefault ? isValidByDefault(world, seat, action) : isValid(world, seat, action, aim);
}

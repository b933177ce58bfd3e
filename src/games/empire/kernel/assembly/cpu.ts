// As `policies/cpu.ts` and `policies/victim.ts`. Each step of thought returns its action, or `Act.Idle` for none.
import { Temper } from "../../policies/cpu";
import { Result } from "../../state/fields";
import { Purchase } from "../../state/prices";
import { Act, Stage } from "../../vocabulary";
import { Character, Setting } from "../layout";
import { nearestSettlementOf, remotenessOf } from "./military";
import type { Seat } from "./seat";
import { distance, isOpenTech, NONE, PERCENT, rankOf, seatCount, setting } from "./tables";
import { hasTiles, Tiles } from "./tile-sets";
import { needOf, researchPrice, STOCK_COUNT, validActionsOf } from "./validity";
import type { World } from "./world";
import { mayRise } from "./yields";

function trait(seat: Seat, name: i32): i32 {
  return setting(Setting.Characters + seat.index * 16 + name);
}

function has(valid: i32, action: i32): bool {
  return ((valid >> action) & 1) === 1;
}

function isScholar(seat: Seat): bool {
  return seat.memory.temper === Temper.Scholar;
}

function warTickOf(seat: Seat): i32 {
  return trait(seat, Character.WarTick) + i32(isScholar(seat)) * setting(Setting.ScholarDelay);
}

function fullArmyOf(seat: Seat): i32 {
  return min(trait(seat, Character.FullArmy), setting(Setting.MostArmy));
}

function victimOf(world: World, seat: Seat): Seat {
  const home = seat.capital.tile;
  let victim = seat;
  let least = u64.MAX_VALUE;
  for (let index = 0; index < seatCount(); index++) {
    const rival = world.seat(index);
    if (index === seat.index || !rival.alive) continue;
    const byWeakness = trait(seat, Character.Focused) * ((distance(home, rival.capital.tile) << 24) + rival.strength);
    const order =
      (u64(byWeakness) << 16) + u64((remotenessOf(seat, home, rival) & ~255) + rankOf(seat.index, rival.capital.tile));
    if (order >= least) continue;
    victim = rival;
    least = order;
  }
  return victim;
}

function isReadyForWar(world: World, seat: Seat): bool {
  if (world.tick < warTickOf(seat) || seat.army < setting(Setting.AttackArmy)) return false;
  if (!isScholar(seat) && seat.army >= fullArmyOf(seat)) return true;
  return PERCENT * seat.strength >= trait(seat, Character.Odds) * victimOf(world, seat).strength;
}

function commands(world: World, seat: Seat, valid: i32): i32 {
  const memory = seat.memory;
  const sinceOrder = world.tick - memory.lastOrderAt;
  if (i32(seat.army === 0) | i32(sinceOrder < setting(Setting.OrderGap))) return Act.Idle;
  if (memory.attacking === 0) {
    if (seat.intruders > 0 && has(valid, Act.MoveUnitsDefensive)) return Act.MoveUnitsDefensive;
    if (!isReadyForWar(world, seat)) return Act.Idle;
  } else if (seat.army < setting(Setting.RetreatArmy)) {
    if (!has(valid, Act.MoveUnitsDefensive)) return Act.Idle;
    memory.attacking = 0;
    return Act.MoveUnitsDefensive;
  } else if (sinceOrder < setting(Setting.RenewalGap)) return Act.Idle;
  if (!has(valid, Act.MoveUnitsAggressive)) return Act.Idle;
  const victim = victimOf(world, seat);
  if (memory.temper === Temper.Warlord) seat.aimedTile = victim.capital.tile;
  else if (trait(seat, Character.Focused)) seat.aimedTile = nearestSettlementOf(seat, victim);
  memory.attacking = 1;
  return Act.MoveUnitsAggressive;
}

function isSolvent(seat: Seat): i32 {
  const share = setting(select(Setting.ScholarUpkeepPercent, Setting.UpkeepPercent, isScholar(seat)));
  return (
    i32(seat.state.gold >= setting(Setting.RichGold)) |
    i32(PERCENT * seat.upkeepOf(seat.army + 1) <= share * seat.state.lastGoldRate)
  );
}

function defends(seat: Seat, valid: i32): i32 {
  const canPay = i32(seat.state.gold >= setting(Setting.EmergencyGold)) | isSolvent(seat);
  return (i32(seat.intruders > 0) & canPay & (valid >> Act.SpawnSoldier)) * Act.SpawnSoldier;
}

function studies(seat: Seat): i32 {
  if (seat.memory.temper !== Temper.Warlord) return Act.ResearchNextTech;
  for (let techs = setting(Setting.MilitaryTechs); techs !== 0 && seat.aimedTech === NONE; techs &= techs - 1) {
    if (isOpenTech(ctz(techs), seat.state.techs) && seat.state.gold >= researchPrice(seat, ctz(techs)))
      seat.aimedTech = ctz(techs);
  }
  return Act.ResearchNextTech;
}

function develops(seat: Seat, valid: i32): i32 {
  if (i32(seat.state.lastScienceRate > 0) & (valid >> Act.ResearchNextTech)) return studies(seat);
  const wantsWorker = seat.workers < min(trait(seat, Character.Workers), seat.state.settlementCount);
  // From the least wanted to the most.
  let action = select(Act.BuildCivic, Act.Idle, has(valid, Act.BuildCivic));
  action = select(Act.BuildBarracks, action, has(valid, Act.BuildBarracks));
  action = select(Act.SpawnSettler, action, has(valid, Act.SpawnSettler));
  action = select(Act.SpawnWorker, action, i32(wantsWorker) & (valid >> Act.SpawnWorker));
  action = select(Act.BuildGranary, action, has(valid, Act.BuildGranary));
  return select(Act.UpgradeSettlement, action, has(valid, Act.UpgradeSettlement));
}

function wantsSettler(world: World, seat: Seat): bool {
  if (seat.state.settlementCount > 1 || seat.settlers > 0) return false;
  if (setting(Setting.MostSettlements) === 1 || setting(Setting.MostSettlers) === 0) return false;
  return seat.capital.population > setting(Setting.SettlerPopulationAbove) && hasTiles(world, seat, Tiles.Sites);
}

function isSaving(world: World, seat: Seat): i32 {
  const stage = seat.capital.stage;
  const aspires = i32(stage < select(Stage.Empire, Stage.City, isScholar(seat))) & mayRise(seat.capital);
  return (aspires & i32(seat.tiles >= needOf(STOCK_COUNT, Purchase.Upgrades + stage))) | i32(wantsSettler(world, seat));
}

function wantedArmy(world: World, seat: Seat, rivalArmy: i32): i32 {
  const guard = i32(world.tick >= setting(Setting.GuardTick)) * setting(Setting.GuardArmy);
  const matched = min(fullArmyOf(seat), max(guard, (trait(seat, Character.Match) * rivalArmy) / PERCENT));
  return select(fullArmyOf(seat), matched, world.tick >= warTickOf(seat) - setting(Setting.MusterTicks));
}

function spends(world: World, seat: Seat, valid: i32): i32 {
  const state = seat.state;
  const isFree = 1 - isSaving(world, seat);
  let rivalArmy = 0;
  for (let index = 0; index < seatCount(); index++)
    rivalArmy = max(rivalArmy, i32(index !== seat.index) * world.seat(index).army);
  const recruits = i32(seat.army < wantedArmy(world, seat, rivalArmy)) & (isFree | i32(2 * seat.army < rivalArmy));
  const claims = isFree & i32(world.tick - seat.memory.lastClaimAt >= trait(seat, Character.ClaimGap));
  const isShort = min(min(state.wood, state.stone), state.gold) < setting(Setting.Shortage);
  const collects = i32(isShort) & i32(state.food >= setting(Setting.SpareFood));
  // From the least wanted to the most.
  let action = select(Act.CollectResources, Act.Idle, collects & (valid >> Act.CollectResources));
  action = select(Act.ExpandTerritory, action, claims & (valid >> Act.ExpandTerritory));
  action = select(Act.SpawnSoldier, action, recruits & isSolvent(seat) & (valid >> Act.SpawnSoldier));
  seat.memory.lastClaimAt = select(world.tick, seat.memory.lastClaimAt, action === Act.ExpandTerritory);
  return action;
}

/** Returns the action of a CPU's seat in this tick, and leaves its aim in the seat. @noinline */
export function decide(world: World, seat: Seat): i32 {
  const memory = seat.memory;
  if (world.tick < memory.pausedUntil || seat.state.result !== Result.Undecided) return Act.Idle;
  if (memory.random.below(PERCENT) < trait(seat, Character.Skip)) return Act.Idle;
  const valid = validActionsOf(world, seat);
  let action = commands(world, seat, valid);
  if (action !== Act.Idle) memory.lastOrderAt = world.tick;
  else action = defends(seat, valid);
  if (action === Act.Idle) action = develops(seat, valid);
  if (action === Act.Idle) action = spends(world, seat, valid);
  memory.pausedUntil = select(memory.pausedUntil, world.tick + trait(seat, Character.Pause), action === Act.Idle);
  return action;
}

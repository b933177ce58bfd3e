// What each seat did, in words: its action, the target that the rules took, and why it was refused if it was.
import type { Action } from "../../../src/core/game.js";
import { counted } from "../../../src/core/words.js";
import { createCpu } from "../../../src/games/empire/policies/create-cpu.js";
import type { Aim } from "../../../src/games/empire/rules/aim.js";
import { choiceFor, mostExposed, settlementFor } from "../../../src/games/empire/rules/defaults.js";
import { REASON_TEXTS, Reason } from "../../../src/games/empire/rules/reasons.js";
import { readAim } from "../../../src/games/empire/rules/targets.js";
import { TECH_NAMES } from "../../../src/games/empire/rules/techs.js";
import { bestClaim, bestSite } from "../../../src/games/empire/rules/territory.js";
import { Move } from "../../../src/games/empire/rules/tick.js";
import { whyNot } from "../../../src/games/empire/rules/validity.js";
import { NONE, STOCK_NAMES, Tally } from "../../../src/games/empire/state/fields.js";
import type { Seat } from "../../../src/games/empire/state/seat.js";
import { World } from "../../../src/games/empire/state/world.js";
import { ACTION_NAMES, Act, BUILDING_NAMES, UNIT_NAMES } from "../../../src/games/empire/vocabulary.js";
import type { Env } from "../../../src/runtime/env.js";
import type { Timeline } from "../../session/timeline.js";
import { settlementName, settlementsOf, worldOf } from "./world.js";

export interface SeatAction {
  /** The tick that it led to. */
  readonly tick: number;
  /** As policies know it, such as `spawn_soldier`. */
  readonly name: string;
  /** Empty if it has none. */
  readonly target: string;
  readonly refusal: string | undefined;
}

/** How far back a seat's last action is looked for. */
export const RECENT_TICKS = 30;

const NAMES: readonly string[] = ACTION_NAMES;

const CHOICE_NAMES: Partial<Record<Act, readonly string[]>> = {
  [Act.SpawnSoldier]: UNIT_NAMES,
  [Act.ResearchNextTech]: TECH_NAMES,
  [Act.CollectResources]: STOCK_NAMES,
  [Act.BuildCivic]: BUILDING_NAMES,
};

const IN_A_SETTLEMENT = [
  Act.SpawnSettler,
  Act.SpawnSoldier,
  Act.SpawnWorker,
  Act.UpgradeSettlement,
  Act.BuildGranary,
  Act.BuildBarracks,
  Act.BuildCivic,
];

/** Fills in what the rules choose for the parts that a valid action leaves out. */
function fillDefaults(world: World, seat: Seat, action: Act, aim: Aim): void {
  const choice = choiceFor(world, seat, action, aim);
  if (IN_A_SETTLEMENT.includes(action)) aim.settlement = settlementFor(world, seat, action, aim).id;
  aim.choice = choice;
  if (aim.tile !== NONE) return;
  if (action === Act.ExpandTerritory) aim.tile = bestClaim(world, seat);
  if (action === Act.SpawnSettler) aim.tile = bestSite(world, seat);
  if (action === Act.MoveUnitsDefensive && aim.settlement === NONE) aim.settlement = mostExposed(world, seat).id;
}

function targetText(world: World, seat: Seat, { action, aim }: Move): string {
  const isMove = action === Act.MoveUnitsAggressive || action === Act.MoveUnitsDefensive;
  const home = settlementsOf(seat).find(({ id }) => id === aim.settlement);
  const place = home === undefined ? `settlement ${aim.settlement}` : settlementName(world, home.tile);
  const parts = [
    CHOICE_NAMES[action]?.[aim.choice],
    isMove && (aim.units === undefined ? "the whole army" : counted(aim.units.length, "soldier")),
    aim.settlement !== NONE && `${isMove ? "to" : "in"} ${place}`,
    aim.tile !== NONE && `${isMove ? "to" : "at"} [${world.board.hexOf(aim.tile).join(", ")}]`,
    action === Act.MoveUnitsAggressive && aim.tile === NONE && "to the nearest rival",
  ];
  return parts.filter(Boolean).join(" ");
}

/** `given` is an agent's action. A CPU's is in no record, so it decides again, which changes its memory in `world`. */
function moveOf(world: World, seat: Seat, given: Action | undefined): Move {
  const move = new Move();
  const player = world.config.seats?.[seat.index] ?? "agent";
  if (player !== "agent") createCpu(world, seat, player).decide(move);
  else if (typeof given === "number") move.action = given;
  else if (given !== undefined) {
    move.action = given.action;
    readAim(world.board, given, move.aim);
  }
  return move;
}

/** Reads the seats' actions from a timeline, with an env of its own. */
export class SeatActions {
  private readonly env: Env;
  /** A copy of the env's world from before its last step. */
  private readonly before: World;
  private readonly byTick = new Map<number, (SeatAction | undefined)[]>();

  constructor(private readonly timeline: Timeline) {
    this.env = timeline.makeEnv();
    this.before = new World(worldOf(this.env).rules);
  }

  /** By seat, its last action but idling, if that is among the `RECENT_TICKS` up to this one. */
  latestAt(tick: number): (SeatAction | undefined)[] {
    const latest: SeatAction[] = [];
    for (let each = Math.max(1, tick - RECENT_TICKS + 1); each <= tick; each++) {
      const actions = this.byTick.get(each) ?? this.read(each);
      this.byTick.set(each, actions);
      for (const [seat, action] of actions.entries()) if (action !== undefined) latest[seat] = action;
    }
    return latest;
  }

  private read(tick: number): (SeatAction | undefined)[] {
    const { env, before, timeline } = this;
    timeline.move(env, tick - 1);
    const counts = worldOf(env).seats.map((seat) => seat.tally(Tally.Actions));
    before.words.set(worldOf(env).words);
    timeline.move(env, tick);
    const after = worldOf(env).seats;
    if (after.every((seat) => seat.tally(Tally.Actions) === counts[seat.index])) return [];
    before.refresh();
    return before.seats.map((seat) => {
      if (after[seat.index].tally(Tally.Actions) === counts[seat.index]) return undefined;
      const move = moveOf(before, seat, timeline.records[tick].actions[before.rules.agentSeats.indexOf(seat.index)]);
      const { action, aim } = move;
      const reason = whyNot(before, seat, action, aim);
      if (reason === Reason.None) fillDefaults(before, seat, action, aim);
      // Each action that is carried out starts its cooldown.
      const hasLapsed = after[seat.index].readyAt(action) !== before.tick + before.rules.cooldowns[action];
      const lapse = hasLapsed ? "Another seat took its target first." : undefined;
      const refusal = reason === Reason.None ? lapse : REASON_TEXTS[reason];
      return { tick, name: NAMES[action], target: targetText(before, seat, move), refusal };
    });
  }
}

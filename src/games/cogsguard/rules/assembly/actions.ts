import { bump } from "../../kernel/assembly/host";
import { AGENT_BYTES, addToWord, firstAgent, setting, setWord, word } from "../../kernel/assembly/memory";
import { Descriptor, Setting } from "../../kernel/layout";
import { AgentField, Tally } from "../../state/fields";
import { Act, Item, Kind } from "../../vocabulary";
import { energyLimit } from "./amounts";

const FAILED = -1;

/** A processor cannot guess what an agent does or meets, so the effects of noops and moves are looked up. In bytes. */
const enum Effect {
  /** Added to the agent's row, column and cell. */
  Down = 0,
  Right = 4,
  Step = 8,
  /** Added to the agent's first four tallies. */
  Tallies = 16,
  LastAction = 32,
  Size = 64,
}

/** For each action up to `Act.East`: its effect if the agent stays where it is, and then if it moves. */
const effects = <i32>memory.data(Act.FirstVibe * 2 * Effect.Size, 64);

function effectOf(action: i32, moves: i32): i32 {
  return (action * 2 + moves) * Effect.Size;
}

export function prepareEffects(): void {
  setWord(effects + effectOf(Act.Noop, 0) + Effect.Tallies, Tally.Noops, 1);
  for (let move: i32 = Act.North; move <= Act.East; move++) {
    const stayed = effects + effectOf(move, 0);
    setWord(stayed + Effect.Tallies, Tally.FailedMoves, 1);
    store<i32>(stayed, FAILED, Effect.LastAction);
    const moved = effects + effectOf(move, 1);
    const down = i32(move === Act.South) - i32(move === Act.North);
    const right = i32(move === Act.East) - i32(move === Act.West);
    v128.store(moved, i32x4(down, right, down * setting(Setting.Stride) + right, 0), Effect.Down);
    setWord(moved + Effect.Tallies, Tally.Moves, 1);
    store<i32>(moved, move, Effect.LastAction);
  }
}

function stepOf(action: i32): i32 {
  return load<i32>(effectOf(action, 0), effects + Effect.Size + Effect.Step);
}

function isBuilding(kind: i32): bool {
  return <u32>(kind - Kind.Agent - 1) < <u32>(Kind.Wall - Kind.Agent - 1);
}

function energyOf(agent: i32): i32 {
  return word(agent, AgentField.Amounts + Item.Energy);
}

/** A noop, or a move toward a cell of this kind, which is no building. `left` is the energy after the charge. */
function walk(agent: i32, action: i32, from: i32, to: i32, kind: i32, energy: i32, left: i32): void {
  const moves = i32(kind === Kind.Empty);
  const effect = effectOf(action, moves);
  // A move swaps an agent and an empty cell, whose kinds differ in the lowest bit.
  store<u8>(from, Kind.Agent ^ moves);
  store<u8>(to, kind ^ moves);
  const place = i32x4.add(v128.load(agent, AgentField.Row * 4), v128.load(effect, effects + Effect.Down));
  v128.store(agent, place, AgentField.Row * 4);
  const tallies = i32x4.add(v128.load(agent, AgentField.Tallies * 4), v128.load(effect, effects + Effect.Tallies));
  v128.store(agent, tallies, AgentField.Tallies * 4);
  setWord(agent, AgentField.LastAction, load<i32>(effect, effects + Effect.LastAction));
  setWord(agent, AgentField.Amounts + Item.Energy, select<i32>(min(left, energyLimit(agent)), energy, moves));
}

/** An unknown id fails. */
function setVibe(agent: i32, action: i32): void {
  if (action < Act.Count) {
    setWord(agent, AgentField.Vibe, action - Act.FirstVibe);
    addToWord(agent, AgentField.Tallies + Tally.Vibes, 1);
  }
  setWord(agent, AgentField.LastAction, action < Act.Count ? action : FAILED);
}

function bumpInto(env: i32, index: i32, agent: i32, action: i32): void {
  const succeeded = bump(env, index, word(agent, AgentField.Cell) + stepOf(action));
  addToWord(agent, AgentField.Tallies + (succeeded ? Tally.Moves : Tally.FailedMoves), 1);
  setWord(agent, AgentField.LastAction, succeeded ? action : FAILED);
  // The charge comes after a bump's effects, which may have changed both the energy and its limit.
  const left = max(0, min(energyOf(agent) - setting(Setting.MoveEnergy), energyLimit(agent)));
  if (succeeded) setWord(agent, AgentField.Amounts + Item.Energy, left);
}

/**
 * Returns the first turn that is a bump, or else `end`. A loop with no call in it keeps its numbers in registers.
 * @noinline
 */
function playUntilBump(first: i32, end: i32, agents: i32, actions: i32, grid: i32): i32 {
  let turn = first;
  do {
    const index = <i32>load<u8>(turn);
    const agent = agents + index * AGENT_BYTES;
    const action = word(actions, index);
    if (action >= Act.FirstVibe) {
      setVibe(agent, action);
      continue;
    }
    const energy = energyOf(agent);
    const left = energy - setting(Setting.MoveEnergy);
    const from = grid + word(agent, AgentField.Cell);
    // A noop has no step, so the agent meets itself and stays. So does one without the energy.
    const to = select<i32>(from + stepOf(action), from, left >= 0);
    const kind = <i32>load<u8>(to);
    if (isBuilding(kind)) break;
    walk(agent, action, from, to, kind, energy, left);
  } while (++turn < end);
  return turn;
}

/** The agents act one at a time. `order` is the address of a byte for each turn, and `actions` of a word for each agent. */
export function takeTurns(descriptor: i32, order: i32, actions: i32): void {
  const agents = firstAgent(descriptor);
  const end = order + word(descriptor, Descriptor.AgentCount);
  for (let turn = order; turn < end; turn++) {
    turn = playUntilBump(turn, end, agents, actions, word(descriptor, Descriptor.Grid));
    if (turn === end) break;
    const index = <i32>load<u8>(turn);
    bumpInto(word(descriptor, Descriptor.Env), index, agents + index * AGENT_BYTES, word(actions, index));
  }
}

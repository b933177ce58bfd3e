// A quick way to upkeep and auras, for an agent that at most one source of each side covers and that cannot fall to 0 hp.
// A processor cannot guess what covers an agent, so this applies three rows to every one, of which some may be zeros.
import { AGENT_BYTES, setting, word } from "../../kernel/assembly/memory";
import { CoverageField, RuleRow, Setting } from "../../kernel/layout";
import { AgentField } from "../../state/fields";
import { Gear, Item, Owner } from "../../vocabulary";
import { changed, keep, limitsOf, rise, ruleRow } from "./amounts";

/** What covers an agent, as bits. */
const enum Cover {
  Cogs = 1,
  Clips = 2,
  /** The Clips' source comes first in reading order. */
  ClipsEarlier = 4,
  Count = 8,
}

/** The bytes of what one `Cover` does. */
const enum Sequence {
  Upkeep = 0,
  FirstAura = 16,
  SecondAura = 32,
  /** The least hp from which an agent might fall to 0, and how many such values there are. */
  LeastRisky = 48,
  RiskyCount = 52,
  Size = 64,
}

const sequences = <i32>memory.data(Cover.Count * Sequence.Size, 64);

function noteRisk(sequence: i32): void {
  let drain = 0;
  let least = 1;
  for (let row = sequence; row <= sequence + Sequence.SecondAura; row += 16) {
    drain += max(0, -word(row, Item.Hp));
    // An agent at 0 hp can fall only if something heals it first.
    if (word(row, Item.Hp) > 0) least = 0;
  }
  const isLimitSafe = word(ruleRow(RuleRow.Limits + Gear.None), Item.Hp) > drain;
  store<i32>(sequence, least, Sequence.LeastRisky);
  store<i32>(sequence, isLimitSafe ? drain + 1 - least : i32.MAX_VALUE, Sequence.RiskyCount);
}

export function prepareSequences(): void {
  for (let cover = 0; cover < Cover.Count; cover++) {
    const at = sequences + cover * Sequence.Size;
    const swap = cover & Cover.ClipsEarlier ? setting(Setting.AurasInReadingOrder) * 16 : 0;
    v128.store(at, v128.load(ruleRow(cover & Cover.Cogs ? RuleRow.UpkeepSheltered : RuleRow.UpkeepOutside)));
    if (cover & Cover.Cogs) v128.store(at + swap, v128.load(ruleRow(RuleRow.CogsAura)), Sequence.FirstAura);
    if (cover & Cover.Clips) v128.store(at - swap, v128.load(ruleRow(RuleRow.ClipsAura)), Sequence.SecondAura);
    noteRisk(at);
  }
}

function mayFall(agent: i32, sequence: i32): bool {
  const above = word(agent, AgentField.Amounts + Item.Hp) - load<i32>(sequence, sequences + Sequence.LeastRisky);
  return <u32>above < load<u32>(sequence, sequences + Sequence.RiskyCount);
}

function apply(agent: i32, sequence: i32): void {
  const limits = limitsOf(agent);
  const start = v128.load(agent, AgentField.Amounts * 4);
  const first = changed(start, v128.load(sequence, sequences + Sequence.Upkeep), limits);
  const second = changed(first, v128.load(sequence, sequences + Sequence.FirstAura), limits);
  const end = changed(second, v128.load(sequence, sequences + Sequence.SecondAura), limits);
  keep(agent, end, i32x4.add(rise(start, first), i32x4.add(rise(first, second), rise(second, end))));
}

function setOf(coverage: i32, set: i32): u64 {
  return load<u64>(coverage + set * 8, CoverageField.Sets * 4);
}

/**
 * For a map of up to 64 sources, where a set is one number. Returns the address of the first agent that it cannot do.
 * @noinline
 */
export function applyWhileUsual(coverage: i32, from: i32, end: i32): i32 {
  const rows = coverage + CoverageField.FirstRowSet * 8;
  const columns = rows + setting(Setting.Height) * 8;
  let agent = from;
  do {
    const sources = setOf(rows, word(agent, AgentField.Row)) & setOf(columns, word(agent, AgentField.Column));
    const friendly = sources & setOf(coverage, Owner.Cogs);
    const hostile = sources & setOf(coverage, Owner.Clips);
    const cogs = <i32>popcnt(friendly);
    const clips = <i32>popcnt(hostile);
    if ((cogs | clips) > 1) break;
    const cover = cogs * Cover.Cogs + clips * Cover.Clips + i32(hostile < friendly) * Cover.ClipsEarlier;
    if (mayFall(agent, cover * Sequence.Size)) break;
    apply(agent, cover * Sequence.Size);
    agent += AGENT_BYTES;
  } while (agent < end);
  return agent;
}

import { collapse } from "../../kernel/assembly/host";
import { AGENT_BYTES, agentsEnd, firstAgent, setting, word } from "../../kernel/assembly/memory";
import { CoverageField, Descriptor, RuleRow, Setting } from "../../kernel/layout";
import { AgentField } from "../../state/fields";
import { Item, Owner } from "../../vocabulary";
import { changed, keep, limitsOf, rise, ruleRow } from "./amounts";
import { applyWhileUsual } from "./usual-auras";

function change(descriptor: i32, agent: i32, row: i32): void {
  const hp = word(agent, AgentField.Amounts + Item.Hp);
  if (i32(hp > 0) & i32(hp + word(ruleRow(row), Item.Hp) <= 0))
    collapse(word(descriptor, Descriptor.Env), (agent - firstAgent(descriptor)) / AGENT_BYTES);
  const before = v128.load(agent, AgentField.Amounts * 4);
  const after = changed(before, v128.load(ruleRow(row)), limitsOf(agent));
  keep(agent, after, rise(before, after));
}

/** The address of one set of `Coverage`, whose sets have `parts` words. */
function setAt(coverage: i32, parts: i32, set: i32): i32 {
  return coverage + (CoverageField.Sets + set * parts) * 4;
}

function rowSet(coverage: i32, parts: i32, agent: i32): i32 {
  return setAt(coverage, parts, CoverageField.FirstRowSet + word(agent, AgentField.Row));
}

function columnSet(coverage: i32, parts: i32, agent: i32): i32 {
  return setAt(coverage, parts, CoverageField.FirstRowSet + setting(Setting.Height) + word(agent, AgentField.Column));
}

function applyInReadingOrder(descriptor: i32, coverage: i32, parts: i32, agent: i32): void {
  for (let part = 0; part < parts; part++) {
    const cogs = word(setAt(coverage, parts, Owner.Cogs), part);
    const clips = word(setAt(coverage, parts, Owner.Clips), part);
    const covering = word(rowSet(coverage, parts, agent), part) & word(columnSet(coverage, parts, agent), part);
    for (let sources = covering & (cogs | clips); sources !== 0; sources &= sources - 1) {
      const first = sources & -sources;
      change(descriptor, agent, first & cogs ? RuleRow.CogsAura : RuleRow.ClipsAura);
    }
  }
}

/**
 * The whole rule for one agent: upkeep, and then every aura source that covers it, each in turn.
 * @noinline
 */
function applyInTurn(descriptor: i32, agent: i32): void {
  const coverage = word(descriptor, Descriptor.Coverage);
  const parts = word(coverage, CoverageField.SetWords);
  const row = rowSet(coverage, parts, agent);
  const column = columnSet(coverage, parts, agent);
  let friendly = 0;
  let hostile = 0;
  for (let at = 0; at < parts * 4; at += 8) {
    const sources = load<i64>(row + at) & load<i64>(column + at);
    friendly += <i32>popcnt(sources & load<i64>(setAt(coverage, parts, Owner.Cogs) + at));
    hostile += <i32>popcnt(sources & load<i64>(setAt(coverage, parts, Owner.Clips) + at));
  }
  change(descriptor, agent, friendly > 0 ? RuleRow.UpkeepSheltered : RuleRow.UpkeepOutside);
  if (hostile > 0 && setting(Setting.AurasInReadingOrder)) {
    applyInReadingOrder(descriptor, coverage, parts, agent);
  } else {
    for (; friendly > 0; friendly--) change(descriptor, agent, RuleRow.CogsAura);
    for (; hostile > 0; hostile--) change(descriptor, agent, RuleRow.ClipsAura);
  }
}

/** Applies the rule to each agent, by the quick way where that can. */
export function applyUpkeepAndAuras(descriptor: i32): void {
  const coverage = word(descriptor, Descriptor.Coverage);
  const end = agentsEnd(descriptor);
  for (let agent = firstAgent(descriptor); agent < end; agent += AGENT_BYTES) {
    if (word(coverage, CoverageField.SetWords) === 2) agent = applyWhileUsual(coverage, agent, end);
    if (agent < end) applyInTurn(descriptor, agent);
  }
}

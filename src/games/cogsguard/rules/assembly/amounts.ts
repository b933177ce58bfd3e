// An agent's energy, hearts, hp and influence are four words in a row, so one vector changes them all at once.
import { setWord, word } from "../../kernel/assembly/memory";
import { RuleRow } from "../../kernel/layout";
import { AgentField } from "../../state/fields";
import { Item } from "../../vocabulary";

const ruleRows = <i32>memory.data(RuleRow.Count * 16, 16);

export function ruleRow(row: i32): i32 {
  return ruleRows + row * 16;
}

export function setRuleRow(row: i32, energy: i32, hp: i32, influence: i32): void {
  setWord(ruleRow(row), Item.Energy, energy);
  setWord(ruleRow(row), Item.Hp, hp);
  setWord(ruleRow(row), Item.Influence, influence);
  // Hearts neither change here nor meet a limit.
  setWord(ruleRow(row), Item.Heart, row >= RuleRow.Limits ? i32.MAX_VALUE : 0);
}

export function limitsOf(agent: i32): v128 {
  return v128.load(word(agent, AgentField.Gear) * 16, ruleRows + RuleRow.Limits * 16);
}

export function energyLimit(agent: i32): i32 {
  return load<i32>(word(agent, AgentField.Gear) * 16, ruleRows + RuleRow.Limits * 16 + Item.Energy * 4);
}

/** Changes hp, energy and influence by a row of the rules, each within its limit. */
export function changed(amounts: v128, row: v128, limits: v128): v128 {
  return i32x4.max_s(i32x4.splat(0), i32x4.min_s(i32x4.add(amounts, row), limits));
}

export function rise(before: v128, after: v128): v128 {
  return i32x4.sub(i32x4.max_s(before, after), before);
}

/** Sets an agent's amounts, and adds to what it has gained. */
export function keep(agent: i32, amounts: v128, gained: v128): void {
  v128.store(agent, amounts, AgentField.Amounts * 4);
  v128.store(agent, i32x4.add(v128.load(agent, AgentField.Gained * 4), gained), AgentField.Gained * 4);
}

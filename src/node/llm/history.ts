import { estimateTokens, type Turn } from "./chat.js";

/** A player's latest turns, within a budget of tokens. */
export class History {
  turns: readonly Turn[] = [];

  constructor(private budget: number) {}

  /** Over the budget, it drops to half. Most calls then start as the last one did, which servers make cheaper. */
  add(turn: Turn): void {
    this.turns = [...this.turns, turn];
    if (this.tokens() <= this.budget) return;
    while (this.turns.length > 1 && this.tokens() > this.budget / 2) this.turns = this.turns.slice(1);
    if (this.tokens() > this.budget) this.turns = [];
  }

  /** The model's context held all but the first `count` turns, so their size is the budget from here on. */
  shrink(count: number): void {
    this.turns = this.turns.slice(count);
    this.budget = this.tokens();
  }

  private tokens(): number {
    return estimateTokens(this.turns.flat());
  }
}

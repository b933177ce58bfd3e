import { type Outputs, shareOf } from "../core/arena.js";
import type { Game, GameConfig, Simulation } from "../core/game.js";

/** However small the batch, this many simulations of configs that nobody plays are kept. */
const LEAST_KEPT = 64;

/** A simulation that writes into outputs of its own. */
export interface Spare extends Outputs {
  readonly simulation: Simulation;
  readonly config: GameConfig;
}

interface Stock {
  readonly idle: Spare[];
  made: number;
}

/** Simulations for episodes with another config than their batch's, since an arena has one config for life. */
export class SpareSimulations {
  private readonly stocks = new Map<GameConfig, Stock>();
  /** The configs that nobody plays, the longest unplayed first, and the number of their simulations. */
  private readonly unplayed = new Set<GameConfig>();
  private unplayedCount = 0;

  constructor(
    private readonly game: Game,
    private readonly envCount: number,
  ) {}

  take(config: GameConfig): Spare {
    const stock = this.stocks.get(config) ?? { idle: [], made: 0 };
    if (this.unplayed.delete(config)) this.unplayedCount -= stock.made;
    if (stock.idle.length === 0) {
      // Each arena doubles the stock, since a process can hold only some thousands of them.
      const count = Math.max(1, Math.min(stock.made, this.envCount - stock.made));
      const arena = this.game.createArena(config, count);
      for (const [at, simulation] of arena.simulations.entries()) {
        stock.idle.push({ ...shareOf(arena, at, count), simulation, config });
      }
      stock.made += count;
      this.stocks.set(config, stock);
    }
    return stock.idle.pop() as Spare;
  }

  giveBack(spare: Spare): void {
    const stock = this.stocks.get(spare.config) as Stock;
    if (stock.idle.push(spare) < stock.made) return;
    this.unplayed.add(spare.config);
    this.unplayedCount += stock.made;
    for (const config of this.unplayed) {
      if (this.unplayedCount <= Math.max(LEAST_KEPT, this.envCount)) return;
      this.unplayedCount -= this.stocks.get(config)?.made ?? 0;
      this.unplayed.delete(config);
      this.stocks.delete(config);
    }
  }
}

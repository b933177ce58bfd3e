import type { Random } from "./random.js";

/** The allowed action with the highest logit at temperature 0, or else a draw from the softmax over those allowed. */
export function chooseAction(logits: ArrayLike<number>, mask: Uint8Array, temperature: number, random: Random): number {
  let best = 0;
  let bestScore = Number.NEGATIVE_INFINITY;
  for (let id = 0; id < logits.length; id++) {
    if (mask[id] === 0) continue;
    if (Number.isNaN(logits[id])) throw new Error(`The logit of action ${id} is not a number.`);
    // The largest of logits with Gumbel noise added is a draw from their softmax.
    const score = temperature === 0 ? logits[id] : logits[id] - temperature * Math.log(-Math.log(random.fraction()));
    if (score > bestScore) {
      best = id;
      bestScore = score;
    }
  }
  return best;
}

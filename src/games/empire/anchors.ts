import type { LeagueAnchor } from "../../core/game.js";

/** Measured by `npm run bench:anchors`. Every league's ratings rest on these, so a change to one moves them all. */
export const ANCHORS: readonly LeagueAnchor[] = [
  { policy: "random", rating: 1500 },
  { policy: "easy", rating: 1850 },
  { policy: "medium", rating: 2230 },
  { policy: "hard", rating: 2460 },
  { policy: "expert", rating: 3070 },
  { policy: "marshal", rating: 3660 },
];

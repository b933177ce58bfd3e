import type { LeagueAnchor } from "../../core/game.js";

/** Measured by `npm run bench:anchors`. Every league's ratings rest on these, so a change to one moves them all. */
export const ANCHORS: readonly LeagueAnchor[] = [
  { policy: "noop", rating: 500 },
  { policy: "random", rating: 1500 },
  { policy: "easy", rating: 1870 },
  { policy: "medium", rating: 2240 },
  { policy: "hard", rating: 2410 },
  { policy: "expert", rating: 2980 },
  { policy: "marshal", rating: 3460 },
];

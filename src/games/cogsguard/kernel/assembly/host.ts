// The rules that are rare enough to stay in TypeScript. `kernel.ts` provides them.

/** Applies a move into a building, and says whether it succeeded. */
export declare function bump(env: i32, agent: i32, cell: i32): bool;

/** Takes an agent down to 0 hp. */
export declare function collapse(env: i32, agent: i32): void;

/** Runs the Clips events that are due, and sets `Descriptor.ClipsWakeAt`. */
export declare function runClips(env: i32): void;

/** Writes the order in which the agents act, as a recording gives it. */
export declare function orderAgents(env: i32): void;

/** Notes that the building in a cell needs repainting, and sets `Descriptor.RepaintAt`. */
export declare function touch(env: i32, cell: i32): void;

/** Brings the buildings' looks up to date. */
export declare function repaint(env: i32): void;

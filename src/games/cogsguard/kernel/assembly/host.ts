// The rules that are rare enough to stay in TypeScript. `kernel.ts` provides them.

/** Applies a move into a building, and says whether it succeeded. */
export declare function bump(env: i32, agent: i32, cell: i32): bool;

/** Takes an agent down to 0 hp. */
export declare function collapse(env: i32, agent: i32): void;

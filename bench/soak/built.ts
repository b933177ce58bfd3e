// The build runs several times faster than the source, since it has the enums inlined.
const built = (path: string): string => new URL(`../../dist/${path}`, import.meta.url).href;

export const { make, makeBatch, InputError }: typeof import("../../src/index.js") = await import(built("index.js"));
export const { GAMES, findGame }: typeof import("../../src/games/registry.js") = await import(
  built("games/registry.js")
);

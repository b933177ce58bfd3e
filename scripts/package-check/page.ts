// A user's web page, which shows the hash of one episode of each game.
import { type EpisodeResult, make, runEpisode } from "marchland";

// @ts-expect-error This would pass if the package's types were missing, and so `any`.
make("empire").tick satisfies string;

for (const game of ["cogsguard", "empire"]) {
  const { hash }: EpisodeResult = await runEpisode({ game, policy: "random", seed: 7 });
  document.body.append(Object.assign(document.createElement("p"), { id: game, textContent: hash }));
}

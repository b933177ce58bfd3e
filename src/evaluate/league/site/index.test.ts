import { createHash } from "node:crypto";
import { posix } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { findGame } from "../../../games/registry.js";
import { runEpisode } from "../../../runtime/episode.js";
import type { Replay } from "../../../runtime/replay.js";
import { decodeReplay } from "../../../runtime/replay-bytes.js";
import { SLOT_START } from "../../../runtime/replay-page.js";
import { entrantPath, OWN_FILE } from "./addresses.js";
import { siteFiles } from "./index.js";
import type { Digest, SiteSeason } from "./site.js";
import { HOSTILE_NAMES, LEAK, madeUpSeason, RATED_HASH } from "./testing/seasons.js";

const digest: Digest = (text, encoding) => createHash("sha256").update(text).digest(encoding);
const game = findGame("empire");
const episode = await runEpisode({ game, config: { maxSteps: 3 }, policy: "easy", seed: 1, record: true });
const names = ["ada", "bob", "cy", "broken"];

function siteOf(seasons: readonly SiteSeason[], replayBytes = Infinity) {
  const asked: string[] = [];
  const replayOf = (_: number, id: string): Replay | undefined => {
    asked.push(id);
    return episode.replay;
  };
  const tools = { digest, appPage: `${SLOT_START}</script>`, replayBytes, read: () => undefined };
  const files = new Map(siteFiles({ title: "League", game, seasons, replayOf }, tools));
  return {
    files,
    asked,
    all: [...files.values()].join(),
    front: files.get("index.html") ?? "",
    pageOf: (name: string) => files.get(entrantPath(digest, name)) ?? "",
    replays: [...files].filter(([path]) => path.includes("replays/")).map(([, text]) => text),
  };
}

test("an open season shows nothing of its rated episodes that could lead to a seed", () => {
  const { all, asked, pageOf } = siteOf([madeUpSeason({ names })]);
  expect(asked.map((id) => id.split(" ")[0])).toEqual(names.map(() => "check"));
  for (const secret of [LEAK, RATED_HASH]) expect(all).not.toContain(secret);
  expect(pageOf("ada")).toContain("at step 7: <bdi>It threw an error");
  expect(pageOf("broken")).toContain("at broken.js:1");
  expect(all).toContain("d1".repeat(32));
});

test("of a secret failure's reason, only the name of a limit is told", () => {
  const season = madeUpSeason({ names });
  const results = season.results.map((result) =>
    result.failure?.reason === LEAK
      ? { ...result, failure: { ...result.failure, reason: `${LEAK} (stepSeconds)` } }
      : result,
  );
  const { all, pageOf } = siteOf([{ ...season, results }]);
  expect(pageOf("ada")).toContain("the limit stepSeconds, which is 1.");
  expect(all).not.toContain(LEAK);
});

test("an ended season shows its secret, seeds, failures and replays, while the next one keeps its own", () => {
  const seasons = [madeUpSeason({ names, isEnded: true }), madeUpSeason({ names, number: 2 })];
  const { files, replays, pageOf } = siteOf(seasons);
  expect(replays).toHaveLength(seasons[0].results.length + names.length);
  for (const told of ["5a".repeat(32), "1987654323"]) expect(files.get("season-1/about.html")).toContain(told);
  expect(files.get(`season-1/${entrantPath(digest, "ada")}`)).toContain(LEAK);
  expect(pageOf("ada")).not.toContain(LEAK);
});

test("where there is no room for every replay, checks and failures stay and the site says what is left out", () => {
  const { asked, front } = siteOf([madeUpSeason({ names, isEnded: true })], 1);
  expect(asked.filter((id) => !id.startsWith("check"))).toEqual([expect.stringMatching(/^a1b2c3d4.* 0$/)]);
  expect(asked).toHaveLength(names.length + 1);
  expect(front).toContain("11 rated episodes are left out");
});

test("a replay bears its entrant's name, which is never taken for a built-in policy's or a person's", () => {
  const { replays } = siteOf([madeUpSeason({ names: ["ada", "hard", "person", "a\u202eb"] })]);
  const policies = replays.flatMap((page) => decodeReplay(new TextEncoder().encode(page)).policies);
  expect(policies.sort()).toEqual(["a?b", "ada", "entrant hard", "entrant person"]);
});

test("an entrant's page keeps its earlier versions, and stays after it has left", () => {
  const season = madeUpSeason({ names, days: 3 });
  const { front, pageOf } = siteOf([{ ...season, standings: season.standings.filter(({ name }) => name !== "cy") }]);
  expect(pageOf("bob")).toContain("Episodes of version 1");
  expect(pageOf("ada")).not.toContain("Episodes of version");
  expect(pageOf("cy")).toContain("No longer entered");
  expect(front.split("No longer entered")[1]).toContain(entrantPath(digest, "cy"));
});

test("two that have not met get the score that their ratings expect", () => {
  const season = madeUpSeason({ names: ["ada", "bob"] });
  const standings = season.standings.map((each, at) => ({
    ...each,
    rating: { ...each.rating, mean: 1200 - 200 * at },
  }));
  const meetings = season.meetings.filter(({ player, other }) => [player, other].includes("hard"));
  expect(siteOf([{ ...season, standings, meetings }]).front.match(/(?<=<i>)\d+%/g)).toEqual(["76%", "24%"]);
});

test("a large field is tabled by bands of places, each cell weighted by its episodes", () => {
  const season = madeUpSeason({ names: Array.from({ length: 20 }, (_, at) => `e${at}`) });
  const [first, second, third] = season.standings.map(({ id }) => id);
  const meetings = [
    { player: first, other: third, episodes: 3, mean: 1 },
    { player: second, other: third, episodes: 1, mean: 0 },
  ];
  expect(siteOf([{ ...season, meetings }]).front).toContain('title="1–2 against 3–4: 4 episodes"><span>75%');
});

test.each([
  [0, "matches", 1],
  [1, "teams", 2],
  [3, "matches", 30],
  [HOSTILE_NAMES.length, "teams", 3],
] as const)(
  "with %i entrants in %s over %i days, every link leads to a file and names stay text",
  (size, kind, days) => {
    const shape = { names: HOSTILE_NAMES.slice(0, size), kind, days };
    const { files } = siteOf([madeUpSeason({ ...shape, isEnded: true }), madeUpSeason({ ...shape, number: 2 })]);
    for (const [path, text] of files) {
      expect(path).toMatch(OWN_FILE);
      if (path.endsWith(".js")) continue;
      expect(text.replace(/[\w+/=]{200,}/, "")).not.toMatch(
        /<img|<script>|<b>expands|" onmouse|\u202e|NaN|undefined|Infinity/,
      );
      const links = [...text.matchAll(/(?:href|src)="(?!data:|#)([^"]*)"/g)];
      expect(links.map(([, link]) => posix.join(posix.dirname(path), link)).filter((to) => !files.has(to))).toEqual([]);
    }
  },
);

test("any name has a harmless path of its own, even where letter case does not count", () => {
  const name = fc.oneof(fc.constantFrom(...HOSTILE_NAMES), fc.string({ unit: "binary", maxLength: 80 }));
  fc.assert(
    fc.property(name, name, (first, second) => {
      expect(entrantPath(digest, first)).toMatch(/^entrants\/[a-z0-9-]{18,49}\.html$/);
      expect(entrantPath(digest, first) === entrantPath(digest, second)).toBe(first === second);
    }),
    { seed: 1 },
  );
  // People keep links to these.
  expect(entrantPath(digest, "Édouard II")).toBe(
    `entrants/edouard-ii-${digest("Édouard II", "hex").slice(0, 16)}.html`,
  );
});

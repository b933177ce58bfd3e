// Made-up seasons of any size, which need no episode to be played.
import { groupBy, mean } from "../../../../core/lists.js";
import type { LeagueResult, LeagueTask } from "../../records.js";
import type { Standing } from "../../standings.js";
import type { SiteSeason } from "../site.js";

export const HOSTILE_NAMES = [
  `<img src=x onerror="document.title='hacked'">`,
  "</title></svg></script><script>document.title='hacked'</script>",
  `" onmouseover="x' $& $\``,
  "abc\u202efed",
  "..",
  "../../up",
  "index",
  "CON",
  "Ada",
  "ada",
  "hard",
  "person",
  "فريق النجوم",
  "best_checkpoint_of_the_second_attempt_with_a_longer_horizon_".repeat(4),
];

/** What a secret map might be betrayed by. */
export const LEAK = "The mine is at 17,4";
export const RATED_HASH = "5ec2e75ec2e75ec2";

interface Shape {
  /** The strongest first. */
  readonly names: readonly string[];
  readonly kind?: SiteSeason["kind"];
  readonly days?: number;
  readonly number?: number;
  readonly isEnded?: boolean;
}

const around = (mean: number, margin: number) => ({ mean, low: mean - margin, high: mean + margin });
const wobble = (at: number): number => Math.sin(at * 12.9898) / 2;
const idOf = (at: number, version: number): string =>
  `${(0xa1b2c3d4 + 7919 * at).toString(16)}${version}`.padEnd(64, "e");

/** The second entrant changed half way through, the first failed a rated episode, and `broken` failed its check. */
export function madeUpSeason({ names, kind = "matches", days = 1, number = 1, isEnded = false }: Shape): SiteSeason {
  const [base, span] = kind === "matches" ? [700, 1200] : [0.1, 0.7];
  const standingsOn = (day: number): Standing[] =>
    names
      .map((name, at): Standing => {
        const id = idOf(at, at === 1 && day < (days - 1) / 2 ? 0 : 1);
        const strength = 1 - (at + 0.5) / names.length + (0.15 * wobble(at + day / 60) * (days - 1 - day)) / days;
        const notes = `${name}\nMines first, then <b>expands</b>.`;
        if (name === "broken")
          return {
            id,
            name,
            notes,
            status: "It failed its check: SyntaxError: Unexpected token '<'",
            rating: around(0, 0),
            episodes: 0,
            failed: 0,
          };
        const value = kind === "teams" ? around(0.3 * (strength - 0.5 + 0.3 * wobble(at)), 0.03) : undefined;
        const rating = around(base + span * strength, span * (0.08 + 0.04 * wobble(at)));
        return { id, name, notes, status: "ok", rating, value, episodes: 8, failed: at === 0 ? 1 : 0 };
      })
      .sort((a, b) => b.rating.mean - a.rating.mean);
  const history = Array.from({ length: days }, (_, day) => ({
    date: new Date(Date.UTC(2031, 2, 1 + day, 9)).toISOString(),
    standings: standingsOn(day),
  }));
  const standings = standingsOn(days - 1);
  const players = standings.filter(({ status }) => status === "ok").map(({ id }) => id);
  const checked = new Map(history.flatMap((day) => day.standings).map((standing) => [standing.id, standing]));
  const checks = [...checked.values()].map(({ id, name, status }): LeagueResult => {
    const task: LeagueTask = { id: `check ${id}`, kind: "check", players: [id], seats: [0] };
    const failure = {
      kind: "error",
      player: 0,
      step: 0,
      reason: status,
      traceback: `at ${name}.js:1\n\t<script>`,
    } as const;
    return { task, scores: [0.5], steps: 30, hash: "0123456789abcdef", ...(status !== "ok" && { failure }) };
  });
  const rated = players.flatMap((player, at) =>
    [1, 2, 5, 13].map((gap, draw): LeagueResult => {
      const pair = [player, players[at + gap] ?? "hard"];
      const task: LeagueTask = {
        id: `${player} ${draw}`,
        kind: kind === "matches" ? "match" : "team",
        players: pair,
        seats: [0, 1],
        draw,
      };
      const score = wobble(at * gap) > 0.35 ? 0 : 1;
      const failure = { kind: "error", player: 0, step: 7, reason: LEAK, traceback: LEAK } as const;
      return { task, scores: [score, 1 - score], steps: 1000, hash: RATED_HASH, ...(at + draw === 0 && { failure }) };
    }),
  );
  const meetings = [...groupBy(rated, ({ task }) => task.players.join()).values()].map((met, at) => ({
    player: met[0].task.players[0],
    other: met[0].task.players[1],
    episodes: met.length,
    mean: kind === "matches" ? mean(met.map(({ scores }) => scores[0])) : 0.2 * wobble(at),
  }));
  const seeds = { 0: 1_987_654_320, 1: 1_987_654_321, 2: 1_987_654_322, 3: 1_987_654_323 };
  return {
    number,
    kind,
    method: "Ratings are made up.",
    standings,
    anchors: ["hard", "easy"].map((name, at) => ({ name, rating: around(base + span * (0.7 - 0.45 * at), 0) })),
    meetings:
      kind === "teams"
        ? meetings
        : [
            ...meetings,
            ...meetings.map((one) => ({ ...one, player: one.other, other: one.player, mean: 1 - one.mean })),
          ],
    history,
    secretDigest: "d1".repeat(32),
    settings: { config: { maxSteps: 30 }, limits: { stepSeconds: 1 } },
    results: [...checks, ...rated],
    rules: [["Time", "1 s for each answer"]],
    config: { maxSteps: 30 },
    ...(isEnded && { ended: { date: "2031-04-02T12:00:00.000Z", secret: "5a".repeat(32), seeds } }),
  };
}

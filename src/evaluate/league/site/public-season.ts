// A season as the site may show it. Every page is made from this, so what is withheld here can reach none.
import { groupBy } from "../../../core/lists.js";
import { printable } from "../../../core/words.js";
import { asScore, asWhole, type Format } from "../../report/format.js";
import type { LeagueFailure, LeagueResult, LeagueTask } from "../records.js";
import type { Standing } from "../standings.js";
import { entrantPath, seasonFolder } from "./addresses.js";
import type { Digest, LeagueSite, SiteSeason } from "./site.js";

/** What an entrant threw or printed could describe a secret map. */
const OWN_WORDS: Readonly<Record<LeagueFailure["kind"], string>> = {
  error: "It threw an error, or gave an answer that is not valid.",
  timeout: "It gave no answer within the time limit.",
  crash: "Its process ended before the episode did.",
  skipped: "It was not played, after its earlier failures.",
};

export interface PublicResult extends Omit<LeagueResult, "hash"> {
  /** Whether its seed is still secret, and with it its replay, its hash and an entrant's own words. */
  readonly isSecret: boolean;
  /** A hash would let someone search for the seed. */
  readonly hash?: string;
}

/** A reason names the limit that was passed in brackets. Only that name, which is ours, is taken from it. */
function ownWords({ kind, reason }: LeagueFailure, limits: object): string {
  const limit = Object.entries(limits).find(([name]) => reason.includes(`(${name})`));
  return limit === undefined ? OWN_WORDS[kind] : `It was stopped at the limit ${limit[0]}, which is ${limit[1]}.`;
}

function withheld({ task, scores, steps, failure }: LeagueResult, limits: object = {}): PublicResult {
  if (failure === undefined) return { task, scores, steps, isSecret: true };
  const { kind, step, player } = failure;
  return { task, scores, steps, isSecret: true, failure: { kind, step, player, reason: ownWords(failure, limits) } };
}

export const isRanked = ({ status }: Standing): boolean => status === "ok";

/** By name, the places of those that are not out. Equal ratings share a place. */
export function placesIn(standings: readonly Standing[]): Map<string, number> {
  const ranked = standings.filter(isRanked);
  const means = ranked.map(({ rating }) => rating.mean);
  return new Map(ranked.map(({ name, rating }) => [name, 1 + means.filter((mean) => mean > rating.mean).length]));
}

export class PublicSeason {
  readonly summary: Omit<SiteSeason, "results">;
  readonly results: readonly PublicResult[];
  /** The latest season's pages lie at the root, so that they keep their addresses from one season to the next. */
  readonly folder: string;
  readonly ranked: readonly Standing[];
  readonly places: ReadonlyMap<string, number>;
  /** By name, how each entrant of the season stood when it was last entered. */
  readonly entrants: ReadonlyMap<string, Standing>;
  readonly ratingName: string;
  readonly format: Format;
  /** By task, the paths of the replays that the site holds. */
  readonly replays = new Map<string, string>();
  /** How many rated replays there was no room for. */
  leftOut = 0;

  private readonly names = new Map<string, string>();
  private readonly paths: ReadonlyMap<string, string>;
  private readonly present: ReadonlySet<string>;
  private readonly played: ReadonlyMap<string, { result: PublicResult }[]>;

  constructor(
    readonly site: Pick<LeagueSite, "title" | "game">,
    { results, ...summary }: SiteSeason,
    isLatest: boolean,
    readonly digest: Digest,
  ) {
    this.summary = summary;
    this.results = results.map((result) =>
      summary.ended || result.task.kind === "check"
        ? { ...result, isSecret: false }
        : withheld(result, summary.settings?.limits),
    );
    this.folder = isLatest ? "" : seasonFolder(summary.number);
    this.ranked = summary.standings.filter(isRanked);
    this.places = placesIn(summary.standings);
    const lists = [...summary.history.map(({ standings }) => standings), summary.standings];
    this.entrants = new Map(lists.flat().map((standing) => [standing.name, standing]));
    this.paths = new Map([...this.entrants.keys()].map((name) => [name, entrantPath(digest, name)]));
    // An entry goes by its latest name, and by the first of them if two files are equal.
    for (const { id, name } of lists.flatMap((list) => [...list].reverse())) this.names.set(id, name);
    this.present = new Set(summary.standings.map(({ id }) => id));
    const parts = this.results.flatMap((result) => [...new Set(result.task.players)].map((id) => ({ id, result })));
    this.played = groupBy(parts, ({ id }) => id);
    [this.ratingName, this.format] = summary.kind === "matches" ? ["Rating", asWhole] : ["Score alone", asScore];
  }

  /** Undefined for a built-in policy. */
  entrantOf(player: string): string | undefined {
    return this.names.get(player);
  }

  nameOf(player: string): string {
    return printable(this.entrantOf(player) ?? player);
  }

  isPresent(id: string): boolean {
    return this.present.has(id);
  }

  pathOf(name: string): string {
    return this.folder + (this.paths.get(name) ?? entrantPath(this.digest, name));
  }

  resultsOf(id: string): PublicResult[] {
    return this.played.get(id)?.map(({ result }) => result) ?? [];
  }

  seedOf({ draw }: LeagueTask): number | undefined {
    return draw === undefined ? undefined : this.summary.ended?.seeds[draw];
  }
}

import { sum } from "../../core/lists.js";
import { rotations } from "../plan.js";
import { winChance } from "../statistics/bradley-terry.js";
import { type Field, hasFailed, idsIn } from "./field.js";
import { MatchRatings } from "./match-ratings.js";
import type { LeagueTask } from "./records.js";
import { anchorsOf, matchTask } from "./tasks.js";

/** By default the entrants share `GAMES_IN_ALL` seats, and each gets a number between these. */
const LEAST_GAMES = 16;
const MOST_GAMES = 60;
const GAMES_IN_ALL = 480;
/** An entry plays an anchor in one game of this many, as far as there is room. */
const ANCHOR_EVERY = 4;
/** A round has about this many games for entries, or more, once they have played enough to be matched. */
const ROUND_WIDTH = 64;

/** A player, as the choice of a round's matches sees it. */
interface Player {
  readonly id: string;
  readonly isAnchor: boolean;
  readonly strength: number;
  variance: number;
  played: number;
  owed: number;
  anchorGames: number;
  /** By rival, how often they have met. */
  readonly met: Map<string, number>;
  /** By side, how many more games it has played on it than off it. */
  readonly sides: number[];
}

/** An entry's default is set when it joins, so that nobody's coming or going makes others owe games. */
function quotasOf({ season, games }: Field): Map<string, number> {
  const quotas = new Map<string, number>();
  for (const roster of season.rosters) {
    // Those that are refused count too, since a second check turns the first one's failure into a refusal.
    const { size } = new Set(roster.entries.map(({ id }) => id));
    const quota = games ?? Math.max(LEAST_GAMES, Math.min(MOST_GAMES, 2 * Math.floor(GAMES_IN_ALL / size / 2)));
    for (const id of idsIn(roster)) if (!quotas.has(id)) quotas.set(id, quota);
  }
  return quotas;
}

/** By entry, the games that it is owed. One that its rival's failure cut short is made up for. */
function debtsOf(field: Field, ids: readonly string[]): number[] {
  const quotas = quotasOf(field);
  return ids.map((id) => {
    const played = field.gamesOf(id).filter((result) => result.failure === undefined || hasFailed(result, id));
    return Math.max(0, (quotas.get(id) ?? 0) - played.length);
  });
}

/** A game against a player that is owed none serves only one entry. This many of `count` entries may have one at once. */
function roomForOutsiders(count: number): number {
  return Math.max(10, Math.floor(count / 10));
}

export function matchesOwed(field: Field): number {
  const debts = debtsOf(field, [...field.playing, ...field.unchecked]).filter((debt) => debt > 0);
  if (debts.length === 0) return 0;
  const outside = Math.min(1 / ANCHOR_EVERY, roomForOutsiders(debts.length) / debts.length);
  return Math.max(...debts, Math.ceil((sum(debts) * (1 + outside)) / 2));
}

/** The Fisher information of a game, which is greatest between equals. Doubt about the two flattens it. */
function informationOf(one: Player, other: Player): number {
  const flattening = 1 / Math.sqrt(1 + (Math.PI / 8) * (one.variance + other.variance));
  const chance = winChance(flattening * (one.strength - other.strength));
  return flattening * chance * (1 - chance);
}

/** How much a game would lessen the doubt about its players. A rematch counts for less, since styles matter too. */
function gainOf(one: Player, other: Player): number {
  const doubt = one.variance + (other.owed > 0 ? other.variance : 0);
  return (informationOf(one, other) * doubt) / (1 + (one.met.get(other.id) ?? 0) / 2);
}

/** The first of those that have the highest merit. */
function best<Item>(items: Iterable<Item>, meritOf: (item: Item) => number): Item {
  let [chosen, most]: [Item | undefined, number] = [undefined, -Infinity];
  for (const item of items) {
    const merit = meritOf(item);
    if (merit > most) [chosen, most] = [item, merit];
  }
  return chosen as Item;
}

/** Chooses one round of matches. */
class Matchmaker {
  readonly tasks: LeagueTask[] = [];
  private readonly anchors: Player[];
  private readonly entries: Player[];
  private readonly rotations: number[][];
  /** Every pairing has a seed of its own. */
  private nextDraw: number;

  constructor(private readonly field: Field) {
    const ratings = new MatchRatings(field);
    const debts = debtsOf(field, field.playing);
    const playerOf = (id: string, isAnchor: boolean, owed: number): Player => ({
      ...{ id, isAnchor, owed, strength: ratings.strengthOf(id), variance: ratings.doubtOf(id) },
      ...{ played: 0, anchorGames: 0, met: new Map(), sides: field.table.sides.map(() => 0) },
    });
    this.anchors = anchorsOf(field.season.game).map(({ policy }) => playerOf(policy, true, 0));
    this.entries = field.playing.map((id, at) => playerOf(id, false, debts[at]));
    this.rotations = rotations(field.table.sides.length);
    this.nextDraw = field.rated.reduce((next, { task }) => Math.max(next, (task.draw ?? 0) + 1), 0);
    const byId = new Map([...this.anchors, ...this.entries].map((player) => [player.id, player]));
    for (const { task } of ratings.results)
      this.note(
        task,
        task.players.map((id) => byId.get(id)),
      );
  }

  fillRound(): void {
    const owing = this.owing();
    const known = Math.min(...owing.map(({ played }) => played));
    const passes = Math.min(Math.ceil(ROUND_WIDTH / owing.length), Math.max(1, known / 4));
    for (let pass = 0; pass < passes && this.owing().length > 0; pass++) this.pairEach();
  }

  private owing(): Player[] {
    return this.entries.filter(({ owed }) => owed > 0);
  }

  /** Those whose strength is most in doubt choose first. */
  private pairEach(): void {
    const waiting = new Set(this.owing().sort((a, b) => b.variance - a.variance));
    const outsiders = [...this.entries.filter(({ owed }) => owed === 0), ...this.anchors];
    let room = roomForOutsiders(waiting.size);
    const due = [...waiting]
      .filter(({ played, anchorGames }) => ANCHOR_EVERY * anchorGames <= played)
      .map((player) => ({ player, anchor: best(this.anchors, (anchor) => gainOf(player, anchor)) }))
      .map((pair) => ({ ...pair, merit: gainOf(pair.player, pair.anchor) / (1 + pair.player.anchorGames) }))
      .sort((a, b) => b.merit - a.merit);
    for (const { player, anchor } of due.slice(0, room)) {
      waiting.delete(player);
      room--;
      this.pair(player, anchor);
    }
    for (const player of waiting) {
      waiting.delete(player);
      const rivals = room > 0 || waiting.size === 0 ? [...waiting, ...outsiders] : waiting;
      const rival = best(rivals, (each) => gainOf(player, each));
      if (!waiting.delete(rival)) room--;
      this.pair(player, rival);
    }
  }

  /** The two play one seed twice and change places, so that a lopsided map favours neither. */
  private pair(one: Player, other: Player): void {
    const information = informationOf(one, other);
    const draw = this.nextDraw++;
    const rotation = best(this.rotations, (players) =>
      sum(players.map((player, side) => (player === 0 ? -one.sides[side] : other.owed > 0 ? -other.sides[side] : 0))),
    );
    const orders = [
      [one, other],
      [other, one],
    ].slice(0, Math.max(one.owed, other.owed));
    for (const pair of orders) {
      const task = matchTask(this.field.table, [pair[0].id, pair[1].id], rotation, draw);
      for (const player of pair) {
        player.owed = Math.max(0, player.owed - 1);
        player.variance /= 1 + information * player.variance;
      }
      this.note(task, pair);
      this.tasks.push(task);
    }
  }

  /** A player that has left is undefined. */
  private note({ players, seats, sides = [] }: LeagueTask, pair: readonly (Player | undefined)[]): void {
    for (const [at, player] of pair.entries()) {
      if (player === undefined) continue;
      player.played++;
      if (pair[1 - at]?.isAnchor) player.anchorGames++;
      player.met.set(players[1 - at], (player.met.get(players[1 - at]) ?? 0) + 1);
      for (const [side, [agent]] of sides.entries()) player.sides[side] += seats[agent] === at ? 1 : -1;
    }
  }
}

export function nextMatches(field: Field): LeagueTask[] {
  if (debtsOf(field, field.playing).every((debt) => debt === 0)) return [];
  const matchmaker = new Matchmaker(field);
  matchmaker.fillRound();
  return matchmaker.tasks;
}

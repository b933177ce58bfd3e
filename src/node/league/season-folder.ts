import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../core/errors.js";
import { hasFailed, ratedPlayers } from "../../evaluate/league/field.js";
import type { LeagueResult, LeagueTask, Roster } from "../../evaluate/league/records.js";
import type { Replay } from "../../runtime/replay.js";
import { encodeReplay } from "../../runtime/replay-bytes.js";
import { makeFolder, withFile } from "../files/files.js";
import { readReplay } from "../files/replay-file.js";
import { RecordFile } from "./record-file.js";
import { checkRecord, RECORDS_FORMAT, type SeasonRecord, type StoredRoster, type Terms } from "./record-format.js";
import { createSecret, digestOf, readSecret } from "./secret.js";

const RECORDS = "records.jsonl";
const REPLAYS = "replays";
const SECRET = "secret.txt";
const RESTORE =
  "Nothing was changed. Put back the file from a copy, or move the season's folder away to start it anew.";

interface Round {
  readonly tasks: readonly LeagueTask[];
  /** By the task's id. */
  readonly results: Map<string, LeagueResult>;
}

function resultsOf({ tasks, results }: Round): LeagueResult[] {
  return tasks.flatMap(({ id }) => results.get(id) ?? []);
}

/**
 * The rosters without what these entries are to play again: the rated episodes in which they failed or, if they have
 * no rated episode, their checks. One that failed its check stays out in those rosters, for that reason.
 */
function withoutRechecked(rosters: readonly Roster[], ids: readonly string[]): Roster[] {
  const results = rosters.flatMap(({ rounds }) => rounds.flat());
  const rated = ratedPlayers(results);
  const isVoid = (result: LeagueResult): boolean =>
    ids.some((id) =>
      rated.has(id) ? hasFailed(result, id) : result.task.kind === "check" && result.task.players[0] === id,
    );
  const voided = results.filter((result) => result.task.kind === "check" && isVoid(result));
  const reasons = new Map(voided.map(({ task, failure }) => [task.players[0], failure?.reason]));
  return rosters.map((roster) => ({
    ...roster,
    entries: roster.entries.map((entry) => ({ ...entry, refusal: entry.refusal ?? reasons.get(entry.id) })),
    rounds: roster.rounds.map((round) => round.filter((result) => !isVoid(result))).filter(({ length }) => length > 0),
  }));
}

/** One season's secret, records and replays. The records are the truth: a replay that they do not name is played again. */
export class SeasonFolder {
  /** The date, once it has ended. */
  ended: string | undefined;
  private readonly file: RecordFile;
  private readonly stored: { readonly roster: StoredRoster; readonly rounds: Round[] }[] = [];
  private knownSecret: string | undefined;

  private constructor(
    readonly path: string,
    readonly number: number,
  ) {
    this.file = new RecordFile(join(path, RECORDS), RECORDS_FORMAT);
  }

  /** Nothing if the season has not begun. It changes no file. */
  static open(path: string, number: number): SeasonFolder | undefined {
    const season = new SeasonFolder(path, number);
    try {
      if (!existsSync(join(path, RECORDS))) {
        if (!existsSync(join(path, REPLAYS))) return undefined;
        throw new InputError(`${join(path, RECORDS)}: The file is missing, though the season has replays.`);
      }
      season.file.read((record) => season.apply(checkRecord(record)));
    } catch (cause) {
      const isDamage = cause instanceof InputError && !cause.message.endsWith("Update Marchland.");
      throw isDamage ? new InputError(`${cause.message} ${RESTORE}`, { cause }) : cause;
    }
    return season;
  }

  static create(path: string, number: number): SeasonFolder {
    withFile(path, () => makeFolder(path));
    const season = new SeasonFolder(path, number);
    season.file.create();
    return season;
  }

  get secretPath(): string {
    return join(this.path, SECRET);
  }

  /** The organiser's if there is one, and otherwise drawn now. From the first rated episode on it cannot change. */
  get secret(): string {
    if (this.knownSecret !== undefined) return this.knownSecret;
    const { secretPath } = this;
    const digest = this.hasRated || this.ended ? this.terms?.secretDigest : undefined;
    if (digest === undefined && !existsSync(secretPath)) createSecret(secretPath);
    const secret = existsSync(secretPath) ? readSecret(secretPath) : undefined;
    if (secret === undefined || (digest !== undefined && digestOf(secret) !== digest)) {
      const fault =
        secret === undefined ? "The file is missing" : "This is not the secret that the season was played with";
      throw new InputError(`${secretPath}: ${fault}. ${RESTORE}`);
    }
    this.knownSecret = secret;
    return secret;
  }

  get roster(): StoredRoster | undefined {
    return this.stored.at(-1)?.roster;
  }

  get terms(): Terms | undefined {
    return this.roster?.terms;
  }

  /** Every result that was recorded, in the order of the rounds and their tasks. */
  get results(): LeagueResult[] {
    return this.stored.flatMap(({ rounds }) => rounds.flatMap(resultsOf));
  }

  /** Those under which the latest rated episode was played. */
  get ratedTerms(): Terms | undefined {
    const isRated = (round: Round): boolean => resultsOf(round).some(({ task }) => task.kind !== "check");
    return this.stored.filter(({ rounds }) => rounds.some(isRated)).at(-1)?.roster.terms;
  }

  get hasRated(): boolean {
    return this.ratedTerms !== undefined;
  }

  /** Whether any episode was played without a sandbox. */
  get wasTrusted(): boolean {
    return this.stored.some(({ roster, rounds }) => roster.terms.isTrusted && rounds.length > 0);
  }

  /** The rosters with the results that count, which is all that the schedule and the standings know. */
  get rosters(): Roster[] {
    let rosters: Roster[] = [];
    for (const { roster, rounds } of this.stored) {
      const { date, entries, games, rechecks } = roster;
      if (rechecks.length > 0) rosters = withoutRechecked(rosters, rechecks);
      rosters.push({ date, entries, games, rounds: rounds.map(resultsOf).filter(({ length }) => length > 0) });
    }
    return rosters.filter(({ entries }, at) => entries.length > 0 || at === rosters.length - 1);
  }

  /** The tasks of the present roster's last round that a kill or a stop left unplayed. */
  get unplayed(): LeagueTask[] {
    const round = this.round;
    return round?.tasks.filter(({ id }) => !round.results.has(id)) ?? [];
  }

  addRoster(roster: StoredRoster): void {
    this.add({ roster });
  }

  addRound(tasks: readonly LeagueTask[]): void {
    this.add({ round: tasks });
  }

  addResult(result: LeagueResult, replay: Replay): void {
    const path = this.replayPath(result);
    withFile(path, () => {
      makeFolder(join(this.path, REPLAYS));
      writeFileSync(path, encodeReplay(replay, { gzip: true }), { flush: true });
    });
    this.add({ result: { ...result, task: result.task.id } });
  }

  end(date: string): void {
    this.add({ ended: date });
  }

  /** With the hash, so that a second check does not replace the first one's replay. */
  replayPath({ task, hash }: LeagueResult): string {
    return join(this.path, REPLAYS, `${task.id}-${hash}.json.gz`);
  }

  replayOf(result: LeagueResult): Replay {
    return readReplay(this.replayPath(result));
  }

  private get round(): Round | undefined {
    return this.stored.at(-1)?.rounds.at(-1);
  }

  /** It goes through JSON and the schema, so that this call knows exactly what a later one will read. */
  private add(record: SeasonRecord): void {
    const checked = checkRecord(JSON.parse(JSON.stringify(record)));
    this.file.add(checked);
    this.apply(checked);
  }

  private apply({ roster, round, result, ended }: SeasonRecord): void {
    if (roster) this.stored.push({ roster, rounds: [] });
    if (round) this.stored.at(-1)?.rounds.push({ tasks: round, results: new Map() });
    if (ended) this.ended = ended;
    if (result === undefined) return;
    const task = this.round?.tasks.find(({ id }) => id === result.task);
    if (task === undefined) throw new InputError("The season's record is damaged: this result belongs to no round.");
    this.round?.results.set(task.id, { ...result, task });
  }
}

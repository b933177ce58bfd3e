import { InputError, quote } from "../../src/core/errors.js";
import type { Game } from "../../src/core/game.js";
import { LIMITS } from "../../src/core/limits.js";
import { checksumOf } from "../../src/core/stored-json.js";
import { findGame } from "../../src/games/registry.js";
import { CHECKPOINT, decodePolicy, encodePolicy } from "../../src/networks/policy-file.js";
import { POLICY_FORMAT, type TrainedPolicy } from "../../src/networks/trained-policy.js";
import { sourcesIn } from "../../src/runtime/policy-spec.js";
import type { Replay } from "../../src/runtime/replay.js";
import { nameOnServer } from "../served.js";
import { bytesOf } from "./files.js";

const KEY_PREFIX = "marchland.trained:";
/** A stored file names its format within this many bytes. */
const HEAD_BYTES = 4096;
const FORMAT_KEY = new RegExp(`"format"\\s*:\\s*"(${POLICY_FORMAT}|${CHECKPOINT.name})"`);

export async function isTrainedFile(file: File): Promise<boolean> {
  return FORMAT_KEY.test(await file.slice(0, HEAD_BYTES).text());
}

/** By the names that a lineup gives trained files, the digest of each one's network. */
export type Digests = Readonly<Record<string, string>>;

/** The trained files that some seats have, each once. */
export function filesIn(lineup: readonly string[]): string[] {
  return [...new Set(lineup.map((spec) => spec.split("?")[0].trim()))].filter((source) => /\.json$/i.test(source));
}

/** Signs that a spec reads are left out. */
function stemOf(path: string): string {
  return path
    .replace(/^.*[/\\]|\.json$/gi, "")
    .replace(/[^\p{L}\p{N}.-]+/gu, "_")
    .replace(/(.)_$/, "$1");
}

/**
 * The trained policies that the user has opened. The tab's storage carries them over a reload. Within a tab, a name
 * stands for one network, so the names in a link or a replay give way where they are taken.
 */
export class TrainedFiles {
  readonly byName = new Map<string, TrainedPolicy>();
  /** Of those files, and of any that a link or a replay has named and that is not here yet. */
  private readonly digests = new Map<string, string>();
  private readonly isStored: boolean;

  constructor(isStored: boolean) {
    this.isStored = isStored;
    this.withStorage((storage) => {
      for (const [key, text] of Object.entries<string>(storage)) {
        if (!key.startsWith(KEY_PREFIX)) continue;
        const policy = decodePolicy(new TextEncoder().encode(text));
        this.byName.set(key.slice(KEY_PREFIX.length), policy);
        this.digests.set(key.slice(KEY_PREFIX.length), checksumOf(policy));
      }
    });
  }

  namesFor(game: Game): string[] {
    return [...this.byName].filter(([, policy]) => policy.game === game.name).map(([name]) => name);
  }

  digestsOf(specs: readonly string[]): Digests {
    const names = specs.flatMap(sourcesIn);
    return Object.fromEntries([...this.digests].filter(([name]) => names.includes(name)));
  }

  missingFrom(game: string, lineup: readonly string[]): string[] {
    const own = lineup.filter((spec) => nameOnServer(game, spec) === undefined);
    return filesIn(own).filter((name) => this.byName.get(name)?.game !== game);
  }

  /** Takes note of the files that come with some specs. Returns the function that spells a spec as this tab does. */
  expect(game: string, specs: readonly string[], digests: Digests = {}): (spec: string) => string {
    const names = new Map<string, string>();
    for (const given of filesIn(specs.flatMap(sourcesIn))) {
      const digest = digests[given];
      if (digest === undefined) {
        if (!this.byName.has(given)) this.digests.delete(given);
        continue;
      }
      const name = this.freeName(given, digest, game);
      const [, policy] = [...this.byName].find(([other]) => this.digests.get(other) === digest) ?? [];
      if (policy === undefined) this.digests.set(name, digest);
      else this.keep(name, digest, policy);
      names.set(given, name);
    }
    return (spec) => spec.replace(/^[^?]*/, (source) => names.get(source) ?? source);
  }

  /** The same replay, with its files under this tab's names. */
  expectIn(replay: Replay): Replay {
    const { game, lineups, digests } = replay;
    const spell = this.expect(game, [...replay.policies, ...Object.keys(digests ?? {})], digests);
    if (digests === undefined) return replay;
    const spelled = lineups?.map(({ step, policies, starts }) => ({
      step,
      policies: policies.map(spell),
      starts: starts.map(({ policy, agents }) => ({ policy: spell(policy), agents })),
    }));
    return {
      ...replay,
      ...(spelled && { lineups: spelled }),
      policies: replay.policies.map(spell),
      digests: Object.fromEntries(Object.entries(digests).map(([name, digest]) => [spell(name), digest])),
    };
  }

  /**
   * Returns the name by which a lineup calls the file, which is one of `missing` if it is that file. With `mustMatch`,
   * any other file is refused.
   */
  async add(file: File, game: Game, missing: readonly string[], mustMatch: boolean): Promise<string> {
    const policy = decodePolicy(await bytesOf(file, LIMITS.trainingFileBytes));
    if (policy.game !== game.name) {
      const { title } = findGame(policy.game);
      throw new InputError(`It was trained for ${title}, not for ${game.title}. Choose ${title} on the start screen.`);
    }
    const digest = checksumOf(policy);
    const stem = stemOf(file.name);
    // The first release knew a file by its name alone.
    const unknown = missing.filter((name) => !this.digests.has(name) || this.byName.has(name));
    const match =
      missing.find((name) => this.digests.get(name) === digest) ??
      unknown.find((name) => stemOf(name) === stem || (mustMatch && missing.length === 1));
    if (match === undefined && mustMatch) throw this.mismatch(stem, digest, missing);
    const name = match ?? this.freeName(`${stem}.json`, digest, game.name);
    this.keep(name, digest, policy);
    for (const [other, each] of this.digests) if (each === digest && other !== name) this.keep(other, digest, policy);
    return name;
  }

  private mismatch(stem: string, digest: string, missing: readonly string[]): InputError {
    const name = missing.find((each) => stemOf(each) === stem) ?? missing[0];
    const needed = this.digests.get(name);
    return new InputError(
      needed === undefined
        ? `This game needs ${missing.map(quote).join(" and ")}. Give the file its name in the game.`
        : `It is a different file from the ${quote(name)} that this game needs: its digest is ${digest}, not ${needed}. A run's best.json and checkpoint.json differ, and change as it trains.`,
    );
  }

  private keep(name: string, digest: string, policy: TrainedPolicy): void {
    if (this.byName.has(name) && this.digests.get(name) === digest) return;
    this.byName.set(name, policy);
    this.digests.set(name, digest);
    this.withStorage((storage) => storage.setItem(KEY_PREFIX + name, new TextDecoder().decode(encodePolicy(policy))));
  }

  /** Every run's file is called best.json, so a second one gets a number. */
  private freeName(wanted: string, digest: string, game: string): string {
    for (let count = 1; ; count++) {
      const name = count === 1 ? wanted : `${wanted.replace(/\.json$/i, "")}-${count}.json`;
      if (nameOnServer(game, name) === undefined && (this.digests.get(name) ?? digest) === digest) return name;
    }
  }

  private withStorage(use: (storage: Storage) => void): void {
    try {
      if (this.isStored) use(sessionStorage);
    } catch {
      // Where storage is forbidden or full, a game that needs the file asks for it again.
    }
  }
}

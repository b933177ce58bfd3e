import { resolve } from "node:path";
import { InputError, withinAsync } from "../../../core/errors.js";
import type { Game } from "../../../core/game.js";
import { matchName } from "../../../core/names.js";
import type { Policy, PolicyDefinition, PolicySetup } from "../../../core/policy.js";
import { RANDOM_WORDS, Random, Stream } from "../../../core/random.js";
import { bytesOf } from "../../../runtime/snapshot-bytes.js";
import { declaredSettings } from "../declared-settings.js";
import { paramsSchema } from "../params-schema.js";
import { checked, FACTS, type Facts, type HostedSource } from "./answers.js";
import { ProcessError } from "./process-error.js";
import { bytesOfRows, PythonHost } from "./python-host.js";
import { linkToCaller, startPython } from "./python-link.js";
import { settings } from "./settings.js";

/** A Python file, with the name of a class or function in it; or a caller's callable, which `file` holds if it is pickled. */
type Source =
  | { readonly file: string; readonly name?: string }
  | { readonly file?: string; readonly callable: string }
  | HostedSource;

/** Python may import torch, and load a model. */
const LOADING_SECONDS = 30;

/** By file. Files do not share a process, since their neighbours may have the same names. */
const hosts = new Map<string | undefined, PythonHost>();

/** A process that has died is replaced. */
function hostOf(source: Source): PythonHost {
  const { file } = source;
  const known = hosts.get(file);
  if (known !== undefined && !known.link.isGone) return known;
  const { callables } = settings;
  const isCaller = file === undefined && callables !== undefined && "descriptor" in callables;
  const host = new PythonHost(isCaller ? linkToCaller(callables.descriptor) : startPython("callable" in source));
  hosts.set(file, host);
  return host;
}

/** One spec, in whichever process has its file now. */
class PythonPolicy {
  /** The processes in which it has been loaded, has begun an episode, and has ended one. */
  private readonly reached: Partial<Record<"loaded" | "begun" | "ended", PythonHost>> = {};
  /** A policy that has hung in its first step is not given time to start again. */
  private hasHungAtFirst = false;

  constructor(
    private readonly source: Source,
    private readonly ownHost?: PythonHost,
  ) {}

  async load(): Promise<Facts> {
    const { source } = this;
    const host = this.ownHost ?? hostOf(source);
    this.reached.loaded = host;
    try {
      return checked(FACTS, await host.ask({ call: "load", source }, LOADING_SECONDS));
    } catch (cause) {
      if (!(cause instanceof ProcessError)) throw cause;
      throw new InputError(`It cannot be loaded: ${cause.message}`, { cause });
    }
  }

  /** Only an episode shows whether a policy keeps anything outside its instance. */
  async interleaves(): Promise<boolean> {
    const host = this.reached.ended;
    if (host === undefined || host.link.isGone) return false;
    return host.ask<boolean>({ call: "isUnchanged" }).catch(() => false);
  }

  create({ agents, config, shape, params, state, episode }: PolicySetup): Policy {
    const { source, reached } = this;
    const host = this.ownHost ?? hostOf(source);
    // If this fails, so does the first step.
    if (reached.loaded !== host) this.load().catch(() => undefined);
    const isFirst = reached.begun !== host && !this.hasHungAtFirst;
    reached.begun = host;
    const words = new Int32Array(RANDOM_WORDS);
    new Random(words).seed(episode?.seed ?? 0, Stream.Policy, agents[0]);
    const setup = { ...episode, agents, config, shape, params, words: [...words], stateSize: state?.length ?? 0 };
    const start = { source, isFirst, ...setup };
    const instance = host.create(start, agents.length);
    return {
      act: (observations, masks) => {
        if (instance.inputs.length > 0) return host.act(instance);
        instance.inputs = [bytesOfRows(observations), bytesOfRows(masks), state ? [bytesOf(state)] : []];
        return host.act(instance).catch((error) => {
          this.hasHungAtFirst ||= error.kind === "timeout" && !error.isBystander;
          throw error;
        });
      },
      notes: () => instance.notes,
      end() {
        reached.ended = host;
        host.end(instance);
      },
    };
  }
}

/** An entrant brings its `host`, which is never replaced. */
export async function loadHosted(
  game: Game,
  name: string,
  source: Source,
  paramNames: readonly string[],
  host?: PythonHost,
): Promise<PolicyDefinition> {
  const policy = new PythonPolicy(source, host);
  const { params, takesParams, readsState, hasReadSpec, ...attributes } = await withinAsync(name, policy.load());
  const advice = "To use it, give the policy an argument called setup.";
  const declared = declaredSettings(game, name, attributes, params);
  const unheard = takesParams ? [] : paramNames.filter((key) => matchName(key, ["control", "encoding"]) === undefined);
  return {
    ...declared,
    ...(hasReadSpec && { takesControl: false, takesEncoding: false }),
    name,
    about: "A policy in Python.",
    params: paramsSchema(name, params ?? undefined, takesParams ? paramNames : unheard),
    warnings: [
      ...declared.warnings,
      ...unheard.map((key) => `${name}: The parameter "${key}" has no effect. ${advice}`),
    ],
    readsState,
    isProxy: true,
    interleaves: () => policy.interleaves(),
    create: (setup) => policy.create(setup),
  };
}

/** `source` is `path`, or `path:name`. `paramNames` are the keys that follow the `?` of its spec. */
export function loadPythonFile(
  game: Game,
  source: string,
  path: string,
  paramNames: readonly string[],
): Promise<PolicyDefinition> {
  return loadHosted(
    game,
    source,
    { file: resolve(path), name: source.slice(path.length + 1).trim() || undefined },
    paramNames,
  );
}

export function loadCallable(game: Game, name: string): Promise<PolicyDefinition> {
  const { callables } = settings;
  return loadHosted(
    game,
    name,
    { file: callables && "file" in callables ? callables.file : undefined, callable: name },
    [],
  );
}

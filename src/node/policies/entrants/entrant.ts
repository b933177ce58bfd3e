import { constants, existsSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join, posix, relative, sep } from "node:path";
import { InputError, quote } from "../../../core/errors.js";
import type { Game } from "../../../core/game.js";
import type { PolicyDefinition } from "../../../core/policy.js";
import { bindParams, parsePolicySpec, resolvePolicy } from "../../../runtime/policy-spec.js";
import { skillsOf } from "../../../runtime/skill-controller.js";
import { isFolder } from "../../files/files.js";
import { RUN_FILES } from "../../files/run-files.js";
import { SandboxError } from "../../sandbox/machine.js";
import { folderInside } from "../../sandbox/options.js";
import { isModel, isOnDisk, kindOfFile, pathOf, specsOfTeam } from "../policy-loader.js";
import { Child, type ChildOptions } from "../processes/child.js";
import { loadProgram, Program } from "../processes/executable-policy.js";
import { ProcessError } from "../processes/process-error.js";
import { PythonHost } from "../processes/python-host.js";
import { startPythonAlone } from "../processes/python-link.js";
import { loadHosted } from "../processes/python-policy.js";
import type { StartChild } from "../processes/start-child.js";
import { startNodeHost } from "./node-link.js";
import { MissingRuntime, nodeRuntime, pythonRuntime, type Runtime } from "./runtimes.js";
import type { EntrantSettings, EntrantSource } from "./settings.js";

const HOST_STARTING_SECONDS = 60;

/** Whether only some users can read it. Root's entrants run as nobody. */
function isPrivate(path: string): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats !== undefined && (stats.mode & constants.S_IROTH) === 0;
}

/** Until a host has answered once, none of the entrant's code has run, so its end is this machine's fault. */
async function whenReady(host: PythonHost, { paths }: Runtime): Promise<PythonHost> {
  await host.ask({ call: "ready" }, HOST_STARTING_SECONDS).catch((error) => {
    if (error instanceof SandboxError) throw error;
    if (error instanceof InputError) throw new MissingRuntime(error.message);
    if (!(error instanceof ProcessError) && error.code !== "ENOENT") throw error;
    const closed = process.getuid?.() === 0 ? paths.filter(isPrivate) : [];
    throw new SandboxError(
      closed.length > 0
        ? `Root's entrants run as the user nobody, who cannot read ${closed.join(", ")}. Run chmod -R a+rX on each, or run the league as another user.`
        : `The program that runs entrants did not start in its sandbox. ${error.message} Check the league's limits, and that every user may read the files of Marchland, Node and Python.`,
    );
  });
  return host;
}

/** An entrant on one side of one episode. Each of its members that is a file gets a process of its own. */
export class Entrant {
  readonly children: Child<unknown>[] = [];
  /** The paths of this machine that its sandboxes show. */
  readonly shown = new Set<string>();

  constructor(
    private readonly game: Game,
    private readonly settings: EntrantSettings,
    readonly source: EntrantSource,
  ) {}

  /** The policies of some `places` in a team of `size`. Rejects with InputError if the entrant is at fault. */
  async load(size: number, places: readonly number[]): Promise<PolicyDefinition[]> {
    const { game, source } = this;
    const team = specsOfTeam(game, source.spec, size, source.folder);
    if (new Set(team.filter((spec) => isModel(game, spec, source.folder))).size > 1)
      throw new InputError("Its team has several specs of language models, and an entrant may have one.");
    const specs = places.map((place) => team[place]);
    const loaded = new Map<string, PolicyDefinition>();
    const byName = new Map<string, PolicyDefinition>();
    for (const spec of new Set(specs)) {
      const definition = await this.loadMember(spec);
      if (definition.readsState && !this.settings.allowState)
        throw new InputError("It reads the game's state, which this league does not allow (allowState).");
      if (definition.control === "skills") skillsOf(game);
      if (!byName.has(definition.name)) byName.set(definition.name, definition);
      loaded.set(spec, byName.get(definition.name) as PolicyDefinition);
    }
    return specs.map((spec) => loaded.get(spec) as PolicyDefinition);
  }

  /** Rejects if a process could not be started through a fault of this machine. */
  async checkStarts(): Promise<void> {
    for (const { started } of this.children) {
      await started.catch((error: NodeJS.ErrnoException) => {
        if (!["ENOENT", "ENOEXEC", "EACCES"].includes(error.code ?? "")) throw error;
      });
    }
  }

  /** Nothing of an entrant outlasts its episode, so it need not be waited for. */
  async close(): Promise<void> {
    await Promise.all(this.children.map((child) => child.stop("Its episode is over.")));
  }

  private async loadMember(spec: string): Promise<PolicyDefinition> {
    const { game, settings } = this;
    const { folder } = this.source;
    if (isModel(game, spec, folder)) {
      const { loadEntrantModel } = await import("./models.js");
      return loadEntrantModel(game, spec, settings.allowModels, (path) => join(folder, this.confine(path)));
    }
    const { source, params } = parsePolicySpec(spec);
    if (!isOnDisk(game, source, folder)) return resolvePolicy(game, spec);
    return bindParams(game, await this.loadFile(source, params), params);
  }

  private async loadFile(source: string, params: Readonly<Record<string, string>>): Promise<PolicyDefinition> {
    const { game } = this;
    const { folder } = this.source;
    const path = pathOf(source);
    const own = this.confine(path);
    const file = posix.join(folderInside({ ...this.settings.sandbox, folder }), own);
    const paramNames = Object.keys(params);
    const kind = kindOfFile(join(folder, isFolder(join(folder, own)) ? this.confine(join(own, RUN_FILES.best)) : own));
    if (kind === "program") {
      // It may be a script for Python.
      const runtime = (await pythonRuntime()) ?? { paths: [], variables: {} };
      return loadProgram(game, path, paramNames, new Program(file, this.starter(runtime)));
    }
    if (kind !== "python") {
      const node = nodeRuntime(kind === "onnx");
      const host = startNodeHost(game, folder, (extra) => this.starter(node, extra));
      return loadHosted(game, source, { file, kind, params }, paramNames, await whenReady(host, node));
    }
    const python = await pythonRuntime();
    if (python === undefined)
      throw new MissingRuntime(
        "It needs Python 3.10 or later with NumPy, on PATH or in MARCHLAND_PYTHON, and this machine has none.",
      );
    const host = await whenReady(new PythonHost(startPythonAlone(python.command, this.starter(python))), python);
    return loadHosted(
      game,
      source,
      { file, name: source.slice(path.length + 1).trim() || undefined },
      paramNames,
      host,
    );
  }

  /** The path of one of its files from its folder. Whether any other path exists is never told. */
  private confine(path: string): string {
    const folder = realpathSync(this.source.folder);
    const isOutside = (file: string): boolean => relative(folder, file).split(sep)[0] === "..";
    const file = join(folder, path);
    const isOwn = !isAbsolute(path) && !isOutside(file) && existsSync(file) && !isOutside(realpathSync(file));
    if (!isOwn) throw new InputError(`There is no file ${quote(path)} in its folder.`);
    return relative(folder, file);
  }

  private starter(...runtimes: readonly Runtime[]): StartChild {
    const runtime = runtimes.flatMap(({ paths }) => paths);
    for (const path of runtime) this.shown.add(path);
    return <Answer>(options: ChildOptions) => {
      const child = new Child<Answer>({
        ...options,
        defaults: Object.assign({}, options.defaults, ...runtimes.map(({ variables }) => variables)),
        sandbox: { ...this.settings.sandbox, folder: this.source.folder, runtime },
      });
      this.children.push(child as Child<unknown>);
      return child;
    };
  }
}

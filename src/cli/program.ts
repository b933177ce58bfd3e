import { createRequire } from "node:module";
import { Command, InvalidArgumentError, Option } from "commander";
import { printable, warnOfNoEffect } from "./output.js";

function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

/** For a flag that other commands let repeat, where keeping only the last would mislead. */
function once(value: string, earlier: string | undefined): string {
  if (earlier !== undefined) throw new InvalidArgumentError("Give this option once.");
  return value;
}

/** Ranges are checked where the number is used, so that the library and the command line agree. */
function number(text: string): number {
  if (text.trim() === "" || !Number.isFinite(Number(text))) throw new InvalidArgumentError("It must be a number.");
  return Number(text);
}

function positive(text: string): number {
  if (number(text) <= 0) throw new InvalidArgumentError("It must be above 0.");
  return number(text);
}

function numbers(text: string): number[] {
  if (!/^\s*\d+\s*(,\s*\d+\s*)*$/.test(text)) throw new InvalidArgumentError("It must be a list such as 0,1,2.");
  return text.split(",").map(Number);
}

/** Commander keeps the last value of an option that is given twice. */
function warnOfRepeats(command: Command): void {
  for (const option of command.options.filter(({ parseArg, variadic }) => parseArg !== collect && !variadic)) {
    let earlier: string | undefined;
    command.on(`option:${option.name()}`, (value?: string) => {
      if (earlier && earlier !== value) warnOfNoEffect(`${option.long} ${earlier}`, "the option is given again");
      earlier = value;
    });
  }
}

function withConfigKeys(command: Command): Command {
  return command
    .option("--config <file>", "read config keys from a YAML or JSON file", once)
    .option("--set <key=value>", "set one config key, over the file's (repeats)", collect);
}

function withConfigOptions(command: Command): Command {
  return withConfigKeys(command).option("--map <file>", "play on this map instead of a generated one", once);
}

function withServerOptions(command: Command): Command {
  return command
    .option("--policy <spec>", "a policy for the page to seat: a name?key=value, a file or a team (repeats)", collect)
    .option(...TIMEOUT_OPTION)
    .option("--port <number>", "the port on loopback; if it is taken, another is picked (default: 7420)", number)
    .option("--no-open", "only print the address");
}

const JSON_OPTION = ["--json", "print one JSON document and nothing else"] as const;
const CLUSTER_OPTION = ["--cluster <address>", "play on a Ray cluster (needs `python -m marchland`)", once] as const;
const REPLAY_KINDS = ".json, .json.gz, .html for a page that plays it, or .gif or .mp4 for a film";
const FPS_OPTION = ["--fps <frames>", "frames a second in a film (default: 20)", number] as const;
const EVERY_OPTION = [
  "--every <steps>",
  "steps a frame in a film (default: enough for 600 frames at most)",
  number,
] as const;
const TIMEOUT_OPTION = [
  "--timeout <seconds>",
  "how long a policy file may take over one step (default: 10), or a language model over one call (600)",
  positive,
] as const;
const SPEED_OPTION = ["--speed <steps>", "steps a second when watching (default: 30)", positive] as const;

const TEXT_OPTIONS = "Options with --text:";

/** A warning would not do, since a person might play a whole game in the browser and find no replay. */
function refuseTextOptions(command: Command): void {
  const given = command.options.find(
    (option) =>
      option.helpGroupHeading === TEXT_OPTIONS && command.getOptionValue(option.attributeName()) !== undefined,
  );
  if (given) command.error(`error: ${given.long} is for a game in the terminal. Add --text, or leave it out.`);
}

/** In `train --map FILE GAME`, the list of maps has taken the game too. */
async function gameAfterMap(maps: string[] = []): Promise<string | undefined> {
  const { GAMES } = await import("../games/registry.js");
  const isGame = (word: string): boolean =>
    /\.[cm]?[jt]s$/i.test(word) || GAMES.some(({ name }) => name === word.toLowerCase());
  return maps.length > 1 && isGame(maps[maps.length - 1]) ? maps.pop() : undefined;
}

/** Loads users' games. One that is given by its module's path goes by its name from here on. */
async function loadGamesFor(command: Command): Promise<void> {
  // A cluster's engine is sent its games, and `mcp` must first take standard output away from them.
  if (["cluster-engine", "mcp"].includes(command.name())) return;
  const { loadGame, loadUserGames } = await import("../node/policies/user-games.js");
  await loadUserGames();
  if (command.name() === "train") command.processedArgs[0] ??= await gameAfterMap(command.opts().map);
  const [source] = command.processedArgs;
  if (command.registeredArguments[0]?.name() === "game" && source !== undefined) {
    command.processedArgs[0] = (await loadGame(source)).name;
  }
}

/** Each command's code is imported only when it runs, so that help comes at once. */
export function createProgram(): Command {
  const { version, description } = createRequire(import.meta.url)("../../package.json");
  const program = new Command("marchland")
    .description(description)
    .version(version)
    .exitOverride()
    .hook("preAction", (_, command) => loadGamesFor(command))
    .configureOutput({ outputError: (text, write) => write(`${printable(text.trim().replaceAll("\n", " "))}\n`) });

  withServerOptions(withConfigOptions(program.command("play")))
    .description("play or watch in the browser, or play in the terminal")
    .argument("[game]", "the game to choose on the start screen, or the module of your own game")
    .option(...JSON_OPTION)
    .option("--text", "play in the terminal, by the text that a language model gets")
    .optionsGroup(TEXT_OPTIONS)
    .option("--seed <number>", "decides the map and all chance (default: 0)", number)
    .option("--opponents <spec>", "who plays the other sides (default: the game's own players)", once)
    .option("--teammates <spec>", "who plays the rest of your team (default: you lead it all)", once)
    .option("--controlled <agents>", "your agents beside those, such as 0,1,2 (default: 0)", numbers)
    .option("--replay <file>", `save a replay: ${REPLAY_KINDS}`, once)
    .option("--force", "replace the file if it exists")
    .action(async (game, options, command) => {
      if (options.text) return (await import("./play-text.js")).playTextCommand(game, options);
      refuseTextOptions(command);
      return (await import("./play.js")).playCommand(game, options);
    });

  program
    .command("new")
    .description("write a starter policy that already scores, for you to improve")
    .argument("<game>", "cogsguard or empire")
    .argument("[file]", "the file to write (default: policy, with the language's ending)")
    .option("-l, --language <name>", "typescript, python, go or rust (default: by the file's ending)", once)
    .option("--force", "replace the file if it exists")
    .option(...JSON_OPTION)
    .action(async (game, file, options) => (await import("./new.js")).newCommand(game, file, options));

  withConfigOptions(program.command("run"))
    .description("play one episode and sum it up")
    .argument("<game>", "a game that `marchland describe` lists, or the module of your own")
    .option("--policy <spec>", "who plays: a name, name?key=value, a file or a team (default: marshal)", once)
    .option("--seed <number>", "decides the map and all chance", number, 0)
    .option("--watch", "draw the episode in the terminal as it goes")
    .option(...SPEED_OPTION)
    .option(...TIMEOUT_OPTION)
    .option("--replay <file>", `save a replay: ${REPLAY_KINDS}`, once)
    .option(...FPS_OPTION)
    .option(...EVERY_OPTION)
    .option("--save-map <file>", "save the episode's map as text", once)
    .option("--force", "replace files that exist")
    .option(...JSON_OPTION)
    .action(async (game, options) => (await import("./run.js")).runCommand(game, options));

  withConfigKeys(program.command("eval"))
    .description("compare policies over many episodes, on the same seeds and maps")
    .argument("<game>", "a game that `marchland describe` lists, or the module of your own")
    .option("--policy <spec>", "a policy to measure (repeats; default: marshal)", collect)
    .option(
      "--suite <name>",
      "play a fixed benchmark beside its baselines: standard, all, drills or another that describe lists",
      once,
    )
    .option("--seeds <list>", "such as 3 or 1,5,9..12 (default: 0..99)", once)
    .option("--map <files...>", "play each of these maps with every seed (repeats)")
    .option("--team <spec>", "also measure each policy in place of members of this team", once)
    .option("--replace <counts>", "how many members, such as 1,2,5 (default: 1)", once)
    .option("--round-robin", "play the policies against each other, and rate them")
    .option("--workers <count>", "threads (default: one for each core)", number)
    .option(...CLUSTER_OPTION)
    .option(...TIMEOUT_OPTION)
    .option("--report <file>", "save a self-contained HTML report", once)
    .option("--csv <file>", "save one row for each episode", once)
    .addOption(new Option("--callables <file>").hideHelp())
    .option("--failures <folder>", "where replays of failed episodes go (default: marchland-failures)", once)
    .option("--force", "replace files that exist")
    .option(...JSON_OPTION)
    .action(async (game, options) => (await import("./eval.js")).evalCommand(game, options));

  program
    .command("league")
    .description("rank the entrants in a folder, each in a sandbox, and write a site of the standings")
    .argument("<game>", "a game that `marchland describe` lists, or the module of your own")
    .argument("[folder]", "the league's folder, which is made if it is missing (--check needs none)")
    .option("--workers <count>", "episodes at a time (default: one for each core)", number)
    .option(...CLUSTER_OPTION)
    .option("--trust-entrants", "run entrants without a sandbox, with all your rights")
    .option("--recheck", "give another try to the entrants that a failure has put out")
    .option("--end-season", "play what is owed, and then publish the season's seeds and replays")
    .addOption(new Option("--new-season", "begin the next season, with a new secret").conflicts("endSeason"))
    .addOption(
      new Option("--check <path>", "only check this entry, under the league's limits")
        .argParser(once)
        .conflicts(["recheck", "endSeason", "newSeason"]),
    )
    .option("--replay <file>", `with --check, save its replay: ${REPLAY_KINDS}`, once)
    .option("--force", "replace that file if it exists")
    .option(...JSON_OPTION)
    .action(async (game, folder, options) => (await import("./league.js")).leagueCommand(game, folder, options));

  withConfigKeys(program.command("train"))
    .description("train a network, and keep its best policy, checkpoint and report in a folder")
    .argument("[game]", "a game that `marchland describe` lists (--resume DIR needs none)")
    .option("--map <files...>", "play on these maps, one drawn for each episode (repeats)")
    .option("--configs <files...>", "draw one of these config files for each episode, over --config (repeats)")
    .option("--algo <name>", "neat or ppo (default: the game's own)", once)
    .option("--out <folder>", "the run's folder (default: runs/GAME-ALGO-SEED)", once)
    .option("--seed <number>", "decides all of the run's chance (default: 0)", number)
    .option("--minutes <minutes>", "end within this time (default: the game's own, or none with a count)", positive)
    .option("--generations <count>", "neat: stop after this many more", number)
    .option("--updates <count>", "ppo: stop after this many more", number)
    .option("--resume [folder]", "go on with a stored run")
    .option("--imitate <spec>", "ppo: first learn to play like this policy", once)
    .option("--self-play", "play against a pool of past selves, and meet no built-in player")
    .option("--opponent <spec...>", "play against these policies (repeats)")
    .option("--timeout <seconds>", "how long the teacher or an opponent may take over one step (default: 10)", positive)
    .option("--tune <key=value>", "change a setting that `marchland describe GAME` lists (repeats)", collect)
    .option("--workers <count>", "threads (default: one for each core)", number)
    .option(...CLUSTER_OPTION)
    .option("--force", "replace the run in --out")
    .option(...JSON_OPTION)
    .action(async (game, options) => (await import("./train.js")).trainCommand(game, options));

  withServerOptions(program.command("replay"))
    .description("watch a replay in the browser, verify it, or film it")
    .argument("<file>", "a file that `run --replay` saved")
    .option("--game <file>", "the module of its game, if that is your own", once)
    .option("--verify", "play it without drawing and check every stored hash")
    .option("--watch", "draw it in the terminal instead")
    .option("--text", "print every prompt, answer and reasoning of the players in text")
    .option(...SPEED_OPTION)
    .option("--out <file>", `save it instead: ${REPLAY_KINDS}`, once)
    .option(...FPS_OPTION)
    .option(...EVERY_OPTION)
    .option("--force", "replace the file if it exists")
    .option(...JSON_OPTION)
    .action(async (file, options) => (await import("./replay.js")).replayCommand(file, options));

  withConfigOptions(program.command("describe"))
    .description("list the games, or one game's policies, actions, observation, config keys and training settings")
    .argument("[game]", "the game to describe")
    .addOption(
      new Option("--only <sections>", "print only these, such as actions,observation")
        .argParser(once)
        .conflicts("json"),
    )
    .option(...JSON_OPTION)
    .action(async (game, options) => (await import("./describe.js")).describeCommand(game, options));

  withConfigOptions(program.command("bench"))
    .description("measure how fast games step on one core")
    .argument("[game]", "the game to measure (default: all)")
    .option("--envs <count>", "envs in the batch", number)
    .option("--seconds <seconds>", "how long to measure", positive)
    .option(...JSON_OPTION)
    .action(async (game, options) => (await import("./bench.js")).benchCommand(game, options));

  program
    .command("mcp")
    .description("let an assistant play, by the Model Context Protocol on standard input and output")
    .option("--game <file>", "the module of a game of your own to offer too (repeats)", collect)
    .option("--policy <spec>", "a policy to offer as opponents or teammates, besides the built-in (repeats)", collect)
    .action(async (options) => (await import("./mcp.js")).mcpCommand(version, options));

  program
    .command("cluster-engine", { hidden: true })
    .action(async () => (await import("../node/workers/cluster/engine.js")).serveJobs());

  program.commands.forEach(warnOfRepeats);
  return program;
}

// A rule-based player that knows only what a language model would be told. It shows that the text is enough to play.
import type { Briefing, TextPlayer } from "../../../core/text.js";
import { textPolicy } from "../../../core/text-policy.js";

/** Mining grows when the team is down to `few` hearts, counting what the stock pays for, and shrinks at `plenty`. */
const HEARTS = { few: 10, plenty: 30, perAligner: 2 };
/** Of ten agents: the miners while hearts are few, and the scramblers once the map is taken. */
const IN_TEN = { miners: 3, guards: 3 };
/** Until then, there is a scrambler for this many of the Clips' junctions. */
const CLIPS_EACH = 4;
const SMALL_TEAM = 3;
/** Lone agents in a large team cannot agree who does what, so each goes by its number. */
const JOB_BY_NUMBER = "mine align mine align scramble align mine align align align".split(" ");

const AGENT_LINE = /^(\d+) \(\S+\) (\w+)(.*) \| (\w+).*?(?:, meanwhile (\w+))? \|/gm;
const GEAR_FOR: Readonly<Record<string, string>> = { mine: "miner", align: "aligner", scramble: "scrambler" };

interface Agent {
  readonly number: string;
  /** "no" if it has none. */
  readonly gear: string;
  readonly job: string;
  readonly meanwhile: string | undefined;
  readonly hearts: number;
}

interface Situation {
  readonly agents: readonly Agent[];
  /** Held, stocked or affordable. */
  readonly hearts: number;
  /** The known junctions that are the Clips', and those that are neutral and in reach. */
  readonly clips: number;
  readonly open: number;
  readonly isExplored: boolean;
}

/** The sum of the numbers that a pattern captures. */
function total(text: string, pattern: RegExp): number {
  return [...text.matchAll(pattern)].reduce((sum, match) => sum + Number(match[1]), 0);
}

function read(prompt: string): Situation {
  const agents = [...prompt.matchAll(AGENT_LINE)].map(([, number, gear, holdings, job, meanwhile]) => {
    return { number, gear, job, meanwhile, hearts: total(holdings, /(\d+) heart/g) };
  });
  const affordable = prompt.includes("heart 0/0/0/0") ? Infinity : total(prompt, /heart [\d/]+ \((\d+)\)/g);
  return {
    agents,
    hearts: agents.reduce((sum, { hearts }) => sum + hearts, affordable + total(prompt, /^Stock.* (\d+) heart/gm)),
    clips: total(prompt, /^- (\d+) Clips'/gm),
    open: total(prompt, /^- (\d+) neutral in reach/gm),
    isExplored: prompt.includes("run out of unknown ground"),
  };
}

/** The jobs that it would like done, the most needed first. */
function wantedJobs({ agents, hearts, clips, open, isExplored }: Situation): string[] {
  const doing = (job: string): number => agents.filter((agent) => agent.job === job).length;
  const some = (job: string, count: number): string[] =>
    new Array(Math.max(0, Math.min(agents.length, Math.ceil(count)))).fill(job);
  const tenth = agents.length / 10;
  if (agents.length <= SMALL_TEAM) {
    // A few agents take turns at the jobs, and keep each long enough to be worth its gear.
    const mustMine = hearts < (doing("mine") > 0 ? HEARTS.plenty : HEARTS.few);
    const mustScramble = clips > 0 && (open === 0 || agents.length === SMALL_TEAM || doing("scramble") > 0);
    return [...some("mine", +mustMine), ...some("scramble", +mustScramble), ...some("align", agents.length)];
  }
  const isPoor = hearts < (doing("mine") > Math.ceil(tenth) ? HEARTS.plenty : HEARTS.few) || doing("mine") === 0;
  const miners = some("mine", isPoor ? IN_TEN.miners * tenth : tenth);
  const guards = isExplored && open === 0 ? IN_TEN.guards : Math.min(IN_TEN.guards, clips / CLIPS_EACH);
  const scramblers = some("scramble", Math.max(guards * tenth, doing("scramble")));
  const aligners = some("align", Math.max(doing("align"), Math.floor(hearts / HEARTS.perAligner)) - 1);
  return [miners[0], "align", ...miners.slice(1), ...scramblers, ...aligners];
}

function answer(situation: Situation, wanted: readonly string[]): string {
  const { agents, isExplored } = situation;
  const free = new Set(agents);
  const take = (suits: (agent: Agent) => boolean): string | undefined => {
    const agent = [...free].find(suits);
    if (agent !== undefined) free.delete(agent);
    return agent?.number;
  };
  const wearing = (gear: string): string | undefined => take((agent) => agent.gear === gear);
  // Whoever has a wanted job keeps it. A new job goes to an agent with its gear, or else to one with no gear to lose.
  const lines = wanted
    .slice(0, agents.length)
    .filter((job) => take((agent) => agent.job === job) === undefined)
    .map((job) => `${job} ${wearing(GEAR_FOR[job]) ?? wearing("no") ?? take(() => true)}`);
  const meanwhile = isExplored ? "patrol" : "explore";
  if (agents.some((agent) => agent.meanwhile !== meanwhile)) lines.push(`meanwhile all ${meanwhile}`);
  return lines.join("\n") || "wait";
}

export function startReader({ agents, rules }: Briefing): TextPlayer {
  const isLone = agents.length === 1 && total(rules, /Others play the other (\d+)/g) >= SMALL_TEAM;
  return {
    answer(prompt) {
      const situation = read(prompt);
      const wanted = isLone ? [JOB_BY_NUMBER[agents[0] % JOB_BY_NUMBER.length]] : wantedJobs(situation);
      return { text: answer(situation, wanted) };
    },
  };
}

export const reader = textPolicy(
  "reader",
  "Plays by a few rules from the text that a language model gets, and answers in its commands.",
  startReader,
);

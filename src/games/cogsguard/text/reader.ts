// A rule-based player that knows only what a language model would be told. It shows that the text is enough to play.
import { textPolicy } from "../../../core/text-policy.js";

/** Miners go on until the stock pays for this many hearts. */
const RICH_HEARTS = 40;
/** An aligner is worth its gear if the stock has this many hearts for it. */
const HEARTS_EACH = 4;

interface Agent {
  readonly number: string;
  readonly gear: string;
  readonly job: string;
  readonly meanwhile: string | undefined;
  readonly hearts: number;
}

const AGENT_LINE = /^(\d+) \(\S+\) (\w+)(.*) \| (\w+).*?(?:, meanwhile (\w+))? \|/gm;
const GEAR_OF: Readonly<Record<string, string>> = { mine: "miner", align: "aligner", scramble: "scrambler" };

/** The sum of the numbers that a pattern captures. */
function total(text: string, pattern: RegExp): number {
  return [...text.matchAll(pattern)].reduce((sum, match) => sum + Number(match[1]), 0);
}

function agentsIn(prompt: string): Agent[] {
  return [...prompt.matchAll(AGENT_LINE)].map(([, number, gear, holdings, job, meanwhile]) => {
    return { number, gear, job, meanwhile, hearts: total(holdings, /(\d+) heart/g) };
  });
}

/** The jobs that it would like done, the most needed first. */
function wantedJobs(prompt: string, agents: readonly Agent[]): string[] {
  const some = (job: string, inTen: number): string[] => new Array(Math.ceil((inTen * agents.length) / 10)).fill(job);
  const has = (job: string): boolean => agents.some((agent) => agent.job === job);
  const inStock = prompt.includes("heart 0/0/0/0")
    ? RICH_HEARTS
    : total(prompt, /heart [\d/]+ \((\d+)\)/g) + total(prompt, /(\d+) hearts?\.$/gm);
  const hearts = agents.reduce((sum, agent) => sum + agent.hearts, inStock);
  const [clips, open] = [total(prompt, /^- (\d+) Clips'/gm), total(prompt, /^- (\d+) neutral in reach/gm)];
  if (agents.length < 4) {
    // A few agents take turns at the jobs, and keep each long enough to be worth its gear.
    const mustMine = hearts < (has("mine") ? RICH_HEARTS / 2 : HEARTS_EACH);
    const mustScramble = clips > 0 && (open === 0 || agents.length > 2 || has("scramble"));
    return [...(mustMine ? ["mine"] : []), ...(mustScramble ? ["scramble"] : []), ...some("align", 10)];
  }
  const miners = some(
    "mine",
    hearts < (has("mine") && agents.filter(({ job }) => job === "mine").length > 1 ? RICH_HEARTS : RICH_HEARTS / 4)
      ? 3
      : 1,
  );
  const scramblers = some("scramble", prompt.includes("run out of unknown") ? 3 : clips > 0 || has("scramble") ? 1 : 0);
  const aligners = Math.max(agents.filter(({ job }) => job === "align").length, Math.floor(hearts / HEARTS_EACH));
  return [miners[0], "align", ...miners.slice(1), ...scramblers, ...new Array(Math.max(0, aligners - 1)).fill("align")];
}

function answer(prompt: string): string {
  const agents = agentsIn(prompt);
  const wanted = wantedJobs(prompt, agents).slice(0, agents.length);
  const free = new Set(agents);
  const take = (suits: (agent: Agent) => boolean): Agent | undefined => {
    const agent = [...free].find(suits);
    if (agent !== undefined) free.delete(agent);
    return agent;
  };
  // Whoever has a wanted job keeps it. A new job goes to an agent with its gear, or else to one with no gear to lose.
  const lines = wanted
    .filter((job) => !take((agent) => agent.job === job))
    .map(
      (job) =>
        `${job} ${(take(({ gear }) => gear === GEAR_OF[job]) ?? take(({ gear }) => gear === "no") ?? take(() => true))?.number}`,
    );
  const meanwhile = prompt.includes("run out of unknown") ? "patrol" : "explore";
  if (agents.some((agent) => agent.meanwhile !== meanwhile)) lines.push(`meanwhile all ${meanwhile}`);
  return lines.join("\n") || "wait";
}

export const reader = textPolicy(
  "reader",
  "Plays by a few rules from the text that a language model gets, and answers in its commands.",
  () => ({ answer: (prompt) => ({ text: answer(prompt) }) }),
);

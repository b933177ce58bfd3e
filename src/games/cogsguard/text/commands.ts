import type { Command } from "../../../core/text.js";
import type { CogsGuardConfig } from "../config/schema.js";
import { ELEMENT_NAMES } from "../vocabulary.js";

const AGENTS = { name: "agents", about: "Such as 3, 0,2,5-7, all or idle." };
const JUNCTIONS = { name: "junctions", about: "To take first, such as J3 J7.", isOptional: true };
const DIRECTION = { name: "direction", about: "north, east, south or west of the hub.", isOptional: true };
const PLACE = { name: "place", about: "A name such as J3, or a place such as (12,-5)." };

export function hasSynergy({ extractors }: CogsGuardConfig): boolean {
  const isAnyHelped = ELEMENT_NAMES.some((element) => extractors[element].synergy > 0);
  return extractors.model === "table" && extractors.synergyAgents > 1 && isAnyHelped;
}

const ASSIST: Command = {
  name: "assist",
  about: "Stand beside an extractor that gives one of your miners more for it.",
  parameters: [AGENTS],
};

export function commands(config: CogsGuardConfig): Command[] {
  return [
    {
      name: "mine",
      about:
        "Buy miner gear (or go without until it is affordable), mine the scarcest element and deposit it. SOURCES are elements to keep to, or extractors to use first.",
      parameters: [AGENTS, { name: "sources", about: "Such as carbon, or C2 G1.", isOptional: true }],
    },
    {
      name: "align",
      about: "Buy aligner gear, fetch hearts and take the nearest neutral junctions in reach of our auras.",
      parameters: [AGENTS, JUNCTIONS],
    },
    {
      name: "scramble",
      about: "Buy scrambler gear, fetch hearts and free the nearest Clips' junctions.",
      parameters: [AGENTS, JUNCTIONS],
    },
    {
      name: "explore",
      about: "Look at unknown ground near our auras, first to the north, east, south or west if you say so.",
      parameters: [AGENTS, DIRECTION],
    },
    { name: "scout", about: "Buy scout gear, and explore far beyond our auras.", parameters: [AGENTS, DIRECTION] },
    {
      name: "patrol",
      about: "Look again at the junctions not seen since Clips last moved, and wait spread out among ours in between.",
      parameters: [AGENTS],
    },
    ...(hasSynergy(config) ? [ASSIST] : []),
    {
      name: "go",
      about: "Walk to a name or an (x,y), and use a building there once. That ends the job.",
      parameters: [AGENTS, PLACE],
    },
    {
      name: "meanwhile",
      about: "Set what they do whenever their job has no work: explore, patrol or stop. It outlasts the job.",
      parameters: [AGENTS, { name: "activity", about: "explore, patrol or stop." }],
    },
    { name: "stop", about: "Drop the job and the meanwhile, and stand still.", parameters: [AGENTS] },
  ];
}

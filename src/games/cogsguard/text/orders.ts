// Checks a command against what the side knows, and makes it each agent's job. A refusal is an InputError.
import { InputError, quote } from "../../../core/errors.js";
import { resolveName } from "../../../core/names.js";
import type { Place } from "../../../core/policy.js";
import { MAP_LIMITS } from "../config/schema.js";
import { columnOf, LocalGrid, nearest, rowOf, shifted } from "../policies/common/local-grid.js";
import { type Building, Ground } from "../policies/common/memory-map.js";
import { junctionsOf } from "../skills/team.js";
import { canBeAligned } from "../skills/territory.js";
import { ELEMENT_NAMES, EXTRACTOR_KINDS, KIND_NAMES, Kind, Owner } from "../vocabulary.js";
import { type Arguments, PLACE_HINT } from "./arguments.js";
import { type Atlas, originOf } from "./atlas.js";
import { isToBeScrambled } from "./targets.js";
import { listed } from "./words.js";
import { DIRECTIONS, FALLBACKS, type Fallback, type Job, type JobName, newJob, type Worker } from "./worker.js";

const MOST_CHOICES = 6;
const NAME = /^[a-z]\d+$/;

type Check = (worker: Worker, given: Arguments, atlas: Atlas) => Partial<Job>;

/** `hint` says what to give instead. */
function buildingNamed(worker: Worker, word: string, atlas: Atlas, hint: string, kinds?: readonly Kind[]): Building {
  const name = word.toUpperCase();
  const site = atlas.find(name);
  if (site === undefined)
    throw new InputError(`Your agents have seen nothing called ${quote(NAME.test(word) ? name : word)}. ${hint}`);
  const { map, building } = site;
  if (map !== worker.team.map) {
    throw new InputError(
      `Agent ${worker.agent} does not know where ${name} is: agents share a map once they have seen the same hub.`,
    );
  }
  if (kinds?.includes(building.kind) === false)
    throw new InputError(`${name} is the wrong kind of building (${KIND_NAMES[building.kind]}). ${hint}`);
  return building;
}

function junctionHint({ team }: Worker, atlas: Atlas, junctions: readonly Building[], what: string): string {
  const names = junctions.map(({ cell }) => atlas.label(team, cell));
  return names.length > 0
    ? `Name no junction, or one of: ${listed(names, MOST_CHOICES)}.`
    : `No ${what} is known, so name none.`;
}

const align: Check = (worker, { words }, atlas) => {
  const { team } = worker;
  if (words.length === 0) return {};
  const open = junctionsOf(team, Owner.Neutral).filter((junction) => canBeAligned(team, junction));
  const hint = junctionHint(worker, atlas, open, "neutral junction in reach");
  const junctions = words.map((word) => buildingNamed(worker, word, atlas, hint, [Kind.Junction]));
  for (const { cell, owner } of junctions) {
    const name = atlas.label(team, cell);
    if (owner === Owner.Cogs) throw new InputError(`${name} is ours already. ${hint}`);
    if (owner === Owner.Clips && !isToBeScrambled(worker, cell))
      throw new InputError(`${name} is the Clips'. Order "scramble AGENTS ${name}" first.`);
  }
  if (junctions.every((junction) => junction.owner === Owner.Neutral && !open.includes(junction))) {
    const name = atlas.label(team, junctions[0].cell);
    throw new InputError(
      `${name} is out of reach: too far from our auras, under a Clips' aura, or with no known way. ${hint}`,
    );
  }
  return { targets: junctions.map(({ cell }) => cell) };
};

const scramble: Check = (worker, { words }, atlas) => {
  const hint = junctionHint(worker, atlas, junctionsOf(worker.team, Owner.Clips), "Clips' junction");
  const targets = words.map((word) => {
    const { cell, owner } = buildingNamed(worker, word, atlas, hint, [Kind.Junction]);
    if (owner === Owner.Clips) return cell;
    throw new InputError(
      `${word.toUpperCase()} is ${owner === Owner.Cogs ? "ours" : "neutral"}, not the Clips'. ${hint}`,
    );
  });
  return { targets };
};

const mine: Check = (worker, { words }, atlas) => {
  const hint = `Name an extractor from the prompt, or an element: ${ELEMENT_NAMES.join(", ")}.`;
  const targets = words
    .filter((word) => NAME.test(word))
    .map((word) => {
      const { cell, left } = buildingNamed(worker, word, atlas, hint, EXTRACTOR_KINDS);
      if (left === 0) throw new InputError(`${word.toUpperCase()} is used up. ${hint}`);
      return cell;
    });
  const elements = words.filter((word) => !NAME.test(word)).map((word) => resolveName("element", word, ELEMENT_NAMES));
  return { targets, elements: elements.map((name) => ELEMENT_NAMES.indexOf(name)) };
};

const explore: Check = (_, { words }) => {
  const directions = words.map((word) => resolveName("direction", word, DIRECTIONS));
  if (directions.length > 1) throw new InputError("Give one direction, and another command for other agents.");
  return { direction: directions.at(0) };
};

function cellAt({ team }: Worker, [east, south]: Place): number {
  const origin = originOf(team);
  const isInFrame = (line: number, offset: number): boolean =>
    Math.abs(offset) < MAP_LIMITS.side && line + offset >= 0 && line + offset < LocalGrid.Side;
  if (!isInFrame(columnOf(origin), east) || !isInFrame(rowOf(origin), south)) {
    throw new InputError("That place is beyond any map. Give one near those in the prompt.");
  }
  const cell = shifted(origin, south, east);
  if (team.map.ground[cell] === Ground.Wall)
    throw new InputError(`(${east},${south}) is a wall. Give a place beside it.`);
  return cell;
}

const go: Check = (worker, { words, place }, atlas) => {
  if (words.length === 0 && place !== undefined) return { targets: [cellAt(worker, place)] };
  if (words.length === 0 || place !== undefined) throw new InputError(PLACE_HINT);
  const name = words.join(" ");
  const kind: Kind =
    name === "home" ? Kind.Hub : KIND_NAMES.findIndex((each) => each === name || each === `${name} extractor`);
  const unnamed = kind < 0 ? undefined : nearest(worker.team.map.all(kind), worker.cell);
  return { targets: [(unnamed ?? buildingNamed(worker, name, atlas, PLACE_HINT)).cell] };
};

const agentsOnly: Check = (_, { words }) => {
  if (words.length > 0) throw new InputError(`It takes only agents, so leave out ${quote(words[0])}.`);
  return {};
};

const CHECKS: Readonly<Record<JobName, Check>> = {
  mine,
  align,
  scramble,
  explore,
  scout: explore,
  patrol: agentsOnly,
  assist: agentsOnly,
  go,
  stop: agentsOnly,
};

export function readJob(name: JobName, worker: Worker, given: Arguments, atlas: Atlas): Job {
  return newJob(name, CHECKS[name](worker, given, atlas));
}

export function readFallback({ words }: Arguments): Fallback {
  if (words.length !== 1) throw new InputError(`Give one activity after the agents: ${FALLBACKS.join(", ")}.`);
  return words[0] === "wait" ? "stop" : resolveName("activity", words[0], FALLBACKS);
}

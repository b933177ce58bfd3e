// What the side knows now. Long lists keep what matters most, and count the rest.
import { byElement } from "../config/schema.js";
import { Channel } from "../observation/dense.js";
import { windowAt } from "../policies/common/cog.js";
import { nearest, shifted, steps } from "../policies/common/local-grid.js";
import type { Building } from "../policies/common/memory-map.js";
import { lastClipsEvent, limitOf, priceOf, timesAffordable } from "../policies/common/rules.js";
import { noteOn } from "../skills/notes.js";
import { Activity, junctionsOf, NO_INTENT, type Team } from "../skills/team.js";
import { canBeAligned } from "../skills/territory.js";
import { ELEMENT_NAMES, EXTRACTOR_KINDS, Gear, KIND_NAMES, Kind, Owner, Sight, STATION_KINDS } from "../vocabulary.js";
import { type Atlas, originOf, placeText } from "./atlas.js";
import { agentList, counted, elementList, GEARS, gearName, listed } from "./words.js";
import type { Worker } from "./worker.js";

/** The longest lists of one prompt. Parties that have not met divide them. */
const MOST = { ours: 10, open: 14, closed: 6, clips: 12, extractors: 2, targets: 3 };
const BASE_KINDS = [Kind.Hub, Kind.Chest, ...STATION_KINDS];
const NAMES_ITS_TARGET = [Activity.Mine, Activity.Deposit, Activity.Align, Activity.Scramble];

/** No observation shows the stock's hearts, so the caller counts them down from the config. */
export function stockLines({ config, stock }: Team, hearts: number, isSure: boolean): string[] {
  const amounts = ELEMENT_NAMES.map((name, element) => `${stock[element]} ${name}`).join(", ");
  const offer = (name: string, price: readonly number[]): string => {
    const times = timesAffordable(stock, price);
    return `${name} ${price.join("/")} (${Number.isFinite(times) ? times : "any number"})`;
  };
  const offers = [
    offer("heart", byElement(config.heartPrice)),
    ...GEARS.map((gear) => offer(gearName(gear), priceOf(config, gear))),
  ];
  return [
    `Stock: ${amounts}, and ${isSure || hearts === 0 ? "" : "at most "}${counted(hearts, "heart")}.`,
    `Prices in that order (and how many the stock pays for): ${offers.join(", ")}.`,
  ];
}

function jobText({ job, team, fallback }: Worker, atlas: Atlas): string {
  const meanwhile = fallback === "stop" ? "" : `, meanwhile ${fallback}`;
  if (job === undefined || job.name === "stop") return `none${meanwhile}`;
  const targets = listed(
    job.targets.map((cell) => atlas.label(team, cell)),
    MOST.targets,
  );
  const words = [job.name, targets, ...job.elements.map((element) => ELEMENT_NAMES[element]), job.direction];
  return words.filter(Boolean).join(" ") + meanwhile;
}

function activityText(worker: Worker, atlas: Atlas): string {
  const { job, intent, obstacle, isIdle, team } = worker;
  const why = obstacle === undefined || job?.name === "stop" ? "" : `: ${obstacle.reason}`;
  if (isIdle) return `idle${why}`;
  if (intent === NO_INTENT) return "about to start";
  const target = NAMES_ITS_TARGET.includes(intent.activity) ? ` at ${atlas.label(team, intent.target)}` : "";
  return `${noteOn(worker).text}${target}${why}`;
}

function agentLine(worker: Worker, atlas: Atlas): string {
  const { agent, team, cell, gear, hearts, hp, elements } = worker;
  const has = [
    gear === Gear.None ? "no gear" : gearName(gear),
    hearts > 0 && counted(hearts, "heart"),
    elementList(elements),
    hp < limitOf(team.config, gear, "hp") && `${hp} hp`,
  ];
  return `${agent} ${placeText(team, cell)} ${has.filter(Boolean).join(", ")} | ${jobText(worker, atlas)} | ${activityText(worker, atlas)}`;
}

/** What one party has on its map. */
class MapText {
  constructor(
    private readonly team: Team,
    private readonly atlas: Atlas,
    private readonly parties: number,
  ) {}

  junctions(): string[] {
    const { team } = this;
    const all = team.map.all(Kind.Junction);
    const event = lastClipsEvent(team.config, team.tick);
    const stale = all.filter(({ seenAt }) => seenAt < event).length;
    const [ours, neutral, clips] = [Owner.Cogs, Owner.Neutral, Owner.Clips].map((owner) =>
      this.nearestFirst(junctionsOf(team, owner)),
    );
    const open = neutral.filter((junction) => canBeAligned(team, junction));
    const line = (what: string, junctions: readonly Building[], most: number): string[] => {
      const sites = junctions.map((junction) => this.site(junction));
      return junctions.length === 0 ? [] : [`- ${junctions.length} ${what}: ${listed(sites, this.share(most))}`];
    };
    return [
      `Junctions: ${all.length} known${stale > 0 ? `, ${stale} of them not seen since Clips moved at tick ${event}` : ""}.`,
      ...line(
        "ours, outermost first",
        ours.sort((one, other) => this.fromHub(other) - this.fromHub(one)),
        MOST.ours,
      ),
      ...line("neutral in reach", open, MOST.open),
      ...line(
        "neutral out of reach",
        neutral.filter((junction) => !open.includes(junction)),
        MOST.closed,
      ),
      ...line("Clips'", clips, MOST.clips),
    ];
  }

  extractors(): string[] {
    const { map, config, tick } = this.team;
    const unit = config.extractors.model === "simple" ? "amounts" : "uses";
    const lists = EXTRACTOR_KINDS.map((kind, element) => {
      const usable = map.all(kind).filter(({ left, readyAt }) => left > 0 && readyAt < config.maxSteps);
      const sites = this.nearestFirst(usable).map(
        (each) => `${this.site(each)} ${each.left} left${each.readyAt > tick ? ` from tick ${each.readyAt}` : ""}`,
      );
      return listed(sites, this.share(MOST.extractors)) || `no ${ELEMENT_NAMES[element]} known`;
    });
    return [`Nearest extractors, and their ${unit}: ${lists.join("; ")}.`];
  }

  ground(): string[] {
    const { team } = this;
    const { top, bottom, left, right } = team.map.extent;
    const corners = [shifted(0, top, left), shifted(0, bottom, right)].map((cell) => placeText(team, cell));
    const missing = BASE_KINDS.filter((kind) => team.map.all(kind).length === 0).map((kind) => KIND_NAMES[kind]);
    const hubs = team.map.all(Kind.Hub).map((hub) => this.site(hub));
    const origin =
      hubs.length > 0
        ? `Hub: ${listed(hubs, MOST.targets)}.`
        : `Until a hub is found, (0,0) is where agent ${(team.members[0] as Worker).agent} began.`;
    return [
      `${origin} Seen: ${team.map.known.length} cells, from ${corners.join(" to ")}.` +
        (team.isExplored ? " Explorers have run out of unknown ground." : "") +
        (missing.length > 0 ? ` Not found yet: ${missing.join(", ")}.` : ""),
    ];
  }

  private share(most: number): number {
    return Math.ceil(most / this.parties);
  }

  private site({ cell }: Building): string {
    return this.atlas.label(this.team, cell) + placeText(this.team, cell);
  }

  private fromHub({ cell }: Building): number {
    return steps(cell, originOf(this.team));
  }

  /** By the steps from whichever agent is nearest. */
  private nearestFirst(buildings: readonly Building[]): Building[] {
    const away = ({ cell }: Building): number => steps(cell, nearest(this.team.members, cell)?.cell ?? cell);
    return buildings
      .map((building) => ({ building, away: away(building) }))
      .sort((one, other) => one.away - other.away)
      .map(({ building }) => building);
  }
}

export function partyLines(team: Team, atlas: Atlas, parties: number): string[] {
  const workers = [...(team.members as readonly Worker[])].sort((one, other) => one.agent - other.agent);
  const map = new MapText(team, atlas, parties);
  const strangers = team.map.occupied.length - workers.length;
  return [
    ...(parties > 1 ? [`On the separate map of ${agentList(workers.map(({ agent }) => agent))}:`] : []),
    "Agents (number, place, holdings | job | doing now):",
    ...workers.map((worker) => agentLine(worker, atlas)),
    ...(strangers > 0 ? [`Other Cogs in sight: ${strangersText(team)}.`] : []),
    ...map.junctions(),
    ...map.extractors(),
    ...map.ground(),
  ];
}

/** The gear of the teammates in sight who are not of this party. */
function strangersText({ members }: Team): string {
  const gears = new Map<number, Gear>();
  for (const { view, cell } of members) {
    for (let rows = -Sight.Radius; rows <= Sight.Radius; rows++) {
      for (let columns = -Sight.Radius; columns <= Sight.Radius; columns++) {
        const at = windowAt(rows, columns);
        if (view[at] === Kind.Agent) gears.set(shifted(cell, rows, columns), view[at + Channel.Gear]);
      }
    }
  }
  for (const { cell } of members) gears.delete(cell);
  return [...GEARS, Gear.None]
    .flatMap((gear) => {
      const count = [...gears.values()].filter((each) => each === gear).length;
      if (count === 0) return [];
      return gear === Gear.None ? `${count} without gear` : counted(count, gearName(gear));
    })
    .join(", ");
}

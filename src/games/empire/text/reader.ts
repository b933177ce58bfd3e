// A player that shows the text to be enough: it reads the prompt, and knows nothing else of the game.
import { textPolicy } from "../../../core/text-policy.js";

export const T = {
  armTurn: 87,
  match: 0.6,
  paid: 30,
  attack: 0.9,
  hold: 0.8,
  sally: 1.4,
  alarm: 5,
  perHead: 0.45,
  spare: 3,
  sites: 4,
  claims: 2,
  chest: 17,
  batch: 4,
  site: "forward",
  first: 0,
  builds: 3,
  wall: 30,
  colony: 2,
  claimPrice: 200,
};

const BUILDINGS = ["barracks", "granary", "marketplace", "library", "temple"];
const WAR_TECHS = ["bronze working", "archery", "iron working", "tactics"];

/** The number in the first group of a pattern, or 0. */
function numberIn(text: string, pattern: RegExp): number {
  return Number(pattern.exec(text)?.[1] ?? 0);
}

/** The items of the list under a heading. */
function listIn(prompt: string, heading: string): string[] {
  return new RegExp(`^${heading}.*\\n((?:- .*\\n?)*)`, "m").exec(prompt)?.[1].match(/(?<=^- ).*/gm) ?? [];
}

function read(prompt: string) {
  const stacks = listIn(prompt, "Rival soldiers");
  const soldiersIn = (line: string): number => numberIn(line, /(\d+) warrior/) + numberIn(line, /(\d+) archer/);
  const isIntruder = (line: string): boolean => / at \d/.test(line) && numberIn(line, /(\d+) from/) <= T.alarm;
  const prices = listIn(prompt, "Prices");
  const army = /^Army: .*/m.exec(prompt)?.[0] ?? "";
  return {
    turn: numberIn(prompt, /^Turn (\d+)/m),
    tiles: numberIn(prompt, /with (\d+) tile/),
    gold: numberIn(prompt, /gold (\d+) \(/),
    income: numberIn(prompt, /gold \d+ \(([+-]\d+)/),
    wood: numberIn(prompt, /wood (\d+) \(/),
    canStudy: /^Science \+[1-9].*No research/m.test(prompt),
    workers: numberIn(prompt, /^Civilians: .*?(\d+) worker/m),
    jobs: numberIn(prompt, /(\d+) tiles? to improve/),
    settlements: listIn(prompt, "Your settlements"),
    soldiers: soldiersIn(army),
    isAttacking: /Order: attack [A-Z]/.test(army),
    rivals: listIn(prompt, "Rivals").map((line) => ({
      name: line.split(":")[0],
      soldiers: numberIn(line, /(\d+) soldier/),
    })),
    intruders: stacks.filter(isIntruder).reduce((count, line) => count + soldiersIn(line), 0),
    priceOf: (command: string): string => prices.find((line) => line.startsWith(command)) ?? "",
  };
}
type Sight = ReturnType<typeof read>;

/** Whether an offer stands, and lacks nothing but stocks. */
function isOpen(offer: string): boolean {
  return offer !== "" && !/Needs (a |population|\d+ more tile)/.test(offer);
}

function lead({ soldiers, rivals, intruders, isAttacking }: Sight): string[] {
  if (soldiers === 0) return [];
  const [victim] = rivals;
  const dares = soldiers >= (isAttacking ? T.hold : T.attack) * (victim.soldiers + T.wall / 10);
  if (dares && (isAttacking || intruders === 0)) return [`attack ${victim.name}`];
  return [intruders > 0 && soldiers >= T.sally * intruders ? "attack intruders" : "guard front"];
}

function recruit({ turn, soldiers, rivals, intruders, gold, income, wood, priceOf }: Sight): string[] {
  const isArming = turn >= T.armTurn || intruders > soldiers;
  const wanted = isArming ? 30 : Math.ceil(T.match * Math.max(...rivals.map((rival) => rival.soldiers)));
  let count = Math.min(T.batch, wanted - soldiers);
  while (count > 0 && gold < (5 * Math.min(count, soldiers + count - 3) - income) * T.paid) count--;
  if (count <= 0 || !isOpen(priceOf("train warrior"))) return [];
  const archers = Math.min(count, Math.floor(wood / 30));
  return Array.from({ length: count }, (_, at) => (at < archers ? "train archer" : "train warrior"));
}

function grow({ tiles, settlements, priceOf }: Sight): string[] {
  const people = settlements.reduce((count, line) => count + numberIn(line, /population (\d+)/), 0);
  const border = priceOf("claim");
  const claim =
    border === ""
      ? []
      : [
          `claim ${["timber", "mountains"].find((kind) => border.includes(kind) && (kind === "timber" || T.first > 0)) ?? ""}`,
        ];
  const upgrades = settlements
    .filter((line, at) => at === 0 || /Hut/.test(line) || (T.colony > 1 && /Village/.test(line)))
    .map((line) => priceOf(`upgrade ${line.split(" ")[0]}:`))
    .filter((offer) => offer !== "" && !offer.includes("Needs a "))
    .sort((a, b) => numberIn(a, /(\d+) production/) - numberIn(b, /(\d+) production/));
  const isCramped = tiles - T.spare < T.perHead * people || /more tile/.test(upgrades[0] ?? "");
  return [
    ...(isCramped ? claim : []),
    ...(isOpen(priceOf("settle")) && settlements.length < T.sites ? [`settle ${T.site}`] : []),
    ...upgrades.slice(0, 1).map((offer) => offer.split(":")[0]),
    ...(numberIn(border, /(\d+) production/) <= T.claimPrice ? claim : []),
    ...(border !== "" && T.claims > 0 ? [`claim ${T.claims}`] : []),
  ];
}

function develop({ settlements, workers, jobs, canStudy, gold, soldiers, priceOf }: Sight): string[] {
  const missing = settlements.flatMap((line, at) =>
    BUILDINGS.flatMap((name, rank) =>
      line.includes(name)
        ? []
        : { rank: [0, 0.2, 1.6, 1.7, 3][rank] + Math.sign(at), command: `build ${name} ${line.split(" ")[0]}` },
    ),
  );
  const techs = priceOf("research");
  const tech = WAR_TECHS.find((name) => techs.includes(name));
  const studies =
    canStudy && tech !== undefined && gold >= numberIn(techs, new RegExp(`${tech} (\\d+)`)) + T.chest * soldiers;
  return [
    ...(workers < Math.min(settlements.length + 1, jobs) && priceOf("train worker") !== "" ? ["train worker"] : []),
    ...missing
      .sort((a, b) => a.rank - b.rank)
      .slice(0, T.builds)
      .map(({ command }) => command),
    ...(studies ? [`research ${tech}`] : []),
    "trade always",
  ];
}

/** It plans afresh at every question, with what matters most at the head of the queue. */
export function answer(prompt: string): string {
  const sight = read(prompt);
  return ["cancel all", ...lead(sight), ...recruit(sight), ...grow(sight), ...develop(sight)].join("\n");
}

export const reader = textPolicy("reader", "Plays by rules, from the text that a language model is given.", () => ({
  answer: (prompt) => ({ text: answer(prompt) }),
}));

// A player that shows the text to be enough: it reads the prompt, and imports nothing of the game.
// It grows until ARMING_TURN, and then trains soldiers and marches on the nearest capital.
import { textPolicy } from "../../../core/text-policy.js";

const ARMING_TURN = 87;
/** Until then it keeps this share of the largest rival army. */
const GUARD_SHARE = 0.6;
/** The most soldiers that it orders at once. It orders none unless its gold would pay them for so many turns. */
const BATCH = 4;
const PAID_TURNS = 30;
/** A capital's walls count as this many soldiers. */
const WALLS = 3;
/** The share of the opposing soldiers with which it attacks, keeps attacking, and goes out to meet intruders. */
const ODDS = { attack: 0.9, hold: 0.8, sally: 1.4 };
const INTRUDER_DISTANCE = 5;
/** With fewer tiles than this for each head, land comes first. */
const TILES_PER_HEAD = 0.6;
/** Each building's place in the queue. A colony's comes 1 later. */
const BUILDINGS = { barracks: 0, granary: 0.2, marketplace: 1.6, library: 1.7, temple: 3 };
const TECHS = ["bronze working", "archery", "iron working", "tactics"];

/** The number in the first group of a pattern, or 0. */
function numberIn(text: string, pattern: RegExp): number {
  return Number(pattern.exec(text)?.[1] ?? 0);
}

function totalIn(lines: readonly string[], pattern: RegExp): number {
  return lines.reduce((total, line) => total + numberIn(line, pattern), 0);
}

function soldiersIn(lines: readonly string[]): number {
  return totalIn(lines, /(\d+) warrior/) + totalIn(lines, /(\d+) archer/);
}

function read(prompt: string) {
  const listed = (heading: string): string[] =>
    new RegExp(`^${heading}.*\\n((?:- .*\\n?)*)`, "m").exec(prompt)?.[1].match(/(?<=^- ).*/gm) ?? [];
  const isIntruder = (line: string): boolean =>
    / at \d/.test(line) && numberIn(line, /(\d+) from/) <= INTRUDER_DISTANCE;
  const prices = listed("Prices");
  return {
    prompt,
    settlements: listed("Your settlements").map((line) => ({ name: line.split(" ")[0], line })),
    soldiers: soldiersIn(prompt.match(/^Army: .*/m) ?? []),
    rivals: listed("Rivals").map((line) => ({ name: line.split(":")[0], soldiers: numberIn(line, /(\d+) soldier/) })),
    intruders: soldiersIn(listed("Rival soldiers").filter(isIntruder)),
    offer: (command: string): string => prices.find((line) => line.startsWith(command)) ?? "",
  };
}
type Sight = ReturnType<typeof read>;

/** Whether something is on offer, and needs no building and no people first. */
function isOpen(offer: string): boolean {
  return offer !== "" && !/Needs (a|population) /.test(offer);
}

function lead({ prompt, soldiers, rivals: [victim], intruders }: Sight): string[] {
  if (soldiers === 0) return [];
  const isAttacking = /Order: attack [A-Z]/.test(prompt);
  const dares = soldiers >= (isAttacking ? ODDS.hold : ODDS.attack) * (victim.soldiers + WALLS);
  if (dares && (isAttacking || intruders === 0)) return [`attack ${victim.name}`];
  return [intruders > 0 && soldiers >= ODDS.sally * intruders ? "attack intruders" : "guard front"];
}

/** Archers while the wood lasts, and then warriors. */
function recruit({ prompt, soldiers, rivals, intruders, offer }: Sight): string[] {
  const isArming = numberIn(prompt, /^Turn (\d+)/m) >= ARMING_TURN || intruders > soldiers;
  const guards = Math.ceil(GUARD_SHARE * Math.max(...rivals.map((rival) => rival.soldiers)));
  const canPay = numberIn(prompt, /gold (\d+) \(/) + PAID_TURNS * numberIn(prompt, /gold \d+ \(([+-]\d+)/) >= 0;
  const count = isArming ? BATCH : Math.min(BATCH, guards - soldiers);
  if (!canPay || !isOpen(offer("train warrior"))) return [];
  const archers = numberIn(prompt, /wood (\d+) \(/) / numberIn(offer("train archer"), /(\d+) wood/);
  return Array.from({ length: count }, (_, at) => (at + 1 <= archers ? "train archer" : "train warrior"));
}

function grow({ prompt, settlements, offer }: Sight): string[] {
  const people = totalIn(
    settlements.map(({ line }) => line),
    /population (\d+)/,
  );
  const claims = offer("claim") === "" ? [] : [offer("claim").includes("timber") ? "claim timber" : "claim", "claim 2"];
  const [upgrade = ""] = settlements
    .filter(({ line }) => /capital|Hut|Village/.test(line))
    .map(({ name }) => offer(`upgrade ${name}:`))
    .filter(isOpen)
    .sort((a, b) => numberIn(a, /(\d+) production/) - numberIn(b, /(\d+) production/));
  const isCramped = numberIn(prompt, /with (\d+) tile/) < TILES_PER_HEAD * people || upgrade.includes("more tile");
  return [
    ...(isCramped ? claims.slice(0, 1) : []),
    ...(isOpen(offer("settle")) ? ["settle forward"] : []),
    ...(upgrade === "" ? [] : [upgrade.split(":")[0]]),
    ...claims,
  ];
}

function develop({ prompt, settlements, offer }: Sight): string[] {
  const wantedWorkers = Math.min(settlements.length + 1, numberIn(prompt, /(\d+) tiles? to improve/));
  const hires = numberIn(prompt, /^Civilians: .*?(\d+) worker/m) < wantedWorkers && isOpen(offer("train worker"));
  const buildings = settlements
    .flatMap(({ name, line }, at) =>
      Object.entries(BUILDINGS)
        .filter(([building]) => !line.includes(building))
        .map(([building, place]) => ({ place: place + Math.sign(at), command: `build ${building} ${name}` })),
    )
    .sort((a, b) => a.place - b.place);
  const tech = TECHS.find((name) => offer("research").includes(name));
  return [
    ...(hires ? ["train worker"] : []),
    ...buildings.slice(0, 3).map(({ command }) => command),
    ...(tech !== undefined && /^Science \+[1-9].*No research/m.test(prompt) ? [`research ${tech}`] : []),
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

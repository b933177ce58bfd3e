import type { Random } from "../../../../core/random.js";

const COMMANDS = "mine align scramble explore scout patrol assist go meanwhile stop".split(" ");
const AGENTS = "all idle 0 1 2 0-1 3,1".split(" ");
const TARGETS = "J1 J2 J5 C1 G1 S2 H1 hub chest carbon north west explore patrol (3,-4) (-20,9) 400,-400".split(" ");
const JUNK = [
  "-1",
  "9e99",
  "(",
  "(1,",
  "__proto__",
  "constructor",
  "wall",
  "\u0000",
  "😀",
  "1-",
  "7".repeat(400),
  "(-511,511)",
];

/** A command whose words are drawn by chance. Many are right, and many are wrong in every way. */
export function anyLine(random: Random): string {
  const pick = (words: readonly string[]): string => words[random.between(0, words.length - 1)];
  const rest = Array.from({ length: random.between(0, 2) }, () => pick(random.chance(25) ? JUNK : TARGETS));
  return [pick(COMMANDS), pick(random.chance(10) ? JUNK : AGENTS), ...rest].join(" ");
}

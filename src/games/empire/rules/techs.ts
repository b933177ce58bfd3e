/** The numbers that techs change. A seat's bonus is the sum over the techs that it has unlocked. */
export const BONUS_NAMES = [
  "farmFood",
  "mineProduction",
  "oreGold",
  "timberWood",
  "centreFood",
  "centreGold",
  "centreCulture",
  "warriorStrength",
  "archerStrength",
  "defence",
  "workRadius",
  "claimDiscount",
  "researchDiscount",
  "conflictRelief",
] as const;
export type BonusName = (typeof BONUS_NAMES)[number];
export type Bonuses = Record<BonusName, number>;

/** Spelled out, since engines keep the fields of a literal inside the object. */
export function noBonuses(): Bonuses {
  return {
    farmFood: 0,
    mineProduction: 0,
    oreGold: 0,
    timberWood: 0,
    centreFood: 0,
    centreGold: 0,
    centreCulture: 0,
    warriorStrength: 0,
    archerStrength: 0,
    defence: 0,
    workRadius: 0,
    claimDiscount: 0,
    researchDiscount: 0,
    conflictRelief: 0,
  };
}

export const BONUS_TEXTS: Readonly<Record<BonusName, string>> = {
  farmFood: "More food from each farm.",
  mineProduction: "More production from each mine.",
  oreGold: "More gold from ore.",
  timberWood: "More wood from timber.",
  centreFood: "More food from each settlement's own tile.",
  centreGold: "More gold from each settlement's own tile.",
  centreCulture: "More culture from each settlement's own tile.",
  warriorStrength: "More strength for warriors.",
  archerStrength: "More strength for archers.",
  defence: "More defence for settlements.",
  workRadius: "How much further settlements work tiles.",
  claimDiscount: "Percent off the price of a claim.",
  researchDiscount: "Gold off the price of starting a tech, for each point of its base.",
  conflictRelief: "Turns by which the seat's conflicts end sooner.",
};

export interface Tech {
  readonly name: string;
  /** What its prices in gold and science are multiples of. */
  readonly base: number;
  readonly needs: readonly string[];
  readonly gives: Partial<Bonuses>;
}

/** The tech tree with its default numbers. A tech's id is its place in the list. */
export const TECHS: readonly Tech[] = [
  { name: "agriculture", base: 50, needs: [], gives: { farmFood: 1 } },
  { name: "pottery", base: 75, needs: ["agriculture"], gives: { centreFood: 2 } },
  { name: "currency", base: 100, needs: ["pottery"], gives: { oreGold: 1 } },
  { name: "banking", base: 150, needs: ["currency"], gives: { centreGold: 3 } },
  { name: "bronzeWorking", base: 80, needs: [], gives: { warriorStrength: 2 } },
  { name: "archery", base: 100, needs: ["bronzeWorking"], gives: { archerStrength: 2 } },
  { name: "ironWorking", base: 150, needs: ["bronzeWorking"], gives: { warriorStrength: 2, archerStrength: 2 } },
  { name: "tactics", base: 200, needs: ["archery", "ironWorking"], gives: { warriorStrength: 2, archerStrength: 2 } },
  { name: "cartography", base: 60, needs: [], gives: { workRadius: 1 } },
  { name: "masonry", base: 90, needs: [], gives: { claimDiscount: 20 } },
  { name: "engineering", base: 120, needs: ["masonry"], gives: { mineProduction: 1 } },
  { name: "forestry", base: 100, needs: ["cartography"], gives: { timberWood: 1 } },
  { name: "writing", base: 70, needs: [], gives: { centreCulture: 1 } },
  { name: "codeOfLaws", base: 100, needs: ["writing"], gives: { defence: 5 } },
  { name: "trade", base: 120, needs: ["currency", "writing"], gives: { centreGold: 2 } },
  { name: "diplomacy", base: 150, needs: ["codeOfLaws", "trade"], gives: { conflictRelief: 5 } },
  { name: "mysticism", base: 80, needs: [], gives: { centreCulture: 1 } },
  { name: "philosophy", base: 120, needs: ["writing", "mysticism"], gives: { researchDiscount: 1 } },
  { name: "drama", base: 100, needs: ["philosophy"], gives: { centreCulture: 1 } },
  { name: "education", base: 150, needs: ["philosophy"], gives: { farmFood: 1 } },
];

export const TECH_NAMES: readonly string[] = TECHS.map(({ name }) => name);

/** A set of techs as a word, with bit `id` set for each. */
export function techSet(names: readonly string[]): number {
  return names.reduce((set, name) => set | (1 << TECH_NAMES.indexOf(name)), 0);
}

const PREREQUISITES = Int32Array.from(TECHS, ({ needs }) => techSet(needs));

/** Whether a tech is not yet in the set `unlocked`, and all that it needs is. */
export function isOpen(tech: number, unlocked: number): boolean {
  return (unlocked & (1 << tech)) === 0 && (PREREQUISITES[tech] & ~unlocked) === 0;
}

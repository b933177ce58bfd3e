import { BONUS_NAMES, type BonusName, TECH_NAMES, TECHS } from "../../../../src/games/empire/rules/techs.js";
import type { Realm } from "../../../../src/games/empire/skills/command.js";

/** A tech's row, chosen so that no line runs behind a card. Its column follows from what it needs. */
const ROWS: readonly (readonly string[])[] = [
  ["agriculture", "pottery", "currency", "banking"],
  ["codeOfLaws", "diplomacy"],
  ["writing", "trade"],
  ["mysticism", "philosophy", "drama"],
  ["cartography", "forestry", "education"],
  ["masonry", "engineering"],
  ["bronzeWorking", "archery", "tactics"],
  ["ironWorking"],
];

const EFFECTS: Readonly<Record<BonusName, string>> = {
  farmFood: "Farms +# food",
  mineProduction: "Mines +# production",
  oreGold: "Ore +# gold",
  timberWood: "Timber +# wood",
  centreFood: "Settlements +# food",
  centreGold: "Settlements +# gold",
  centreCulture: "Settlements +# culture",
  warriorStrength: "Warriors +#",
  archerStrength: "Archers +#",
  defence: "Settlements +# defence",
  workRadius: "Work reaches # further",
  claimDiscount: "Claims cost #% less",
  researchDiscount: "Techs # gold less a point",
  conflictRelief: "Conflicts # turns shorter",
};

export interface Cell {
  readonly column: number;
  readonly row: number;
}

function depthOf(name: string): number {
  return Math.max(-1, ...TECHS[TECH_NAMES.indexOf(name)].needs.map(depthOf)) + 1;
}

/** By tech. */
export const CELLS: readonly Cell[] = TECH_NAMES.map((name) => ({
  column: depthOf(name),
  row: ROWS.findIndex((row) => row.includes(name)),
}));

/** The nearest tech in a direction, straight ahead if possible, or the same one at the edge. */
export function techToward(tech: number, right: number, down: number): number {
  const from = CELLS[tech];
  const ahead = ({ column, row }: Cell): number => (column - from.column) * right + (row - from.row) * down;
  const aside = ({ column, row }: Cell): number => Math.abs((column - from.column) * down + (row - from.row) * right);
  const [nearest = from] = CELLS.filter((cell) => ahead(cell) > 0).sort(
    (one, other) => aside(one) - aside(other) || ahead(one) - ahead(other),
  );
  return CELLS.indexOf(nearest);
}

export function effectOf({ world }: Realm, tech: number): string {
  const amounts = world.config.techs[TECH_NAMES[tech]];
  return BONUS_NAMES.filter((name) => amounts[name] !== undefined)
    .map((name) => EFFECTS[name].replace("#", String(amounts[name])))
    .join(", ");
}

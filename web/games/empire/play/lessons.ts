import { upgradeTo } from "../../../../src/games/empire/rules/formulas.js";
import type { Realm } from "../../../../src/games/empire/skills/command.js";
import { NONE, Tally } from "../../../../src/games/empire/state/fields.js";
import { Building, built, Stage, UnitKind } from "../../../../src/games/empire/vocabulary.js";
import { settlementsOf } from "../world.js";

/** A step of the first-game guide. The state alone says whether it is done, so a resumed game knows too. */
export interface Lesson {
  readonly title: string;
  readonly text: string;
  /** The id of the offer to point at. */
  readonly offer: string;
  readonly isDone: boolean;
}

export function lessonsFor({ world: { config }, seat }: Realm): Lesson[] {
  const has = (building: Building): boolean =>
    seat.tally(Tally.Built + building) > 0 || settlementsOf(seat).some(({ buildings }) => built(buildings, building));
  const raised = (kind: UnitKind): boolean => seat.tally(Tally.Raised + kind) > 0;
  const { tiles } = upgradeTo(config, Stage.Village);
  const toLibrary = has(Building.Marketplace) ? "library" : "marketplace";
  return [
    {
      title: "Build a granary",
      text: "It feeds your capital. While the game is paused, each order moves time on a little.",
      offer: "granary",
      isDone: has(Building.Granary),
    },
    {
      title: "Train a worker",
      text: "Workers build farms and mines by themselves.",
      offer: "worker",
      isDone: raised(UnitKind.Worker),
    },
    {
      title: `Own ${tiles} tiles (${seat.tiles} so far)`,
      text: "Pick lit tiles: timber gives wood, mountains stone. Then wait for a chance to go on.",
      offer: "claim",
      isDone: seat.tiles >= tiles,
    },
    {
      title: "Upgrade to a Village",
      text: "Short of something? Order it anyway and choose Save up, then wait.",
      offer: "upgrade",
      isDone: seat.capital.stage > Stage.Hut || seat.capital.upgradeTurns > 0,
    },
    {
      title: "Build a barracks and a warrior",
      text: "Trade food for missing wood. To move soldiers, pick them and then a tile.",
      offer: has(Building.Barracks) ? "warrior" : "barracks",
      isDone: raised(UnitKind.Warrior) || raised(UnitKind.Archer),
    },
    {
      title: "Send out a settler",
      text: "One settlement cannot win. Found more, and give each a granary and an upgrade.",
      offer: "settler",
      isDone: raised(UnitKind.Settler),
    },
    {
      title: "Start a tech",
      text: "Science needs a library, and that a marketplace. Standing orders repeat chores for you.",
      offer: has(Building.Library) ? "research" : toLibrary,
      isDone: seat.techCount > 0 || seat.researching !== NONE,
    },
  ];
}

import type { Command } from "../../../core/text.js";

const needed = (name: string, about: string) => ({ name, about });
const optional = (name: string, about: string) => ({ name, about, isOptional: true });

const COUNT = optional("count", 'How many, or "always". The default is 1.');
const SETTLEMENT = optional("settlement", "The name of one of your settlements.");

export const COMMANDS = [
  {
    name: "claim",
    about: "Buys a border tile: the best, a given one, or the nearest plains, hills, mountains, grain, timber or ore.",
    parameters: [optional("tile", "A tile as column,row, or a kind of tile."), COUNT],
  },
  {
    name: "build",
    about: "Builds, by default in your oldest settlement that lacks it.",
    parameters: [needed("building", "Such as granary."), SETTLEMENT],
  },
  {
    name: "train",
    about: "Trains a warrior, archer or worker.",
    parameters: [needed("unit", "warrior, archer or worker."), COUNT, SETTLEMENT],
  },
  {
    name: "settle",
    about: "Sends a settler to a tile, or to the site near, forward (toward a rival), back or timber.",
    parameters: [optional("site", "A tile as column,row, or near, forward, back or timber."), COUNT],
  },
  {
    name: "upgrade",
    about: "Takes a settlement, by default the capital, to its next stage.",
    parameters: [SETTLEMENT],
  },
  {
    name: "research",
    about: "Starts a tech, by default the cheapest, once the one before is done.",
    parameters: [optional("tech", "Such as bronze working."), COUNT],
  },
  {
    name: "trade",
    about: "Sells food for wood, stone or gold, by default what the queue lacks or else the scarcest.",
    parameters: [optional("stock", "wood, stone or gold."), COUNT],
  },
  {
    name: "cancel",
    about: "Drops orders from the queue: by number, by command (cancel claim), or all.",
    parameters: [needed("order", 'An order\'s number, a command, or "all".')],
  },
  {
    name: "attack",
    about: "The army marches on a settlement, a rival (its capital), a tile, or intruders.",
    parameters: [needed("target", 'A rival\'s settlement, a rival, a tile as column,row, or "intruders".')],
  },
  { name: "hunt", about: "Each soldier goes for the nearest rival soldier or settlement.", parameters: [] },
  {
    name: "guard",
    about: "The army guards your settlement or tile, by default the front: the settlement nearest to rival soldiers.",
    parameters: [optional("place", 'Your settlement, your tile as column,row, or "front".')],
  },
  {
    name: "retreat",
    about: "The army leaves any fight for your settlement or tile, by default the nearest settlement.",
    parameters: [optional("place", "Your settlement, or your tile as column,row.")],
  },
  { name: "gather", about: "The army marches to where most of it stands.", parameters: [] },
  {
    name: "split",
    about: "Sends some soldiers to guard your place or attack another, until the army's next order.",
    parameters: [
      needed("count", "How many soldiers."),
      needed("place", "A settlement, a rival, or a tile as column,row."),
      optional("unit", "warrior or archer. The default is those nearest to the place."),
    ],
  },
] as const satisfies readonly Command[];

export type CommandName = (typeof COMMANDS)[number]["name"];

import { InputError } from "../../../core/errors.js";
import type { ObservationPart, Shape } from "../../../core/game.js";
import { byteOf, planesEncoding } from "../../../networks/planes.js";
import type { EmpireConfig } from "../config/schema.js";
import { Act, UNIT_NAMES } from "../vocabulary.js";
import { MOST_INPUT, SUMMARY_NAMES, summarise } from "./summary.js";

/** The planes of the `board` observation. */
const TILE_NAMES = [
  ...["plains", "hills", "mountains", "grain", "timber", "ore", "improved"],
  ...["owner.self", "owner.next1", "owner.next2", "owner.next3", "claimable"],
  ...["settlement.stage", "settlement.capital", "settlement.damage"],
  ...["own", "rival"].flatMap((side) => UNIT_NAMES.map((unit) => `${side}.${unit}`)),
  ...["stack.health", "stack.attacking"],
];
const GOLD_RATE = SUMMARY_NAMES.indexOf("goldRate");

function firstPlanes({ observation }: Shape): ObservationPart {
  const part = observation.parts.find(({ name }) => name === "terrain");
  if (part !== undefined) return part;
  throw new InputError('The encoding "planes" reads the whole board. Set the config key "observation" to "board".');
}

/** The whole board, and then a plane filled with each input of the summary. A byte has no sign, so a deficit has its own. */
export const PLANES = planesEncoding<EmpireConfig>({
  names: [...TILE_NAMES, ...SUMMARY_NAMES, "goldDeficit"],
  actions: Act.Count,
  needs: { observation: "board" },
  side: (_config, shape) => firstPlanes(shape).shape[1],
  painter(_config, shape) {
    const { offset, shape: sides } = firstPlanes(shape);
    const area = sides[1] * sides[2];
    const tiles = TILE_NAMES.length * area;
    const facts = new Float32Array(SUMMARY_NAMES.length + 1);
    return (observation, _slot, bytes, first) => {
      for (let at = 0; at < tiles; at++) bytes[first + at] = byteOf(observation[offset + at]);
      summarise([observation], facts);
      facts[SUMMARY_NAMES.length] = -facts[GOLD_RATE];
      for (let fact = 0, at = first + tiles; fact < facts.length; fact++, at += area) {
        bytes.fill(byteOf(facts[fact] / MOST_INPUT), at, at + area);
      }
    };
  },
});

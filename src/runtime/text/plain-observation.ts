// An observation in words, by the names that its game gives.
import type { Game, GameConfig, Observations } from "../../core/game.js";
import { type Field, field, type ObservationLayout } from "../../core/observation-layout.js";
import { fitted } from "./fitted.js";

/** The game's layout, or else one of its observation's parts. */
export function layoutOf(game: Game, config: GameConfig): Pick<ObservationLayout, "fields" | "codes"> {
  if (game.layout) return game.layout(config);
  const fields = game.shape(config).observation.parts.map(({ name, offset, shape }) => {
    return [name, field(offset, { shape: shape.every((size) => size === 1) ? [] : shape })];
  });
  return { fields: Object.fromEntries(fields), codes: {} };
}

function placeOf(index: number, shape: readonly number[]): number[] {
  if (shape.length <= 1) return [index];
  const last = shape[shape.length - 1];
  return [...placeOf(Math.floor(index / last), shape.slice(0, -1)), index % last];
}

function valuesOf({ offset, shape, stride, size, scale, base }: Field, observation: Observations): number[] {
  return Array.from({ length: shape.reduce((count, length) => count * length, 1) }, (_, index) => {
    const at = offset + index * stride;
    return base + scale * (observation[at] + (size === 2 ? 256 * observation[at + 1] : 0));
  });
}

const LONGEST_WHOLE_LIST = 16;

/** A line for all single values, and one for each array, in about `room` characters. */
export function describeObservation(
  { fields, codes }: ReturnType<typeof layoutOf>,
  observation: Observations,
  room: number,
): string {
  function show(name: string, value: number): string {
    const named = Object.entries(codes[name] ?? codes[name.slice(name.lastIndexOf(".") + 1)] ?? {});
    const rounded = Math.abs(value) < 1 ? value.toPrecision(3) : value.toFixed(2);
    return named.find(([, code]) => code === value)?.[0] ?? String(Number(rounded));
  }

  function showArray(name: string, array: Field, share: number): string {
    const values = valuesOf(array, observation);
    if (array.shape.length === 1 && values.length <= LONGEST_WHOLE_LIST) {
      return `${name}: ${values.map((value) => show(name, value)).join(" ")}`;
    }
    const entries = values.flatMap((value, at) =>
      value === 0 ? [] : `[${placeOf(at, array.shape)}]=${show(name, value)}`,
    );
    return entries.length === 0 ? `${name}: all 0` : `${name}, where not 0: ${fitted(entries, share, " ")}`;
  }

  const arrays = Object.entries(fields).filter(([, { shape }]) => shape.length > 0);
  const singles = Object.entries(fields)
    .filter(([, { shape }]) => shape.length === 0)
    .map(([name, single]) => `${name}: ${show(name, valuesOf(single, observation)[0])}`);
  const lines = singles.length === 0 ? [] : [fitted(singles, arrays.length === 0 ? room : 0.7 * room, ", ")];
  for (const [at, [name, array]] of arrays.entries()) {
    lines.push(showArray(name, array, (room - lines.join("\n").length) / (arrays.length - at) - name.length));
  }
  return fitted(lines, 1.25 * room + 40, "\n");
}

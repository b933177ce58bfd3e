// Notes what never moves, in few bytes, since a large batch must fetch them from memory at every tick.
import { setting, setWord, word } from "../../kernel/assembly/memory";
import { Descriptor, Marker, Setting } from "../../kernel/layout";
import { BuildingField, Header } from "../../state/fields";
import { Sight } from "../../vocabulary";
import { Channel } from "../dense";
import { TokenRecord } from "../tokens";
import { records } from "./record-map";
import { MARKER_BYTES } from "./sightings";
import { fillStrips } from "./strips";

function noteBuildings(descriptor: i32, rows: i32, stride: i32): void {
  const count = word(word(descriptor, Descriptor.State), Header.BuildingCount);
  // They follow the grid, at the next whole word.
  const buildings = word(descriptor, Descriptor.Grid) + ((rows * stride + 3) & -4);
  const starts = word(descriptor, Descriptor.RowStarts);
  let next = 0;
  for (let index = 0; index < count; index++) {
    const cell = word(buildings, index * BuildingField.Size + BuildingField.Cell);
    const row = cell / stride - Sight.Radius;
    const column = (cell % stride) - Sight.Radius;
    const marker = word(descriptor, Descriptor.Markers) + index * MARKER_BYTES;
    if (setting(Setting.WritesTokens)) {
      setWord(marker, Marker.Offset, cell * 4);
      setWord(marker, Marker.Looks, word(descriptor, Descriptor.Records) + index * TokenRecord.BuildingSize - records);
    } else {
      setWord(marker, Marker.Offset, (row * Sight.Width + column) * Channel.Count);
    }
    store<u16>(word(descriptor, Descriptor.Columns) + index * 2, column + Sight.Radius);
    for (; next <= row + Sight.Radius; next++) store<u16>(starts + next * 2, index);
  }
  for (; next <= rows; next++) store<u16>(starts + next * 2, count);
}

/** For a new or restored state. */
export function survey(descriptor: i32): void {
  const rows = setting(Setting.Height) + 2 * Sight.Radius;
  fillStrips(descriptor);
  noteBuildings(descriptor, rows, setting(Setting.Stride));
}

/** A piece of a line, one terminal column a character. Colours are numbers of the 256-colour palette. */
export interface Span {
  readonly text: string;
  readonly ink?: number;
  readonly paper?: number;
  readonly bold?: boolean;
}

export type Line = readonly Span[];

const RESET = "\u001b[0m";

function styleOf({ ink, paper, bold }: Span): string {
  const codes = [0, bold ? 1 : [], ink === undefined ? [] : [38, 5, ink], paper === undefined ? [] : [48, 5, paper]];
  return `\u001b[${codes.flat().join(";")}m`;
}

export function widthOf(line: Line): number {
  return line.reduce((width, { text }) => width + text.length, 0);
}

/** A bar of `width` columns, filled in `ink` to a share from 0 to 1, and in `track` from there. */
export function meter(share: number, width: number, ink: number, track: number): Line {
  const filled = Math.min(width, Math.round(width * share));
  return [
    { text: "━".repeat(filled), ink },
    { text: "━".repeat(width - filled), ink: track },
  ];
}

/** A line as text with colour codes, cut off at `columns`. It leaves the terminal's colours as it found them. */
export function paint(line: Line, columns: number): string {
  let painted = "";
  let style = RESET;
  let room = columns;
  for (const span of line) {
    const text = span.text.slice(0, room);
    if (text === "") continue;
    const next = styleOf(span);
    painted += next === style ? text : next + text;
    style = next;
    room -= text.length;
  }
  return style === RESET ? painted : painted + RESET;
}

const FIRST_OF_CUBE = 16;
const FIRST_GREY = 232;
const CUBE_LEVELS = [0, 95, 135, 175, 215, 255];

/** A colour of the palette, from 16 on, as 0xRRGGBB. */
export function rgbOf(colour: number): number {
  if (colour >= FIRST_GREY) return (8 + 10 * (colour - FIRST_GREY)) * 0x010101;
  const level = (place: number): number => CUBE_LEVELS[Math.floor((colour - FIRST_OF_CUBE) / place) % 6];
  return (level(36) << 16) | (level(6) << 8) | level(1);
}

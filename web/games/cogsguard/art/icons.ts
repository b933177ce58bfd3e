// Each icon is defined once, as SVG path data, for both the canvas and the panels.
import type { Building } from "../../../../src/games/cogsguard/state/building.js";
import { EXTRACTOR_KINDS, Gear, Kind, STATION_KINDS } from "../../../../src/games/cogsguard/vocabulary.js";
import { COLOURS, ELEMENT_COLOURS, GEAR_COLOURS } from "./palette.js";

/** Icons are drawn in a square this wide. */
export const ICON_SIDE = 24;
const MIDDLE = ICON_SIDE / 2;

/** The stroke lies over the fill, with round ends and corners. */
export interface Layer {
  readonly path: string;
  readonly fill?: string;
  readonly stroke?: string;
  readonly width?: number;
}

export type Icon = readonly Layer[];

const { ink, white, plate } = COLOURS;

function circle(radius: number, x = MIDDLE, y = MIDDLE): string {
  const half = `a${radius} ${radius} 0 1 0`;
  return `M${x - radius} ${y}${half} ${2 * radius} 0${half} ${-2 * radius} 0z`;
}

/** A polygon with evenly spaced corners from the top, whose distances from the middle repeat `radii`. */
function rosette(repeats: number, radii: readonly number[], cornersTurned = 0): string {
  const count = repeats * radii.length;
  const corners = Array.from({ length: count }, (_, at) => {
    const angle = (2 * Math.PI * (at - cornersTurned)) / count;
    const radius = radii[at % radii.length];
    return `${(MIDDLE + radius * Math.sin(angle)).toFixed(2)} ${(MIDDLE - radius * Math.cos(angle)).toFixed(2)}`;
  });
  return `M${corners.join("L")}z`;
}

const solid = (path: string, fill: string): Layer => ({ path, fill });
const line = (path: string, stroke: string, width = 2): Layer => ({ path, stroke, width });
const edged = (path: string, fill: string, stroke: string, width = 1.4): Layer => ({ path, fill, stroke, width });

const PLATE = "M4.5 1.5h15a3 3 0 0 1 3 3v15a3 3 0 0 1-3 3h-15a3 3 0 0 1-3-3v-15a3 3 0 0 1 3-3z";
const HEART = "M12 20.5C5 15.5 3 12.3 3 9a4.7 4.7 0 0 1 9-1.9A4.7 4.7 0 0 1 21 9c0 3.3-2 6.5-9 11.5z";
const SMALL_HEART = "M12 19.3c-3.5-2.5-4.5-4-4.5-5.7a2.35 2.35 0 0 1 4.5-1a2.35 2.35 0 0 1 4.5 1c0 1.7-1 3.2-4.5 5.7z";
const BOLT = "M13.6 5.5L7.8 13h3.6l-1 5.5l5.8-7.5h-3.6z";

/** By `Gear`: an agent's outline, and the emblem that it shares with its station. */
const BODIES = [
  circle(9),
  "M12 1.5l9.5 3v7c0 5.5-4 9-9.5 11c-5.5-2-9.5-5.5-9.5-11v-7z",
  rosette(8, [11.3, 8.2]),
  rosette(6, [11], 0.5),
  "M12 1.2L22.8 12L12 22.8L1.2 12z",
];
const EMBLEMS: readonly ((colour: string) => Icon)[] = [
  (colour) => [line("M9 9.5v3M15 9.5v3", colour, 2.6)],
  (colour) => [line("M9 17.5v-11", colour, 1.9), edged("M9 6.5l7.5 3l-7.5 3z", colour, colour, 1)],
  (colour) => [edged(BOLT, colour, colour, 0.8)],
  (colour) => [line("M7.5 17l7.5-8.5", colour), line("M9 6.8q6.8-.3 8.4 7", colour, 2.3)],
  (colour) => [line("M6 12q6-7.5 12 0q-6 7.5-12 0z", colour, 1.5), solid(circle(2), colour)],
];

/** By `Gear`. */
export const AGENT_ICONS: readonly Icon[] = BODIES.map((body, gear) => [
  edged(body, GEAR_COLOURS[gear], ink),
  ...EMBLEMS[gear](ink),
]);

export const FALLEN_ICON: Icon = [
  edged(BODIES[Gear.None], COLOURS.spent, ink),
  line("M7 9.5l3.5 3.5m0-3.5L7 13M13.5 9.5L17 13m0-3.5L13.5 13", white, 1.4),
];

/** In the order of `GEAR_NAMES`. */
export const STATION_ICONS: readonly Icon[] = STATION_KINDS.map((_, at) => {
  const colour = GEAR_COLOURS[Gear.Aligner + at];
  return [edged(PLATE, plate, colour), ...EMBLEMS[Gear.Aligner + at](colour)];
});

const ORES: readonly ((colour: string) => Icon)[] = [
  (colour) => [
    edged(circle(6, 9.5, 13.5) + circle(3.6, 17.6, 6.6) + circle(2.3, 19, 16), colour, ink, 1),
    line("M6.3 13a3.3 3.3 0 0 1 2.7-2.7", ink, 1.3),
  ],
  (colour) => [
    edged("M12 2.5l8 4.3v9l-8 4.4l-8-4.4v-9z", colour, ink, 1),
    solid("M12 11.2l8-4.4v9l-8 4.4z", "#0006"),
    solid("M12 11.2l-8-4.4v9l8 4.4z", "#0003"),
  ],
  (colour) => [
    edged("M7 3.5h10l4.5 6L12 20.5L2.5 9.5z", colour, ink, 1),
    line("M3 9.5h18M9.5 4l-1 5.5L12 20l3.5-10.5l-1-5.5", "#0007", 1),
  ],
  (colour) => [
    edged("M2.5 20L6 9l4 11zM14 20l4.5-13l3 13z", colour, ink, 1),
    edged("M7 20L12 2l5 18z", colour, ink, 1),
    solid("M12 2l5 18h-4.5z", "#0004"),
  ],
];

/** In the order of `ELEMENT_NAMES`. An element and its extractor look alike. */
export const ELEMENT_ICONS: readonly Icon[] = ORES.map((ore, at) => ore(ELEMENT_COLOURS[at]));
export const SPENT_ICONS: readonly Icon[] = ORES.map((ore) => [line(ore(ink)[0].path, COLOURS.spent, 1.2)]);

/** By `Owner`: a ring, a cog and a barbed cross. */
export const JUNCTION_ICONS: readonly Icon[] = [
  [line("M12 2v20M2 12h20", COLOURS.neutral, 2.4), edged(circle(6.3), ink, COLOURS.neutral, 2.4)],
  [edged(rosette(8, [11, 11, 8.2, 8.2], 0.5), COLOURS.cogs, COLOURS.cogsLight, 1.3), solid(circle(3.4), white)],
  [edged(rosette(4, [15, 7], 1), COLOURS.clips, COLOURS.clipsLight, 1.3), solid(rosette(4, [4]), ink)],
];

export const HUB_ICON: Icon = [
  edged(rosette(8, [11.8], 0.5), COLOURS.cogs, white, 1.6),
  solid("M12 5l7 6.5h-2v6h-3.4v-4h-3.2v4H7v-6H5z", white),
];

export const CHEST_ICON: Icon = [
  edged("M2 9a5.5 5.5 0 0 1 5.5-5.5h9A5.5 5.5 0 0 1 22 9v12.5H2z", plate, COLOURS.heart),
  line("M2 9h20", COLOURS.heart, 1.4),
  solid(SMALL_HEART, COLOURS.heart),
];

export const ROCK_ICON: Icon = [
  solid(PLATE, COLOURS.rockFace),
  solid("M1.5 4.5a3 3 0 0 1 3-3h15a3 3 0 0 1 3 3v12h-21z", COLOURS.rock),
];
export const GROUND_ICON: Icon = [edged(PLATE, COLOURS.ground, COLOURS.rock)];
export const HEART_ICON: Icon = [edged(HEART, COLOURS.heart, ink)];

/** By `Vibe`: a speech bubble. */
export const VIBE_ICONS: readonly Icon[] = [
  [line("M8 12h8", ink)],
  [solid("M12 18c-4.7-3.3-6-5.4-6-7.6a3.1 3.1 0 0 1 6-1.3a3.1 3.1 0 0 1 6 1.3c0 2.2-1.3 4.3-6 7.6z", ink)],
  [solid(rosette(6, [7, 7, 4.8, 4.8]), ink), solid(circle(2.2), white)],
  ...[Gear.Scrambler, Gear.Aligner, Gear.Miner, Gear.Scout].map((gear) => EMBLEMS[gear](ink)),
].map((emblem) => [edged("M2 22V12a10 10 0 1 1 10 10z", white, ink, 1), ...emblem]);

export function agentIcon({ gear, hp }: { readonly gear: Gear; readonly hp: number }): Icon {
  return hp === 0 ? FALLEN_ICON : AGENT_ICONS[gear];
}

export function buildingIcon(building: Building): Icon {
  const { kind } = building;
  if (kind === Kind.Junction) return JUNCTION_ICONS[building.owner];
  if (kind === Kind.Hub) return HUB_ICON;
  if (kind === Kind.Chest) return CHEST_ICON;
  const element = EXTRACTOR_KINDS.indexOf(kind);
  if (element >= 0) return (building.left > 0 ? ELEMENT_ICONS : SPENT_ICONS)[element];
  return STATION_ICONS[STATION_KINDS.indexOf(kind)];
}

export const AURA_ICONS: Readonly<Record<"cogs" | "clips", Icon>> = {
  cogs: [edged("M2 2h20v20H2z", `${COLOURS.cogs}55`, COLOURS.cogsLight, 1)],
  clips: [edged("M2 2h20v20H2z", `${COLOURS.clips}55`, COLOURS.clipsLight, 1)],
};

/** By `Act`: waiting, and the four moves. */
export const MOVE_ICONS: readonly Icon[] = [
  circle(2),
  "M6 15l6-6l6 6",
  "M6 9l6 6l6-6",
  "M15 6l-6 6l6 6",
  "M9 6l6 6l-6 6",
].map((path) => [line(path, white, 2.6)]);

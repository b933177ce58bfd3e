/** The side of the square in which every icon is drawn. */
export const ICON_SIDE = 24;

interface IconShape {
  /** SVG path data, filled by the even-odd rule. */
  readonly path: string;
  /** Without one, it takes the colour of the text around it. */
  readonly colour?: string;
}

const SHAPES = {
  food: {
    path: "M12 8C8 5 3 8 3 13s4 10 7 9c1-.4 3-.4 4 0 3 1 7-4 7-9s-5-8-9-5zM12 6.5c0-3 2-5 5-5 0 3-2 5-5 5z",
    colour: "#9bdc6a",
  },
  production: { path: "M9 2l5 .5 8 8-4.5 4.5-3.5-3.5-9.5 10.5-3-3L11.5 9 7 4.5z", colour: "#f2a05e" },
  gold: {
    path: "M12 2a10 10 0 100 20 10 10 0 000-20zM12 6.5l4.5 5.5-4.5 5.5L7.5 12z",
    colour: "#f7d648",
  },
  wood: {
    path: "M12 3a5 5 0 100 10 5 5 0 000-10zM6.5 12a5 5 0 100 10 5 5 0 000-10zM17.5 12a5 5 0 100 10 5 5 0 000-10zM12 6.5a1.5 1.5 0 100 3 1.5 1.5 0 000-3zM6.5 15.5a1.5 1.5 0 100 3 1.5 1.5 0 000-3zM17.5 15.5a1.5 1.5 0 100 3 1.5 1.5 0 000-3z",
    colour: "#cf9a62",
  },
  stone: { path: "M12 2l9 4.5-9 4.5-9-4.5zM2.5 8l8.7 4.4V22l-8.7-4.4zM21.5 8v9.6L12.8 22v-9.6z", colour: "#bcc4cf" },
  science: {
    path: "M8 2h8v2h-1v5l6.5 10.5Q22.5 22 20 22H4q-2.5 0-1.5-2.5L9 9V4H8zM11 4v5.6L8.5 14h7L13 9.6V4z",
    colour: "#6cc5f5",
  },
  culture: { path: "M8 4l13-2.5V16a3.7 3.2 0 11-2.2-2.9V6.5l-8.6 1.7v10.3A3.7 3.2 0 118 15.6z", colour: "#d7a1f2" },
  happiness: {
    path: "M12 2a10 10 0 100 20 10 10 0 000-20zM7.2 7.5h2.6v3.5H7.2zM14.2 7.5h2.6v3.5h-2.6zM6.5 13.5h11a5.5 5 0 01-11 0z",
    colour: "#ffc98a",
  },
  population: { path: "M12 2a5 5 0 100 10 5 5 0 000-10zM3 22c0-6 4-8.5 9-8.5s9 2.5 9 8.5z" },
  defence: { path: "M12 1.5l9 3.5v6c0 6-4 9.5-9 11.5C7 20.5 3 17 3 11V5z" },
  health: {
    path: "M12 21.5C5 16 2 12.5 2 8.5 2 3 9.5 1.5 12 7c2.5-5.5 10-4 10 1.5 0 4-3 7.5-10 13z",
    colour: "#f08080",
  },
  land: { path: "M6.5 2.5h11L23 12l-5.5 9.5h-11L1 12z" },
  time: { path: "M5 2h14v4l-5 6 5 6v4H5v-4l5-6-5-6zM7.5 4v1.5l1.3 1.5h6.4l1.3-1.5V4z" },
  capital: { path: "M12 1l3.2 7.2 7.8.8-5.8 5.3 1.6 7.7-6.8-4-6.8 4 1.6-7.7L1 9l7.8-.8z" },
  warning: { path: "M12 1.5L23.5 22H.5zM10.7 9l.4 7h1.8l.4-7zM10.8 17.5V20h2.4v-2.5z" },
  granary: { path: "M4 9a8 7 0 0116 0zM4 10.5h16V22h-5.5v-6h-5v6H4z" },
  barracks: { path: "M11 1h7l-2 2 2 2h-5v2.5L23 22h-7l-4-8-4 8H1L11 7.5z" },
  marketplace: {
    path: "M4 3h16l3 7a2.75 2.5 0 01-5.5 0 2.75 2.5 0 01-5.5 0 2.75 2.5 0 01-5.5 0A2.75 2.5 0 011 10zM3 13.5h2V17h14v-3.5h2V22H3z",
  },
  temple: { path: "M12 1.5L23 8H1zM3.5 9.5h3V18h-3zM10.5 9.5h3V18h-3zM17.5 9.5h3V18h-3zM1.5 19.5h21V22h-21z" },
  library: { path: "M1 4c4-1 8-.5 10.2 2v15C9 19 5 18.5 1 19.5zM23 4c-4-1-8-.5-10.2 2v15c2.2-2 6.2-2.5 10.2-1.5z" },
  palace: { path: "M1 6l6 5.5L12 3l5 8.5L23 6l-2.5 11.5h-17zM3.5 19h17v3h-17z" },
  warrior: { path: "M22.5 1.5l-1 5.5-10 9.5 2.5 2.5-2 2-3.2-3.2L4 22.5 1.5 20l4.7-4.8L3 12l2-2 2.5 2.5 9.5-10z" },
  archer: {
    path: "M5 1c8 1.5 11 5.5 11.5 9.8H18V8l5.5 4-5.5 4v-2.8h-1.5C16 17.5 13 21.5 5 23v-9.8H1v-2.4h4zM6.5 4.2v6.6h7C13 7.5 11 5.5 6.5 4.2zM6.5 13.2v6.6c4.5-1.3 6.5-3.3 7-6.6z",
  },
  settler: {
    path: "M2 3q10 2.5 20 0l-1.5 10.5h-17zM6.5 14.5a4 4 0 100 8 4 4 0 000-8zM17.5 14.5a4 4 0 100 8 4 4 0 000-8zM6.5 17a1.5 1.5 0 100 3 1.5 1.5 0 000-3zM17.5 17a1.5 1.5 0 100 3 1.5 1.5 0 000-3z",
  },
  worker: {
    path: "M5 2.5c5-1 9 0 12 2.5l1.5-1.5 2 2L19 7c2.5 3 3.5 7 2.5 12-1.5-4-3-7-5.2-9L4 22.5 1.5 20 14 7.7C12 5.5 9 4 5 2.5z",
  },
  hut: { path: "M12 4l10 10h-3.5v7H14v-5.5h-4V21H5.5v-7H2z" },
  village: { path: "M7 4l7 7h-2v10H8.5v-5h-3v5H2V11H0zM18.5 9l5.5 5.5h-1.5V21h-8v-6.5H13z" },
  town: { path: "M12 1l3.5 6v14H13v-4h-2v4H8.5V7zM4 9l3.5 4v8h-7v-8zM20 9l3.5 4v8h-7v-8zM11 8v3h2V8z" },
  city: { path: "M1 4h2v2h2V4h2v7h2V9h2v2h2V9h2v2h2V4h2v2h2V4h2v17h-8v-3.5a3 3 0 00-6 0V21H1z" },
  empire: {
    path: "M12 0l1 3.5c3 1 4.5 3.5 4.5 6.5v2H19V7l2-4 2 4v15h-8.5v-4a2.5 2.5 0 00-5 0v4H1V7l2-4 2 4v5h1.5v-2c0-3 1.5-5.5 4.5-6.5z",
  },
  circle: { path: "M12 3a9 9 0 100 18 9 9 0 000-18z" },
  triangle: { path: "M12 2l11 19H1z" },
  square: { path: "M4 4h16v16H4z" },
  diamond: { path: "M12 1l11 11-11 11L1 12z" },
} as const;

export type IconName = keyof typeof SHAPES;

export const ICONS: Readonly<Record<IconName, IconShape>> = SHAPES;

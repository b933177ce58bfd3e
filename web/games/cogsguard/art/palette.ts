// The hues are Okabe and Ito's, which stay apart for colour-blind eyes. Nothing is told by colour alone.

export const COLOURS = {
  ground: "#151b26",
  groundLight: "#181f2b",
  grit: "#242e3e",
  shadow: "#0a0d13",
  rockFace: "#37342f",
  rock: "#5c5850",
  rockEdge: "#7f796d",
  rockGrit: "#4f4b44",
  rockDeep: ["#48453f", "#45423d", "#4b4841"],
  ink: "#0a0e15",
  plate: "#202a3a",
  white: "#f4f7fb",
  neutral: "#b4bdca",
  spent: "#6b7482",
  cogs: "#0072b2",
  cogsLight: "#56b4e9",
  clips: "#d55e00",
  clipsLight: "#ff9a4d",
  contested: "#a86a78",
  heart: "#ff8fb3",
  energy: "#f0e442",
  hp: "#35d0a0",
  gold: "#e69f00",
} as const;

/** By `Owner`. */
export const OWNER_COLOURS = [COLOURS.neutral, COLOURS.cogsLight, COLOURS.clipsLight] as const;

/** By `Gear`. */
export const GEAR_COLOURS = ["#e4e9f0", "#bfe6ff", "#eba3cc", "#ffbe3d", "#5fe0b4"] as const;

/** In the order of `ELEMENT_NAMES`. */
export const ELEMENT_COLOURS = ["#2fbf94", "#c9c2b4", "#cc79a7", "#e0d552"] as const;

import type { PolicyDefinition } from "./policy.js";
import type { Briefing, Seating, TextPlayer } from "./text.js";

/** A policy that sees only text, and answers only in text. */
export function textPolicy(
  name: string,
  about: string,
  start: (briefing: Briefing) => TextPlayer,
  seating?: Seating,
): PolicyDefinition {
  return {
    name,
    about,
    readsText: true,
    create({ playByText }) {
      if (playByText === undefined) throw new Error("A player in text needs a runner that gives it text.");
      return playByText(start, seating);
    },
  };
}

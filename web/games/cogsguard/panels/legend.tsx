import type { JSX } from "preact";
import { ELEMENT_NAMES, GEAR_NAMES, Owner, Vibe } from "../../../../src/games/cogsguard/vocabulary.js";
import {
  AGENT_ICONS,
  AURA_ICONS,
  CHEST_ICON,
  ELEMENT_ICONS,
  FALLEN_ICON,
  HUB_ICON,
  type Icon,
  JUNCTION_ICONS,
  ROCK_ICON,
  SPENT_ICONS,
  STATION_ICONS,
  VIBE_ICONS,
} from "../art/icons.js";
import { HEAT_COLOURS } from "../scene/heat.js";
import { BUMP, capitalised, GEAR_USES, GOAL, gearName } from "../words.js";
import { Glyph } from "./parts.js";

type Entry = readonly [icon: Icon, name: string, about?: string];

const SECTIONS: Readonly<Record<string, readonly Entry[]>> = {
  Territory: [
    [JUNCTION_ICONS[Owner.Cogs], "Cogs' junction", "Scores each tick, and takes deposits"],
    [JUNCTION_ICONS[Owner.Neutral], "Neutral junction", "An aligner with a heart takes it"],
    [JUNCTION_ICONS[Owner.Clips], "Clips' junction", "A scrambler with a heart frees it"],
    [AURA_ICONS.cogs, "Cogs' aura", "Restores hp, energy and influence"],
    [AURA_ICONS.clips, "Clips' aura", "Drains hp and influence"],
  ],
  Agents: [
    ...AGENT_ICONS.map((icon, gear): Entry => [icon, capitalised(gearName(gear)), GEAR_USES[gear]]),
    [FALLEN_ICON, "At 0 hp", "Has lost its gear and hearts"],
    [VIBE_ICONS[Vibe.Heart], "Vibe", "A signal. The bars below are hp and cargo"],
  ],
  Base: [
    [HUB_ICON, "Hub", "Takes deposits, and has an aura"],
    [CHEST_ICON, "Chest", "Gives hearts from the stock"],
    ...GEAR_NAMES.map((name, at): Entry => [STATION_ICONS[at], `${capitalised(name)} station`]),
  ],
  Land: [
    ...ELEMENT_NAMES.map((name, at): Entry => [ELEMENT_ICONS[at], `${capitalised(name)} extractor`]),
    [SPENT_ICONS[0], "Spent extractor", "A bar shows what is left, a ring the cooldown"],
    [ROCK_ICON, "Rock"],
  ],
};

export function Legend(): JSX.Element {
  return (
    <div class="stack cogs-legend">
      <section>
        <h3 class="panel-title">The goal</h3>
        <p>
          {GOAL} Your team is the Cogs, and the computer's Clips take junctions back. {BUMP}
        </p>
      </section>
      {Object.entries(SECTIONS).map(([title, entries]) => (
        <section key={title}>
          <h3 class="panel-title">{title}</h3>
          {entries.map(([icon, name, about]) => (
            <p key={name}>
              <Glyph icon={icon} size={26} />
              <span>
                {name}
                <small class="muted">{about}</small>
              </span>
            </p>
          ))}
        </section>
      ))}
      <section>
        <h3 class="panel-title">Heat map: ticks spent on a tile</h3>
        <div class="cogs-ramp">
          {HEAT_COLOURS.map((borderColor, at) => (
            <small key={borderColor} style={{ borderColor }}>
              {2 ** at}+
            </small>
          ))}
        </div>
      </section>
    </div>
  );
}

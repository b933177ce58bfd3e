import type { JSX } from "preact";
import { counted } from "../../../../src/core/words.js";
import { Item, Owner } from "../../../../src/games/cogsguard/vocabulary.js";
import type { ViewProps } from "../../../view.js";
import { HEART_ICON, JUNCTION_ICONS } from "../art/icons.js";
import { COLOURS } from "../art/palette.js";
import { worldOf } from "../tiles.js";
import { OWNER_LABELS } from "../words.js";
import { Count, Elements, elementsOf } from "./parts.js";

const SHARES = [
  [Owner.Cogs, COLOURS.cogsLight],
  [Owner.Neutral, COLOURS.rock],
  [Owner.Clips, COLOURS.clips],
] as const;

export function Status({ session: { env } }: ViewProps): JSX.Element {
  const { territory, stock, rules, tick } = worldOf(env);
  return (
    <div class="cogs-status">
      <span class="cogs-score" title="The share of junctions that Cogs have owned, averaged over the ticks so far">
        <span class="panel-title">Score</span>
        <strong>{env.score().toFixed(3)}</strong>
      </span>
      <span>
        <span class="panel-title wide-only">Junctions</span>
        {SHARES.map(([owner]) => (
          <Count
            key={owner}
            icon={JUNCTION_ICONS[owner]}
            name={`${OWNER_LABELS[owner]} junctions`}
            count={territory.owned(owner)}
          />
        ))}
        <span class="cogs-shares wide-only">
          {SHARES.map(([owner, background]) => (
            <span key={owner} style={{ flexGrow: territory.owned(owner), background }} />
          ))}
        </span>
      </span>
      <span>
        <span class="panel-title wide-only">Stock</span>
        <Elements amounts={elementsOf(stock)} />
        <Count icon={HEART_ICON} name="hearts" count={stock.amount(Item.Heart)} />
      </span>
      <span class="muted wide-only">{counted(rules.maxSteps - tick, "tick")} left</span>
      <span class="cogs-score phone-only">
        <span class="panel-title">Left</span>
        {rules.maxSteps - tick}
      </span>
    </div>
  );
}

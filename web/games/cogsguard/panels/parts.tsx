import type { ComponentChildren, JSX } from "preact";
import type { Place } from "../../../../src/core/policy.js";
import type { Agent } from "../../../../src/games/cogsguard/state/agent.js";
import { ELEMENT_NAMES, Item } from "../../../../src/games/cogsguard/vocabulary.js";
import { ELEMENT_ICONS, ICON_SIDE, type Icon } from "../art/icons.js";
import "./panels.css";

/** Without a `name` it is decoration. */
export function Glyph({ icon, size = 18, name }: { icon: Icon; size?: number; name?: string }): JSX.Element {
  return (
    <svg
      class="cogs-glyph"
      viewBox={`0 0 ${ICON_SIDE} ${ICON_SIDE}`}
      width={size}
      height={size}
      role="img"
      aria-label={name}
      aria-hidden={name === undefined}
    >
      {icon.map(({ path, fill = "none", stroke, width }) => (
        <path key={path} d={path} fill={fill} stroke={stroke} stroke-width={width} />
      ))}
    </svg>
  );
}

export function Count({ icon, name, count }: { icon: Icon; name: string; count: number }): JSX.Element {
  return (
    <span class="cogs-count" title={name}>
      <Glyph icon={icon} name={name} />
      {count}
    </span>
  );
}

/** An amount of each element. */
export function Elements({ amounts }: { amounts: readonly number[] }): JSX.Element {
  return (
    <span class="row">
      {amounts.map((count, at) => (
        <Count key={ELEMENT_NAMES[at]} icon={ELEMENT_ICONS[at]} name={ELEMENT_NAMES[at]} count={count} />
      ))}
    </span>
  );
}

export function elementsOf(holder: Pick<Agent, "amount">): number[] {
  return ELEMENT_NAMES.map((_, at) => holder.amount(Item.Oxygen + at));
}

export function Meter({ share, colour }: { share: number; colour: string }): JSX.Element {
  return (
    <span class="meter">
      <span style={{ width: `${100 * Math.min(1, share || 0)}%`, background: colour }} />
    </span>
  );
}

/** A row of a `facts` list: an amount against its limit. */
export function Level(props: { name: string; amount: number; limit: number; colour: string }): JSX.Element {
  const { name, amount, limit, colour } = props;
  return (
    <Fact name={name}>
      <span class="cogs-level">
        <Meter share={amount / limit} colour={colour} />
        {amount} / {limit}
      </span>
    </Fact>
  );
}

export function Fact({ name, children }: { name: string; children: ComponentChildren }): JSX.Element {
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  );
}

export function Heading({ icon, title, tile }: { icon: Icon; title: string; tile: Place }): JSX.Element {
  return (
    <div class="cogs-heading">
      <Glyph icon={icon} size={36} />
      <div>
        <h3>{title}</h3>
        <span class="muted">
          Column {tile[0]}, row {tile[1]}
        </span>
      </div>
    </div>
  );
}

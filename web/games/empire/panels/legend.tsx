import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Deposit, Terrain } from "../../../../src/games/empire/map/terrain.js";
import { STOCK_NAMES } from "../../../../src/games/empire/state/fields.js";
import { BUILDING_NAMES, STAGE_NAMES, UNIT_NAMES } from "../../../../src/games/empire/vocabulary.js";
import { Icon, type IconName } from "../icons.js";
import { type Art, penOf } from "../scene/caches.js";
import { drawDeposit, drawImprovement, drawTerrain, ORIGIN } from "../scene/land-art.js";
import { HEAT_COLOURS } from "../scene/overlays.js";
import { placed, preparePen } from "../scene/pen.js";
import { drawCounter, drawSettlement } from "../scene/town-art.js";
import { SEAT_STYLES, titled } from "../world.js";

/** Enough for the densest screens at the size that the style sheet gives. */
const PICTURE_PIXELS = 168;
const PICTURE_SPAN = 1.45;

function onLand(terrain: Terrain, art?: Art): Art {
  return (pen) => {
    drawTerrain(pen, terrain, 0);
    art?.(pen);
  };
}

const deposit = (kind: Deposit): Art => onLand(Terrain.Plains, (pen) => drawDeposit(pen, kind, false));
const improvement = (terrain: Terrain): Art => onLand(terrain, (pen) => drawImprovement(pen, terrain));

const PICTURES: Readonly<Record<string, readonly (readonly [string, Art])[]>> = {
  Land: [
    ["plains", onLand(Terrain.Plains)],
    ["hills", onLand(Terrain.Hills)],
    ["mountains", onLand(Terrain.Mountains)],
    ["farm", improvement(Terrain.Plains)],
    ["mine", improvement(Terrain.Hills)],
    ["grain", deposit(Deposit.Grain)],
    ["timber", deposit(Deposit.Timber)],
    ["ore", deposit(Deposit.Ore)],
  ],
  Settlements: STAGE_NAMES.map((name, stage) => [
    name,
    onLand(Terrain.Plains, (pen) => drawSettlement(pen, stage, SEAT_STYLES[0])),
  ]),
  Units: UNIT_NAMES.map((name, kind) => [
    name,
    (pen) => placed(pen, ORIGIN, 0.8, () => drawCounter(pen, kind, SEAT_STYLES[0])),
  ]),
};

const SYMBOLS: Readonly<Record<string, readonly IconName[]>> = {
  Yields: [...STOCK_NAMES, "science", "culture", "happiness"],
  Buildings: BUILDING_NAMES,
};

function Picture({ name, art }: { readonly name: string; readonly art: Art }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (canvas.current === null) return;
    const pen = penOf(canvas.current);
    preparePen(pen);
    placed(pen, { x: PICTURE_PIXELS / 2, y: 0.58 * PICTURE_PIXELS }, PICTURE_PIXELS / PICTURE_SPAN, () => art(pen));
  }, [art]);
  return (
    <figure>
      <canvas ref={canvas} width={PICTURE_PIXELS} height={PICTURE_PIXELS} />
      <figcaption>{titled(name)}</figcaption>
    </figure>
  );
}

function Marks(): JSX.Element {
  return (
    <dl class="facts">
      <dt>Name plate</dt>
      <dd>
        <Icon name="capital" label="A star" /> marks a capital, and the number is its population. Bars show damage
        (green, then red) and an upgrade (gold).
      </dd>
      <dt>Counter</dt>
      <dd>Its shape is its seat's. Soldiers are bright and civilians dark. A number counts a stack.</dd>
      <dt>War</dt>
      <dd>
        Crossed swords mark a battle that has just begun. † counts the units that a seat has lately lost on a tile, in
        its colour. A dark ruin is a settlement that fell.
      </dd>
      <dt>Yields</dt>
      <dd>Food, production and gold, in that order. They are bright on worked tiles, and dark on others.</dd>
      <dt>Observation</dt>
      <dd>The tiles that the selected tile's owner samples, by their place in its vector.</dd>
      <dt>Heat map</dt>
      <dd>
        Time that units have spent on a tile, from little to much:
        <div class="meter" style={{ background: `linear-gradient(to right, ${HEAT_COLOURS})` }} />
      </dd>
      <dt>Orders</dt>
      <dd>Arrows are units' ways. A dotted one points to a policy's target.</dd>
    </dl>
  );
}

export function Legend(): JSX.Element {
  return (
    <div class="stack">
      <h3 class="panel-title">Seats</h3>
      <div class="empire-chips">
        {SEAT_STYLES.map(({ name, colour, emblem }) => (
          <span key={name} class="chip">
            <Icon name={emblem} colour={colour} /> {name}
          </span>
        ))}
      </div>
      {Object.entries(PICTURES).map(([title, pictures]) => (
        <section key={title}>
          <h3 class="panel-title">{title}</h3>
          <div class="empire-pictures">
            {pictures.map(([name, art]) => (
              <Picture key={name} name={name} art={art} />
            ))}
          </div>
        </section>
      ))}
      {Object.entries(SYMBOLS).map(([title, names]) => (
        <section key={title} class="stack">
          <h3 class="panel-title">{title}</h3>
          <div class="empire-chips">
            {names.map((name) => (
              <span key={name} class="chip">
                <Icon name={name} /> {titled(name)}
              </span>
            ))}
          </div>
        </section>
      ))}
      <h3 class="panel-title">Marks</h3>
      <Marks />
    </div>
  );
}

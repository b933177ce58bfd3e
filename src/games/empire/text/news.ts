import { concerns, type EventReader, type GameEvent } from "../../../core/events.js";
import { counted } from "../../../core/words.js";
import { rankOf, withLossesSummed } from "../events/digest.js";
import { readEvents } from "../events/index.js";
import type { World } from "../state/world.js";

const MOST_LINES = 8;
/** What the board shows of other seats' affairs. Their buildings and techs are not on it. */
const PUBLIC_KINDS = ["founding", "upgrade", "fall", "ending"];
/** A threat gives a rival's exact strength, which observations show only up to a limit. */
const HIDDEN_KINDS = ["threat"];
/** The kind of the news that an order has failed or ended. */
const ORDER = "order";
/** The seat's own news that opens new choices. */
const PROGRESS_KINDS = ["founding", "upgrade", "tech", ORDER];

interface Item extends GameEvent {
  readonly turn: number;
}

/** What has happened since a seat was last asked, as far as it could see. */
export class News {
  private readonly world: World;
  private readonly agent: number;
  private readonly read: EventReader;
  private items: Item[] = [];
  private tick: number;

  constructor(world: World, agent: number) {
    this.world = world;
    this.agent = agent;
    this.read = readEvents(world);
    this.tick = world.tick;
  }

  get hasAlarm(): boolean {
    return this.items.some(({ alarms }) => alarms?.includes(this.agent));
  }

  get hasProgress(): boolean {
    return this.items.some((item) => PROGRESS_KINDS.includes(item.kind) && concerns(item, this.agent));
  }

  /** Call it at every tick. */
  update(): void {
    const { tick, turn } = this.world;
    if (tick === this.tick) return;
    this.tick = tick;
    for (const event of this.read()) {
      const isSeen = concerns(event, this.agent)
        ? !HIDDEN_KINDS.includes(event.kind)
        : PUBLIC_KINDS.includes(event.kind);
      if (isSeen) this.items.push({ ...event, turn, text: event.text.replace(/\[(\d+), (\d+)\]/g, "$1,$2") });
    }
  }

  /** Tells of an order that has failed or ended. */
  report(text: string): void {
    this.items.push({ kind: ORDER, text: text.replace(/\.$/, ""), turn: this.world.turn, badFor: [this.agent] });
  }

  clear(): void {
    this.items = [];
  }

  /** The seat's own news and then the rest, each oldest first. What weighs least is cut first, and no order's end is. */
  lines(): string[] {
    const { agent } = this;
    const items = withLossesSummed(this.items);
    const weightOf = (item: Item): number => (concerns(item, agent) ? rankOf(item, agent) : Number.MAX_SAFE_INTEGER);
    const events = items.filter(({ kind }) => kind !== ORDER);
    const cut = events.sort((a, b) => weightOf(a) - weightOf(b)).slice(MOST_LINES);
    const lines = items
      .filter((item) => !cut.includes(item))
      .sort((a, b) => Number(concerns(b, agent)) - Number(concerns(a, agent)))
      .map(({ turn, text }) => `- Turn ${turn}: ${text}.`);
    if (cut.length > 0) lines.push(`- ${counted(cut.length, "lesser event")} left out.`);
    return lines.length === 0 ? [] : ["News:", ...lines];
  }
}

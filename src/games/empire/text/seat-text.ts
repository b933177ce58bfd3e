import type { Action } from "../../../core/game.js";
import type { PolicyNote } from "../../../core/policy.js";
import type { SkillSetup } from "../../../core/skills.js";
import type { TextController } from "../../../core/text.js";
import { counted } from "../../../core/words.js";
import type { EmpireConfig } from "../config/schema.js";
import { endingText, nameOf } from "../events/words.js";
import { REASON_TEXTS, Reason } from "../rules/reasons.js";
import { writeAction } from "../rules/targets.js";
import { Aimer } from "../skills/aimer.js";
import type { Realm } from "../skills/command.js";
import { Survey } from "../skills/survey.js";
import { Ending, NONE, Result } from "../state/fields.js";
import { worldOf } from "../state/world.js";
import { Act } from "../vocabulary.js";
import { ALWAYS, Arguments, Refusal } from "./arguments.js";
import { Buyer } from "./buyer.js";
import { Commander } from "./commander.js";
import type { CommandName } from "./commands.js";
import { News } from "./news.js";
import { offerLines } from "./offers.js";
import { orderText, Purchases } from "./purchases.js";
import { lastTurnOf, PATIENCE } from "./rules.js";
import { armyLines, economyLines, rivalLines, settlementLines } from "./situation.js";

/** One seat, played in text. Every seat is a side of its own, so there is one agent. */
export class SeatText implements TextController {
  private readonly realm: Realm;
  private readonly survey: Survey;
  private readonly news: News;
  private readonly purchases: Purchases;
  private readonly commander: Commander;
  private readonly buyer: Buyer;
  private revision = NONE;
  private askedAt = NONE;
  /** Whether the last answer left something to buy, other than what repeats. */
  private hadOrders = false;

  constructor({ state, agents: [agent] }: SkillSetup<EmpireConfig>) {
    const world = worldOf(state);
    const realm = { world, seat: world.seats[world.rules.agentSeats[agent]] };
    const report = (text: string): void => this.news.report(text);
    this.realm = realm;
    this.survey = new Survey(realm);
    const aimer = new Aimer(realm, this.survey);
    this.news = new News(world, agent);
    this.purchases = new Purchases(realm, report);
    this.commander = new Commander(realm, this.survey, aimer, report);
    this.buyer = new Buyer(realm, aimer, this.commander.army, this.purchases);
  }

  private get isPlaying(): boolean {
    return this.realm.seat.result === Result.Undecided;
  }

  private get hasOrders(): boolean {
    return this.purchases.orders.some(({ count }) => count !== ALWAYS);
  }

  observe(): void {
    const { world } = this.realm;
    this.news.update();
    if (!this.isPlaying || this.revision === world.revision) return;
    this.revision = world.revision;
    this.survey.update();
    this.commander.update();
    this.purchases.update();
  }

  isDue(): boolean {
    const { news } = this;
    if (!this.isPlaying) return false;
    if (this.askedAt === NONE) return true;
    const turns = this.realm.world.turn - this.askedAt;
    if (turns < PATIENCE.alarm) return false;
    if (news.hasAlarm || turns >= PATIENCE.quiet) return true;
    const isAtWar = this.survey.intruder !== NONE || this.realm.seat.unitCounts.attacking > 0;
    return turns >= PATIENCE.progress && (isAtWar || news.hasProgress || (this.hadOrders && !this.hasOrders));
  }

  describe(): string {
    const { realm, purchases } = this;
    const { world, seat } = realm;
    const holdings = `${counted(seat.tiles, "tile")} and ${counted(seat.techCount, "tech")}`;
    const opening = [
      `Turn ${world.turn} of ${lastTurnOf(world.config)}. You are ${nameOf(seat)}, with ${holdings}.`,
      ...this.news.lines(),
    ];
    if (!this.isPlaying) return opening.join("\n");
    const queue = purchases.orders.map((order) =>
      `#${order.number} ${orderText(order)}. ${purchases.statusOf(order)}`.trim(),
    );
    return [
      ...opening,
      ...economyLines(realm),
      ...settlementLines(realm),
      ...armyLines(realm, this.commander.order),
      ...rivalLines(realm, this.survey.rivals),
      queue.length === 0 ? "Queue: empty." : "Queue:",
      ...queue,
      ...offerLines(realm, this.buyer),
    ].join("\n");
  }

  ending(): string {
    const { world } = this.realm;
    return world.ending === Ending.None ? "Your capital has fallen, and you are out." : `${endingText(world)}.`;
  }

  give(command: string, words: readonly string[]): string | undefined {
    if (!this.isPlaying) return REASON_TEXTS[Reason.Out];
    try {
      this.carryOut(command as CommandName, new Arguments(words));
      return undefined;
    } catch (error) {
      if (error instanceof Refusal) return error.message;
      throw error;
    }
  }

  resume(): void {
    this.news.clear();
    this.askedAt = this.realm.world.turn;
    this.hadOrders = this.hasOrders;
  }

  act(): Action[] {
    const command = this.isPlaying ? (this.commander.take() ?? this.purchases.take()) : undefined;
    return [command === undefined ? Act.Idle : writeAction(this.realm.world.board, command.action, command.aim)];
  }

  notes(): PolicyNote[] {
    if (!this.realm.seat.alive) return [{ role: "out" }];
    const [first] = this.purchases.orders;
    return [{ role: this.commander.order ?? "wait", ...(first !== undefined && { text: first.label }) }];
  }

  private carryOut(command: CommandName, words: Arguments): void {
    switch (command) {
      case "attack":
      case "hunt":
      case "guard":
      case "retreat":
      case "gather":
      case "split":
        this.commander[command](words);
        break;
      default:
        this.buyer[command](words);
    }
  }
}

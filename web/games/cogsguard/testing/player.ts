import type { ConfigInput } from "../../../../src/core/game.js";
import { cogsguard } from "../../../../src/games/cogsguard/index.js";
import type { Agent } from "../../../../src/games/cogsguard/state/agent.js";
import type { World } from "../../../../src/games/cogsguard/state/world.js";
import type { Env } from "../../../../src/runtime/env.js";
import { loggerOf } from "../../../session/events.js";
import { Producer } from "../../../session/producer.js";
import { type Connection, PERSON, type Report } from "../../../session/protocol.js";
import { Session } from "../../../session/session.js";
import { ViewState } from "../../../view-state.js";
import { Controller } from "../play/controller.js";
import { worldOf } from "../tiles.js";

/** Does the worker's work in this thread. */
class LocalConnection implements Connection {
  onReport: (report: Report) => void = () => {};
  work = Promise.resolve();
  private producer: Producer | undefined;

  request: Connection["request"] = (request) => {
    if (request.type === "start") {
      const createLogger = (env: Env) => loggerOf(env, () => []);
      const producer = new Producer(request.setup, createLogger, { trained: new Map() }, (sent) => this.onReport(sent));
      this.producer = producer;
      this.work = this.work.then(() => producer.start(request.recording));
    } else if (request.type === "step") this.work = this.work.then(() => this.producer?.step(request.actions));
  };

  close(): void {}
}

export interface Game {
  readonly seed?: number;
  readonly config?: ConfigInput;
  readonly teammates?: string;
  /** The person takes `agent` over at `tick`, from a team of this policy. */
  readonly takeOver?: { readonly from: string; readonly agent: number; readonly tick: number };
}

/** A person at the page, without the page: its session and its controller. */
export class Player {
  readonly session: Session;
  readonly viewState = new ViewState();
  readonly controller: Controller;
  readonly world: World;
  readonly agent: Agent;
  private readonly connection: LocalConnection;

  private constructor(session: Session, connection: LocalConnection) {
    this.session = session;
    this.connection = connection;
    this.world = worldOf(session.env);
    this.agent = this.world.agents[session.agent];
    this.controller = new Controller(session, this.viewState);
    this.controller.attach();
  }

  static async start({ seed = 0, config = {}, teammates = "marshal", takeOver }: Game): Promise<Player> {
    const { agentCount } = cogsguard.shape(cogsguard.resolveConfig(config));
    const seats = [...Array(agentCount).keys()];
    const lineup = seats.map((seat) => (seat === (takeOver?.agent ?? 0) ? PERSON : teammates));
    const setup = { game: "cogsguard", config, seed, lineup };
    const connection = new LocalConnection();
    let starting: Promise<Session>;
    if (takeOver === undefined) starting = Session.start(connection, setup);
    else {
      const first = new LocalConnection();
      const original = await Session.start(first, { ...setup, lineup: seats.map(() => takeOver.from) });
      await first.work;
      original.seek(takeOver.tick);
      starting = original.branch(connection, lineup);
    }
    const session = await starting;
    await connection.work;
    return new Player(session, connection);
  }

  /** Lets a running clock play one tick, or a paused game the move that was ordered. */
  async tick(): Promise<void> {
    const { session } = this;
    const { tick } = session;
    await this.connection.work;
    while (session.playing && session.tick === tick) {
      session.passTime(0.1, 5);
      await this.connection.work;
    }
  }

  /** Plays a tick as someone who presses Go there whenever the game stands still. Throws if that does nothing. */
  async followHint(): Promise<void> {
    const { session, controller } = this;
    const hint = controller.advice?.text;
    if (!session.playing) controller.takeAdvice();
    if (!session.playing) throw new Error(`Go there is dead at tick ${session.tick}: ${hint} ${controller.trouble}`);
    await this.tick();
  }
}

// People's queues, standing orders and pause switches, as a saved game keeps them.
import { z } from "zod";
import { InputError } from "../../../../src/core/errors.js";
import { Aim } from "../../../../src/games/empire/rules/aim.js";
import { checkTarget, readAim } from "../../../../src/games/empire/rules/targets.js";
import type { Realm } from "../../../../src/games/empire/skills/command.js";
import { NONE } from "../../../../src/games/empire/state/fields.js";
import { ACTION_NAMES, Act, Building } from "../../../../src/games/empire/vocabulary.js";
import type { Session } from "../../../session/session.js";
import { type Command, toAction } from "./command.js";
import { dispatcherOf } from "./dispatcher.js";
import { STANDING_ORDERS } from "./standing.js";

/** A label, and an aimed action as a replay spells it. */
const QUEUED = z.looseObject({
  label: z.string(),
  action: z
    .int()
    .min(1)
    .max(ACTION_NAMES.length - 1),
});

const STORED = z.object({
  version: z.literal(1),
  people: z.array(
    z.object({
      agent: z.int(),
      queue: z.array(QUEUED),
      /** By their actions. */
      standing: z.array(z.literal(STANDING_ORDERS.map(({ action }) => action))),
      pausesOnAlarm: z.boolean(),
    }),
  ),
});

function damaged(fault: string): InputError {
  return new InputError(`The saved orders are damaged: ${fault}`);
}

function writeCommand(realm: Realm, command: Command): z.infer<typeof QUEUED> {
  const action = toAction(realm, command);
  return { label: command.label, ...(typeof action === "number" ? { action } : action) };
}

function readCommand({ world: { board } }: Realm, { label, ...aimed }: z.infer<typeof QUEUED>): Command {
  const { action } = aimed;
  const aim = new Aim();
  try {
    readAim(board, checkTarget(board, aimed), aim);
  } catch (error) {
    throw error instanceof InputError ? damaged(error.message) : error;
  }
  // A command's price is read from its choice, which these two actions do not spell out.
  if (action === Act.BuildGranary) aim.choice = Building.Granary;
  if (action === Act.BuildBarracks) aim.choice = Building.Barracks;
  if (aim.choice === NONE && (action === Act.BuildCivic || action === Act.SpawnSoldier)) {
    throw damaged(`${ACTION_NAMES[action]} does not say what to make.`);
  }
  return { label, action, aim };
}

export const storedOrders = {
  save(session: Session): z.infer<typeof STORED> {
    const people = session.people.map((agent) => {
      const { realm, orders, clock } = dispatcherOf(session, agent);
      const { pausesOnAlarm } = clock;
      const queue = orders.queue.map((command) => writeCommand(realm, command));
      return { agent, queue, standing: [...orders.standing].map(({ action }) => action), pausesOnAlarm };
    });
    return { version: 1, people };
  },

  restore(session: Session, stored: unknown): void {
    const { data, error } = STORED.safeParse(stored);
    if (data === undefined) throw damaged(`${error.issues[0].path.join(".") || "they"} cannot be read.`);
    // All is read before anything changes.
    const people = data.people.map((person) => {
      if (!session.people.includes(person.agent)) throw damaged(`no person plays agent ${person.agent}.`);
      const dispatcher = dispatcherOf(session, person.agent);
      return { ...person, dispatcher, queue: person.queue.map((queued) => readCommand(dispatcher.realm, queued)) };
    });
    for (const { dispatcher, queue, standing, pausesOnAlarm } of people) {
      const { orders } = dispatcher;
      orders.queue.splice(0, Infinity, ...queue);
      orders.standing.clear();
      for (const order of STANDING_ORDERS) if (standing.includes(order.action)) orders.standing.add(order);
      dispatcher.clock.pausesOnAlarm = pausesOnAlarm;
    }
  },
};

import { isPlainObject } from "../../core/config.js";
import { InputError } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import type { Policy, PolicyDefinition, PolicySetup } from "../../core/policy.js";
import { type Declared, declaredSettings } from "./declared-settings.js";
import { paramsSchema } from "./params-schema.js";

function factoryOf(path: string, exported: unknown): (setup: PolicySetup) => Policy {
  if (typeof exported === "function") {
    const isClass = exported.prototype?.act !== undefined || /^class\b(?!\s*=>)/.test(String(exported));
    return (setup) => (isClass ? Reflect.construct(exported, [setup]) : exported(setup));
  }
  const members = isPlainObject(exported) ? exported : {};
  if (typeof members.create === "function") return members.create.bind(members);
  if (typeof members.act === "function") return () => members as unknown as Policy;
  throw new InputError(
    `${path}: The module must export by default a function that takes a setup and returns { act(observations, masks) }.`,
  );
}

/** `paramNames` are the keys that follow the `?` of its spec. */
export function modulePolicy(
  game: Game,
  path: string,
  module: Record<string, unknown>,
  paramNames: readonly string[],
): PolicyDefinition {
  const exported = typeof module === "function" ? module : (module.default ?? module);
  const create = factoryOf(path, exported);
  const { params, readsState, control, encoding } = { ...module, ...(isPlainObject(exported) && exported) };
  const own = exported as Declared;
  return {
    name: path,
    about: "A module.",
    params: paramsSchema(path, params, paramNames),
    readsState: readsState === true,
    ...declaredSettings(game, path, { control: own.control ?? control, encoding: own.encoding ?? encoding }, params),
    create,
  };
}

import { isPlainObject } from "../../core/config.js";
import { InputError } from "../../core/errors.js";
import type { Policy, PolicyDefinition, PolicySetup } from "../../core/policy.js";
import { declaredControl } from "./declared-control.js";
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
  path: string,
  module: Record<string, unknown>,
  paramNames: readonly string[],
): PolicyDefinition {
  const exported = typeof module === "function" ? module : (module.default ?? module);
  const create = factoryOf(path, exported);
  const { params, readsState, control } = { ...module, ...(isPlainObject(exported) && exported) };
  return {
    name: path,
    about: "A module.",
    params: paramsSchema(path, params, paramNames),
    readsState: readsState === true,
    ...declaredControl(path, (exported as { control?: unknown }).control ?? control, params),
    create,
  };
}

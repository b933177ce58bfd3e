import { InputError } from "../../core/errors.js";
import type { Policy, PolicySetup } from "../../core/policy.js";

/** What a module holds under the names that mean something, unchecked. */
export interface Exports {
  readonly params: unknown;
  readonly readsState: boolean;
  readonly control: unknown;
  readonly encoding: unknown;
  create(setup: PolicySetup): Policy;
}

function membersOf(exported: unknown): Record<string, unknown> {
  return typeof exported === "object" && !Array.isArray(exported) ? ((exported ?? {}) as Record<string, unknown>) : {};
}

function factoryOf(path: string, exported: unknown): Exports["create"] {
  if (typeof exported === "function") {
    const isClass = exported.prototype?.act !== undefined || /^class\b(?!\s*=>)/.test(String(exported));
    return (setup) => (isClass ? Reflect.construct(exported, [setup]) : exported(setup));
  }
  const members = membersOf(exported);
  if (typeof members.create === "function") return members.create.bind(members);
  if (typeof members.act === "function") return () => members as unknown as Policy;
  throw new InputError(
    `${path}: The module must export by default a function that takes a setup and returns { act(observations, masks) }.`,
  );
}

export function exportsOf(path: string, module: Record<string, unknown>): Exports {
  const exported = typeof module === "function" ? module : (module.default ?? module);
  const create = factoryOf(path, exported);
  const { params, readsState, control, encoding } = { ...module, ...membersOf(exported) };
  const own = exported as Partial<Exports>;
  return {
    params,
    readsState: readsState === true,
    control: own.control ?? control,
    encoding: own.encoding ?? encoding,
    create,
  };
}

import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { InputError } from "../../src/core/errors.js";
import { matchName } from "../../src/core/names.js";
import { type KeyReference, listKeys, valueText } from "../../src/core/reference.js";
import { findGame } from "../../src/games/registry.js";
import { type Choices, configOf, withSetting } from "./choices.js";
import { Dialog, EntryForm } from "./dialog.js";
import type { Shell } from "./shell.js";

/** Every key but the map, which is a file. Its default is its value under the present choices, if they make sense. */
function keysOf(choices: Choices): KeyReference[] {
  const game = findGame(choices.game);
  let present: unknown;
  try {
    present = game.resolveConfig(configOf(choices));
  } catch {
    present = game.resolveConfig({});
  }
  return listKeys(game.schema, { present }).filter(({ key }) => key !== "map");
}

/** Adds one config key to the choices. */
export function SettingDialog({
  shell,
  onClose,
}: {
  readonly shell: Shell;
  readonly onClose: () => void;
}): JSX.Element {
  const { choices } = shell;
  const keys = useMemo(() => keysOf(choices), [choices]);
  const [typed, setTyped] = useState({ key: "", value: "" });
  const valueInput = useRef<HTMLInputElement>(null);
  const words = typed.key
    .split("=")[0]
    .toLowerCase()
    .split(/[\s_-]+/);
  const isIn = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  const found = [
    ...new Set([...keys.filter(({ key }) => isIn(key)), ...keys.filter(({ key, about }) => isIn(key + about))]),
  ];

  const pick = ({ key, defaults }: KeyReference): void => {
    setTyped({ key, value: valueText(defaults.present) });
    valueInput.current?.focus();
    requestAnimationFrame(() => valueInput.current?.select());
  };
  const add = (): void => {
    // A whole `key=value` may be pasted into the first field.
    const [given, ...rest] = typed.key.trim().split("=");
    const value = typed.value.trim() || rest.join("=");
    if (given === "" || value === "") throw new InputError("Choose a key, and give it a value.");
    const names = keys.map(({ key }) => key);
    shell.choose(withSetting(choices, matchName(given, names) ?? given, value));
    onClose();
  };
  return (
    <Dialog title="Add a setting" onClose={onClose}>
      <EntryForm action="Add" onSubmit={add}>
        {(["key", "value"] as const).map((field) => (
          <input
            key={field}
            ref={field === "value" ? valueInput : undefined}
            type="text"
            aria-label={field === "key" ? "Config key" : "Value"}
            placeholder={field === "key" ? "Search the keys" : "Value"}
            autocapitalize="off"
            spellcheck={false}
            value={typed[field]}
            onInput={(event) => setTyped({ ...typed, [field]: event.currentTarget.value })}
          />
        ))}
      </EntryForm>
      <div class="start-keys">
        {found.map((each) => (
          <button key={each.key} type="button" class="button quiet" onClick={() => pick(each)}>
            <code>
              {each.key} <span class="muted">= {valueText(each.defaults.present)}</span>
            </code>
            <span>
              {each.about.replaceAll("`", '"')} <span class="muted">Takes {each.values}.</span>
            </span>
          </button>
        ))}
        {found.length === 0 && <p class="muted">No key has that in its name or its description.</p>}
      </div>
    </Dialog>
  );
}

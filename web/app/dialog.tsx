import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { InputError } from "../../src/core/errors.js";
import { IconButton } from "./icon.js";
import type { Question } from "./shell.js";

interface DialogProps {
  readonly title: string;
  readonly onClose: () => void;
  readonly children: ComponentChildren;
}

/** Modal for as long as it is rendered. */
export function Dialog({ title, onClose, children }: DialogProps): JSX.Element {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    // Closing gives the focus back to where it was.
    return () => dialog?.close();
  }, []);
  return (
    <dialog ref={ref} class="app-dialog" aria-label={title} onCancel={onClose}>
      <div class="stack">
        <h2>{title}</h2>
        {children}
      </div>
      <IconButton icon="close" label="Close" class="quiet corner" onClick={onClose} />
    </dialog>
  );
}

export function QuestionDialog({ title, text, answers, reply }: Question): JSX.Element {
  return (
    <Dialog title={title} onClose={() => reply()}>
      <p>{text}</p>
      <div class="row">
        {answers.map((answer, at) => (
          <button key={answer} type="button" class={at === 0 ? "button primary" : "button"} onClick={() => reply(at)}>
            {answer}
          </button>
        ))}
      </div>
    </Dialog>
  );
}

interface EntryFormProps {
  readonly action: string;
  /** An InputError that it throws is shown under the fields. */
  readonly onSubmit: () => void;
  readonly children: ComponentChildren;
}

/** A dialog's row of text fields, and the button that submits them. */
export function EntryForm({ action, onSubmit, children }: EntryFormProps): JSX.Element {
  const [fault, setFault] = useState<string>();
  const submit = (event: Event): void => {
    event.preventDefault();
    try {
      onSubmit();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      setFault(error.message);
    }
  };
  return (
    <>
      <form class="row app-entry" onSubmit={submit} onInput={() => setFault(undefined)}>
        {children}
        <button type="submit" class="button primary">
          {action}
        </button>
      </form>
      {fault !== undefined && (
        <p class="app-fault" role="alert">
          {fault}
        </p>
      )}
    </>
  );
}

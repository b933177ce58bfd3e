import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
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

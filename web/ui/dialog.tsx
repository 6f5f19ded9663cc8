import { X } from "lucide-react";
import { type FormEvent, type ReactNode, useEffect, useId, useRef, useState } from "react";
import { createPortal } from "react-dom";
import { Failure, Spinner } from "./states.tsx";

interface Props {
  title: string;
  onClose(): void;
  /** The dialog closes when `run` succeeds, and shows the error when it does not. */
  submit?: { label: string; disabled?: boolean; run(form: FormData): Promise<unknown> };
  children: ReactNode;
}

export function Dialog({ title, onClose, submit, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const [attempt, setAttempt] = useState<{ busy?: boolean; error?: string }>({});
  useEffect(() => {
    dialog.current?.showModal();
  }, []);
  const ready = !submit?.disabled;
  useEffect(() => {
    if (ready) dialog.current?.querySelector<HTMLElement>("[data-focus]")?.focus();
  }, [ready]);
  const close = () => dialog.current?.close();
  const send = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    setAttempt({ busy: true });
    submit?.run(new FormData(event.currentTarget)).then(close, (error: Error) => setAttempt({ error: error.message }));
  };
  return createPortal(
    <dialog ref={dialog} onClose={onClose} aria-labelledby={titleId}>
      <form onSubmit={send}>
        <div className="row">
          <h2 id={titleId}>{title}</h2>
          <span className="spacer" />
          <button type="button" className="icon" aria-label="Close" onClick={close}>
            <X />
          </button>
        </div>
        {children}
        {attempt.error && <Failure message={attempt.error} />}
        {submit && (
          <div className="row">
            <span className="spacer" />
            <button type="button" onClick={close}>
              Cancel
            </button>
            <button type="submit" className="primary" disabled={attempt.busy || submit.disabled} data-focus>
              {attempt.busy && <Spinner />}
              {submit.label}
            </button>
          </div>
        )}
      </form>
    </dialog>,
    document.body,
  );
}

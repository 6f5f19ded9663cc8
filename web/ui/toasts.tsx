import { CircleAlert, CircleCheck, X } from "lucide-react";
import { type ComponentProps, useState } from "react";
import { Prose } from "./prose.tsx";
import { Banner, Spinner } from "./states.tsx";
import { createStore } from "./store.ts";

const SUCCESS_MS = 6000;

const toast = createStore<{ tone: "good" | "bad"; text: string } | undefined>(undefined);

export function announce(text: string): void {
  const shown = { tone: "good" as const, text };
  toast.set(shown);
  setTimeout(() => toast.get() === shown && toast.set(undefined), SUCCESS_MS);
}

/** An error stays until it is closed. */
export function reportError(error: Error): void {
  toast.set({ tone: "bad", text: error.message });
}

export function Toasts() {
  const shown = toast.use();
  if (!shown) return null;
  const close = (
    <button type="button" className="icon" aria-label="Close the message" onClick={() => toast.set(undefined)}>
      <X />
    </button>
  );
  return (
    <div className="toast">
      <Banner tone={shown.tone} icon={shown.tone === "bad" ? CircleAlert : CircleCheck} action={close}>
        <Prose text={shown.text} />
      </Banner>
    </div>
  );
}

/** A button that is busy while its request runs, and reports a failure. */
export function ActionButton({
  run,
  children,
  disabled,
  ...props
}: { run(): Promise<unknown> } & ComponentProps<"button">) {
  const [busy, setBusy] = useState(false);
  const click = () => {
    setBusy(true);
    run()
      .catch(reportError)
      .finally(() => setBusy(false));
  };
  return (
    <button type="button" aria-busy={busy} disabled={busy || disabled} onClick={click} {...props}>
      {busy && <Spinner />}
      {children}
    </button>
  );
}

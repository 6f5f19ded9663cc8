import { useEffect, useEffectEvent } from "react";

const TYPING = "input:not([type=checkbox], [type=radio]), textarea, select";

/** Single-key shortcuts, silent while a field or a dialog has the keyboard. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  const press = useEffectEvent((event: KeyboardEvent) => {
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    if ((event.target as Element).matches(TYPING) || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
}

/** The item `by` places from the present one, stopping at the ends. */
export function step<T>(items: T[], present: number, by: number): T | undefined {
  return items[Math.max(0, Math.min(items.length - 1, present + by))];
}

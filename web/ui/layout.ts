import { createStore } from "./store.ts";

const KEY = "onus.layout";

/** What the browser remembers between visits. */
interface Layout {
  theme?: "light" | "dark";
  split?: boolean;
  /** The tab that was open last, and the change that it showed. */
  tab?: string;
  series?: string;
}

function savedLayout(): Layout {
  try {
    return { ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    return {};
  }
}

export const layout = createStore(savedLayout());

export function saveLayout(update: Layout): void {
  layout.set({ ...layout.get(), ...update });
  localStorage.setItem(KEY, JSON.stringify(layout.get()));
}

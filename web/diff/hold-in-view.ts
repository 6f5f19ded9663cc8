const LONGEST_MS = 5000;
const MOVES = ["wheel", "pointerdown", "keydown"];

let held: AbortController | undefined;

/** Scrolls to an element, and stays there while the files above it load and grow, until the reader moves on. */
export function holdInView(element: Element | null | undefined, block: ScrollLogicalPosition = "start"): void {
  if (!element) return;
  held?.abort();
  const hold = new AbortController();
  held = hold;
  const growth = new ResizeObserver(() => element.scrollIntoView({ block }));
  element.scrollIntoView({ block });
  growth.observe(document.body);
  hold.signal.addEventListener("abort", () => growth.disconnect());
  // Dragging the scroll bar sends no event.
  setTimeout(() => hold.abort(), LONGEST_MS);
  for (const move of MOVES)
    addEventListener(move, () => hold.abort(), { capture: true, passive: true, signal: hold.signal });
}

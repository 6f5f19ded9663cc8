import type { Span } from "../code/tokens.tsx";

const WORDS = /\w+|[^\w]/gu;

/** The words between the common start and end of two lines; nothing when the lines have little in common. */
export function changedSpans(before: string, after: string): [Span, Span] | undefined {
  const [a, b] = [before.match(WORDS) ?? [], after.match(WORDS) ?? []] as [string[], string[]];
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) head++;
  while (head + tail < most && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  const start = a.slice(0, head).join("");
  const end = a.slice(a.length - tail).join("");
  if ((start + end).trim().length * 3 < Math.min(before.trim().length, after.trim().length)) return undefined;
  return [
    [start.length, before.length - end.length],
    [start.length, after.length - end.length],
  ];
}

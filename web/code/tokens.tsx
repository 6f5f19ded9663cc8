import type { ReactNode } from "react";
import type { Token } from "./highlight.worker.ts";

export type Span = [start: number, end: number];

/** Control and bidirectional characters can make code read as something that it is not. */
export function revealHidden(text: string): string {
  return text.replace(
    /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `‹U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}›`,
  );
}

/** One line of code, with the part that changed marked. */
export function Tokens({ line, tokens, changed = [0, 0] }: { line: string; tokens?: Token[]; changed?: Span }) {
  const parts: ReactNode[] = [];
  let offset = 0;
  for (const { text, kind } of tokens?.length ? tokens : [{ text: line }]) {
    const [start, end] = changed.map((edge) => Math.max(0, edge - offset));
    [text.slice(0, start), text.slice(start, end), text.slice(end)].forEach((part, index) => {
      const className = index === 1 ? `${kind ?? ""} changed` : kind;
      if (!part) return;
      const shown = revealHidden(part);
      parts.push(
        className ? (
          <span key={parts.length} className={className}>
            {shown}
          </span>
        ) : (
          shown
        ),
      );
    });
    offset += text.length;
  }
  return parts;
}

import { Copy } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { ActionButton, announce } from "../ui/toasts.tsx";
import { type Span, Tokens } from "./tokens.tsx";
import { useTokens } from "./use-tokens.ts";

interface Props {
  code: string;
  /** A file's path, or a language's name. */
  language?: string;
  title?: ReactNode;
  /** Numbers the lines, from this one. */
  firstLine?: number;
  /** The numbers of the first and the last line to point at. */
  marked?: Span;
  /** Only these lines are shown; the others are there for the highlighter. */
  shown?: Span;
  tint?: "added";
}

const holds = ([first, last]: Span, number: number) => number >= first && number <= last;

export function CodeBlock({ code, language, title, firstLine, shown, marked, tint }: Props) {
  const lines = useMemo(() => code.replace(/\n$/, "").split(/\r?\n/), [code]);
  const tokens = useTokens(language, lines);
  const rows = lines
    .map((line, index) => ({ line, index, number: (firstLine ?? 1) + index }))
    .filter(({ number }) => !shown || holds(shown, number));
  const copy = () =>
    navigator.clipboard.writeText(rows.map(({ line }) => line).join("\n")).then(() => announce("Copied."));
  return (
    <figure className="code-block">
      {title && <figcaption>{title}</figcaption>}
      <ActionButton className="icon copy" aria-label="Copy" run={copy}>
        <Copy />
      </ActionButton>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long block scrolls, so the keyboard must reach it */}
      <pre ref={showMarked} tabIndex={0} className={tint}>
        {rows.map(({ line, index, number }) => (
          <code key={number} className={marked && holds(marked, number) ? "marked" : undefined}>
            {firstLine && <span className="number" data-number={number} />}
            <span className="text">
              <Tokens line={line} tokens={tokens[index]} />
            </span>
          </code>
        ))}
      </pre>
    </figure>
  );
}

/** The symptom is often the last line of a long output. */
function showMarked(block: HTMLElement | null): void {
  const marked = block?.querySelector<HTMLElement>(".marked");
  if (block && marked) block.scrollTop = marked.offsetTop - block.offsetTop - block.clientHeight / 2;
}

import { Copy } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { ActionButton, announce } from "../ui/toasts.tsx";
import { type Span, Tokens } from "./tokens.tsx";
import { useTokenizer } from "./use-tokenizer.ts";

interface Props {
  code: string;
  /** A file's path, or a language's name. */
  language?: string;
  title?: ReactNode;
  /** Numbers the lines, from this one. */
  firstLine?: number;
  /** The numbers of the first and the last line to point at. */
  marked?: Span;
  tint?: "added";
}

export function CodeBlock({ code, language, title, firstLine, marked, tint }: Props) {
  const tokenize = useTokenizer(language);
  const lines = useMemo(
    () =>
      tokenize(code.trimEnd().split(/\r?\n/)).map((tokens, index) => ({ tokens, number: (firstLine ?? 1) + index })),
    [tokenize, code, firstLine],
  );
  const copy = () => navigator.clipboard.writeText(code).then(() => announce("Copied."));
  return (
    <figure className="code-block">
      {title && <figcaption>{title}</figcaption>}
      <ActionButton className="icon copy" aria-label="Copy" run={copy}>
        <Copy />
      </ActionButton>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long block scrolls, so the keyboard must reach it */}
      <pre tabIndex={0} className={tint}>
        {lines.map(({ tokens, number }) => (
          <code key={number} className={marked && number >= marked[0] && number <= marked[1] ? "marked" : undefined}>
            {firstLine && <span className="number" data-number={number} />}
            <span className="text">
              <Tokens tokens={tokens} />
            </span>
          </code>
        ))}
      </pre>
    </figure>
  );
}

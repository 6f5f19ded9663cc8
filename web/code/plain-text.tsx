import { Prose } from "../ui/prose.tsx";
import { CodeBlock } from "./code-block.tsx";

const FENCED = /^```(\w*)\n([\s\S]*?)^```$/m;

/** A finding's words. They are not Markdown, which would make `__init__` bold and an example address a link. */
export function PlainText({ text }: { text: string }) {
  const fence = FENCED.exec(text);
  const before = text.slice(0, fence?.index).trim();
  return (
    <>
      {before && (
        <p className="prose">
          <Prose text={before} />
        </p>
      )}
      {fence && <CodeBlock language={fence[1]} code={fence[2] ?? ""} />}
      {fence && <PlainText text={text.slice(fence.index + fence[0].length)} />}
    </>
  );
}
